//! Puzzles: finding them in games, solving them, and choosing the next.

mod attempt;
mod find;
mod progress;
#[cfg(test)]
mod tests;
mod theme;

pub use attempt::{Attempt, Hint, Stage};
pub use find::Finder;
pub use progress::{Failure, FirstTry, PuzzleProgress, key};
pub use theme::{Filter, Ratings, in_words};
