//! Playing out the captures, so that only calm positions are evaluated.

use super::{
    history::Circumstances,
    picker::{Picker, Stage, is_noisy},
    table::{Bound, Entry, Packed},
    worker::{DECIDED, MATE, MOST_PLIES, Worker},
};
use crate::{
    bot::{exchange::is_worth, worth},
    engine::Position,
};

/// What a capture might gain besides its victim.
const HOPE: i32 = 200;

impl Worker<'_> {
    pub(super) fn quiesce(
        &mut self,
        position: &Position,
        mut alpha: i32,
        beta: i32,
        ply: usize,
    ) -> i32 {
        if self.is_stopped || self.is_draw(position, ply) {
            return 0;
        }
        let is_principal = beta - alpha > 1;
        let entry = self.probe(position, ply);
        if let Some(entry) = entry.filter(|it| !is_principal && it.settles(alpha, beta)) {
            return entry.score;
        }
        let (raw, in_check) = (self.raw_eval(position, ply, entry), position.is_check());
        let eval = self.corrected(position, ply, raw);
        if ply >= MOST_PLIES {
            return eval;
        }
        let was_principal = entry.is_some_and(|it| it.was_principal);
        let mut result = Entry {
            best: Packed::default(),
            score: 0,
            eval: raw,
            depth: 0,
            bound: Bound::Unknown,
            was_principal,
        };

        let known = entry.filter(|it| it.score.abs() < DECIDED && it.settles(eval, eval));
        let mut best = if in_check { ply as i32 - MATE } else { known.map_or(eval, |it| it.score) };
        if best >= beta {
            if entry.is_none() {
                self.store(position, ply, result);
            }
            return best;
        }
        alpha = alpha.max(best);

        let hashed = entry
            .and_then(|it| it.best.unpack(position))
            .filter(|&mv| in_check || is_noisy(position, mv));
        let given = if in_check { self.circumstances(position, ply) } else { Circumstances::NONE };
        let mut picker = Picker::new(hashed, None, given);
        picker.skips_quiets = !in_check;
        while let Some(mv) = picker.next(position, self.history) {
            if best > -DECIDED {
                if picker.stage == Stage::BadNoisy || picker.stage == Stage::Quiet {
                    break;
                }
                let most = eval + HOPE + position.captured_by(mv).map_or(0, worth) * 5 / 4;
                if !in_check && mv.promotion().is_none() && most <= alpha {
                    best = best.max(most);
                    continue;
                }
                let is_mere_trade = || !is_worth(position, mv, 1) && !position.gives_check(mv);
                if !in_check && eval + HOPE / 2 <= alpha && is_mere_trade() {
                    best = best.max(eval + HOPE / 2);
                    continue;
                }
            }
            if self.overlooks(position, mv, ply) {
                continue;
            }
            let next = self.enter(position, Some(mv), ply);
            let score = -self.quiesce(&next, -beta, -alpha, ply + 1);
            self.leave();
            if self.is_stopped {
                return 0;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, result.best) = (score, Packed::new(mv));
                if is_principal {
                    self.extend_line(ply, mv);
                }
                if score >= beta {
                    break;
                }
            }
        }
        let bound = if best >= beta { Bound::AtLeast } else { Bound::AtMost };
        self.store(position, ply, Entry { score: best, bound, ..result });
        best
    }
}
