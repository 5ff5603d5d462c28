//! What bears down on the king of the side to move: checks and pins, found in one look.

use std::hint::select_unpredictable;

use super::{Bitboard, Color, Role, attacks, movement::pawn_attacks, placement::Placement};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Siege {
    pub checkers: Bitboard,
    /// The king's own pieces that alone shield it from a slider.
    pub pinned: Bitboard,
}

impl Siege {
    #[inline(always)]
    pub fn of(placement: &Placement, side: Color) -> Siege {
        let king = placement.king(side);
        let theirs = placement.color(!side);
        let leapers = attacks::knight(king) & placement.role(Role::Knight)
            | pawn_attacks(king.into(), side) & placement.role(Role::Pawn);
        let aligned = attacks::diagonals(king) & placement.diagonal_sliders()
            | attacks::straights(king) & placement.straight_sliders();
        let mut siege = Siege { checkers: leapers & theirs, pinned: Bitboard::EMPTY };
        for slider in aligned & theirs {
            let shields = attacks::between(king, slider) & placement.colored();
            let only_if = |holds, squares| select_unpredictable(holds, squares, Bitboard::EMPTY);
            siege.checkers |= only_if(shields.is_empty(), slider.into());
            siege.pinned |= only_if(!shields.many(), shields & !theirs);
        }
        siege
    }
}
