//! The geometry of castling. A right is a rook's square, so Chess960 is no special case.

use super::{Bitboard, Square, attacks::between};

/// The side of the board towards which a king castles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wing {
    /// Towards the h-file: `O-O`.
    King,
    /// Towards the a-file: `O-O-O`.
    Queen,
}

impl Wing {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Wing::King => "kingside",
            Wing::Queen => "queenside",
        }
    }

    #[inline]
    pub(crate) fn towards(king: Square, other: Square) -> Wing {
        if other.file() > king.file() { Wing::King } else { Wing::Queen }
    }
}

/// A king and the rook it would castle with.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Castling {
    pub king: Square,
    pub rook: Square,
}

impl Castling {
    #[inline]
    pub fn wing(self) -> Wing {
        Wing::towards(self.king, self.rook)
    }

    #[inline]
    pub fn king_to(self) -> Square {
        Square::at(if self.wing() == Wing::King { 6 } else { 2 }, self.king.rank())
    }

    #[inline]
    pub fn rook_to(self) -> Square {
        Square::at(if self.wing() == Wing::King { 5 } else { 3 }, self.king.rank())
    }

    #[inline]
    pub fn pair(self) -> Bitboard {
        Bitboard::of(self.king) | self.rook
    }

    /// The squares that the king crosses and lands on, none of which may be attacked.
    #[inline]
    pub fn king_path(self) -> Bitboard {
        between(self.king, self.king_to()) | self.king_to()
    }

    /// The squares that must be empty.
    #[inline]
    pub fn clearance(self) -> Bitboard {
        (self.king_path() | between(self.rook, self.rook_to()) | self.rook_to()) & !self.pair()
    }

    /// Whether king and rook stand where they do in the usual starting position.
    pub fn is_classical(self) -> bool {
        self.king.file() == 4 && matches!(self.rook.file(), 0 | 7)
    }
}
