//! How good a position is, without looking ahead. This is all that the search knows of evaluation.
//!
//! A move changes few pieces, so the network's views are updated and not summed anew. That is done
//! at once, while the search would be waiting for its table.

pub(super) mod ending;
pub mod network;
mod squares;
#[cfg(test)]
mod tests;

pub use network::Network;
use network::{BASE, Row, Viewpoint, WIDTH};

use crate::engine::{Color, Move, Position, Role, Square, cpu, moves::Kind, placement::Placement};

#[derive(Clone)]
#[repr(align(64))]
struct Views([Row; 2]);

/// The last view that was summed from a viewpoint. A king that returns there starts from it.
#[derive(Clone)]
#[repr(C, align(64))]
struct Remembered {
    view: Row,
    placement: Placement,
}

/// Follows one line of play, ply by ply.
pub struct Evaluator {
    network: Network,
    views: Vec<Views>,
    remembered: Vec<Option<Box<Remembered>>>,
}

#[inline(always)]
fn man(side: Color, role: Role, square: Square) -> usize {
    side as usize * 384 + role as usize * 64 + square.index()
}

#[inline(always)]
fn viewpoint(position: &Position, side: Color) -> Viewpoint {
    Viewpoint::new(side, position.king(side).index())
}

impl Evaluator {
    /// The position is that of the first ply.
    pub fn new(network: Network, position: &Position) -> Evaluator {
        let (views, remembered) = (vec![Views([[0; WIDTH]; 2])], vec![None; Viewpoint::COUNT]);
        let mut evaluator = Evaluator { network, views, remembered };
        Color::ALL.into_iter().for_each(|side| evaluator.sum_anew(position, side, 0));
        evaluator
    }

    /// Notes that a move, or a pass, leads from the position at a ply to `next`.
    #[inline]
    pub fn enter(&mut self, position: &Position, mv: Option<Move>, next: &Position, ply: usize) {
        if self.views.len() == ply + 1 {
            self.views.push(self.views[ply].clone());
        }
        cpu::at_full_speed(
            #[inline(always)]
            || match mv {
                Some(mv) => self.update(position, mv, next, ply),
                None => self.views[ply + 1] = self.views[ply].clone(),
            },
        );
    }

    /// For the side to move, in the position that was noted at this ply.
    pub fn evaluate(&self, position: &Position, ply: usize) -> i32 {
        cpu::at_full_speed(
            #[inline(always)]
            || {
                let us = position.turn;
                if let Some(score) = ending::against_bare_king(position) {
                    return us.pick(score, -score);
                }
                let views = [us, !us].map(|side| &self.views[ply].0[side as usize]);
                let score = self.network.score(views, position.occupied().len());
                // The network has seen too few of the endings that a lead does not win.
                match ending::scale(position, if score >= 0 { us } else { !us }) {
                    scale @ ..ending::DRAWISH => score * scale / ending::WHOLE,
                    _ => score,
                }
            },
        )
    }

    #[inline(always)]
    fn update(&mut self, position: &Position, mv: Move, next: &Position, ply: usize) {
        let us = position.turn;
        let from = man(us, mv.role, mv.from);
        let to = man(us, mv.promotion().unwrap_or(mv.role), mv.target);
        let taken = position.captured_by(mv).map(|role| man(!us, role, mv.target));
        let is_plain = matches!(mv.kind, Kind::Plain | Kind::Promotion(_));
        for side in Color::ALL {
            let point = viewpoint(position, side);
            if !is_plain || mv.role == Role::King && point != viewpoint(next, side) {
                self.sum_anew(next, side, ply + 1);
                continue;
            }
            let (earlier, later) = self.views.split_at_mut(ply + 1);
            let (old, view) = (&earlier[ply].0[side as usize], &mut later[0].0[side as usize]);
            let row = |man| &self.network.0[point.row(man)];
            match taken {
                Some(taken) => combine(view, [old, row(to)], [row(from), row(taken)]),
                None => combine(view, [old, row(to)], [row(from)]),
            }
        }
    }

    #[inline(never)]
    fn sum_anew(&mut self, position: &Position, side: Color, ply: usize) {
        let (point, rows) = (viewpoint(position, side), self.network.0);
        let empty = || Box::new(Remembered { view: rows[BASE], placement: Placement::default() });
        let Remembered { view, placement } =
            &mut **self.remembered[point.number()].get_or_insert_with(empty);
        cpu::at_full_speed(
            #[inline(always)]
            || {
                for color in Color::ALL {
                    for role in Role::ALL {
                        let (now, then) = (position.pieces(color, role), placement.of(color, role));
                        for square in now ^ then {
                            let sign = if now.contains(square) { 1 } else { -1 };
                            add(view, &rows[point.row(man(color, role, square))], sign);
                        }
                    }
                }
                (self.views[ply].0[side as usize], *placement) = (*view, position.placement);
            },
        );
    }
}

#[inline(always)]
fn add(view: &mut Row, row: &Row, sign: i16) {
    let mut at = 0;
    while at < WIDTH {
        view[at] = view[at].wrapping_add(row[at].wrapping_mul(sign));
        at += 1;
    }
}

#[inline(always)]
fn combine<const N: usize>(view: &mut Row, [old, added]: [&Row; 2], removed: [&Row; N]) {
    // A range would be a call for each step in a debug build.
    let mut at = 0;
    while at < WIDTH {
        let sum = old[at].wrapping_add(added[at]);
        view[at] = removed.iter().fold(sum, |sum, row| sum.wrapping_sub(row[at]));
        at += 1;
    }
}

/// A score as it is reported. The network's own scale flattens as a win becomes sure, so that an
/// extra queen would read as five pawns.
pub(super) fn centipawns(score: i32) -> i32 {
    score + score.signum() * (score.abs() - 250).clamp(0, 750)
}

/// The score of one position, summed from nothing.
pub fn evaluate(position: &Position, network: Network) -> i32 {
    Evaluator::new(network, position).evaluate(position, 0)
}
