//! Who attacks what.

use super::{Bitboard, Color, Move, Position, Role, Square, attacks, movement::attacked_by};

/// The squares of one side's pieces.
pub fn side(position: &Position, color: Color) -> Bitboard {
    position.placement.color(color)
}

/// One side's pieces that attack or defend a square, pinned or not.
pub fn attackers(position: &Position, square: Square, color: Color) -> Bitboard {
    position.placement.attackers(square, color, position.occupied())
}

/// The squares that the piece on a square attacks or defends.
pub fn attacks(position: &Position, from: Square) -> Bitboard {
    let piece = position.piece_at(from).and_then(|piece| Some((piece.role(), piece.color()?)));
    piece.map_or(Bitboard::EMPTY, |(role, color)| {
        attacked_by(role, from, color, position.occupied())
    })
}

/// The squares strictly between two on one line.
pub fn between(one: Square, other: Square) -> Bitboard {
    attacks::between(one, other)
}

/// The piece that the one on `from` would attack if the one on `through` were not there.
pub fn behind(position: &Position, from: Square, through: Square) -> Option<Square> {
    let piece = position.piece_at(from)?;
    let without = position.occupied() & !Bitboard::of(through);
    let seen = attacked_by(piece.role(), from, piece.color()?, without);
    (seen & without & !attacks(position, from)).first()
}

/// The position with the other side to move. A side in check cannot pass.
pub fn pass(position: &Position) -> Option<Position> {
    (!position.is_check()).then(|| position.with_turn_passed())
}

/// One side's legal captures on some squares, as if it were its turn, and what each leads to.
pub fn captures(position: &Position, color: Color, on: Bitboard) -> Vec<(Move, Position)> {
    let position = if position.turn == color { *position } else { position.with_turn_passed() };
    let takes = |mv: &Move| position.captured_by(*mv).is_some_and(|role| role != Role::King);
    let moves = position.legal_moves();
    let moves = moves.into_iter().filter(|mv| on.contains(mv.to())).filter(takes);
    moves.map(|mv| (mv, position.after(mv))).collect()
}
