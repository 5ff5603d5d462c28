//! What a teacher counts on a board.

use arbiter::engine::{Bitboard, Color, Position, Role, Square, Wing, attack_queries};

use crate::coach::danger::officers;

/// From 0, counted from a side's own first rank.
pub fn rank_for(side: Color, square: Square) -> u8 {
    if side == Color::White { square.rank() } else { 7 - square.rank() }
}

pub fn ahead(side: Color, square: Square) -> Option<Square> {
    square.offset(0, if side == Color::White { 1 } else { -1 })
}

pub fn pawns(position: &Position, side: Color) -> impl Iterator<Item = Square> + use<> {
    position.pieces(side, Role::Pawn).into_iter()
}

pub fn passed_pawns(position: &Position, side: Color) -> Bitboard {
    let stops = |pawn: Square, other: Square| {
        pawn.file().abs_diff(other.file()) <= 1 && rank_for(side, other) > rank_for(side, pawn)
    };
    pawns(position, side)
        .filter(|&pawn| !pawns(position, !side).any(|it| stops(pawn, it)))
        .collect()
}

pub fn isolated_pawns(position: &Position, side: Color) -> Bitboard {
    let has_neighbour =
        |pawn: Square| pawns(position, side).any(|it| it.file().abs_diff(pawn.file()) == 1);
    pawns(position, side).filter(|&pawn| !has_neighbour(pawn)).collect()
}

pub fn doubled_pawns(position: &Position, side: Color) -> Bitboard {
    let has_twin =
        |pawn: Square| pawns(position, side).any(|it| it != pawn && it.file() == pawn.file());
    pawns(position, side).filter(|&pawn| has_twin(pawn)).collect()
}

/// Whether a pawn of that side guards a square, or could come to.
pub fn pawn_can_guard(position: &Position, side: Color, square: Square) -> bool {
    pawns(position, side).any(|it| {
        it.file().abs_diff(square.file()) == 1 && rank_for(side, it) < rank_for(side, square)
    })
}

pub fn pawn_guards(position: &Position, side: Color, square: Square) -> bool {
    !(attack_queries::attackers(position, square, side) & position.pieces(side, Role::Pawn))
        .is_empty()
}

/// Its neighbours have all gone past it, so no pawn can support its advance.
pub fn is_backward(position: &Position, side: Color, pawn: Square) -> bool {
    ahead(side, pawn).is_some_and(|stop| !pawn_can_guard(position, side, stop))
        && !isolated_pawns(position, side).contains(pawn)
        && !passed_pawns(position, side).contains(pawn)
}

pub fn has_pawn_on_file(position: &Position, side: Color, square: Square) -> bool {
    pawns(position, side).any(|it| it.file() == square.file())
}

pub fn has_queen(position: &Position, side: Color) -> bool {
    !position.pieces(side, Role::Queen).is_empty()
}

pub fn has_bishop_pair(position: &Position, side: Color) -> bool {
    position.pieces(side, Role::Bishop).len() > 1
}

pub fn may_castle(position: &Position, side: Color) -> bool {
    [Wing::King, Wing::Queen].into_iter().any(|wing| position.castling_rook(side, wing).is_some())
}

/// The knights and bishops that are still on their first rank, while it is the opening.
pub fn undeveloped(position: &Position, side: Color) -> Bitboard {
    let minors = position.pieces(side, Role::Knight) | position.pieces(side, Role::Bishop);
    minors
        .into_iter()
        .filter(|&it| rank_for(side, it) == 0 && position.move_number() <= 18)
        .collect()
}

/// The pawns on the king's file and those beside it, up to two ranks ahead.
pub fn shelter(position: &Position, side: Color) -> Bitboard {
    let king = position.king(side);
    let is_near = |it: &Square| {
        let ranks = rank_for(side, *it).saturating_sub(rank_for(side, king));
        it.file().abs_diff(king.file()) <= 1 && (1..=2).contains(&ranks)
    };
    pawns(position, side).filter(is_near).collect()
}

/// The other side's pieces that bear on the squares around a side's king.
pub fn king_attackers(position: &Position, side: Color) -> Bitboard {
    let around = attack_queries::attacks(position, position.king(side)) | position.king(side);
    let bears = |&it: &Square| !(attack_queries::attacks(position, it) & around).is_empty();
    officers(position, !side).into_iter().filter(bears).collect()
}

/// How many squares a piece can go to that no pawn of the other side guards.
pub fn scope(position: &Position, square: Square) -> i32 {
    let Some(side) = position.piece_at(square).and_then(|piece| piece.color()) else { return 0 };
    let free = attack_queries::attacks(position, square) & !attack_queries::side(position, side);
    free.into_iter().filter(|&it| !pawn_guards(position, !side, it)).count() as i32
}

/// 0 on the four middle squares, and 3 on the edge.
pub fn ring(square: Square) -> u8 {
    let away = |line: u8| if line < 4 { 3 - line } else { line - 4 };
    away(square.file()).max(away(square.rank()))
}

pub fn is_ending(position: &Position) -> bool {
    Color::ALL.into_iter().all(|side| {
        officers(position, side).len() <= 3 - 2 * usize::from(has_queen(position, side))
    })
}

pub fn is_pawn_ending(position: &Position) -> bool {
    Color::ALL.into_iter().all(|side| officers(position, side).is_empty())
}
