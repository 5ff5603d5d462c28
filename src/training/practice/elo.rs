//! Elo's formula, for puzzles and for games.

const LOWEST: f64 = 100.0;

/// The score to expect, from 0 to 1.
pub fn expected(own: f64, against: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf((against - own) / 400.0))
}

/// A rating after a score from 0 to 1. `step` is the most by which it can change.
pub fn rating_after(own: u16, against: u16, score: f64, step: f64) -> u16 {
    let expected = expected(own.into(), against.into());
    (f64::from(own) + step * (score - expected)).round().max(LOWEST) as u16
}
