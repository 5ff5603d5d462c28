//! How good a position is, without looking ahead: a weighted sum of things counted.

mod army;
mod ending;
mod king;
mod pawns;
pub mod terms;
mod threats;
mod weights;

use army::Army;
use terms::Term;
pub use weights::{Weights, WeightsError};

use crate::engine::{Color, Position, Role, cpu};

/// The phase with all pieces on the board.
const OPENING: i32 = 24;
/// The share of its endgame score that an ordinary ending keeps.
const WHOLE: i32 = 64;

/// Hears each thing counted for one side. Play sums the weights; the tuner keeps the counts.
trait Tally {
    fn add(&mut self, term: Term, case: usize, count: i32);

    /// What follows is counted for the other side.
    fn change_sides(&mut self);
}

struct Sum<'a>(&'a Weights, i32);

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, term: Term, case: usize, count: i32) {
        debug_assert!(case < term.len);
        self.1 = self.1.wrapping_add(self.0.0[term.start + case].wrapping_mul(count));
    }

    #[inline(always)]
    fn change_sides(&mut self) {
        self.1 = self.1.wrapping_neg();
    }
}

impl Tally for Vec<i32> {
    fn add(&mut self, term: Term, case: usize, count: i32) {
        self[term.start + case] += count;
    }

    fn change_sides(&mut self) {
        for count in self {
            *count = -*count;
        }
    }
}

/// Starts and ends on White's side.
#[inline(always)]
fn count(position: &Position, tally: &mut impl Tally) {
    let white = Army::<true>::count_own(position, tally);
    tally.change_sides();
    let black = Army::<false>::count_own(position, tally);
    black.count_against(&white, tally);
    tally.change_sides();
    white.count_against(&black, tally);
}

#[inline(always)]
fn phase(position: &Position) -> i32 {
    let count = |role| position.placement.role(role).len() as i32;
    (count(Role::Knight) + count(Role::Bishop) + 2 * count(Role::Rook) + 4 * count(Role::Queen))
        .min(OPENING)
}

/// In centipawns, for the side to move.
pub fn evaluate(position: &Position, weights: &Weights) -> i32 {
    let for_white = cpu::at_full_speed(
        #[inline(always)]
        || {
            if let Some(score) = ending::against_bare_king(position) {
                return score;
            }
            let mut sum = Sum(weights, 0);
            count(position, &mut sum);
            let [middle, end] = weights::unpack(sum.1).map(i32::from);
            let (phase, scale) = (phase(position), ending::scale(position, leader(end)));
            let middle = if scale < WHOLE / 4 { middle * scale / WHOLE } else { middle };
            (middle * phase + end * scale / WHOLE * (OPENING - phase)) / OPENING
        },
    );
    position.turn.pick(for_white, -for_white)
}

fn leader(score: i32) -> Color {
    if score >= 0 { Color::White } else { Color::Black }
}

/// The evaluation of a position as a linear form, for White.
#[derive(Debug, Clone)]
pub struct Features {
    /// Each weight that counts, and how often.
    pub counts: Vec<(u16, i16)>,
    /// What the middlegame and the endgame weights are multiplied by.
    pub shares: [f32; 2],
}

/// Nothing for an ending that is judged by rule, not by weights.
pub fn features(position: &Position, weights: &Weights) -> Option<Features> {
    let mut counts = vec![0; terms::COUNT];
    count(position, &mut counts);
    let end =
        counts.iter().enumerate().map(|(index, count)| count * i32::from(weights.get(index)[1]));
    let scale = ending::scale(position, leader(end.sum()));
    let middle = phase(position) as f32 / OPENING as f32;
    let counted = (0..).zip(counts).filter(|&(_, count)| count != 0);
    (scale >= WHOLE / 4 && ending::against_bare_king(position).is_none()).then(|| Features {
        counts: counted.map(|(index, count)| (index, count as i16)).collect(),
        shares: [middle, (1.0 - middle) * scale as f32 / WHOLE as f32],
    })
}
