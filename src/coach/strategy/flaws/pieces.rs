//! What a move spoils among the pieces.

use arbiter::{
    bot::{lead, worth},
    engine::{Bitboard, Position, Role, Square, attack_queries},
};

use super::Comparison;
use crate::coach::{
    danger::{en_prise, officers, role_on},
    played_line::PlayedLine,
    sentence::{file_of, named, sentence, some, the, this},
    strategy::{Point, facts::*, point, standing::is_outpost, trades::Trade},
    theme::Theme,
};

impl Comparison<'_> {
    /// The piece that moved is attacked, and has to move again.
    pub(super) fn lost_time(&self) -> Option<Point> {
        let [mv, reply, again, ..] = self.played.moves[..] else { return None };
        let then = &self.played.positions[2];
        let fits = again.from() == mv.to()
            && self.played.capture(1).is_none()
            && self.played.capture(2).is_none()
            && !matches!(mv.role(), Role::Pawn | Role::King)
            && attack_queries::attacks(then, reply.to()).contains(mv.to())
            && en_prise(then, self.side()).contains(mv.to());
        let attack = format!(" attacks the {}, which has to move again", mv.role());
        let text = this(sentence!["loses time: ", named(self.after(), reply), attack]);
        point(Theme::Tempo, 48, text, Bitboard::from(mv.to()) | reply.to()).filter(|_| fits)
    }

    /// It attacks a piece only to make it do what it does after the better move too.
    pub(super) fn needless_prod(&self) -> Option<Point> {
        let (mv, reply) = (self.mv(), self.played.capture(1)?);
        let fits = self.played.capture(0).is_none()
            && reply.to() != mv.to()
            && self.is_even(self.played.calm_after(1))
            && attack_queries::attacks(self.after(), mv.to()).contains(reply.from())
            && self.best.moves.iter().skip(1).step_by(2).take(4).any(|&it| it == reply);
        let wanted = format!(", which {} wants to play anyway", !self.side());
        let text = this(sentence!["spends a move to force ", named(self.after(), reply), wanted]);
        point(Theme::Tempo, 62, text, Bitboard::from(mv.to()) | reply.from()).filter(|_| fits)
    }

    pub(super) fn neglected_development(&self) -> Option<Point> {
        let (side, mv, better) = (self.side(), self.mv(), self.best.moves[0]);
        let home = undeveloped(self.after(), side);
        let is_constructive = undeveloped(self.before(), side).contains(better.from())
            || better.wing().is_some()
            || better.role() == Role::Pawn && (3..=4).contains(&better.to().file());
        if home.len() < 2
            || !is_constructive
            || self.played.capture(0).is_some()
            || self.before().is_check()
        {
            return None;
        }
        let deed = match mv.role() {
            Role::Queen if rank_for(side, mv.from()) == 0 && rank_for(side, mv.to()) > 1 => {
                "brings the queen out early".to_owned()
            }
            Role::Pawn if !(2..=4).contains(&mv.to().file()) => {
                "spends a move on a pawn away from the centre".to_owned()
            }
            Role::Knight | Role::Bishop
                if rank_for(side, mv.from()) > 0
                    && !en_prise(self.before(), side).contains(mv.from()) =>
            {
                format!("moves the {} a second time", mv.role())
            }
            _ => return None,
        };
        point(
            Theme::Development,
            42,
            this(format!("{deed}, with {} still at home", some(home.len(), "minor piece"))),
            home,
        )
    }

    pub(super) fn shut_in(&self) -> Option<Point> {
        let is_free_otherwise = |&it: &Square| {
            scope(&self.best.positions[1], it) > 2 || self.best.moves[0].from() == it
        };
        let piece = self
            .blocked()
            .into_iter()
            .filter(is_free_otherwise)
            .min_by_key(|&it| scope(self.after(), it))?;
        let weight = if role_on(self.after(), piece) == Some(Role::Bishop) { 40 } else { 24 };
        point(Theme::ShutIn, weight, this(format!("shuts in {}", the(self.after(), piece))), piece)
    }

    /// A piece of the other side that had hardly a square gets several.
    pub(super) fn freed_piece(&self) -> Option<Point> {
        let (other, mv, reply) = (!self.side(), self.mv(), *self.played.moves.get(1)?);
        let room = |line: &PlayedLine, square: Square| {
            let later = line.calm_after(2);
            let has_left = later.piece_at(square) != self.before().piece_at(square);
            let moved = line.moves.iter().skip(1).step_by(2).take(3).any(|it| it.from() == square);
            has_left || moved || scope(later, square) > scope(self.before(), square) + 1
        };
        let is_shut_in = |&it: &Square| {
            let ahead = attack_queries::attacks(self.before(), it).into_iter().filter(|&to| {
                rank_for(other, to) > rank_for(other, it)
                    && self.before().piece_at(to).is_none()
                    && !pawn_guards(self.before(), !other, to)
            });
            ahead.count() == 0 && rank_for(other, it) > 0
        };
        let opens = |&it: &Square| {
            attack_queries::attacks(self.before(), it).contains(reply.to()) || room(self.played, it)
        };
        let bishops = self.before().pieces(other, Role::Bishop).into_iter();
        let bishop = bishops.filter(is_shut_in).find(|it| opens(it) && !room(self.best, *it))?;
        let was_held = attack_queries::attacks(self.before(), mv.from()).contains(reply.to());
        let name = the(self.before(), bishop);
        let frees = format!(" frees {name}, which was shut in");
        let text = this(sentence![
            format!("gives up {}: now {other}'s ", reply.to()),
            named(self.after(), reply),
            frees
        ]);
        point(Theme::BadBishop, 100, text, Bitboard::from(bishop) | reply.to())
            .filter(|_| was_held && (mv.role(), reply.role()) == (Role::Pawn, Role::Pawn))
    }

    /// The first even trade of pieces in the line, if the better line keeps them on.
    pub(super) fn bad_trade(&self) -> Option<Point> {
        let (side, before, [played, best]) = (self.side(), self.before(), self.ends());
        let count = |position| officers(position, side).len();
        let ply = (0..2).find(|&it| self.played.material_won(it) > worth(Role::Pawn))?;
        let (position, take) = (&self.played.positions[ply], self.played.capture(ply)?);
        let is_even = lead(played, side) == lead(before, side)
            && self.played.material_won(ply) == worth(take.role());
        if count(played) >= count(before) || count(best) <= count(played) || !is_even {
            return None;
        }
        let (own, other) =
            if ply == 0 { (take.from(), take.to()) } else { (take.to(), take.from()) };
        let trade = Trade { position, side, own, other };
        let deed = match ply {
            0 => format!("trades {}", trade.what()).into(),
            _ => sentence!["allows ", named(position, take), ", a trade"],
        };
        let back = self.played.capture(1).filter(|it| {
            ply == 0
                && rank_for(!side, it.from()) == 0
                && officers(before, !side).contains(it.from())
        });
        let brings = back.and_then(|it| {
            let text = format!(" brings the {} into play", it.role());
            point(Theme::Trade, 44, sentence![named(self.after(), it), text], it.to())
        });
        let gain =
            [trade.reversed().gain(), brings].into_iter().flatten().max_by_key(|it| it.weight);
        let Some(gain) = gain else {
            return point(
                Theme::Trade,
                22,
                this(sentence![deed, format!(", and eases {}'s game", !side)]),
                take.to(),
            );
        };
        let joint = if ply == 0 { ", and that helps" } else { " that helps" };
        let text = this(sentence![deed, format!("{joint} {}: ", !side), gain.text]);
        point(gain.theme, gain.weight + 6 - 10 * ply as i32, text, gain.squares | take.to())
    }

    /// A piece leaves a place where it was doing something.
    pub(super) fn lost_post(&self) -> Option<Point> {
        let (side, mv, before) = (self.side(), self.mv(), self.before());
        let (from, role) = (mv.from(), mv.role());
        let is_on_file = |position: &Position, side| {
            position.pieces(side, Role::Rook).into_iter().any(|it| it.file() == from.file())
        };
        let is_open =
            !has_pawn_on_file(before, side, from) && !has_pawn_on_file(before, !side, from);
        let is_on_seventh = |square| rank_for(side, square) == 6;
        let (theme, weight, deed) = match role {
            _ if self.played.capture(0).is_some()
                || self.best.moves[0].from() == from && role != Role::Rook =>
            {
                return None;
            }
            Role::Knight
                if is_outpost(before, side, from) && !is_outpost(before, side, mv.to()) =>
            {
                (Theme::Outpost, 44, format!("gives up the knight's outpost on {from}"))
            }
            Role::Rook
                if is_open
                    && !is_on_file(before, !side)
                    && !is_on_file(self.after(), side)
                    && is_on_file(&self.best.positions[1], side)
                    && is_on_file(self.played.calm_after(2), !side) =>
            {
                (
                    Theme::OpenFile,
                    58,
                    format!("leaves the open {} to {}'s rook", file_of(from), !side),
                )
            }
            Role::Rook
                if is_on_seventh(from)
                    && !is_on_seventh(mv.to())
                    && self.best.positions[1].pieces(side, role).into_iter().any(is_on_seventh) =>
            {
                (Theme::SeventhRank, 36, format!("takes the rook off the {} rank", seventh(side)))
            }
            _ => return None,
        };
        point(theme, weight, this(deed), from)
    }

    pub(super) fn passive_move(&self) -> Option<Point> {
        let (side, mv) = (self.side(), self.mv());
        let [old, new] = [scope(self.before(), mv.from()), scope(self.after(), mv.to())];
        let (weight, theme, text) = match mv.role() {
            _ if self.played.capture(0).is_some() || mv.wing().is_some() => return None,
            Role::Pawn => return None,
            Role::King
                if is_ending(self.after())
                    && ring(mv.to()) > ring(self.best.positions[1].king(side)) =>
            {
                (30, Theme::KingActivity, this("takes the king away from the centre"))
            }
            Role::King => return None,
            Role::Knight if ring(mv.to()) == 3 && new <= 3 => {
                (30, Theme::Activity, this("puts the knight on the edge, where it has few squares"))
            }
            role if new * 3 <= old * 2 && old >= new + 2 => (
                14 + 2 * (old - new).min(6),
                Theme::Activity,
                this(format!("makes the {role} passive: it has fewer squares on {}", mv.to())),
            ),
            _ => return None,
        };
        point(theme, weight, text, mv.to())
    }
}
