//! Why a site or another computer gave no usable answer.

use std::time::Duration;

use arbiter::notation::{fen::FenError, pgn::Fault, san::MoveError};

/// Each names the site.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NetError {
    #[error("{0} cannot be reached: {1}. Check the network.")]
    Unreachable(&'static str, String),
    #[error(
        "This computer does not trust the certificate of {0}: {1}. Check its clock and its root certificates."
    )]
    Untrusted(&'static str, String),
    #[error("The connection to {0} was cut.")]
    Cut(&'static str),
    #[error("{0} has gone silent.")]
    Silent(&'static str),
    #[error("{0} is having trouble (error {1}).")]
    Trouble(&'static str, u16),
    #[error("{0} asks for fewer requests of this kind, so the next must wait {seconds} seconds.", seconds = .1.as_secs_f64().ceil())]
    Limited(&'static str, Duration),
    #[error("Lichess does not accept the login. Log in again: \"arbiter lichess login\".")]
    LoginRefused,
    #[error("That needs a Lichess login: \"arbiter lichess login\".")]
    NoLogin,
    #[error("{0} refuses: {1}.")]
    Refused(&'static str, String),
    #[error("{0} has no such {1}.")]
    NotFound(&'static str, &'static str),
    #[error("{0} sent something that cannot be used: {1}.")]
    Unusable(&'static str, BadData),
    /// With the line's first characters.
    #[error("{0} sent something that cannot be used: a line of over 1 MiB.")]
    LongLine(&'static str, String),
    #[error("{0} must be a proxy's address, like http://HOST:PORT or socks5://HOST:PORT.")]
    BadProxy(&'static str),
    #[error("{0} must be an https address, or an http address on this computer.")]
    BadAddress(&'static str),
    #[error("That was cancelled.")]
    Stopped,
}

impl NetError {
    /// Whether the same request may work later.
    pub fn is_passing(&self) -> bool {
        use NetError::*;
        matches!(
            self,
            Unreachable(..) | Untrusted(..) | Cut(_) | Silent(_) | Trouble(..) | Limited(..)
        ) || self.is_bad_data()
    }

    /// Whether one answer or line cannot be used, though the next may be.
    pub fn is_bad_data(&self) -> bool {
        matches!(self, NetError::Unusable(..) | NetError::LongLine(..))
    }

    /// The least time to wait before trying again.
    pub fn wait(&self) -> Duration {
        if let NetError::Limited(_, wait) = self { *wait } else { Duration::ZERO }
    }

    /// Says what it was that was not found.
    pub fn about(self, thing: &'static str) -> NetError {
        if let NetError::NotFound(site, _) = self { NetError::NotFound(site, thing) } else { self }
    }
}

/// What is wrong with the data that another computer sent. Each is worded to end a sentence.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadData {
    /// With the parser's own words.
    #[error("{0}")]
    Malformed(String),
    #[error("a broken line")]
    BrokenLine,
    #[error("a message that is too long")]
    LongMessage,
    #[error("an answer of over 64 MiB")]
    LongAnswer,
    #[error("a game that is too long")]
    LongGame,
    #[error("a file of over 4 GiB")]
    LongFile,
    #[error("a token with odd characters")]
    Token,
    #[error("an archive that is no month")]
    Archive,
    #[error("a file that is not the puzzles")]
    NotPuzzles,
    #[error("a puzzle with no game")]
    PuzzleWithoutGame,

    #[error("a position with a fault. {}", clause(.0))]
    Position(Box<FenError>),
    #[error("a game with a fault. {}", clause(.0))]
    Game(Fault),
    #[error("the illegal move {0}. {why}", why = clause(.1))]
    Move(String, Box<MoveError>),
    #[error("the move {0}, which is illegal here")]
    BookMove(String),
    #[error("Arbiter does not play {0}")]
    Variant(String),
    #[error("no game")]
    NoGame,
    #[error("moves with no game")]
    MovesWithoutGame,
    #[error("another game")]
    OtherGame,
    #[error("this is not your game")]
    NotYourGame,

    #[error("other terms for this game")]
    OtherTerms,
    #[error("a change to a game that is over")]
    ChangeAfterEnd,
    #[error("a takeback that you did not agree to")]
    ForgedTakeback,
    #[error("a move of yours that you did not make")]
    ForgedMove,
    #[error("a result that the game did not have")]
    ForgedResult,
}

impl BadData {
    pub fn malformed(error: impl ToString) -> BadData {
        BadData::Malformed(clause(error))
    }
}

/// Another computer's text, safe to print and no longer than so many characters.
pub fn tidy(text: &str, longest: usize) -> String {
    crate::printable::printable(&text.trim().chars().take(longest).collect::<String>()).into_owned()
}

/// Like [`tidy`], without the full stop, to end one of our sentences.
pub fn clause(text: impl ToString) -> String {
    tidy(&text.to_string(), 200).trim_end_matches('.').to_owned()
}
