//! How pieces move. Nothing here knows of kings in danger or of turns.

use super::{Bitboard, Color, Role, Square, attacks, sliders};

/// What decides where one piece may go.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mover {
    pub role: Role,
    pub from: Square,
    /// The side whose way a pawn faces.
    pub facing: Color,
    /// Whether a pawn still has its double step.
    pub unmoved: bool,
}

/// The squares a piece can move to.
#[inline]
pub(crate) fn reach(mover: Mover, occupied: Bitboard, capturable: Bitboard) -> Bitboard {
    let Mover { role, from, facing, unmoved } = mover;
    let attacked = attacked_by(role, from, facing, occupied);
    if role != Role::Pawn {
        return attacked & (!occupied | capturable);
    }
    let pawn = Bitboard::of(from);
    let (one, two) =
        pawn_steps(pawn, if unmoved { pawn } else { Bitboard::EMPTY }, facing, occupied);
    one | two | attacked & capturable
}

/// The squares on which a piece could capture.
#[inline]
pub(crate) fn attacked_by(role: Role, from: Square, facing: Color, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Pawn => pawn_attacks(from.into(), facing),
        Role::Knight => attacks::knight(from),
        Role::Bishop => sliders::bishop(from, occupied),
        Role::Rook => sliders::rook(from, occupied),
        Role::Queen => sliders::bishop(from, occupied) | sliders::rook(from, occupied),
        Role::King => attacks::king(from),
    }
}

/// Where a set of pawns lands after one step, and after two.
#[inline]
pub(crate) fn pawn_steps(
    pawns: Bitboard,
    unmoved: Bitboard,
    facing: Color,
    occupied: Bitboard,
) -> (Bitboard, Bitboard) {
    let forward = facing.forward();
    let one = pawns.shifted(forward) & !occupied;
    (one, (one & unmoved.shifted(forward)).shifted(forward) & !occupied)
}

/// What a set of pawns attacks towards the a-file, and towards the h-file.
#[inline]
pub(crate) fn pawn_diagonals(pawns: Bitboard, facing: Color) -> (Bitboard, Bitboard) {
    (
        (pawns & !Bitboard::file(0)).shifted(facing.forward() - 1),
        (pawns & !Bitboard::file(7)).shifted(facing.forward() + 1),
    )
}

#[inline]
pub(crate) fn pawn_attacks(pawns: Bitboard, facing: Color) -> Bitboard {
    let (left, right) = pawn_diagonals(pawns, facing);
    left | right
}
