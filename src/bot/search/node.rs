//! The alpha-beta search of one position.

use arrayvec::ArrayVec;

use super::{
    picker::{Picker, is_noisy},
    table::{Bound, Entry, Packed},
    worker::{DECIDED, INFINITE, MATE, MOST_PLIES, Worker},
};
use crate::engine::{Move, Position};

/// What is asked of the search of a position.
#[derive(Debug, Clone, Copy)]
pub(super) struct NodeParams {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    /// Whether some move is expected to reach beta.
    pub expects_cut: bool,
    /// A move to leave out, to learn whether it is the only good one.
    pub without: Option<Move>,
}

impl NodeParams {
    #[inline]
    pub fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// For the position after a move: does that move score more than `alpha`?
    #[inline]
    pub fn scout(&self, alpha: i32, depth: i32, expects_cut: bool) -> NodeParams {
        NodeParams {
            alpha: -alpha - 1,
            beta: -alpha,
            depth,
            ply: self.ply + 1,
            expects_cut,
            without: None,
        }
    }

    /// For the position after a move, with the whole window.
    #[inline]
    pub fn reply(&self, depth: i32) -> NodeParams {
        NodeParams { alpha: -self.beta, ..self.scout(self.alpha, depth, false) }
    }
}

/// What is known of a position before its moves are tried.
#[derive(Debug, Clone, Copy)]
pub(super) struct NodeInfo {
    pub entry: Option<Entry>,
    pub hashed: Option<Move>,
    pub raw_eval: i32,
    /// Nothing in check.
    pub eval: Option<i32>,
    /// Whether the evaluation is better than it was one move earlier.
    pub is_improving: bool,
    pub was_principal: bool,
}

#[inline]
fn bonus(depth: i32) -> i32 {
    (210 * depth - 105).min(1900)
}

