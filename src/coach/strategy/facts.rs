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

pub fn has_opposite_kings(position: &Position) -> bool {
    let [one, other] = Color::ALL.map(|it| position.king(it).file());
    one.min(other) <= 2
        && one.max(other) >= 5
        && Color::ALL.into_iter().all(|it| has_queen(position, it))
}

/// Those that no pawn can defend, on a file that the other side's rooks can use.
pub fn weak_pawns(position: &Position, side: Color) -> Bitboard {
    let is_weak = |&it: &Square| {
        isolated_pawns(position, side).contains(it) || is_backward(position, side, it)
    };
    let weak =
        pawns(position, side).filter(is_weak).filter(|&it| !has_pawn_on_file(position, !side, it));
    weak.collect::<Bitboard>() & !passed_pawns(position, side)
}

pub fn has_more_room(position: &Position, side: Color) -> bool {
    let room = |side| {
        pawns(position, side)
            .filter(|it| (2..=5).contains(&it.file()))
            .map(|it| rank_for(side, it).saturating_sub(2))
            .sum::<u8>()
    };
    let is_crowded = Color::ALL.into_iter().all(|it| position.pieces(it, Role::Pawn).len() >= 5);
    is_crowded && room(side) >= room(!side) + 2
}

/// Whether a king may come out without being mated.
pub fn is_safe_for_kings(position: &Position) -> bool {
    is_ending(position) || Color::ALL.into_iter().all(|it| !has_queen(position, it))
}

/// In an ending, a passed pawn so far from the other side's pawns that its king cannot watch both.
pub fn outside_passed_pawn(position: &Position, side: Color) -> Option<Square> {
    let theirs = passed_pawns(position, !side);
    let rest = position.pieces(!side, Role::Pawn) & !theirs;
    let distance = |pawn: Square| rest.into_iter().map(|it| it.file().abs_diff(pawn.file())).min();
    let pawn = passed_pawns(position, side).into_iter().max_by_key(|&it| distance(it))?;
    let is_sparse = Color::ALL
        .into_iter()
        .all(|it| officers(position, it).len() <= 1 && !has_queen(position, it));
    let is_furthest = theirs.into_iter().all(|it| distance(it) < distance(pawn));
    (is_sparse && is_furthest && distance(pawn)? >= 3).then_some(pawn)
}

/// The other side's pawns that a pawn on a square would attack.
pub fn pawns_met(position: &Position, side: Color, square: Square) -> Bitboard {
    let is_met = |it: &Square| {
        it.file().abs_diff(square.file()) == 1 && rank_for(side, *it) == rank_for(side, square) + 1
    };
    pawns(position, !side).filter(is_met).collect()
}

/// The rank on which the other side's pawns start, as the board numbers it.
pub fn seventh(side: Color) -> &'static str {
    if side == Color::White { "seventh" } else { "second" }
}

pub fn wing_of(square: Square) -> &'static str {
    if square.file() < 4 { "queen's side" } else { "king's side" }
}
