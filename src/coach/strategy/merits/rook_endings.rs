//! The methods of rook endings.

use arbiter::engine::{Bitboard, Role, Square, attack_queries};

use super::Change;
use crate::coach::{
    strategy::{
        Point,
        facts::*,
        point,
        rook_endings::{cut_off, is_lucena, is_philidor, is_rook_ending, only_pawn},
    },
    theme::Theme,
};

impl Change<'_> {
    pub(super) fn bridge(&self) -> Option<Point> {
        let (_, pawn) = only_pawn(self.before).filter(|it| it.0 == self.side)?;
        let (side, to, king) = (self.side, self.mv.to(), self.before.king(self.side));
        let rook = self.before.pieces(side, Role::Rook).into_iter().next()?;
        let is_lifted = |rook: Square| rank_for(side, rook) == 3;
        let (is_start, other) = (is_lucena(self.before, side, pawn), self.before.king(!side));
        let is_out = rank_for(side, pawn) == 6 && other.file().abs_diff(pawn.file()) > 1;
        let text = match self.mv.role() {
            Role::Rook if is_start && self.after.is_check() && to.file() == other.file() => {
                "drives the king a file further from the pawn, so that there is time to build a bridge"
            }
            Role::Rook if is_start && is_lifted(to) && !is_lifted(rook) => {
                "builds a bridge: the king will walk out, and the rook will block the last check"
            }
            Role::Rook if is_out && self.before.is_check() && !self.is_capture() => {
                "completes the bridge: the rook blocks the check, and the pawn will queen"
            }
            Role::King
                if is_out && is_lifted(rook) && rank_for(side, to) < rank_for(side, king) =>
            {
                "walks the king down to the bridge, where the rook will block the checks"
            }
            _ => return None,
        };
        point(Theme::LucenaBridge, 120, text, Bitboard::from(pawn) | to).filter(|_| self.is_safe())
    }

    pub(super) fn philidor(&self) -> Option<Point> {
        let (_, pawn) = only_pawn(self.before).filter(|it| it.0 != self.side)?;
        let (side, to, king) = (self.side, self.mv.to(), self.after.king(!self.side));
        if !is_philidor(self.before, side, pawn) || !self.is_quiet(&[Role::Rook]) || !self.is_safe()
        {
            return None;
        }
        let is_behind = rank_for(side, to) > rank_for(side, king);
        let text = match (rank_for(side, pawn), rank_for(side, to)) {
            (2, _) if is_behind && self.after.is_check() => {
                "checks from behind, where the advanced pawn gives its king no shelter"
            }
            (2, 5..) => {
                "takes the rook far back, to check from behind now that the pawn has advanced"
            }
            (3.., 2) if rank_for(side, king) >= 3 => {
                "holds the rank in front of the king and pawn, so that the king cannot come forward: Philidor's defence"
            }
            _ => return None,
        };
        point(Theme::Philidor, 120, text, Bitboard::from(pawn) | king)
    }

    pub(super) fn cut_off(&self) -> Option<Point> {
        // A check cuts the king off only if it has to step the wrong way.
        let plies = 1 + usize::from(self.after.is_check());
        let cut = cut_off(self.line.positions.get(self.ply + plies)?, self.side)?;
        let old = cut_off(self.before, self.side);
        let (verb, weight) = match old {
            _ if !self.is_quiet(&[Role::Rook]) => return None,
            Some(old) if old.in_words() == cut.in_words() => ("keeps the king cut off", 44),
            _ => ("cuts the king off", 66),
        };
        let squares = Bitboard::from(self.after.king(!self.side)) | cut.pawn | cut.rook;
        point(Theme::KingCutOff, weight, format!("{verb} {}", cut.in_words()), squares)
    }

    pub(super) fn active_rook(&self) -> Option<Point> {
        let (side, from, to) = (self.side, self.mv.from(), self.mv.to());
        if !self.is_quiet(&[Role::Rook]) || !self.stays() {
            return None;
        }
        let seen = attack_queries::attacks(self.after, to);
        let behind = |owner, among: Bitboard| {
            (seen & among)
                .into_iter()
                .find(|&it| it.file() == to.file() && rank_for(owner, it) > rank_for(owner, to))
        };
        let is_new = from.file() != to.file();
        if let Some(pawn) = behind(side, passed_pawns(self.after, side)).filter(|_| is_new) {
            let text = format!("puts the rook behind the passed pawn on {pawn}, to push it on");
            return point(Theme::PassedPawn, 46, text, pawn);
        }
        if let Some(pawn) = behind(!side, passed_pawns(self.after, !side))
            .filter(|&it| !attack_queries::attacks(self.before, from).contains(it) || is_new)
        {
            let text = format!("gets the rook behind the passed pawn on {pawn}, to hold it back");
            return point(Theme::PassedPawn, 46, text, pawn);
        }
        let king = self.after.king(!side);
        let loose = pawns(self.after, !side)
            .find(|&it| self.newly_attacked().contains(it) && !pawn_guards(self.after, !side, it));
        let (text, square) = match loose {
            _ if !is_rook_ending(self.after) => return None,
            _ if behind(!side, king.into()).is_some() && to.distance(king) > 2 => {
                ("checks from behind, from too far off for the king to come near".to_owned(), king)
            }
            Some(pawn) => (format!("makes the rook active, against the pawn on {pawn}"), pawn),
            None if rank_for(side, to) >= 6 && rank_for(side, from) < 4 => {
                ("makes the rook active, behind the other side's pawns".to_owned(), to)
            }
            None => return None,
        };
        point(Theme::Activity, 43, text, square)
    }
}