impl Worker<'_> {
    pub(super) fn search(&mut self, position: &Position, mut params: NodeParams) -> i32 {
        let ply = params.ply;
        if params.depth <= 0 && !position.is_check() || ply >= MOST_PLIES {
            return self.quiesce(position, params.alpha, params.beta, ply);
        }
        if self.is_stopped || self.is_draw(position, ply) {
            return 0;
        }
        // No mate can be quicker than one that is already known.
        if ply as i32 - MATE >= params.beta {
            return params.beta;
        }
        if MATE - ply as i32 - 1 <= params.alpha {
            return params.alpha;
        }
        params.depth = params.depth.clamp(1, MOST_PLIES as i32);
        self.search_with_tables(position, params)
    }

    pub(super) fn search_moves(&mut self, position: &Position, mut params: NodeParams) -> i32 {
        let ply = params.ply;
        let entry = self.probe(position, ply);
        let may_trust =
            !params.is_principal() && params.without.is_none() && position.halfmoves < 90;
        if let Some(entry) = entry.filter(|it| {
            may_trust && it.depth >= params.depth && it.settles(params.alpha, params.beta)
        }) {
            return entry.score;
        }
        let node_info = self.node_info(position, entry, &params);
        if let Some(score) = self.cut_early(position, &node_info, &params) {
            return score;
        }
        // With no move to try first, a shallower search finds one for next time.
        if node_info.hashed.is_none()
            && params.depth >= 4
            && (params.is_principal() || params.expects_cut)
        {
            params.depth -= 1;
        }
        self.try_moves(position, &node_info, params)
    }

    fn node_info(
        &mut self,
        position: &Position,
        entry: Option<Entry>,
        params: &NodeParams,
    ) -> NodeInfo {
        let raw_eval = self.raw_eval(position, params.ply, entry);
        let eval = (!position.is_check()).then(|| self.corrected(position, params.ply, raw_eval));
        let earlier = |back| self.frames[params.ply.checked_sub(back)?].eval;
        let is_improving =
            eval.is_some_and(|now| earlier(2).or(earlier(4)).is_none_or(|then| now > then));
        if let (Some(mv), Some(now), Some(then), None) =
            (self.frames[params.ply].quiet, eval, earlier(1), params.without)
        {
            self.history.note_gain(
                !position.turn,
                mv,
                &self.frames[params.ply - 1].circumstances,
                -now - then,
            );
        }
        self.frames[params.ply].eval = eval;
        self.frames[params.ply + 1].killer = None;
        self.frames[params.ply + 2].cutoffs = 0;
        NodeInfo {
            entry,
            hashed: entry.and_then(|it| it.best.unpack(position)),
            raw_eval,
            eval,
            is_improving,
            was_principal: params.is_principal() || entry.is_some_and(|it| it.was_principal),
        }
    }

    fn try_moves(
        &mut self,
        position: &Position,
        node_info: &NodeInfo,
        mut params: NodeParams,
    ) -> i32 {
        let (ply, is_principal) = (params.ply, params.is_principal());
        let given = self.circumstances(position, ply);
        self.frames[ply].circumstances = given;
        let mut picker = Picker::new(node_info.hashed, self.frames[ply].killer, given);
        let (mut best, mut best_move, mut count) = (-INFINITE, None, 0);
        let mut failed = ArrayVec::<Move, 32>::new();
        while let Some(mv) = picker.next(position, self.history) {
            if Some(mv) == params.without || self.overlooks(position, mv, ply) {
                continue;
            }
            count += 1;
            let candidate = self.candidate(position, mv, count, node_info, &params);
            if best > -DECIDED
                && self.is_hopeless(position, &candidate, node_info, &params, &mut picker)
                && (params.depth < 2 || !position.gives_check(mv))
            {
                continue;
            }
            let extension = match self.extension(position, mv, node_info, &params) {
                Ok(plies) => plies,
                Err(score) => return score,
            };
            let next = self.enter(position, Some(mv), ply);
            let is_checking = next.is_check() && (ply as i32) < 2 * self.iteration;
            let depth = params.depth - 1 + extension.max(if is_checking { 1 } else { -1 });
            let mut score = INFINITE;
            if count > 1 {
                score = self.scout_late_move(&next, &candidate, node_info, &params, depth, best);
            } else if !is_principal {
                score = -self.search(&next, params.scout(params.alpha, depth, !params.expects_cut));
            }
            if is_principal && score > params.alpha {
                score = -self.search(&next, params.reply(depth));
            }
            self.leave();
            if self.is_stopped {
                return 0;
            }

            best = best.max(score);
            if score > params.alpha {
                best_move = Some(mv);
                if is_principal {
                    self.extend_line(ply, mv);
                }
                if score >= params.beta {
                    self.learn(position, mv, &failed, &params);
                    break;
                }
                params.alpha = score;
            } else {
                failed.try_push(mv).ok();
            }
        }

        match (count, params.without, node_info.eval) {
            (0, Some(_), _) => params.alpha,
            (0, None, None) => ply as i32 - MATE,
            (0, None, Some(eval)) => {
                if position.is_stalemate() {
                    0
                } else {
                    eval
                }
            }
            (_, Some(_), _) => best,
            _ => self.conclude(position, node_info, &params, best, best_move),
        }
    }

    /// Rewards the move that reached beta, at the cost of those tried before it.
    fn learn(&mut self, position: &Position, best: Move, failed: &[Move], params: &NodeParams) {
        let (bonus, is_quiet) = (bonus(params.depth), !is_noisy(position, best));
        let frame = &mut self.frames[params.ply];
        frame.cutoffs += 1;
        if is_quiet {
            frame.killer = Some(best);
        }
        for (mv, bonus) in failed.iter().map(|&mv| (mv, -bonus * 19 / 16)).chain([(best, bonus)]) {
            if is_noisy(position, mv) {
                self.history.reward_capture(position, mv, bonus);
            } else if is_quiet {
                self.history.reward_quiet(position.turn, mv, &frame.circumstances, bonus);
            }
        }
    }

    fn conclude(
        &mut self,
        position: &Position,
        node_info: &NodeInfo,
        params: &NodeParams,
        score: i32,
        best: Option<Move>,
    ) -> i32 {
        let bound = match best {
            None => Bound::AtMost,
            Some(_) if score >= params.beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
        };
        let entry = Entry {
            best: best.map(Packed::new).unwrap_or_default(),
            score,
            eval: node_info.raw_eval,
            depth: params.depth,
            bound,
            was_principal: node_info.was_principal,
        };
        self.store(position, params.ply, entry);
        // No move was good enough here, so the one that led here was good.
        if let (None, Some(mv)) = (best, self.frames[params.ply].quiet) {
            let bonus = 3 * bonus(params.depth)
                / if params.expects_cut || params.is_principal() { 2 } else { 8 };
            self.history.reward_quiet(
                !position.turn,
                mv,
                &self.frames[params.ply - 1].circumstances,
                bonus,
            );
        }
        let is_calm = best.is_none_or(|mv| !is_noisy(position, mv));
        if let Some(eval) = node_info.eval.filter(|&eval| is_calm && entry.settles(eval, eval)) {
            self.history.correct(
                position,
                self.earlier(params.ply, [0, 1]),
                score - eval,
                params.depth,
            );
        }
        score
    }
}
