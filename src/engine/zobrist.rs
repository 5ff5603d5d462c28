//! Random keys whose exclusive-or identifies a position.

use super::{Bitboard, Color, Role, Square};

/// SplitMix64, so that the keys are the same in every build.
const fn keys<const N: usize>(mut state: u64) -> [u64; N] {
    let mut keys = [0; N];
    let mut index = 0;
    while index < N {
        state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut key = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        key = (key ^ key >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        keys[index] = key ^ key >> 31;
        index += 1;
    }
    keys
}

static PIECES: [u64; 12 * 64] = keys(1);
static CASTLING: [u64; 64] = keys(2);
static EN_PASSANT: [u64; 8] = keys(3);
pub(super) const BLACK_TO_MOVE: u64 = keys::<1>(4)[0];

#[inline]
pub(super) fn piece(color: Color, role: Role, square: Square) -> u64 {
    PIECES[(color as usize * 6 + role as usize) * 64 + square.index()]
}

#[inline]
pub(super) fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ CASTLING[rook.index()])
}

#[inline]
pub(super) fn en_passant(square: Square) -> u64 {
    EN_PASSANT[square.file() as usize]
}
