//! The record of practice: one dated entry for each attempt, and all that is read from them.

pub mod choice;
mod elo;
mod entry;
mod own_rating;
mod puzzle_rating;
mod record;
#[cfg(test)]
pub mod tests;

pub use entry::{Entry, Exercise, Kind, LessonStep, PuzzleSource, Work, date_as_text};
pub use own_rating::OwnRating;
pub use puzzle_rating::PuzzleRating;
pub use record::{DayRow, Record, Tally, Undated};
