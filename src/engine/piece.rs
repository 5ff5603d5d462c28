//! Colours, kinds of piece, and pieces.

use std::{fmt, ops};

/// One of the two sides. `!color` is the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side that starts on ranks 1 and 2.
    White,
    /// The side that starts on ranks 7 and 8.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Color; 2] = [Color::White, Color::Black];

    /// `white` or `black`. [`Display`](fmt::Display) gives the same with a capital.
    pub const fn name(self) -> &'static str {
        self.pick("white", "black")
    }

    #[inline]
    pub(crate) const fn pick<T: Copy>(self, white: T, black: T) -> T {
        match self {
            Color::White => white,
            Color::Black => black,
        }
    }

    /// The rank that is `rank` steps from this side's own edge.
    #[inline]
    pub(crate) const fn rank(self, rank: u8) -> u8 {
        self.pick(rank, 7 - rank)
    }

    /// What one pawn step adds to a square's index.
    #[inline]
    pub(crate) const fn forward(self) -> i8 {
        self.pick(8, -8)
    }
}

impl ops::Not for Color {
    type Output = Color;

    #[inline]
    fn not(self) -> Color {
        self.pick(Color::Black, Color::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("White", "Black"))
    }
}

/// A kind of piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// The six kinds, from pawn to king.
    pub const ALL: [Role; 6] =
        [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];

    /// What a pawn may become, the strongest first.
    pub const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

    /// The English name, in lower case.
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self as usize]
    }

    /// The kind with this English name, in any letter case.
    pub fn from_name(name: &str) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(name))
    }

    /// The capital letter of English notation: one of `PNBRQK`.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self as usize] as char
    }

    /// The kind with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A piece. Its kind and its colour, if it has one, never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    role: Role,
    color: Option<Color>,
}

impl Piece {
    /// A piece that belongs to one side.
    pub const fn new(color: Color, role: Role) -> Piece {
        Piece { role, color: Some(color) }
    }

    /// A piece of neither side. It neither captures nor is captured.
    pub const fn colorless(role: Role) -> Piece {
        Piece { role, color: None }
    }

    /// The kind of piece.
    pub const fn role(self) -> Role {
        self.role
    }

    /// The side it belongs to.
    pub const fn color(self) -> Option<Color> {
        self.color
    }

    pub(crate) const fn with_color(role: Role, color: Option<Color>) -> Piece {
        Piece { role, color }
    }
}

/// `white knight`, or `knight` for a piece with no colour.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.color {
            Some(color) => write!(f, "{} {}", color.name(), self.role),
            None => self.role.fmt(f),
        }
    }
}
