//! What a setup file says.

use std::fmt;

use crate::engine::{Color, Coords, Piece, Refusal, Role, Square};

/// A statement with its place in the file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line, counted from 1.
    pub line: u64,
    /// What it says.
    pub statement: Statement,
}

/// One statement of a setup file, or a line that is none.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Statement {
    /// Put a piece on a square.
    Place {
        /// The piece.
        piece: Piece,
        /// Its square.
        at: Spot,
        /// Whether it has moved before.
        moved: bool,
    },
    /// Attempt a move.
    Move {
        /// The piece that must stand on `from`, if the line names one.
        named: Option<Piece>,
        /// Where the piece stands.
        from: Spot,
        /// Where it is to go.
        to: Spot,
        /// What a pawn becomes, if not a queen.
        promotion: Option<Role>,
    },
    /// Later numbers are in this convention.
    Coords(Coords),
    /// From here on this is a game, with this side to move.
    Turn(Color),
    /// A line of free text before the first statement.
    Title(String),
    /// A line that is no statement, with a sentence on what was expected.
    Unreadable(String),
}

impl Statement {
    /// The convention in which the statement writes its squares, or which it sets.
    pub fn coords(&self) -> Option<Coords> {
        match self {
            Statement::Place { at: spot, .. } | Statement::Move { from: spot, .. } => {
                Some(spot.coords)
            }
            Statement::Coords(coords) => Some(*coords),
            _ => None,
        }
    }

    /// Whether this is a placement or a move. A file with neither is not a setup file.
    pub fn has_squares(&self) -> bool {
        matches!(self, Statement::Place { .. } | Statement::Move { .. })
    }
}

/// A square as a line writes it, which may be off the board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spot {
    pub(super) place: Result<Square, Box<str>>,
    pub(super) coords: Coords,
}

impl Spot {
    /// A square on the board, written in a convention.
    pub fn new(square: Square, coords: Coords) -> Spot {
        Spot { place: Ok(square), coords }
    }

    /// The square, unless it is off the board.
    pub fn square(&self) -> Result<Square, Refusal> {
        self.place.clone().map_err(|written| self.coords.off_board(written.into()))
    }

    /// The convention it is written in.
    pub fn coords(&self) -> Coords {
        self.coords
    }

    /// The square in a convention: `g1` or `(6,0)`. One off the board stays as it was written.
    pub fn label(&self, coords: Coords) -> String {
        match &self.place {
            Ok(square) => coords.label(*square),
            Err(written) => written.to_string(),
        }
    }
}

/// The statement as a line of a setup file. An unreadable line, whose text is gone, is a comment.
impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |spot: &Spot| spot.label(spot.coords);
        match self {
            Statement::Place { piece, at, moved } => {
                write!(f, "{piece} {}{}", written(at), if *moved { " moved" } else { "" })
            }
            Statement::Move { named, from, to, promotion } => {
                let verb = named.map_or("move".to_owned(), |piece| piece.to_string());
                write!(f, "{verb} {} to {}", written(from), written(to))?;
                promotion.map_or(Ok(()), |role| write!(f, " {role}"))
            }
            Statement::Coords(coords) => write!(f, "coords {}", coords.name()),
            Statement::Turn(color) => write!(f, "turn {}", color.name()),
            Statement::Title(title) => f.write_str(title),
            Statement::Unreadable(message) => write!(f, "# {message}"),
        }
    }
}
