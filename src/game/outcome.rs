//! The ways a game ends.

use std::fmt;

use crate::engine::Color;

/// What ended a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side has the pieces to mate with.
    InsufficientMaterial,
    /// The same position has stood five times.
    FivefoldRepetition,
    /// Each side has made 75 moves with no capture or pawn move.
    SeventyFiveMoves,
    /// A player claimed a draw.
    Claimed(Claim),
    /// The players agreed a draw.
    Agreement,
    /// A player resigned. That is a draw if the other cannot mate.
    Resignation,
    /// A player ran out of time. That is a draw if the other cannot mate.
    Time,
    /// A record of the game gives its result, and not how it came about.
    Unstated,
    /// A record gives a forfeit, as `+/-` or `-/+`.
    Forfeit,
    /// A record gives both sides a loss, as `0-0`.
    DoubleForfeit,
    /// A record gives this side half a point and the other none, as `1/2-0`.
    HalfPoint(Color),
    /// There are pieces enough, but no series of legal moves leads to a mate.
    DeadPosition,
}

impl Ending {
    /// A short name that never changes, such as `insufficient-material`.
    pub fn code(self) -> &'static str {
        match self {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::InsufficientMaterial => "insufficient-material",
            Ending::FivefoldRepetition => "fivefold-repetition",
            Ending::SeventyFiveMoves => "seventy-five-moves",
            Ending::Claimed(claim) => claim.code(),
            Ending::Agreement => "agreement",
            Ending::Resignation => "resignation",
            Ending::Time => "time",
            Ending::Unstated => "unstated",
            Ending::Forfeit => "forfeit",
            Ending::DoubleForfeit => "double-forfeit",
            Ending::HalfPoint(_) => "half-point",
            Ending::DeadPosition => "dead-position",
        }
    }
}

/// A draw that a player may claim, but need not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Claim {
    /// The same position has stood three times.
    ThreefoldRepetition,
    /// Each side has made 50 moves with no capture or pawn move.
    FiftyMoves,
}

impl Claim {
    /// `threefold-repetition` or `fifty-moves`.
    pub fn code(self) -> &'static str {
        match self {
            Claim::ThreefoldRepetition => "threefold-repetition",
            Claim::FiftyMoves => "fifty-moves",
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Claim::ThreefoldRepetition => "threefold repetition",
            Claim::FiftyMoves => "the fifty-move rule",
        })
    }
}

/// The result of a game. It displays as, for example, `Black wins by checkmate`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub(crate) winner: Option<Color>,
    pub(crate) ending: Ending,
}

impl Outcome {
    /// A result with no word of how it came about.
    pub fn unstated(winner: Option<Color>) -> Outcome {
        Outcome { winner, ending: Ending::Unstated }
    }

    /// A result that someone else has decided. Whether the ending fits the winner is not checked.
    pub fn stated(winner: Option<Color>, ending: Ending) -> Outcome {
        Outcome { winner, ending }
    }

    pub(crate) fn win(winner: Color, ending: Ending) -> Outcome {
        Outcome { winner: Some(winner), ending }
    }

    pub(crate) fn draw(ending: Ending) -> Outcome {
        Outcome { winner: None, ending }
    }

    /// The side that won, or nothing if neither did.
    pub fn winner(self) -> Option<Color> {
        self.winner
    }

    /// What ended the game.
    pub fn ending(self) -> Ending {
        self.ending
    }

    /// `1-0`, `0-1` or `1/2-1/2`. A record may also give `0-0`, `1/2-0` or `0-1/2`.
    pub fn score(self) -> &'static str {
        match (self.winner, self.ending) {
            (Some(winner), _) => winner.pick("1-0", "0-1"),
            (None, Ending::DoubleForfeit) => "0-0",
            (None, Ending::HalfPoint(side)) => side.pick("1/2-0", "0-1/2"),
            (None, _) => "1/2-1/2",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, self.ending) {
            (Some(winner), _) => write!(f, "{winner} wins")?,
            (None, Ending::DoubleForfeit) => return f.write_str("Both sides lose by forfeit"),
            (None, Ending::HalfPoint(side)) => {
                return write!(f, "Half a point for {side}, and none for {}", !side);
            }
            (None, _) => f.write_str("Draw")?,
        }
        match self.ending {
            Ending::Unstated => Ok(()),
            Ending::Time if self.winner.is_some() => f.write_str(" on time"),
            Ending::Time => f.write_str(" on time, since the other side cannot mate"),
            Ending::Resignation if self.winner.is_none() => {
                f.write_str(" by resignation, since the other side cannot mate")
            }
            Ending::SeventyFiveMoves => f.write_str(" by the 75-move rule"),
            Ending::Claimed(claim) => write!(f, " by {claim}"),
            ending => write!(f, " by {}", ending.code().replace('-', " ")),
        }
    }
}
