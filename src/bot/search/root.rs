//! Iterative deepening over the moves of the position itself.

use std::time::{Duration, Instant};

use super::{
    node::NodeParams,
    worker::{DECIDED, INFINITE, MATE, MOST_PLIES, Worker, public},
};
use crate::{
    bot::{Limits, Line, Report, exchange},
    engine::{Move, Position},
};

/// Half the width of the first window around the last iteration's score.
const WINDOW: i32 = 7;

struct Choice {
    mv: Move,
    /// How much better than it is the level takes it to be.
    bias: i32,
    /// With the bias. Only those of the lines reported are exact.
    score: i32,
    line: Vec<Move>,
    nodes: u64,
}

fn biased(score: i32, bias: i32) -> i32 {
    if score.abs() >= DECIDED { score } else { score + bias }
}

impl Worker<'_> {
    pub(super) fn deepen(
        &mut self,
        position: &Position,
        limits: &Limits,
        started: Instant,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut choices = self.choices(position, limits);
        let lines = limits.lines.max(1).min(choices.len());
        let deepest = limits
            .depth
            .unwrap_or(u8::MAX)
            .min(self.shared.handicap.depth)
            .clamp(1, MOST_PLIES as u8 - 20);
        self.frames[0].eval = Some(self.raw_eval(position, 0, None));
        let (mut report, mut steady) = (Report::default(), 0);
        if lines == 0 {
            return report;
        }
        for depth in 1..=deepest {
            self.iteration = depth.into();
            let (favourite, earlier_score) = (choices[0].mv, choices[0].score);
            for first in 0..lines {
                self.find_best(position, &mut choices[first..]);
                if !self.is_stopped {
                    choices[..=first].sort_by_key(|choice| -choice.score);
                }
            }
            let line = |it: &Choice| {
                let score = public(biased(it.score, -it.bias));
                self.shared.endings.corrected(position, Line { score, moves: it.line.clone() })
            };
            // A move that took the lead in a cut-off iteration is kept, but only if it stands alone.
            // Being mated is no result until every move has been tried.
            if !self.is_stopped || lines == 1 && choices[0].score > -DECIDED || depth == 1 {
                report.lines = choices[..lines].iter().map(line).collect();
                report.depth = depth - u8::from(self.is_stopped && depth > 1);
            }
            (report.nodes, report.time) = (self.all_nodes(), started.elapsed());
            on_report(&report);

            steady = if choices[0].mv == favourite { steady + 1 } else { 0 };
            let effort = choices[0].nodes as f64 / self.nodes.max(1) as f64;
            let is_late = |usual| {
                choices.len() == 1
                    || report.time
                        >= adjusted_time(usual, steady, effort, earlier_score - choices[0].score)
            };
            if self.is_stopped
                || limits.usual_time().is_some_and(is_late)
                || is_solved(&choices[..lines], depth, limits)
            {
                break;
            }
        }
        report
    }

    fn choices(&self, position: &Position, limits: &Limits) -> Vec<Choice> {
        let mut moves = position.legal_moves().to_vec();
        let mut keep_only = |is_wanted: &dyn Fn(&Move) -> bool| {
            if moves.iter().any(is_wanted) {
                moves.retain(is_wanted);
            }
        };
        keep_only(&|mv| limits.only.contains(mv));
        keep_only(&|&mv| self.shared.endings.verdict(mv).is_some());
        keep_only(&|&mv| !self.overlooks(position, mv, 0));
        let hashed = self.probe(position, 0).and_then(|entry| entry.best.unpack(position));
        moves.sort_by_key(|&mv| (Some(mv) != hashed, -exchange(position, mv)));
        moves
            .into_iter()
            .map(|mv| Choice {
                mv,
                bias: self.shared.handicap.bias(mv) + self.shared.endings.bias(mv),
                score: 0,
                line: vec![mv],
                nodes: 0,
            })
            .collect()
    }

    /// Brings the best of the choices to the front, widening the window until its score is inside.
    fn find_best(&mut self, position: &Position, choices: &mut [Choice]) {
        let (guess, mut depth) = (choices[0].score, self.iteration);
        let mut width =
            if depth < 4 || guess.abs() > 1000 { 2 * INFINITE } else { WINDOW + guess.abs() / 16 };
        let (mut alpha, mut beta) = ((guess - width).max(-INFINITE), (guess + width).min(INFINITE));
        while !self.is_stopped {
            let score = self.try_choices(position, choices, alpha, beta, depth);
            width = (width + width / 2).min(2 * INFINITE);
            if score <= alpha {
                (alpha, beta, depth) =
                    ((score - width).max(-INFINITE), (alpha + beta) / 2, self.iteration);
            } else if score >= beta {
                (beta, depth) =
                    ((score + width).min(INFINITE), (depth - 1).max(self.iteration - 2));
            } else {
                return;
            }
        }
    }

    fn try_choices(
        &mut self,
        position: &Position,
        choices: &mut [Choice],
        mut alpha: i32,
        beta: i32,
        depth: i32,
    ) -> i32 {
        let mut best = -INFINITE;
        for index in 0..choices.len() {
            let (choice, nodes_before) = (&mut choices[index], self.nodes);
            let [low, high] = [alpha, beta].map(|bound| biased(bound, -choice.bias));
            let params = NodeParams {
                alpha: low,
                beta: high,
                depth,
                ply: 0,
                expects_cut: false,
                without: None,
            };
            let next = self.enter(position, Some(choice.mv), 0);
            let is_forcing = next.is_check() || position.captured_by(choice.mv).is_some();
            let reduction = if index < 3 || is_forcing {
                0
            } else {
                (depth / 4).min(index.ilog2() as i32).min(3)
            };
            let beats_alpha = |worker: &mut Self, depth| {
                -worker.search(&next, params.scout(low, depth, true)) > low
            };
            let is_promising = index == 0
                || (reduction == 0 || beats_alpha(self, depth - 1 - reduction))
                    && beats_alpha(self, depth - 1);
            let score = is_promising
                .then(|| biased(-self.search(&next, params.reply(depth - 1)), choice.bias));
            self.leave();
            choice.nodes += self.nodes - nodes_before;
            if self.is_stopped {
                break;
            }
            best = best.max(score.unwrap_or(best));
            if let Some(score) = score.filter(|&score| score > alpha) {
                self.extend_line(0, choice.mv);
                (choice.score, choice.line, alpha) = (score, self.frames[0].line.to_vec(), score);
                choices[..=index].rotate_right(1);
                if score >= beta {
                    break;
                }
            }
        }
        best
    }
}

/// Less time for a move that has long been best and took most of the effort, more if the score fell.
fn adjusted_time(usual: Duration, steady: u32, effort: f64, fall: i32) -> Duration {
    let doubt = 1.35 - 0.07 * f64::from(steady.min(7));
    let worry = 1.0 + f64::from(fall.clamp(-10, 60)) / 120.0;
    usual.mul_f64(doubt * worry * (1.9 - 1.35 * effort))
}

/// Whether a mate is as quick as was asked for, or so far within the depth that none is quicker.
fn is_solved(lines: &[Choice], depth: u8, limits: &Limits) -> bool {
    let plies = |choice: &Choice| MATE - choice.score.abs();
    let is_asked = |moves| lines[0].score > 0 && i64::from(plies(&lines[0])) < 2 * i64::from(moves);
    limits.mate.is_some_and(is_asked)
        || limits.depth.is_none() && lines.iter().all(|it| 2 * plies(it) + 8 <= i32::from(depth))
}
