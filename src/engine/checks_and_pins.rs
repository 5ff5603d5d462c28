//! The checks on the king of the side to move and the pins to it, found in one pass.

use std::hint::select_unpredictable;

use super::{Bitboard, Color, Role, attacks, movement::pawn_attacks, placement::Placement};

#[derive(Debug, Clone, Copy)]
pub(crate) struct ChecksAndPins {
    pub checkers: Bitboard,
    /// The king's own pieces that alone shield it from a slider.
    pub pinned: Bitboard,
}

impl ChecksAndPins {
    #[inline(always)]
    pub fn of(placement: &Placement, side: Color) -> ChecksAndPins {
        let king = placement.king(side);
        let theirs = placement.color(!side);
        let leapers = attacks::knight(king) & placement.role(Role::Knight)
            | pawn_attacks(king.into(), side) & placement.role(Role::Pawn);
        let aligned = attacks::diagonals(king) & placement.diagonal_sliders()
            | attacks::straights(king) & placement.straight_sliders();
        let mut found = ChecksAndPins { checkers: leapers & theirs, pinned: Bitboard::EMPTY };
        for slider in aligned & theirs {
            let shields = attacks::between(king, slider) & placement.colored();
            let only_if = |holds, squares| select_unpredictable(holds, squares, Bitboard::EMPTY);
            found.checkers |= only_if(shields.is_empty(), slider.into());
            found.pinned |= only_if(!shields.many(), shields & !theirs);
        }
        found
    }
}
