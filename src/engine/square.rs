//! Squares, and the conventions in which people write them.

use std::{fmt, str::FromStr};

use super::{Cause, Refusal};

/// A location that is on the board by construction.
///
/// ```
/// use arbiter::engine::Square;
///
/// assert_eq!(Square::from_xy0(6, 0), Ok(Square::G1));
/// assert_eq!(Square::from_xy1(7, 1), Ok(Square::G1));
/// assert_eq!(Square::from_row_col(8, 7), Ok(Square::G1));
/// assert_eq!("g1".parse(), Ok(Square::G1));
/// assert!(Square::from_xy0(8, 0).is_err());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

macro_rules! named_squares {
    ($index:expr;) => {};
    ($index:expr; $name:ident $($rest:ident)*) => {
        #[doc = concat!("The square ", stringify!($name), ".")]
        pub const $name: Square = Square($index);
        named_squares!($index + 1; $($rest)*);
    };
}

/// Each square is also a constant, from `Square::A1` to `Square::H8`.
impl Square {
    named_squares!(0;
        A1 B1 C1 D1 E1 F1 G1 H1 A2 B2 C2 D2 E2 F2 G2 H2
        A3 B3 C3 D3 E3 F3 G3 H3 A4 B4 C4 D4 E4 F4 G4 H4
        A5 B5 C5 D5 E5 F5 G5 H5 A6 B6 C6 D6 E6 F6 G6 H6
        A7 B7 C7 D7 E7 F7 G7 H7 A8 B8 C8 D8 E8 F8 G8 H8
    );

    /// The square at `x`, `y`, each from 0 to 7, where (0,0) is a1.
    pub fn from_xy0(x: i64, y: i64) -> Result<Square, Refusal> {
        Coords::Xy0.square(x, y)
    }

    /// The square at `x`, `y`, each from 1 to 8, where (1,1) is a1.
    pub fn from_xy1(x: i64, y: i64) -> Result<Square, Refusal> {
        Coords::Xy1.square(x, y)
    }

    /// The square at `row`, `column`, each from 1 to 8, where (1,1) is a8.
    pub fn from_row_col(row: i64, column: i64) -> Result<Square, Refusal> {
        Coords::RowCol.square(row, column)
    }

    /// All 64 squares in reading order: rank 8 first, left to right.
    pub fn all() -> impl DoubleEndedIterator<Item = Square> {
        (0..64).map(|index| Square(index).flipped())
    }

    /// The file, from 0 for a to 7 for h.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank, from 0 for White's back rank to 7 for Black's.
    #[inline]
    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    /// Whether this is a light square, as h1 is.
    pub const fn is_light(self) -> bool {
        (self.file() + self.rank()) % 2 == 1
    }

    /// The square so many files and ranks away, if the board reaches that far.
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        let file = self.file() as i16 + files as i16;
        let rank = self.rank() as i16 + ranks as i16;
        if 0 <= file && file < 8 && 0 <= rank && rank < 8 {
            Some(Square::at(file as u8, rank as u8))
        } else {
            None
        }
    }

    #[inline]
    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        Square::from_index(rank * 8 + file)
    }

    #[inline]
    pub(crate) const fn from_index(index: u8) -> Square {
        debug_assert!(index < 64);
        Square(index)
    }

    /// The mask lets the compiler drop the bounds check on every table of 64.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    #[inline]
    pub(crate) const fn shifted(self, delta: i8) -> Square {
        Square::from_index(self.0.wrapping_add_signed(delta))
    }

    /// The same square as seen from the other side.
    #[inline]
    pub(crate) const fn flipped(self) -> Square {
        Square(self.0 ^ 56)
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }

    /// The number of king steps between two squares.
    pub fn distance(self, other: Square) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a text is not the name of a square.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseSquareError {
    /// It is a letter and a number, like `i9`, but the board has no such square.
    #[error(transparent)]
    OffBoard(Refusal),
    /// It is not a letter and a number.
    #[error("\"{0}\" is not a square: expected a name like e4.")]
    Malformed(String),
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Square, ParseSquareError> {
        match text.to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Ok(Square::at(file - b'a', rank - b'1')),
            [b'a'..=b'z', digits @ ..]
                if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) =>
            {
                Err(ParseSquareError::OffBoard(Coords::Names.off_board(text.to_owned())))
            }
            _ => Err(ParseSquareError::Malformed(text.to_owned())),
        }
    }
}

/// A convention for writing squares. It changes only the labels, never the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Coords {
    /// Names like `g1`.
    #[default]
    Names,
    /// x and y from 0 to 7: g1 is (6,0).
    Xy0,
    /// x and y from 1 to 8: g1 is (7,1).
    Xy1,
    /// Row and column from 1 to 8, starting at a8: g1 is (8,7).
    RowCol,
}

impl Coords {
    /// The word for this convention in setup files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Coords::Names => "names",
            Coords::Xy0 => "xy0",
            Coords::Xy1 => "xy1",
            Coords::RowCol => "rowcol",
        }
    }

    /// The two numbers of a square, or nothing in [`Coords::Names`].
    pub const fn numbers(self, square: Square) -> Option<(u8, u8)> {
        let (file, rank) = (square.file(), square.rank());
        match self {
            Coords::Names => None,
            Coords::Xy0 => Some((file, rank)),
            Coords::Xy1 => Some((file + 1, rank + 1)),
            Coords::RowCol => Some((8 - rank, file + 1)),
        }
    }

    /// A square as a sentence names it: `g1` or `(6,0)`.
    pub fn label(self, square: Square) -> String {
        match self.numbers(square) {
            Some((first, second)) => format!("({first},{second})"),
            None => square.to_string(),
        }
    }

    /// The labels on the board's edges for a square's file and for its rank.
    pub const fn edge_labels(self, square: Square) -> (char, char) {
        match (self, self.numbers(square)) {
            (_, None) => (square.file_letter(), square.rank_digit()),
            (Coords::RowCol, Some((rank, file))) | (_, Some((file, rank))) => {
                ((b'0' + file) as char, (b'0' + rank) as char)
            }
        }
    }

    pub(crate) fn square(self, first: i64, second: i64) -> Result<Square, Refusal> {
        let (file, rank) = match self {
            Coords::Xy0 => (first, second),
            Coords::Xy1 | Coords::Names => (first.saturating_sub(1), second.saturating_sub(1)),
            Coords::RowCol => (second.saturating_sub(1), 8i64.saturating_sub(first)),
        };
        if (0..8).contains(&file) && (0..8).contains(&rank) {
            Ok(Square::at(file as u8, rank as u8))
        } else {
            Err(self.off_board(format!("({first},{second})")))
        }
    }

    pub(crate) fn off_board(self, written: String) -> Refusal {
        Cause::OffBoard { written, coords: self }.into()
    }
}
