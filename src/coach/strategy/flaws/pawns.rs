//! What a move spoils among the pawns.

use arbiter::engine::{Bitboard, Color, Position, Role, Square, attack_queries};

use super::Comparison;
use crate::coach::{
    sentence::{file_of, the, this},
    strategy::{Point, facts::*, point, standing::is_bad_bishop},
    theme::Theme,
};

impl Comparison<'_> {
    pub(super) fn weak_square(&self) -> Option<Point> {
        let (side, after) = (self.side(), self.after());
        let is_hole = |&it: &Square| {
            (2..=3).contains(&rank_for(side, it))
                && (1..=6).contains(&it.file())
                && after.piece_at(it).is_none()
                && pawn_can_guard(&self.best.positions[1], side, it)
                && !pawn_can_guard(after, side, it)
        };
        let user = |square| self.replies().find(|it| it.to() == square && it.role() != Role::Pawn);
        let is_watched = |it| !attack_queries::attackers(after, it, !side).is_empty();
        let hole = Square::all()
            .filter(|it| is_hole(it) && (user(*it).is_some() || is_watched(*it)))
            .max_by_key(|&it| (user(it).is_some(), 3 - ring(it)))
            .filter(|_| self.mv().role() == Role::Pawn)?;
        let (weight, text) = match user(hole) {
            Some(mv) => (
                60,
                format!(
                    "gives up {hole}: no pawn can guard it any more, and {}'s {} heads there",
                    !side,
                    mv.role()
                ),
            ),
            None if is_ending(after) => return None,
            None => (
                if ring(hole) == 0 { 42 } else { 30 },
                format!("weakens {hole}, which no pawn can guard any more"),
            ),
        };
        let is_left_behind = |&it: &Square| {
            after.pieces(side, Role::Pawn).contains(it) && is_backward(after, side, it)
        };
        match ahead(!side, hole).filter(is_left_behind) {
            Some(pawn) if user(hole).is_none() => {
                let text = this(format!("{text}, and leaves the pawn on {pawn} backward"));
                let weight = weight + if has_pawn_on_file(after, !side, pawn) { 0 } else { 8 };
                point(Theme::BackwardPawn, weight, text, Bitboard::from(hole) | pawn)
            }
            _ => point(Theme::WeakSquare, weight, this(text), hole),
        }
    }

    pub(super) fn spoilt_pawns(&self) -> Option<Point> {
        let (side, [played, _]) = (self.side(), self.ends());
        let grown = |find: fn(&Position, Color) -> Bitboard| {
            let (old, new) = (find(self.before(), side), find(played, side));
            let has_grown = self.is_even(played)
                && new.len() > old.len()
                && self.otherwise().all(|it| find(it, side).len() < new.len());
            let pawn = (new & !old).into_iter().next().filter(|_| has_grown)?;
            Some((pawn, new & !old, move |it: &Position| find(it, side).len() > old.len()))
        };
        if let Some((pawn, pawns, has_grown)) = grown(doubled_pawns) {
            let (weight, kind) = match isolated_pawns(played, side).contains(pawn) {
                true => (52, "doubled and isolated"),
                false => (38, "doubled"),
            };
            let deed = format!("leaves {kind} pawns on the {}", file_of(pawn));
            return point(Theme::DoubledPawns, weight, self.this_once(has_grown, deed), pawns);
        }
        let (pawn, _, has_grown) = grown(isolated_pawns)?;
        let text = self.this_once(has_grown, format!("leaves the pawn on {pawn} isolated"));
        point(Theme::IsolatedPawn, 30, text, pawn)
    }

    pub(super) fn passed_pawn(&self) -> Option<Point> {
        let enemy = !self.side();
        let [played, best] =
            [self.played, self.best].map(|line| passed_pawns(line.calm_after(2), enemy));
        let old = passed_pawns(self.before(), enemy);
        let is_new = |&it: &Square| old.into_iter().all(|known| known.file() != it.file());
        let pawn = played.into_iter().filter(is_new).max_by_key(|&it| rank_for(enemy, it)).filter(
            |_| played.len() > old.len().max(best.len()) && self.is_even(self.played.calm_after(2)),
        )?;
        let is_outside = outside_passed_pawn(self.played.calm_after(2), enemy) == Some(pawn);
        let (theme, kind) = match is_outside {
            true => (Theme::OutsidePassedPawn, "an outside"),
            false => (Theme::PassedPawn, "a"),
        };
        let deed = format!("gives {enemy} {kind} passed pawn on the {}", file_of(pawn));
        let text = self.this_once(|it| passed_pawns(it, enemy).len() > old.len(), deed);
        point(theme, 26 + 7 * i32::from(rank_for(enemy, pawn)), text, pawn)
    }

    pub(super) fn worsened_bishop(&self) -> Option<Point> {
        let (side, mv, [played, best]) = (self.side(), self.mv(), self.ends());
        let bishop = played.pieces(side, Role::Bishop).into_iter().find(|&it| {
            it.is_light() == mv.to().is_light()
                && is_bad_bishop(played, side, it)
                && !is_bad_bishop(self.before(), side, it)
                && !is_bad_bishop(best, side, it)
        })?;
        let deed = format!(
            "fixes a pawn on the colour of {}, and makes that a bad bishop",
            the(played, bishop)
        );
        point(Theme::BadBishop, 46, this(deed), Bitboard::from(bishop) | mv.to())
            .filter(|_| mv.role() == Role::Pawn)
    }
}
