//! What can be wrong with a game.

use super::{MOST_BYTES, MOST_NESTING, MOST_PLIES, MOST_TAGS};
use crate::notation::{fen::FenError, san::MoveError};

/// The first thing wrong with a game. It displays as the reason, which may quote the file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct Fault {
    pub(super) line: u64,
    pub(super) problem: Box<Problem>,
}

impl Fault {
    /// The line of the input, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Problem {
    #[error("{written}: {error}")]
    Move { written: String, error: MoveError },
    #[error(
        "\"{word}\" has the piece letter {letter}, which is not English but {languages}, and {doubt}"
    )]
    Language { word: String, letter: char, languages: String, doubt: String },
    #[error("A null move cannot be played in check, or in stalemate.")]
    NullMove,
    #[error("The FEN tag cannot be used. {0}")]
    Fen(FenError),
    #[error("The variant \"{0}\" is not played here: only standard chess and Chess960 are.")]
    Variant(String),
    #[error("{0} is not a tag: expected one like [White \"Name\"].")]
    Tag(String),
    #[error("\"{0}\" is no tag or move, and no game follows it.")]
    NoGame(String),
    #[error("\"{0}\" is not an annotation: they run from $0 to $255.")]
    Nag(String),
    #[error("The comment that opens here has no closing }}.")]
    OpenComment,
    #[error("The variation that opens here has no closing ).")]
    OpenVariation,
    #[error("This ) closes no variation.")]
    Stray,
    #[error("This variation has no move before it to replace.")]
    EarlyVariation,
    #[error("Variations are nested deeper than the limit of {MOST_NESTING}.")]
    TooDeep,
    #[error("This game has more than the limit of {MOST_TAGS} tags.")]
    TooManyTags,
    #[error("This game has more than the limit of {MOST_PLIES} half-moves.")]
    TooManyMoves,
    #[error("This game is larger than the limit of {} MiB.", MOST_BYTES >> 20)]
    TooLarge,
}

/// A problem at an offset in its game's text.
#[derive(Debug, Clone)]
pub(super) struct Flaw {
    pub at: usize,
    pub problem: Box<Problem>,
}

impl Problem {
    pub fn at(self, at: usize) -> Flaw {
        Flaw { at, problem: Box::new(self) }
    }
}
