//! The solver's rating, which settles within about ten puzzles.

use super::elo::{expected, rating_after};

/// So many puzzles are weighed together. After them, each takes a step by Elo's formula.
const WEIGHED: u32 = 20;
const FIRST: u16 = 900;
const SETTLED: u32 = 10;

#[derive(Debug, Clone, PartialEq)]
pub struct PuzzleRating {
    pub number: u16,
    /// How many puzzles have counted towards it.
    pub counted: u32,
    /// Each rating that the solver may have, with how well it fits the results so far.
    weights: Vec<(f64, f64)>,
}

impl PuzzleRating {
    /// From what the person says of themselves, if they do.
    pub fn first(guess: Option<u16>) -> PuzzleRating {
        match guess {
            Some(guess) => PuzzleRating::around(guess, 200.0, 0),
            None => PuzzleRating::around(FIRST, 500.0, 0),
        }
    }

    /// From a total that began at 900, whoever the person was. While few puzzles have counted, it still
    /// has a share of that start, and the person's own guess takes its place.
    pub fn resumed(number: u16, counted: u32, guess: Option<u16>) -> PuzzleRating {
        let share = if counted < WEIGHED { 5.0 / (5.0 + f64::from(counted)) } else { 0.0 };
        let shift = share * (f64::from(guess.unwrap_or(FIRST)) - f64::from(FIRST));
        PuzzleRating::around((f64::from(number) + shift).max(100.0) as u16, 300.0, counted)
    }

    fn around(number: u16, deviation: f64, counted: u32) -> PuzzleRating {
        let candidate = |step: i32| {
            let distance = f64::from(step) / 10.0;
            (f64::from(number) + distance * deviation, (-distance * distance / 2.0).exp())
        };
        PuzzleRating { number, counted, weights: (-50..=50).map(candidate).collect() }
    }

    pub fn is_settled(&self) -> bool {
        self.counted >= SETTLED
    }

    pub(super) fn count(&mut self, against: u16, is_solved: bool) {
        if self.counted < WEIGHED {
            for (rating, weight) in &mut self.weights {
                // A slip or a lucky guess is always possible, so no one result rules a rating out.
                let chance = 0.02 + 0.96 * expected(*rating, against.into());
                *weight *= if is_solved { chance } else { 1.0 - chance };
            }
            let sum: f64 = self.weights.iter().map(|(rating, weight)| rating * weight).sum();
            let mean = sum / self.weights.iter().map(|it| it.1).sum::<f64>();
            self.number = mean.round().max(100.0) as u16;
        } else {
            let step = 24.0 + 480.0 / (f64::from(self.counted) + 5.0);
            self.number = rating_after(self.number, against, u8::from(is_solved).into(), step);
        }
        self.counted = self.counted.saturating_add(1);
    }
}
