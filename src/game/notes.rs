//! What people and programs write about a move.

use std::{fmt, time::Duration};

use crate::engine::Square;

/// The annotations of one move. Those of the start are about the game as a whole.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The comment before the move, which usually introduces a variation.
    pub before: String,
    /// The comment after the move.
    pub comment: String,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub nags: Vec<u8>,
    /// The time that the mover had left.
    pub clock: Option<Duration>,
    /// How the position after the move stands.
    pub eval: Option<Evaluation>,
    /// How many half-moves deep the search behind `eval` went.
    pub depth: Option<u32>,
    /// Arrows and marked squares.
    pub shapes: Vec<Shape>,
    /// Other programs' commands: `emt 0:00:05` for `[%emt 0:00:05]`.
    pub commands: Vec<String>,
}

impl Notes {
    pub(super) const NONE: Notes = Notes {
        before: String::new(),
        comment: String::new(),
        nags: Vec::new(),
        clock: None,
        eval: None,
        depth: None,
        shapes: Vec::new(),
        commands: Vec::new(),
    };
}

/// How a position stands for White. It displays as `+0.35` or `#-3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Evaluation {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// Moves until mate; negative when Black mates.
    Mate(i32),
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Evaluation::Centipawns(0) => "0.00".to_owned(),
            Evaluation::Centipawns(score) => format!("{:+.2}", f64::from(score) / 100.0),
            Evaluation::Mate(moves) => format!("#{moves}"),
        })
    }
}

/// An arrow, or a marked square when both ends are the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Where the arrow starts.
    pub from: Square,
    /// Where it points.
    pub to: Square,
    /// Its colour.
    pub color: ShapeColor,
}

/// The colours that chess programs draw with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum ShapeColor {
    Green,
    Red,
    Yellow,
    Blue,
}
