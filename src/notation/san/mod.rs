//! Standard Algebraic Notation: written strictly, and read as people type it.
//!
//! ```
//! use arbiter::{engine::Position, notation::san};
//!
//! let start = Position::start();
//! for text in ["Nf3", "nf3", "g1f3", "Ng1-f3"] {
//!     assert_eq!(san::write(&start, san::parse(&start, text)?), "Nf3");
//! }
//! # Ok::<(), san::MoveError>(())
//! ```

mod pattern;
mod resolve;
pub mod typing;

use crate::{
    engine::{Bitboard, Color, Move, Position, Refusal, Role, Wing, join},
    game::Game,
};

/// Why a text gives no move.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text, whose start is given, is not a move at all.
    #[error("\"{0}\" is not a move: expected one like e4, Nf3, e2e4 or O-O.")]
    Unreadable(String),
    /// The text fits more than one legal move.
    #[error("{text} could be {}.", join(choices.iter().cloned(), "or"))]
    Ambiguous {
        /// What was written.
        text: String,
        /// The moves it fits, each in a form that reads back as that move alone.
        choices: Vec<String>,
    },
    /// The text is a move, and the rules do not allow it.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// Reads a move in SAN or as coordinates.
///
/// Letter case, `x`, `-`, `=`, `+` and `#` are optional, zeros may castle and figurines may stand
/// for letters. Nothing is guessed: `bxc4` is the pawn wherever a pawn stands to make it, `Bxc4`
/// is the bishop, and a promotion needs its piece.
pub fn parse(position: &Position, text: &str) -> Result<Move, MoveError> {
    resolve::resolve(position, pattern::read(text)?, text)
}

/// Like [`parse`], for written records, where a small `b` that could be a file always is one.
pub(crate) fn parse_recorded(position: &Position, text: &str) -> Result<Move, MoveError> {
    let pattern = match pattern::read(text)? {
        pattern::Pattern::FileOrBishop { by_file, .. } => pattern::Pattern::Plain(by_file),
        pattern => pattern,
    };
    resolve::resolve(position, pattern, text)
}

/// Like [`parse`], at the current place of a game, and refused once that game is over.
pub fn parse_in_game(game: &Game, text: &str) -> Result<Move, MoveError> {
    let pattern = pattern::read(text)?;
    game.check_running()?;
    resolve::resolve(game.position(), pattern, text)
}

/// Writes a move. One that is not legal in the position is written as coordinates.
pub fn write(position: &Position, mv: Move) -> String {
    let Ok(after) = position.play(mv) else { return super::uci::write(mv) };
    let mut text = String::with_capacity(8);
    if let Some(wing) = mv.wing() {
        text.push_str(if wing == Wing::King { "O-O" } else { "O-O-O" });
    } else {
        let captures = position.captured_by(mv).is_some();
        if mv.role() != Role::Pawn {
            text.push(mv.role().letter());
            disambiguate(position, mv, &mut text);
        } else if captures {
            text.push(mv.from().file_letter());
        }
        if captures {
            text.push('x');
        }
        text.extend([mv.to().file_letter(), mv.to().rank_digit()]);
        if let Some(role) = mv.promotion() {
            text.extend(['=', role.letter()]);
        }
    }
    if after.is_check() {
        text.push(if after.is_checkmate() { '#' } else { '+' });
    }
    text
}

/// The number of the next move in a position: `12.` for White and `12...` for Black.
pub fn number(position: &Position) -> String {
    let dots = if position.turn() == Color::White { "." } else { "..." };
    format!("{}{dots}", position.move_number())
}

/// Adds the file, else the rank, else both, when another piece could legally make the same move.
fn disambiguate(position: &Position, mv: Move, text: &mut String) {
    let from = mv.from();
    let others = position.pieces(position.turn(), mv.role()) ^ from;
    let rivals: Bitboard =
        position.moves_within(others, mv.to().into()).iter().map(|mv| mv.from()).collect();
    let shares_file = (rivals & Bitboard::file(from.file())).any();
    let shares_rank = (rivals & Bitboard::rank(from.rank())).any();
    if rivals.any() && (!shares_file || shares_rank) {
        text.push(from.file_letter());
    }
    if shares_file {
        text.push(from.rank_digit());
    }
}
