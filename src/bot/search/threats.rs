//! The squares that the other side attacks.

use crate::engine::{Bitboard, Position, Role, attacks, movement::pawn_attacks, sliders};

/// By pawns, by those or minor pieces, by those or rooks, and by anything.
#[derive(Debug, Clone, Copy)]
pub(super) struct Threats([Bitboard; 4]);

impl Threats {
    pub const NONE: Threats = Threats([Bitboard::EMPTY; 4]);

    #[inline]
    pub fn of(position: &Position) -> Threats {
        let (them, occupied) = (!position.turn, position.occupied());
        let of = |role| position.pieces(them, role).into_iter();
        let pawns = pawn_attacks(position.pieces(them, Role::Pawn), them);
        let knights = of(Role::Knight).fold(pawns, |all, it| all | attacks::knight(it));
        let minor = of(Role::Bishop).fold(knights, |all, it| all | sliders::bishop(it, occupied));
        let rooks = of(Role::Rook).fold(minor, |all, it| all | sliders::rook(it, occupied));
        let queen = |all, it| all | sliders::bishop(it, occupied) | sliders::rook(it, occupied);
        let all = of(Role::Queen).fold(rooks, queen) | attacks::king(position.king(them));
        Threats([pawns, minor, rooks, all])
    }

    #[inline]
    pub fn all(&self) -> Bitboard {
        self.0[3]
    }

    /// Where a cheaper piece could take this one.
    #[inline]
    pub fn to(&self, role: Role) -> Bitboard {
        match role {
            Role::Knight | Role::Bishop => self.0[0],
            Role::Rook => self.0[1],
            Role::Queen => self.0[2],
            Role::Pawn | Role::King => Bitboard::EMPTY,
        }
    }
}
