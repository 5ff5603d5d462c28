//! Counting the move tree.

use super::Position;

/// The number of legal move sequences of length `depth`, counted on one thread with no cache.
///
/// ```
/// use arbiter::engine::{Position, perft};
///
/// assert_eq!(perft(&Position::start(), 3), 8902);
/// ```
pub fn perft(position: &Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        _ => position.legal_moves().iter().map(|&mv| perft(&position.after(mv), depth - 1)).sum(),
    }
}
