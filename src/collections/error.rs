//! Why a chess file cannot be opened.

use arbiter::notation::fen::FenError;

use crate::{
    files::{input::ReadError, toml_file::Mistake},
    printable::printable,
};

/// The screen keeps every statement, to step back through them.
pub const MOST_STATEMENTS: usize = 100_000;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{name}:{line}: {}", printable(&error.to_string()))]
    Fen { name: String, line: u64, error: FenError },
    #[error("{0}: This is a device or a pipe, not a file.")]
    NotAFile(String),
    #[error(
        "{0}: The screen shows up to {MOST_STATEMENTS} statements, and this file has more. \
         \"arbiter run\" takes them all."
    )]
    TooManyStatements(String),
    #[error("{0}")]
    Lesson(Mistake),
    #[error("{0}: This file has no games.")]
    NoGames(String),
    #[error("{0}: This is not a file of puzzles: a Lichess CSV, an EPD or a PGN.")]
    NotPuzzles(String),
    #[error("{0}: {1}")]
    Unreadable(String, String),
    #[error("{0}: This file has changed since it was listed. Open it again.")]
    Changed(String),
    #[error("{0}: Its index of positions was damaged, and is removed. Try again.")]
    DamagedIndex(String),
}
