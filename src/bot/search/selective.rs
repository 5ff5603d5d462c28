//! Which lines to drop, which to search less deeply, and which more.

use super::{
    history::Circumstances,
    node::{NodeInfo, NodeParams},
    picker::{Picker, Stage, is_noisy},
    table::{Bound, Entry},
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
fn is_near_stalemate(position: &Position) -> bool {
    let pieces = position.placement.color(position.turn) & !position.placement.role(Role::Pawn);
    pieces.len() <= 2 && position.moves_from(position.king(position.turn)).is_empty()
}

impl Worker<'_> {
    /// A score, if the position is so good or so bad that its moves need not be tried.
    #[inline]
    pub(super) fn cut_early(
        &mut self,
        position: &Position,
        node_info: &NodeInfo,
        params: &NodeParams,
    ) -> Option<i32> {
        if params.is_principal() || params.without.is_some() || params.beta.abs() >= DECIDED {
            return None;
        }
        let eval = node_info.eval?;
        let known = node_info.entry.filter(|it| it.score.abs() < DECIDED && it.settles(eval, eval));
        let (estimate, depth) = (known.map_or(eval, |it| it.score), params.depth);

        let margin = 61 * (depth - i32::from(node_info.is_improving)) + 24;
        if depth <= 8 && estimate - margin >= params.beta && has_pieces(position) {
            return Some((estimate + params.beta) / 2);
        }
        if depth == 1 && estimate + 300 < params.alpha && params.alpha < 1500 {
            let score = self.quiesce(position, params.alpha, params.beta, params.ply);
            if score <= params.alpha {
                return Some(score);
            }
        }
        // If even passing keeps the lead, a move will too. Not so in pawn endings or mating nets.
        let may_pass = self.frames[params.ply].reversible > 0
            && has_pieces(position)
            && params.beta.abs() < 1500;
        if depth >= 3 && estimate >= params.beta && may_pass && !is_near_stalemate(position) {
            let reduction = 5 + depth / 3 + ((estimate - params.beta) / 150).min(3);
            let next = self.enter(position, None, params.ply);
            let score = -self
                .search(&next, params.scout(params.alpha, depth - reduction, !params.expects_cut));
            self.leave();
            if score >= params.beta {
                return Some(if score >= DECIDED { params.beta } else { score });
            }
        }
        // So far above beta, a search that was a little too shallow will do.
        let bar = params.beta + 200;
        let is_far_above = |it: Entry| {
            it.depth >= depth - 3 && (bar..DECIDED).contains(&it.score) && it.settles(-DECIDED, bar)
        };
        if params.beta < 1500 && node_info.entry.is_some_and(is_far_above) {
            return Some(bar);
        }
        if depth >= 4 { self.cut_by_capture(position, node_info, params) } else { None }
    }

    /// A capture that beats beta by far in a shallow search will beat it in a deep one.
    fn cut_by_capture(
        &mut self,
        position: &Position,
        node_info: &NodeInfo,
        params: &NodeParams,
    ) -> Option<i32> {
        let (bar, eval, ply) = (params.beta + 135, node_info.eval?, params.ply);
        if bar >= 1500
            || node_info.entry.is_some_and(|it| it.bound != Bound::Unknown && it.score < bar)
        {
            return None;
        }
        let mut picker = Picker::new(None, None, Circumstances::NONE);
        picker.skips_quiets = true;
        while let Some(mv) =
            picker.next(position, self.history).filter(|_| picker.stage == Stage::GoodNoisy)
        {
            if !is_worth(position, mv, bar - eval) || self.overlooks(position, mv, ply) {
                continue;
            }
            let next = self.enter(position, Some(mv), ply);
            let mut score = -self.quiesce(&next, -bar, 1 - bar, ply + 1);
            if score >= bar {
                score = -self
                    .search(&next, params.scout(bar - 1, params.depth - 4, !params.expects_cut));
            }
            self.leave();
            if score >= bar && !self.is_stopped {
                return Some(if score >= DECIDED { score } else { score - (bar - params.beta) });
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
        node_info: &NodeInfo,
        params: &NodeParams,
    ) -> Candidate {
        let is_quiet = !is_noisy(position, mv);
        let lateness = log(params.depth) * log(count);
        let (history, reduction) = match is_quiet {
            true => (
                self.history.quiet(position.turn, mv, &self.frames[params.ply].circumstances),
                210 + lateness * 60 / 256,
            ),
            false => (self.history.capture(position, mv), lateness / 7),
        };
        let reduction = reduction
            + 190
                * i32::from(is_quiet && node_info.hashed.is_some_and(|it| is_noisy(position, it)))
            - history * PLY / 9200
            + 190 * i32::from(!node_info.is_improving);
        Candidate { mv, count, is_quiet, history, reduction }
    }

    /// Whether a move is not worth a search. It may also give up on all the quiet moves left.
    #[inline]
    pub(super) fn is_hopeless(
        &self,
        position: &Position,
        candidate: &Candidate,
        node_info: &NodeInfo,
        params: &NodeParams,
        picker: &mut Picker,
    ) -> bool {
        let Candidate { mv, count, is_quiet, history, reduction } = *candidate;
        let depth = params.depth;
        if !has_pieces(position) && count < 12 {
            return false;
        }
        if !is_quiet {
            return depth <= 7 && !is_worth(position, mv, -85 * depth - history / 50);
        }
        let reduced = (depth - reduction / PLY).max(0);
        let patience = (7 + depth * depth) / if node_info.is_improving { 1 } else { 2 };
        let is_futile = node_info.eval.is_some_and(|eval| {
            reduced <= 6 && eval + 78 + 72 * reduced + history / 200 <= params.alpha
        });
        if count > patience + 2 * i32::from(node_info.was_principal)
            || is_futile && params.alpha < DECIDED
        {
            picker.skips_quiets = true;
            return !position.gives_check(mv);
        }
        depth <= 4 && history < -3400 * depth
            || reduced <= 7 && !is_worth(position, mv, -35 * reduced * reduced - 10)
    }

    /// How many plies deeper to search a move: the table's move gains if all others are clearly
    /// worse. The error is a score, when another move reaches beta as well.
    #[inline]
    pub(super) fn extension(
        &mut self,
        position: &Position,
        mv: Move,
        node_info: &NodeInfo,
        params: &NodeParams,
    ) -> Result<i32, i32> {
        let is_candidate = node_info.hashed == Some(mv)
            && params.depth >= 5
            && (params.ply as i32) < 2 * self.iteration;
        let entry = node_info.entry.filter(|it| {
            is_candidate
                && it.depth >= params.depth - 3
                && it.score.abs() < DECIDED
                && matches!(it.bound, Bound::AtLeast | Bound::Exact)
        });
        let (Some(entry), None) = (entry, params.without) else { return Ok(0) };
        let bar = entry.score - 5 * params.depth / 4;
        let others = self.search(
            position,
            NodeParams {
                alpha: bar - 1,
                beta: bar,
                depth: (params.depth - 1) / 2,
                without: Some(mv),
                ..*params
            },
        );
        match others {
            _ if others < bar - 45
                && !params.is_principal()
                && (params.ply as i32) < self.iteration =>
            {
                Ok(2)
            }
            _ if others < bar => Ok(1),
            _ if bar >= params.beta => Err(bar),
            _ if entry.score >= params.beta || params.expects_cut => Ok(-1),
            _ => Ok(0),
        }
    }

    /// Searches a move other than the first less deeply, and again if it then looks better than alpha.
    #[inline]
    pub(super) fn scout_late_move(
        &mut self,
        next: &Position,
        candidate: &Candidate,
        node_info: &NodeInfo,
        params: &NodeParams,
        depth: i32,
        best: i32,
    ) -> i32 {
        let flag = |is_set: bool, amount: i32| i32::from(is_set) * amount;
        let reduction = candidate.reduction
            + flag(params.expects_cut, 440)
            + flag(self.frames[params.ply + 1].cutoffs > 3, 110)
            - flag(node_info.was_principal, 200)
            - flag(next.is_check(), 280)
            - flag(self.frames[params.ply].killer == Some(candidate.mv), 220);
        let reduced = (depth - reduction / PLY).clamp(depth.min(1), depth);
        if reduced == depth {
            return -self.search(next, params.scout(params.alpha, depth, !params.expects_cut));
        }
        let score = -self.search(next, params.scout(params.alpha, reduced, true));
        let again = depth + i32::from(score > best + 60 + 2 * depth) - i32::from(score < best + 8);
        if score <= params.alpha || again <= reduced {
            return score;
        }
        -self.search(next, params.scout(params.alpha, again, !params.expects_cut))
    }
}
