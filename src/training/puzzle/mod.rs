//! Puzzles: finding them in games, solving them, and choosing the next.

mod attempt;
pub mod describe;
mod find;
mod from_epd;
mod from_game;
pub mod mate;
mod progress;
#[cfg(test)]
mod tests;
mod theme;

pub use attempt::{Attempt, Hint, Stage};
pub use find::Finder;
pub use from_epd::{EpdError, from_epd};
pub use from_game::from_game;
pub use progress::{Failure, FirstTry, PuzzleProgress, key};
pub use theme::{Filter, Ratings, in_words, note_themes};
