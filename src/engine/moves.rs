//! Moves, as the generator makes them.

use std::{fmt, ops::Deref};

use arrayvec::ArrayVec;

use super::{Role, Square, Wing, castling::Castling};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Plain,
    Promotion(Role),
    EnPassant,
    Castle,
}

/// A move that is legal in the [`Position`](super::Position) that gave it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Move {
    pub(crate) from: Square,
    /// Where the piece goes; for castling, the rook's square.
    pub(crate) target: Square,
    pub(crate) role: Role,
    pub(crate) kind: Kind,
}

impl Move {
    #[inline]
    pub(crate) const fn new(role: Role, from: Square, target: Square, kind: Kind) -> Move {
        Move { from, target, role, kind }
    }

    /// The square the piece leaves.
    #[inline]
    pub fn from(self) -> Square {
        self.from
    }

    /// The square the piece lands on; for castling, the king's.
    #[inline]
    pub fn to(self) -> Square {
        self.castling().map_or(self.target, Castling::king_to)
    }

    /// The kind of piece that moves.
    #[inline]
    pub fn role(self) -> Role {
        self.role
    }

    /// What the pawn becomes.
    #[inline]
    pub fn promotion(self) -> Option<Role> {
        match self.kind {
            Kind::Promotion(role) => Some(role),
            _ => None,
        }
    }

    /// Whether this is a capture en passant.
    #[inline]
    pub fn is_en_passant(self) -> bool {
        self.kind == Kind::EnPassant
    }

    /// The square of the rook, if this is castling.
    pub fn castling_rook(self) -> Option<Square> {
        self.castling().map(|castling| castling.rook)
    }

    /// A number that no other move of its position has. It is never 0, and another release may
    /// give another.
    #[inline]
    pub fn code(self) -> u16 {
        let promotion = self.promotion().map_or(0, |role| role as usize);
        (promotion << 12 | self.from.index() << 6 | self.target.index()) as u16
    }

    /// The wing, if this is castling.
    pub fn wing(self) -> Option<Wing> {
        self.castling().map(Castling::wing)
    }

    #[inline]
    pub(crate) fn castling(self) -> Option<Castling> {
        (self.kind == Kind::Castle).then_some(Castling { king: self.from, rook: self.target })
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{} {:?}", self.role, self.from, self.target, self.kind)
    }
}

/// Fifteen queens with 27 moves each, and a king with eight and two castlings.
pub(crate) const MOST_MOVES: usize = 15 * 27 + 10;

/// The legal moves of a position, in no promised order. It derefs to a slice.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct MoveList(pub(crate) ArrayVec<Move, MOST_MOVES>);

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = Move;
    type IntoIter = std::iter::Copied<std::slice::Iter<'a, Move>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().copied()
    }
}
