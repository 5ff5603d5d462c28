//! Coordinate moves, as engines write them. [`san::parse`](super::san::parse) reads them.

use crate::engine::{Move, Square};

/// Writes `e2e4` or `e7e8q`. Castling is `e1g1` when king and rook start on their usual squares,
/// and otherwise the king taking its rook.
pub fn write(mv: Move) -> String {
    match mv.castling() {
        Some(castling) if castling.is_classical() => write_to(mv, mv.to()),
        _ => write_chess960(mv),
    }
}

/// Like [`write()`], with castling always as the king taking its rook: `e1h1`.
pub fn write_chess960(mv: Move) -> String {
    write_to(mv, mv.target)
}

fn write_to(mv: Move, to: Square) -> String {
    let mut text = format!("{}{to}", mv.from());
    if let Some(role) = mv.promotion() {
        text.push(role.letter().to_ascii_lowercase());
    }
    text
}
