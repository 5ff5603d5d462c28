//! The squares and lines that a move gives a piece.

use arbiter::engine::{Bitboard, Role, Square, attack_queries};

use super::Change;
use crate::coach::{
    danger::{officers, role_on},
    sentence::{file_of, listed, takes, the},
    strategy::{Point, facts::*, point, standing::is_bad_bishop},
    theme::Theme,
};

impl Change<'_> {
    pub(super) fn development(&self) -> Option<Point> {
        let (from, to, role) = (self.mv.from(), self.mv.to(), self.mv.role());
        if undeveloped(self.before, self.side).contains(from) && rank_for(self.side, to) > 0 {
            return point(Theme::Development, 39, format!("develops the {role}"), to);
        }
        let rooks = self.after.pieces(self.side, Role::Rook);
        let are_joined = |position| {
            rooks.into_iter().any(|it| !(attack_queries::attacks(position, it) & rooks).is_empty())
        };
        point(Theme::Development, 23, "connects the rooks", rooks)
            .filter(|_| role != Role::Rook && are_joined(self.after) && !are_joined(self.before))
    }

    pub(super) fn centre(&self) -> Option<Point> {
        let (from, to, role) = (self.mv.from(), self.mv.to(), self.mv.role());
        let central = self.newly_attacked().into_iter().filter(|&it| ring(it) == 0);
        let central = listed(central.map(|it| it.to_string()));
        match role {
            _ if !self.is_safe() || self.is_capture() => None,
            Role::Pawn if ring(to) == 0 && !is_ending(self.before) => {
                point(Theme::Centre, 35, takes("a share of the centre"), to)
            }
            Role::Knight | Role::Bishop | Role::Queen if ring(to) == 0 && ring(from) > 0 => {
                let text = format!("brings the {role} to the centre, within reach of both wings");
                point(Theme::Centre, 30, text, to)
            }
            Role::Pawn | Role::Knight | Role::Bishop if !central.is_empty() => {
                point(Theme::Centre, 17, format!("fights for {central} in the centre"), to)
            }
            _ => None,
        }
    }

    pub(super) fn seventh_rank(&self) -> Option<Point> {
        let (side, to, role) = (self.side, self.mv.to(), self.mv.role());
        let is_on_it = |it: Square| rank_for(side, it) == 6;
        if !matches!(role, Role::Rook | Role::Queen) || !is_on_it(to) || !self.stays() {
            return None;
        }
        let seen = attack_queries::attacks(self.after, to);
        let on_it = |squares: Bitboard| (seen & squares).into_iter().find(|&it| is_on_it(it));
        let heavy = self.after.pieces(side, Role::Rook) | self.after.pieces(side, Role::Queen);
        let king = self.after.king(!side);
        let targets = attack_queries::side(self.after, !side) & !Bitboard::from(king);
        let (purpose, square) = match (on_it(heavy), on_it(targets)) {
            (Some(partner), _) => (format!("beside {}", the(self.after, partner)), partner),
            (_, Some(target)) => (format!("where it attacks {}", the(self.after, target)), target),
            _ if rank_for(side, king) == 7 => ("where it shuts the king in".to_owned(), king),
            _ => (format!("deep in {}'s position", !side), to),
        };
        let (verb, weight) = match (is_on_it(self.mv.from()), role) {
            (true, _) => ("keeps", 30),
            (_, Role::Rook) => ("brings", 54),
            _ => ("brings", 45),
        };
        let onto = if is_on_it(self.mv.from()) { "on" } else { "to" };
        let text = format!("{verb} the {role} {onto} the {} rank, {purpose}", seventh(side));
        point(Theme::SeventhRank, weight, text, square)
    }

    pub(super) fn file(&self) -> Option<Point> {
        let (side, to, role) = (self.side, self.mv.to(), self.mv.role());
        let has_pawn = |side| has_pawn_on_file(self.after, side, to);
        if !self.is_quiet(&[Role::Rook, Role::Queen]) || !self.is_safe() || has_pawn(side) {
            return None;
        }
        let is_on_it = |it: &Square| it.file() == to.file() && *it != to;
        let (file, rooks) = (file_of(to), self.after.pieces(side, Role::Rook));
        let target = pawns(self.after, !side).find(is_on_it);
        let rival = self.after.pieces(!side, Role::Rook).into_iter().find(is_on_it);
        let is_new = self.mv.from().file() != to.file();
        let (weight, text, square) = match (rooks.into_iter().find(is_on_it), target) {
            _ if pawns(self.after, side).count() < 2 => return None,
            (None, _) if !is_new && role == Role::Rook && rank_for(side, to) >= 5 => {
                (36, format!("brings the rook down the {file} into {}'s position", !side), to)
            }
            // It makes room for the other rook behind it.
            (None, _) if !is_new && role == Role::Rook && rooks.len() > 1 => {
                let follows = self.later(2).into_iter().chain(self.later(4));
                follows.into_iter().find(|it| it.role() == Role::Rook && is_on_it(&it.to()))?;
                (38, format!("prepares to double on the {file}"), to)
            }
            _ if !is_new => return None,
            (Some(partner), _) => (44, format!("doubles on the {file}, to control it"), partner),
            (_, Some(pawn)) => {
                let is_weak = !pawn_guards(self.after, !side, pawn);
                let text =
                    format!("puts the {role} on the half-open {file}, against the pawn on {pawn}");
                (if is_weak { 38 } else { 29 }, text, pawn)
            }
            _ if rival.is_some() => (37, format!("contests the open {file}"), to),
            _ => (
                41,
                format!("takes the open {file}, the {role}'s way into {}'s position", !side),
                to,
            ),
        };
        point(Theme::OpenFile, weight - if role == Role::Queen { 9 } else { 0 }, text, square)
    }

    pub(super) fn diagonal(&self) -> Option<Point> {
        let (side, from, to, role) = (self.side, self.mv.from(), self.mv.to(), self.mv.role());
        if !self.is_quiet(&[Role::Bishop, Role::Queen]) || !self.stays() || self.after.is_check() {
            return None;
        }
        let is_diagonal =
            |it: &Square| it.file().abs_diff(to.file()) == it.rank().abs_diff(to.rank());
        let is_old = |it: &Square| {
            attack_queries::between(to, *it).contains(from)
                || attack_queries::between(from, *it).contains(to)
        };
        let seen =
            attack_queries::attacks(self.after, to) & !attack_queries::side(self.after, side);
        let ends = seen.into_iter().filter(|it| {
            is_diagonal(it) && !is_old(it) && rank_for(side, *it) > rank_for(side, to).max(3)
        });
        let king = self.after.king(!side);
        let end = ends.max_by_key(|&it| 2 * it.distance(to) + u8::from(it.distance(king) <= 1))?;
        let length = i32::from(end.distance(to));
        let aim = match self.after.piece_at(end) {
            _ if length < 3 => return None,
            _ if end.distance(king) <= 1 => "towards the king".to_owned(),
            Some(_) => format!("against {}", the(self.after, end)),
            None => format!("that runs to {end}"),
        };
        let weight = 20 + 4 * length - if role == Role::Queen { 10 } else { 0 };
        point(
            Theme::OpenDiagonal,
            weight,
            format!("puts the {role} on the open diagonal {aim}"),
            end,
        )
    }

    pub(super) fn outpost(&self) -> Option<Point> {
        let (to, role) = (self.mv.to(), self.mv.role());
        let fits = self.is_quiet(&[Role::Knight, Role::Bishop])
            && (3..=5).contains(&rank_for(self.side, to))
            && (1..=6).contains(&to.file())
            && self.is_safe()
            && !pawn_can_guard(self.after, !self.side, to)
            && pawns(self.after, !self.side).count() > 2;
        let weight = if pawn_guards(self.after, self.side, to) { 55 } else { 42 };
        let text = format!("plants the {role} on {to}, an outpost where no pawn can attack it");
        point(Theme::Outpost, weight - if role == Role::Bishop { 12 } else { 0 }, text, to)
            .filter(|_| fits)
    }

    pub(super) fn activity(&self) -> Option<Point> {
        let (from, to, role) = (self.mv.from(), self.mv.to(), self.mv.role());
        if !officers(self.before, self.side).contains(from) || !self.stays() {
            return None;
        }
        let [old, new] = [scope(self.before, from), scope(self.after, to)];
        if is_bad_bishop(self.before, self.side, from) && !is_bad_bishop(self.after, self.side, to)
        {
            return point(
                Theme::BadBishop,
                40,
                "gets the bad bishop out from behind its pawns",
                to,
            );
        }
        let text =
            format!("gives the {role} more room, with {new} squares to go to in place of {old}");
        point(Theme::Activity, 12 + 2 * (new - old).min(6), text, to).filter(|_| new >= old + 2)
    }

    pub(super) fn freeing(&self) -> Option<Point> {
        let others = officers(self.after, self.side) & officers(self.before, self.side);
        let gain = |square| scope(self.after, square) - scope(self.before, square);
        let freed = others.into_iter().max_by_key(|&it| gain(it)).filter(|&it| gain(it) >= 3)?;
        let weight = if scope(self.before, freed) <= 1 { 30 } else { 18 };
        let name = the(self.after, freed);
        match role_on(self.after, freed)? {
            _ if self.is_capture() => None,
            Role::Bishop => point(
                Theme::OpenDiagonal,
                weight + 4,
                format!("opens a diagonal for {name}"),
                freed,
            ),
            _ => point(Theme::Activity, weight, format!("opens a line for {name}"), freed),
        }
    }
}
