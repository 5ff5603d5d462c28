//! Reasons that win nothing by force: the king, development, pawns, and where pieces stand.
//!
//! Each says only what can be seen on the board. Its weight guesses how much it matters, in
//! centipawns.

pub mod facts;
mod flaws;
mod merits;
mod terms;

use arbiter::engine::Bitboard;
pub use flaws::{Comparison, flaws};
pub use terms::evidence;

pub use self::facts::{is_pawn_ending, passed_pawns, rank_for};
use super::{played_line::PlayedLine, sentence::Sentence, theme::Theme};

#[derive(Debug, Clone)]
pub struct Point {
    pub theme: Theme,
    pub weight: i32,
    /// For a merit, what the move does, with the move as its subject. For a flaw, a sentence.
    pub text: Sentence,
    pub squares: Bitboard,
}

/// What the move at one half-move of a line does. A piece is called trapped only if it then falls.
pub fn merits(line: &PlayedLine, ply: usize) -> Vec<Point> {
    let Some(&mv) = line.moves.get(ply) else { return Vec::new() };
    let falls = |piece: Bitboard| {
        let mut later = (ply + 2..line.moves.len()).step_by(2).filter_map(|it| line.capture(it));
        later.any(|it| piece.contains(it.to()))
    };
    let mut found = merits::merits(&line.positions[ply], mv);
    found.retain(|it| it.theme != Theme::TrappedPiece || falls(it.squares));
    found
}

pub(super) fn point(
    theme: Theme,
    weight: i32,
    text: impl Into<Sentence>,
    squares: impl Into<Bitboard>,
) -> Option<Point> {
    Some(Point { theme, weight, text: text.into(), squares: squares.into() })
}
