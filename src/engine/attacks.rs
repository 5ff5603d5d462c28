//! Attack tables, all computed by the compiler.

use super::{Bitboard, Role, Square};

type Step = (i8, i8);

const KNIGHT_STEPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const KING_STEPS: [Step; 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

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

/// The whole line through a square, without the square itself.
pub(super) const fn line(from: u8, step: Step) -> u64 {
    ray(from, step, 0) | ray(from, (-step.0, -step.1), 0)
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

static KNIGHT: [u64; 64] = table!(64, 0, |from| leaps(from, KNIGHT_STEPS));
static KING: [u64; 64] = table!(64, 0, |from| leaps(from, KING_STEPS));
static DIAGONALS: [u64; 64] = table!(64, 0, |from| line(from, (1, 1)) | line(from, (1, -1)));
static STRAIGHTS: [u64; 64] = table!(64, 0, |from| line(from, (1, 0)) | line(from, (0, 1)));

static BETWEEN: [[u64; 64]; 64] = table!(64, [0; 64], |from| {
    table!(64, 0, |to| match direction(from, to) {
        Some(step) => ray(from, step, 1 << to) & !(1 << to),
        None => 0,
    })
});

static RAY: [[u64; 64]; 64] = table!(64, [0; 64], |from| {
    table!(64, 0, |through| match direction(from, through) {
        Some(step) => ray(from, step, 0),
        None => 0,
    })
});

#[inline]
pub(crate) fn knight(from: Square) -> Bitboard {
    Bitboard(KNIGHT[from.index()])
}

#[inline]
pub(crate) fn king(from: Square) -> Bitboard {
    Bitboard(KING[from.index()])
}

/// What a bishop reaches on an empty board.
#[inline]
pub(crate) fn diagonals(from: Square) -> Bitboard {
    Bitboard(DIAGONALS[from.index()])
}

/// What a rook reaches on an empty board.
#[inline]
pub(crate) fn straights(from: Square) -> Bitboard {
    Bitboard(STRAIGHTS[from.index()])
}

/// The squares strictly between two on one line; empty if they share none.
#[inline]
pub(crate) fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(BETWEEN[from.index()][to.index()])
}

/// The squares from one through another to the edge of the board; empty if they share no line.
#[inline]
pub(crate) fn towards(from: Square, through: Square) -> Bitboard {
    Bitboard(RAY[from.index()][through.index()])
}

/// What a piece other than a pawn reaches on an empty board, without a branch on its kind.
#[inline]
pub(crate) fn on_empty_board(role: Role, from: Square) -> Bitboard {
    static BY_ROLE: [[u64; 64]; 6] = table!(6, [0; 64], |role| match Role::ALL[role as usize] {
        Role::Pawn => [0; 64],
        Role::Knight => KNIGHT,
        Role::Bishop => DIAGONALS,
        Role::Rook => STRAIGHTS,
        Role::Queen => table!(64, 0, |from| DIAGONALS[from as usize] | STRAIGHTS[from as usize]),
        Role::King => KING,
    });
    Bitboard(BY_ROLE[role as usize][from.index()])
}
