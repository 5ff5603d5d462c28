//! How often players of a rating show each habit at a pace. The tool `peers` fits the numbers.

use std::{sync::LazyLock, time::Duration};

use crate::coach::habit::Habit;

const FITTED: &str = include_str!("../../../assets/peers.txt");
/// Beyond these there are too few games to fit, so the nearest stands in.
const RATINGS: (u16, u16) = (800, 2400);
const SECONDS: (f64, f64) = (60.0, 1800.0);
/// For a game that does not give its time control.
const USUAL_SECONDS: f64 = 600.0;

/// A habit's line of the file: the weights of the terms, and the spread.
static CURVES: LazyLock<[([f64; 4], f64); 6]> = LazyLock::new(|| {
    Habit::ALL.map(|habit| {
        let mut lines = FITTED.lines().map(str::split_whitespace);
        let words = lines.find_map(|mut it| (it.next() == Some(habit.code())).then_some(it));
        let mut numbers = words.into_iter().flatten().filter_map(|it| it.parse().ok());
        let mut next = || numbers.next().unwrap_or(f64::NAN);
        (std::array::from_fn(|_| next()), next())
    })
});

/// Mistakes of this kind for each move.
pub(super) fn rate(habit: Habit, rating: u16, time_allowed: Option<Duration>) -> f64 {
    let strength = (f64::from(rating.clamp(RATINGS.0, RATINGS.1)) - 1600.0) / 400.0;
    let seconds = time_allowed.map_or(USUAL_SECONDS, |it| it.as_secs_f64());
    let slowness = (seconds.clamp(SECONDS.0, SECONDS.1) / USUAL_SECONDS).ln();
    let terms = [1.0, strength, strength * strength, slowness];
    let (weights, _) = CURVES[habit as usize];
    terms.iter().zip(weights).map(|(term, weight)| term * weight).sum::<f64>().exp()
}

/// Of the count in one game, given its mean. It is above the mean, since mistakes come in runs.
pub(super) fn variance(habit: Habit, mean: f64) -> f64 {
    let (_, spread) = CURVES[habit as usize];
    mean + spread * mean * mean
}
