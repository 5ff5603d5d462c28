//! Reasons that win nothing by force: the king, development, pawns, and where pieces stand.
//!
//! Each says only what can be seen on the board, or along a line. Its weight guesses how much it
//! matters, in centipawns.

pub mod facts;
pub mod rook_endings;
pub mod standing;

mod trades;

mod flaws;
mod merits;
mod terms;

use arbiter::engine::Bitboard;
pub use flaws::{Comparison, flaws};
pub use merits::{merits, method};
pub use terms::evidence;

pub use self::facts::{is_pawn_ending, passed_pawns, rank_for};
use super::{sentence::Sentence, theme::Theme};

#[derive(Debug, Clone)]
pub struct Point {
    pub theme: Theme,
    pub weight: i32,
    /// For a merit, what the move does, with the move as its subject. For a flaw, a sentence.
    pub text: Sentence,
    pub squares: Bitboard,
}

pub(super) fn point(
    theme: Theme,
    weight: i32,
    text: impl Into<Sentence>,
    squares: impl Into<Bitboard>,
) -> Option<Point> {
    Some(Point { theme, weight, text: text.into(), squares: squares.into() })
}
