//! Puzzles: finding them in games, and solving them.

mod attempt;
pub mod describe;
mod difficulty;
mod find;
mod from_epd;
mod from_game;
pub mod mate;
mod run;
#[cfg(test)]
pub mod tests;
mod text;
mod theme;

pub use attempt::{Answer, Attempt, FirstTry, Hint, Stage, game_of};
pub use find::Finder;
pub use from_epd::{EpdError, from_epd};
pub use from_game::from_game;
pub use run::{Run, RunKind};
pub use text::{PuzzleText, key, position_key};
pub use theme::{Filter, Ratings, RatingsError, in_words, is_telling, note_themes};
