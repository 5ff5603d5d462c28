//! How good a position is, without looking ahead. This is all that the search knows of evaluation.
//!
//! A move changes few pieces, so the network's views are updated and not summed anew, and only
//! when a score is asked for.

pub(super) mod ending;
pub mod network;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;
pub use network::Network;
use network::{BASE, Row, Viewpoint, WIDTH};

use crate::engine::{Color, Position, Role, cpu, placement::Placement};

#[derive(Clone)]
#[repr(align(64))]
struct Views([Row; 2]);

/// Follows one line of play, ply by ply.
pub struct Evaluator {
    network: Network,
    placements: Vec<Placement>,
    views: Vec<Views>,
    /// How many plies, from the first, have views that match their placements.
    current: usize,
    /// The last view that was summed from each viewpoint. A king that returns there starts from it.
    remembered: Vec<Option<Box<(Row, Placement)>>>,
}

/// The pieces that one placement has and another lacks.
#[inline(always)]
fn extra_men(one: &Placement, other: &Placement) -> ArrayVec<u16, 64> {
    let mut men = ArrayVec::new();
    for role in Role::ALL {
        let all = one.role(role);
        let kept = all & other.role(role) & !(one.color(Color::Black) ^ other.color(Color::Black));
        for square in all & !kept {
            let is_black = one.color(Color::Black).contains(square);
            men.push((usize::from(is_black) * 384 + role as usize * 64 + square.index()) as u16);
        }
    }
    men
}

#[inline(always)]
fn viewpoint(placement: &Placement, side: Color) -> Viewpoint {
    Viewpoint::new(side, placement.king(side).index())
}

impl Evaluator {
    pub fn new(network: Network) -> Evaluator {
        let remembered = vec![None; Viewpoint::COUNT];
        Evaluator { network, placements: Vec::new(), views: Vec::new(), current: 0, remembered }
    }

    /// Notes the position at a ply, which is at most one after the last that was noted.
    #[inline]
    pub fn enter(&mut self, position: &Position, ply: usize) {
        self.placements.truncate(ply);
        self.placements.push(position.placement);
        self.current = self.current.min(ply);
    }

    /// For the side to move, in the position that was noted at this ply.
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> i32 {
        debug_assert_eq!(self.placements[ply], position.placement);
        if self.views.len() <= ply {
            self.views.resize(ply + 1, Views([[0; WIDTH]; 2]));
        }
        cpu::at_full_speed(
            #[inline(always)]
            || {
                let us = position.turn;
                if let Some(score) = ending::against_bare_king(position) {
                    return us.pick(score, -score);
                }
                while self.current <= ply {
                    self.update(self.current);
                    self.current += 1;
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
    fn update(&mut self, ply: usize) {
        let (now, empty) = (&self.placements[ply], Placement::default());
        let (earlier, later) = self.views.split_at_mut(ply);
        let before = self.placements[..ply].last().unwrap_or(&empty);
        let (added, removed) = (extra_men(now, before), extra_men(before, now));
        for side in Color::ALL {
            let (point, view) = (viewpoint(now, side), &mut later[0].0[side as usize]);
            let row = |man: u16| &self.network.0[point.row(man.into())];
            let old = earlier.last().filter(|_| viewpoint(before, side) == point);
            match (old.map(|it| &it.0[side as usize]), &added[..], &removed[..]) {
                (Some(old), &[to], &[from]) => combine(view, [old, row(to)], [row(from)]),
                (Some(old), &[to], &[from, taken]) => {
                    combine(view, [old, row(to)], [row(from), row(taken)]);
                }
                (Some(old), [], []) => *view = *old,
                _ => {
                    let fresh = || Box::new((self.network.0[BASE], empty));
                    let (sum, then) =
                        &mut **self.remembered[point.number()].get_or_insert_with(fresh);
                    for man in extra_men(now, then) {
                        sum.iter_mut().zip(row(man)).for_each(|(a, b)| *a = a.wrapping_add(*b));
                    }
                    for man in extra_men(then, now) {
                        sum.iter_mut().zip(row(man)).for_each(|(a, b)| *a = a.wrapping_sub(*b));
                    }
                    (*view, *then) = (*sum, *now);
                }
            }
        }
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
    let mut evaluator = Evaluator::new(network);
    evaluator.enter(position, 0);
    evaluator.evaluate(position, 0)
}
