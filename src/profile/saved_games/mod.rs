//! The games and exercises that the program saves by itself: "My games".

mod autosaver;
mod edited_rows;
mod edits;
mod folder;
mod format;

pub use autosaver::{Autosaver, IfLocked, Written};
pub use edited_rows::EditedRows;
pub use folder::{Origin, SavedGame, SavedGames};
pub use format::{ExerciseSnapshot, GameSnapshot, Snapshot};
