//! Which lines to drop, which to search less deeply, and which more.

use super::{
    node::{Ask, Outlook},
    picker::{Picker, is_noisy},
    table::Bound,
    worker::{DECIDED, Worker},
};
use crate::{
    bot::exchange::is_worth,
    engine::{Move, Position, Role},
};

/// Reductions are reckoned in this fraction of a ply.
const PLY: i32 = 256;

/// A move about to be searched.
pub(super) struct Candidate {
    mv: Move,
    /// Its place in the order of trial, from 1.
    count: i32,
    is_quiet: bool,
    history: i32,
    reduction: i32,
}

/// Sixteen times the base-two logarithm, with straight lines between the powers of two.
#[inline]
fn log(value: i32) -> i32 {
    let whole = value.max(1).ilog2() as i32;
    16 * whole + (value << 4 >> whole) - 16
}

#[inline]
fn has_pieces(position: &Position) -> bool {
    (position.placement.color(position.turn) & !position.placement.role(Role::Pawn)).many()
}

/// One piece and a king that cannot move: any move may be worse than passing.
#[inline]
fn is_hemmed_in(position: &Position) -> bool {
    let men = position.placement.color(position.turn) & !position.placement.role(Role::Pawn);
    men.len() <= 2 && position.moves_from(position.king(position.turn)).is_empty()
}

