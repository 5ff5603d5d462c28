//! Why something was refused, as a line of text or a JSON object.

use std::fmt;

use arbiter::{
    engine::{Bitboard, Coords, Position, Refusal},
    notation::san::MoveError,
};
use serde::Serialize;

use crate::letters::Letters;

#[derive(Serialize)]
pub struct RefusalOutput {
    verdict: &'static str,
    reason: &'static str,
    message: String,
    squares: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<String>,
}

impl RefusalOutput {
    pub fn new(
        verdict: &'static str,
        reason: &'static str,
        message: String,
        blamed: Bitboard,
    ) -> RefusalOutput {
        let squares = blamed.in_reading_order().map(|square| square.to_string()).collect();
        RefusalOutput { verdict, reason, message, squares, choices: Vec::new() }
    }

    pub fn of(refusal: &Refusal, coords: Coords) -> RefusalOutput {
        RefusalOutput::new(
            refusal.verdict(),
            refusal.code(),
            refusal.message(coords),
            refusal.squares(),
        )
    }

    /// For a move as it was typed, which may be in another language.
    pub fn of_move(position: &Position, text: &str, error: &MoveError) -> RefusalOutput {
        let refusal = RefusalOutput::of_move_error(error);
        match Letters::English.other_language(position, text) {
            Some(cause) => {
                RefusalOutput { message: format!("{} {cause}", refusal.message), ..refusal }
            }
            None => refusal,
        }
    }

    fn of_move_error(error: &MoveError) -> RefusalOutput {
        let unreadable =
            |reason| RefusalOutput::new("unreadable", reason, error.to_string(), Bitboard::EMPTY);
        match error {
            MoveError::Refused(refusal) => RefusalOutput::of(refusal, Coords::Names),
            MoveError::Ambiguous { choices, .. } => {
                RefusalOutput { choices: choices.clone(), ..unreadable("ambiguous") }
            }
            _ => unreadable("not-a-move"),
        }
    }
}

/// `Blocked path: The pawn on f6 is in the way.`
impl fmt::Display for RefusalOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.choices.is_empty() { self.verdict } else { self.reason };
        let (initial, rest) = kind.split_at(1);
        write!(f, "{}{}: {}", initial.to_uppercase(), rest.replace('-', " "), self.message)
    }
}
