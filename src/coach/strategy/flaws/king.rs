//! What a move spoils around a king.

use arbiter::engine::{Bitboard, Color, Move, Position, Role, Square, attack_queries};

use super::Comparison;
use crate::coach::{
    played_line::PlayedLine,
    sentence::{file_of, listed, named, sentence, the, this},
    strategy::{
        Point,
        facts::*,
        point,
        rook_endings::{cut_off, is_philidor, only_pawn},
    },
    theme::Theme,
};

impl Comparison<'_> {
    pub(super) fn lost_castling(&self) -> Option<Point> {
        let (side, [played, best]) = (self.side(), self.ends());
        let castles =
            |line: &PlayedLine| line.moves.iter().step_by(2).take(2).any(|it| it.wing().is_some());
        let is_lost = |position: &Position| !may_castle(position, side);
        if is_lost(self.before())
            || !is_lost(played)
            || self.played.positions.iter().position(is_lost) > Some(3)
            || castles(self.played)
            || is_lost(best) && !castles(self.best)
        {
            return None;
        }
        let (king, blocked) = (played.king(side), self.blocked());
        let mut deed = "gives up castling".to_owned();
        if (2..=5).contains(&king.file()) {
            deed += " and leaves the king in the centre";
        }
        let mut text = self.this_once(is_lost, deed);
        if !blocked.is_empty() {
            let pieces = listed(blocked.into_iter().map(|it| the(self.after(), it)));
            text = text.with(format!(" It also blocks {pieces}."));
        }
        point(Theme::Castling, if has_queen(played, !side) { 75 } else { 25 }, text, blocked | king)
    }

    /// Whether the other side goes for the king in the line that follows.
    fn is_king_pressed(&self) -> bool {
        let attackers = |line: &PlayedLine| king_attackers(line.calm_after(4), self.side()).len();
        let checks =
            |line: &PlayedLine| [1, 3, 5, 7].into_iter().filter(|&it| line.is_check(it)).count();
        checks(self.played) > checks(self.best) || attackers(self.played) > attackers(self.best)
    }

    pub(super) fn loosened_king(&self) -> Option<Point> {
        let (side, mv, king) = (self.side(), self.mv(), self.after().king(self.side()));
        if !has_queen(self.after(), !side)
            || mv.wing().is_some() && shelter(self.after(), side).len() > 1
        {
            return None;
        }
        let [played, best] =
            [self.played, self.best].map(|line| shelter(&line.positions[1], side).len());
        let is_central = (3..=4).contains(&king.file());
        let was_cover = shelter(self.before(), side).contains(mv.from());
        let deed = match mv.role() {
            Role::Pawn if is_central && mv.from().file() == 5 && was_cover && king.file() == 4 => {
                let far = if side == Color::White { Square::H4 } else { Square::H5 };
                let path = attack_queries::between(king, far);
                let is_open = path.contains(mv.from())
                    && path.into_iter().all(|it| self.after().piece_at(it).is_none());
                let text = this(format!("opens the diagonal from {far} to the king on {king}"));
                return point(Theme::KingSafety, 55, text, Bitboard::from(king) | far)
                    .filter(|_| is_open && rank_for(side, king) == 0);
            }
            Role::Pawn
                if was_cover && !is_central && (played < best || mv.from().file() % 7 != 0) =>
            {
                "loosens the pawns in front of the king"
            }
            Role::King if mv.wing().is_some() => {
                "castles to a side where the king has few pawns to shelter behind"
            }
            Role::King
                if rank_for(side, king) > rank_for(side, self.best.positions[1].king(side))
                    && (rank_for(side, king) > 1 || (2..=5).contains(&king.file()))
                    && !is_ending(self.after()) =>
            {
                "brings the king out into the open"
            }
            Role::Knight | Role::Bishop | Role::Queen
                if mv.from().distance(king) <= 2
                    && mv.to().distance(king) > 3
                    && king_attackers(self.played.calm_after(2), side).len() > 1
                    && !is_central =>
            {
                return point(
                    Theme::KingSafety,
                    42,
                    this(format!("takes the {} away from the king's defence", mv.role())),
                    Bitboard::from(king) | mv.from(),
                );
            }
            _ => return None,
        };
        let weight = if self.is_king_pressed() { 54 } else { 28 };
        point(Theme::KingSafety, weight, this(deed), Bitboard::from(king) | mv.from())
    }

    /// A pawn in front of the king comes forward to where a storm can reach it.
    pub(super) fn hook(&self) -> Option<Point> {
        let (side, mv) = (self.side(), self.mv());
        let is_lever = |it: &Move| {
            it.role() == Role::Pawn && pawns_met(self.after(), !side, it.to()).contains(mv.to())
        };
        let lever = self.replies().find(is_lever)?;
        let fits = shelter(self.before(), side).contains(mv.from())
            && !(3..=4).contains(&self.after().king(side).file())
            && self.played.capture(0).is_none()
            && has_queen(self.after(), !side);
        let deed = format!(
            "gives {} a hook: a pawn on {} will strike at {}, and open a file against the king",
            !side,
            lever.to(),
            mv.to()
        );
        point(Theme::PawnStorm, 62, this(deed), Bitboard::from(mv.to()) | lever.to())
            .filter(|_| fits)
    }

    pub(super) fn broken_shelter(&self) -> Option<Point> {
        let (side, [played, best]) = (self.side(), self.ends());
        let king = played.king(side);
        let is_bare = |position: &Position| {
            !has_pawn_on_file(position, side, king) && position.king(side) == king
        };
        let is_broken = self.is_even(played)
            && is_bare(played)
            && !is_bare(self.before())
            && !is_bare(best)
            && has_queen(played, !side);
        let text =
            self.this_once(is_bare, format!("opens the {} in front of the king", file_of(king)));
        point(Theme::KingSafety, if self.is_king_pressed() { 60 } else { 38 }, text, king)
            .filter(|_| is_broken && self.mv().role() != Role::King)
    }

    pub(super) fn helpful_check(&self) -> Option<Point> {
        let (other, step) = (!self.side(), *self.played.moves.get(1)?);
        let is_gain = ring(step.to()) < ring(step.from())
            || rank_for(other, step.to()) > rank_for(other, step.from());
        let fits = self.played.is_check(0)
            && self.played.capture(0).is_none()
            && step.role() == Role::King
            && is_ending(self.after())
            && cut_off(&self.played.positions[2], self.side()).is_none()
            && !self.best.is_check(0);
        let deed = format!("only drives {other}'s king where it wants to go, to {}", step.to());
        point(Theme::KingActivity, 50, this(deed), step.to()).filter(|_| fits && is_gain)
    }

    pub(super) fn released_king(&self) -> Option<Point> {
        let side = self.side();
        let cut = cut_off(self.before(), side).filter(|it| it.rook == self.mv().from())?;
        let is_crossing = |it: &Move| {
            let line =
                if cut.crossing.file() == cut.rook.file() { Square::file } else { Square::rank };
            it.role() == Role::King && line(it.to()) == line(cut.rook)
        };
        let through = self.replies().find(is_crossing)?.to();
        let text = format!(
            "The rook on {} was cutting the king off {}. Now the king comes back through {through}.",
            cut.rook,
            cut.in_words()
        );
        point(Theme::KingCutOff, 150, text, Bitboard::from(cut.rook) | through)
            .filter(|_| cut_off(&self.best.positions[1], side).is_some())
    }

    pub(super) fn lost_philidor(&self) -> Option<Point> {
        let (side, mv, reply) = (self.side(), self.mv(), *self.played.moves.get(1)?);
        let (_, pawn) = only_pawn(self.before()).filter(|it| it.0 != side)?;
        let fits = is_philidor(self.before(), side, pawn)
            && (mv.role(), reply.role()) == (Role::Rook, Role::King)
            && [mv.from(), reply.to()].map(|it| rank_for(side, it)) == [2, 2];
        let text = sentence![
            "The rook was holding the rank in front of the king. Now ",
            named(self.after(), reply),
            " comes forward, with the pawn to shelter it from checks."
        ];
        point(Theme::Philidor, 150, text, Bitboard::from(mv.from()) | reply.to()).filter(|_| fits)
    }
}
