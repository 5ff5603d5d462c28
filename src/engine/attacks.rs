//! Attack tables, all computed by the compiler.
//!
//! A sliding piece is looked up one line at a time: a multiplication gathers the line's six inner
//! squares into an index. The tables stay small enough for the first-level cache.

use super::{Bitboard, Square};

type Step = (i8, i8);

const KNIGHT_STEPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const KING_STEPS: [Step; 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

const FILE_A: u64 = Bitboard::file(0).0;
/// Multiplying by this stacks the files of a rank or diagonal into the top six bits.
const GATHER_FILES: u64 = Bitboard::file(1).0;
/// Multiplying by the diagonal c2-h7 does the same for the ranks of the a-file.
const GATHER_RANKS: u64 = 0x0080_4020_1008_0400;

/// Builds an array in a constant, where closures and `for` are not available.
macro_rules! table {
    ($len:expr, $zero:expr, |$index:ident| $value:expr) => {{
        let mut table = [$zero; $len];
        let mut $index = 0u8;
        while ($index as usize) < $len {
            table[$index as usize] = $value;
            $index += 1;
        }
        table
    }};
}

/// The squares along `step` from a square, up to and including the first blocker.
const fn ray(from: u8, (files, ranks): Step, blockers: u64) -> u64 {
    let mut squares = 0;
    let mut at = Square::from_index(from);
    while let Some(next) = at.offset(files, ranks) {
        squares |= Bitboard::of(next).0;
        if Bitboard(blockers).contains(next) {
            break;
        }
        at = next;
    }
    squares
}

const fn both_ways(from: u8, step: Step, blockers: u64) -> u64 {
    ray(from, step, blockers) | ray(from, (-step.0, -step.1), blockers)
}

const fn leaps(from: u8, steps: [Step; 8]) -> u64 {
    let mut squares = 0;
    let mut index = 0;
    while index < 8 {
        squares |= ray(from, steps[index], !0);
        index += 1;
    }
    squares
}

/// The unit step from one square towards another on the same line.
const fn direction(from: u8, to: u8) -> Option<Step> {
    let files = (to % 8) as i8 - (from % 8) as i8;
    let ranks = (to / 8) as i8 - (from / 8) as i8;
    if from != to && (files == 0 || ranks == 0 || files.abs() == ranks.abs()) {
        Some((files.signum(), ranks.signum()))
    } else {
        None
    }
}

/// The blockers on the a-file that `GATHER_RANKS` turns into `index`.
const fn file_blockers(index: u8) -> u64 {
    let mut blockers = 0;
    let mut rank = 1;
    while rank < 7 {
        blockers |= ((index as u64 >> (6 - rank)) & 1) << (8 * rank);
        rank += 1;
    }
    blockers
}

static KNIGHT: [u64; 64] = table!(64, 0, |from| leaps(from, KNIGHT_STEPS));
static KING: [u64; 64] = table!(64, 0, |from| leaps(from, KING_STEPS));
static RISING: [u64; 64] = table!(64, 0, |from| both_ways(from, (1, 1), 0));
static FALLING: [u64; 64] = table!(64, 0, |from| both_ways(from, (1, -1), 0));
static LEVEL: [u64; 64] = table!(64, 0, |from| both_ways(from, (1, 0), 0));
static UPRIGHT: [u64; 64] = table!(64, 0, |from| both_ways(from, (0, 1), 0));

/// By file and blockers: the files reached, repeated on every rank.
static FILES_REACHED: [[u64; 64]; 8] = table!(8, [0; 64], |file| {
    table!(64, 0, |index| both_ways(file, (1, 0), (index as u64) << 1) * FILE_A)
});

/// By rank and blockers: the squares reached on the a-file.
static RANKS_REACHED: [[u64; 64]; 8] = table!(8, [0; 64], |rank| {
    table!(64, 0, |index| both_ways(8 * rank, (0, 1), file_blockers(index)))
});

static BETWEEN: [[u64; 64]; 64] = table!(64, [0; 64], |from| {
    table!(64, 0, |to| match direction(from, to) {
        Some(step) => ray(from, step, 1 << to) & !(1 << to),
        None => 0,
    })
});

#[inline]
fn along(line: &[u64; 64], from: Square, occupied: Bitboard) -> u64 {
    let line = line[from.index()];
    let index = (occupied.0 & line).wrapping_mul(GATHER_FILES) >> 58;
    FILES_REACHED[from.file() as usize][index as usize] & line
}

#[inline]
pub(crate) fn knight(from: Square) -> Bitboard {
    Bitboard(KNIGHT[from.index()])
}

#[inline]
pub(crate) fn king(from: Square) -> Bitboard {
    Bitboard(KING[from.index()])
}

#[inline]
pub(crate) fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(along(&RISING, from, occupied) | along(&FALLING, from, occupied))
}

#[inline]
pub(crate) fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let index = (occupied.0 >> from.file() & FILE_A).wrapping_mul(GATHER_RANKS) >> 58;
    let file = RANKS_REACHED[from.rank() as usize][index as usize] << from.file();
    Bitboard(along(&LEVEL, from, occupied) | file)
}

/// What a bishop reaches on an empty board.
#[inline]
pub(crate) fn diagonals(from: Square) -> Bitboard {
    Bitboard(RISING[from.index()] | FALLING[from.index()])
}

/// What a rook reaches on an empty board.
#[inline]
pub(crate) fn straights(from: Square) -> Bitboard {
    Bitboard(LEVEL[from.index()] | UPRIGHT[from.index()])
}

/// The squares strictly between two on one line; empty if they share none.
#[inline]
pub(crate) fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(BETWEEN[from.index()][to.index()])
}
