//! Which piece stands where: the part that the exercise board and a position share.

use super::{Bitboard, Color, Piece, Role, Square, attacks, movement::pawn_attacks};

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
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders();
        any_side & self.color(side)
    }
}
