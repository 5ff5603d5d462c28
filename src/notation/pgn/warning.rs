//! Where the reading of a game is a guess, or leaves something out.

use crate::{engine::Color, notation::loose_fen::Guess};

/// A doubt about a game that is no fault. It displays as a sentence, which may quote the file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{doubt}")]
pub struct Warning {
    pub(super) line: u64,
    pub(super) doubt: Doubt,
}

impl Warning {
    /// The line of the input, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Doubt {
    #[error("\"{0}\" is no tag, move or comment, and is skipped.")]
    Skipped(String),
    #[error("The result {score} contradicts {}, and stands as written.", last_position(*.mater))]
    AgainstBoard { score: &'static str, mater: Option<Color> },
    #[error(
        "The Result tag says {tagged}, and the moves end with {closing}. It is read as {taken}."
    )]
    AgainstTag { tagged: &'static str, closing: &'static str, taken: &'static str },
    #[error("The result {first} is followed by {second}. It is read as {first}.")]
    TwoResults { first: &'static str, second: &'static str },
    #[error("The moves after \";\" are read as a comment, which it starts: \"{0}\"")]
    MovesInComment(String),
    #[error("The numbers start again at 1. The moves are read as going on from move {0}.")]
    Renumbered(u32),
    #[error("\"{0}\" is read as a bishop's move, since no pawn can make it.")]
    SmallBishop(String),
    #[error(transparent)]
    Fen(Guess),
    #[error("\"{0}\" is no part of the game.")]
    Ignored(String),
    #[error("{0} gives way to a later tag of that name.")]
    RepeatedTag(String),
    #[error("{0} gives way to a later one on the same move.")]
    RepeatedCommand(String),
    #[error("{0} cannot be written as it is.")]
    RewrittenTag(String),
}

impl Doubt {
    /// The others leave no doubt of the reading, and matter only if the text is to be replaced.
    pub fn is_warning(&self) -> bool {
        use Doubt::*;
        !matches!(self, Ignored(_) | RepeatedTag(_) | RepeatedCommand(_) | RewrittenTag(_))
    }

    /// Whether it is about text that the game, once written, would lack.
    pub fn is_omission(&self) -> bool {
        use Doubt::*;
        !self.is_warning() || matches!(self, Skipped(_) | AgainstTag { .. } | TwoResults { .. })
    }
}

fn last_position(mater: Option<Color>) -> String {
    mater.map_or("the stalemate".to_owned(), |side| format!("{side}'s mate"))
}

/// The first doubt of each kind, with its offset in the game's text.
#[derive(Debug, Clone, Default)]
pub(super) struct Doubts(pub Vec<(usize, Doubt)>);

impl Doubts {
    #[cold]
    pub fn add(&mut self, at: usize, doubt: Doubt) {
        let is_like = |known: &Doubt| match (known, &doubt) {
            (Doubt::Fen(_), _) => *known == doubt,
            _ => std::mem::discriminant(known) == std::mem::discriminant(&doubt),
        };
        if !self.0.iter().any(|(_, known)| is_like(known)) {
            self.0.push((at, doubt));
        }
    }
}
