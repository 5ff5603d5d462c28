//! The moves to mate for all 64 squares of the defending king at once.

use super::squares::mirrored;

/// Eight bits for each square, one in each word, highest first. They hold 255 less the distance, so
/// that zero means never and a table without wins is memory that was never touched.
pub type Bits = [u64; 8];

#[derive(Clone, Copy)]
pub struct Distances(pub Bits);

impl Distances {
    pub const NEVER: Distances = Distances([0; 8]);

    pub fn all(moves: u8) -> Distances {
        let mut all = Distances::NEVER;
        for (bit, word) in all.0.iter_mut().enumerate() {
            *word = u64::from(!moves >> (7 - bit) & 1).wrapping_neg();
        }
        all
    }

    /// These, with the other's on some squares.
    #[inline(always)]
    pub fn with(mut self, squares: u64, other: &Distances) -> Distances {
        for bit in 0..8 {
            self.0[bit] ^= (self.0[bit] ^ other.0[bit]) & squares;
        }
        self
    }

    pub fn only(self, squares: u64) -> Distances {
        Distances::NEVER.with(squares, &self)
    }

    /// The squares on which mate comes at all.
    pub fn mated(&self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    /// The squares on which it comes sooner than in the other.
    pub fn sooner_than(&self, other: &Distances) -> u64 {
        let mut sooner = 0;
        for bit in (0..8).rev() {
            sooner ^= (sooner ^ self.0[bit]) & (self.0[bit] ^ other.0[bit]);
        }
        sooner
    }

    /// The least distance on these squares, and those that have it.
    pub fn least(&self, mut squares: u64) -> Option<(u8, u64)> {
        let mut stored = 0_u8;
        for bit in 0..8 {
            let higher = squares & self.0[bit];
            stored = stored << 1 | u8::from(higher != 0);
            squares = if higher == 0 { squares } else { higher };
        }
        (stored != 0).then_some((!stored, squares))
    }

    pub fn at(&self, square: u8) -> Option<u8> {
        self.least(1 << square).map(|(moves, _)| moves)
    }

    pub fn mirrored(mut self, mirror: u8) -> Distances {
        if mirror == 0 {
            return self;
        }
        for word in &mut self.0 {
            *word = mirrored(*word, mirror);
        }
        self
    }
}
