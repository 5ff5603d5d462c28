//! The network that scores a position, in whole numbers.
//!
//! Each side's view of the board is a sum of one row for each piece, from a set of rows that
//! depends on where its king is. The sums are cut to a range and squared, and a weighted sum of both
//! views is the score. Its weights depend on how many pieces are left.

use super::squares::weighted_squares;
use crate::engine::Color;

pub const WIDTH: usize = 384;
pub type Row = [i16; WIDTH];

/// A piece on a square: 384 for the other side's, 64 for each role, and the square.
pub const MEN: usize = 768;
/// The set of rows for each square of the king, on the left half of the board.
const PLACES: [[u8; 4]; 4] = [[0, 0, 1, 1], [2, 2, 3, 3], [4; 4], [5; 4]];
pub const SETS: usize = 6;
/// The row that every view starts from.
pub const BASE: usize = SETS * MEN;
pub const PHASES: usize = 8;
/// Two rows for each phase: for the view of the side to move, and for the other's.
pub const OUTPUTS: usize = BASE + 1;
/// A row that starts with one number for each phase, in 1/`ONE` units.
pub const OFFSETS: usize = OUTPUTS + 2 * PHASES;
pub const ROWS: usize = OFFSETS + 1;

/// What stands for one in a view, and in an output row. Their product fits sixteen bits.
pub const ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 128;
/// The centipawns that an output of one stands for.
pub const CENTIPAWNS: i64 = 260;

const BYTES: usize = ROWS * size_of::<Row>();
const _: () = assert!(cfg!(target_endian = "little"), "the network's file is read in place");

#[derive(Debug, Clone, Copy)]
pub struct Network(pub(super) &'static [Row; ROWS]);

pub fn phase(men: usize) -> usize {
    (men.saturating_sub(1) / 4).min(PHASES - 1)
}

/// What turns a piece on a square, with 384 for Black's, into a row of one side's view.
/// That side is at the bottom, with its king on the left half.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Viewpoint {
    side: Color,
    flip: usize,
    set: usize,
}

impl Viewpoint {
    pub const COUNT: usize = 4 * SETS;

    #[inline(always)]
    pub fn new(side: Color, king: usize) -> Viewpoint {
        let flip = side.pick(0, 56) | if king % 8 < 4 { 0 } else { 7 };
        let king = king ^ flip;
        Viewpoint { side, flip, set: PLACES[(king / 8).min(3)][king % 4].into() }
    }

    #[inline(always)]
    pub fn row(self, man: usize) -> usize {
        let man = self.side.pick(man, if man < 384 { man + 384 } else { man - 384 });
        self.set * MEN + (man ^ self.flip)
    }

    /// Below `COUNT`, and different for each.
    #[inline(always)]
    pub(super) fn number(self) -> usize {
        self.set * 4 + self.side as usize * 2 + self.flip % 2
    }
}

impl Network {
    /// It is used where it lies in the program, so it costs nothing to load.
    pub fn trained() -> Network {
        #[repr(C, align(64))]
        struct Aligned([u8; BYTES]);
        static FILE: Aligned = Aligned(*include_bytes!("../../../assets/networks/evaluator.bin"));
        Network::of(bytemuck::cast_slice(&FILE.0)).expect("the file has the right size")
    }

    /// Nothing if there are too many numbers, or too few.
    pub fn of(numbers: &'static [i16]) -> Option<Network> {
        let (rows, rest) = numbers.as_chunks();
        rows.try_into().ok().filter(|_| rest.is_empty()).map(Network)
    }

    /// In centipawns, for the side whose view is first.
    #[inline(always)]
    pub(super) fn score(self, views: [&Row; 2], men: usize) -> i32 {
        let phase = phase(men);
        let part = |at: usize| weighted_squares(views[at], &self.0[OUTPUTS + 2 * phase + at]);
        let sum = part(0).wrapping_add(part(1));
        let unit = i64::from(ONE) * i64::from(OUTPUT_ONE);
        let output = i64::from(sum) + i64::from(self.0[OFFSETS][phase]) * unit;
        (output * CENTIPAWNS / (unit * i64::from(ONE))) as i32
    }
}