impl Worker<'_> {
    /// A score, if the position is so good or so bad that its moves need not be tried.
    #[inline]
    pub(super) fn cut_early(
        &mut self,
        position: &Position,
        outlook: &Outlook,
        ask: &Ask,
    ) -> Option<i32> {
        let eval = outlook
            .eval
            .filter(|_| !ask.is_principal() && ask.without.is_none() && ask.beta.abs() < DECIDED)?;
        let known = outlook.entry.filter(|it| it.score.abs() < DECIDED && it.settles(eval, eval));
        let (estimate, depth) = (known.map_or(eval, |it| it.score), ask.depth);

        let margin = 70 * (depth - i32::from(outlook.is_improving)) + 15;
        if depth <= 7 && estimate - margin >= ask.beta && has_pieces(position) {
            return Some((estimate + ask.beta) / 2);
        }
        if depth == 1 && estimate + 350 < ask.alpha && ask.alpha < 1500 {
            let score = self.quiesce(position, ask.alpha, ask.beta, ask.ply);
            if score <= ask.alpha {
                return Some(score);
            }
        }
        // If even passing keeps the lead, a move will too. Not so in pawn endings or mating nets.
        let may_pass =
            self.frames[ask.ply].reversible > 0 && has_pieces(position) && ask.beta.abs() < 1500;
        if depth >= 3 && estimate >= ask.beta && may_pass && !is_hemmed_in(position) {
            let reduction = 4 + depth / 4 + ((estimate - ask.beta) / 180).min(3);
            let next = self.enter(position, None, ask.ply);
            let score =
                -self.search(&next, ask.scout(ask.alpha, depth - reduction, !ask.expects_cut));
            self.leave();
            if score >= ask.beta {
                return Some(if score >= DECIDED { ask.beta } else { score });
            }
        }
        None
    }

    #[inline]
    pub(super) fn candidate(
        &self,
        position: &Position,
        mv: Move,
        count: i32,
        outlook: &Outlook,
        ask: &Ask,
    ) -> Candidate {
        let is_quiet = !is_noisy(position, mv);
        let lateness = log(ask.depth) * log(count);
        let (history, reduction) = match is_quiet {
            true => (
                self.history.quiet(position.turn, mv, self.earlier(ask.ply)),
                PLY * 3 / 4 + lateness / 5,
            ),
            false => (self.history.capture(position, mv), lateness / 7),
        };
        let reduction =
            reduction - history * PLY / 6000 + PLY / 2 * i32::from(!outlook.is_improving);
        Candidate { mv, count, is_quiet, history, reduction }
    }

    /// Whether a move is not worth a search. It may also give up on all the quiet moves left.
    #[inline]
    pub(super) fn is_hopeless(
        &self,
        position: &Position,
        candidate: &Candidate,
        outlook: &Outlook,
        ask: &Ask,
        picker: &mut Picker,
    ) -> bool {
        let Candidate { mv, count, is_quiet, history, reduction } = *candidate;
        let depth = ask.depth;
        if !has_pieces(position) && count < 12 {
            return false;
        }
        if !is_quiet {
            return depth <= 7 && !is_worth(position, mv, -100 * depth);
        }
        let reduced = (depth - reduction / PLY).max(0);
        let patience = (3 + depth * depth) / if outlook.is_improving { 1 } else { 2 };
        let is_futile =
            outlook.eval.is_some_and(|eval| reduced <= 6 && eval + 90 + 85 * reduced <= ask.alpha);
        if count > patience + 2 * i32::from(outlook.was_principal)
            || is_futile && ask.alpha < DECIDED
        {
            picker.skips_quiets = true;
            return !position.after(mv).is_check();
        }
        depth <= 4 && history < -2200 * depth
            || reduced <= 7 && !is_worth(position, mv, -25 * reduced * reduced - 10)
    }

    /// How many plies deeper to search a move: the table's move gains if all others are clearly
    /// worse. The error is a score, when another move reaches beta as well.
    #[inline]
    pub(super) fn extension(
        &mut self,
        position: &Position,
        mv: Move,
        outlook: &Outlook,
        ask: &Ask,
    ) -> Result<i32, i32> {
        let is_candidate =
            outlook.hashed == Some(mv) && ask.depth >= 6 && (ask.ply as i32) < 2 * self.iteration;
        let entry = outlook.entry.filter(|it| {
            is_candidate
                && it.depth >= ask.depth - 3
                && it.score.abs() < DECIDED
                && matches!(it.bound, Bound::AtLeast | Bound::Exact)
        });
        let Some(entry) = entry.filter(|_| ask.without.is_none()) else { return Ok(0) };
        let bar = entry.score - 3 * ask.depth / 2;
        let others = self.search(
            position,
            Ask {
                alpha: bar - 1,
                beta: bar,
                depth: (ask.depth - 1) / 2,
                without: Some(mv),
                ..*ask
            },
        );
        match others {
            _ if others < bar - 25 && !ask.is_principal() && (ask.ply as i32) < self.iteration => {
                Ok(2)
            }
            _ if others < bar => Ok(1),
            _ if bar >= ask.beta => Err(bar),
            _ if entry.score >= ask.beta || ask.expects_cut => Ok(-1),
            _ => Ok(0),
        }
    }

    /// Searches a move other than the first less deeply, and again if it then looks better than alpha.
    #[inline]
    pub(super) fn scout_late_move(
        &mut self,
        next: &Position,
        candidate: &Candidate,
        outlook: &Outlook,
        ask: &Ask,
        depth: i32,
        best: i32,
    ) -> i32 {
        let flag = |is_set: bool, amount: i32| i32::from(is_set) * amount;
        let reduction = candidate.reduction
            + flag(ask.expects_cut, PLY * 5 / 4)
            + flag(self.frames[ask.ply + 1].cutoffs > 3, PLY * 3 / 4)
            - flag(outlook.was_principal, PLY)
            - flag(next.is_check(), PLY)
            - flag(self.frames[ask.ply].killer == Some(candidate.mv), PLY);
        let reduced = (depth - reduction / PLY).clamp(depth.min(1), depth);
        if reduced == depth {
            return -self.search(next, ask.scout(ask.alpha, depth, !ask.expects_cut));
        }
        let score = -self.search(next, ask.scout(ask.alpha, reduced, true));
        let again = depth + i32::from(score > best + 60 + 2 * depth) - i32::from(score < best + 8);
        if score <= ask.alpha || again <= reduced {
            return score;
        }
        -self.search(next, ask.scout(ask.alpha, again, !ask.expects_cut))
    }
}
