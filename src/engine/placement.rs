//! Which piece stands where: the part that the exercise board and a position share.

use std::hint::select_unpredictable;

use super::{Bitboard, Color, Piece, Role, Square, attacks, movement::pawn_attacks, sliders};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Placement {
    roles: [Bitboard; 6],
    /// A piece with no colour is in neither set.
    colors: [Bitboard; 2],
}

impl Placement {
    #[inline]
    pub fn role(&self, role: Role) -> Bitboard {
        self.roles[role as usize]
    }

    #[inline]
    pub fn color(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    #[inline]
    pub fn of(&self, color: Color, role: Role) -> Bitboard {
        self.color(color) & self.role(role)
    }

    #[inline]
    pub fn colored(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    pub fn occupied(&self) -> Bitboard {
        self.roles.iter().fold(Bitboard::EMPTY, |all, &role| all | role)
    }

    #[inline]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    #[inline]
    pub fn straight_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| self.role(role).contains(square))
    }

    /// The role on an occupied square, without a branch to mispredict.
    #[inline(always)]
    pub fn role_of(&self, square: Square) -> Role {
        let pick =
            |found, role| select_unpredictable(self.role(role).contains(square), role, found);
        Role::ALL.into_iter().fold(Role::Pawn, pick)
    }

    /// The square of a side's king, in a legal position.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        Square::from_index(self.of(color, Role::King).0.trailing_zeros() as u8)
    }

    /// Lifts the piece of `color` that stands on a square, without a branch to mispredict.
    #[inline(always)]
    pub fn take(&mut self, color: Color, square: Square) -> Role {
        let taken = self.role_of(square);
        for role in Role::ALL {
            self.roles[role as usize] &= !Bitboard::of(square);
        }
        self.colors[color as usize] ^= square;
        taken
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = Color::ALL.into_iter().find(|&color| self.color(color).contains(square));
        Some(Piece::with_color(self.role_at(square)?, color))
    }

    /// Adds the piece to an empty square, or lifts it from its own.
    #[inline]
    pub fn toggle(&mut self, piece: Piece, square: Square) {
        self.roles[piece.role() as usize] ^= square;
        if let Some(color) = piece.color() {
            self.colors[color as usize] ^= square;
        }
    }

    pub fn remove(&mut self, square: Square) -> Option<Piece> {
        let piece = self.piece_at(square)?;
        self.toggle(piece, square);
        Some(piece)
    }

    /// The pieces of one side that attack a square, if `occupied` were the occupied squares.
    #[inline]
    pub fn attackers(&self, square: Square, side: Color, occupied: Bitboard) -> Bitboard {
        let any_side = pawn_attacks(square.into(), !side) & self.role(Role::Pawn)
            | attacks::knight(square) & self.role(Role::Knight)
            | attacks::king(square) & self.role(Role::King)
            | sliders::bishop(square, occupied) & self.diagonal_sliders()
            | sliders::rook(square, occupied) & self.straight_sliders();
        any_side & self.color(side)
    }
}
