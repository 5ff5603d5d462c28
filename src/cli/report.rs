//! Why something was refused, as a line of text or a JSON object.

use std::fmt;

use arbiter::{
    engine::{Bitboard, Coords, Refusal},
    notation::san::MoveError,
};
use serde::Serialize;

#[derive(Serialize)]
pub struct Report {
    verdict: &'static str,
    reason: &'static str,
    message: String,
    squares: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<String>,
}

impl Report {
    pub fn new(
        verdict: &'static str,
        reason: &'static str,
        message: String,
        blamed: Bitboard,
    ) -> Report {
        let squares = blamed.in_reading_order().map(|square| square.to_string()).collect();
        Report { verdict, reason, message, squares, choices: Vec::new() }
    }

    pub fn refusal(refusal: &Refusal, coords: Coords) -> Report {
        Report::new(refusal.verdict(), refusal.code(), refusal.message(coords), refusal.squares())
    }

    pub fn move_error(error: &MoveError) -> Report {
        let unreadable =
            |reason| Report::new("unreadable", reason, error.to_string(), Bitboard::EMPTY);
        match error {
            MoveError::Refused(refusal) => Report::refusal(refusal, Coords::Names),
            MoveError::Ambiguous { choices, .. } => {
                Report { choices: choices.clone(), ..unreadable("ambiguous") }
            }
            _ => unreadable("not-a-move"),
        }
    }
}

/// `Blocked path: The pawn on f6 is in the way.`
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.choices.is_empty() { self.verdict } else { self.reason };
        let (initial, rest) = kind.split_at(1);
        write!(f, "{}{}: {}", initial.to_uppercase(), rest.replace('-', " "), self.message)
    }
}
