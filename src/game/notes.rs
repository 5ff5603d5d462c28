//! What people and programs write about a move.

use std::{fmt, time::Duration};

use super::ReviewNote;
use crate::engine::Square;

/// The annotations of one move. Those of the start are about the game as a whole.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The comment before the move, which usually introduces a variation.
    pub before: String,
    /// The comment after the move.
    pub comment: String,
    /// The comment after the variations that stand in the move's place.
    pub after_variations: String,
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
    /// What Arbiter's review wrote. It is in none of the fields above.
    pub review: Option<Box<ReviewNote>>,
}

impl Notes {
    pub(super) const NONE: Notes = Notes {
        before: String::new(),
        comment: String::new(),
        after_variations: String::new(),
        nags: Vec::new(),
        clock: None,
        eval: None,
        depth: None,
        shapes: Vec::new(),
        commands: Vec::new(),
        review: None,
    };

    /// The comments that people wrote, in their order, without the empty ones.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        [&*self.before, &self.comment, &self.after_variations]
            .into_iter()
            .filter(|it| !it.is_empty())
    }

    /// The glyphs to show: people's, and the review's unless they have judged the move themselves.
    pub fn shown_nags(&self) -> impl Iterator<Item = u8> + '_ {
        let is_judged = || self.nags.iter().any(|nag| (1..=6).contains(nag));
        let grade = self.review.as_ref().and_then(|it| it.grade).filter(|_| !is_judged());
        grade.map(|it| it.nag()).into_iter().chain(self.nags.iter().copied())
    }

    /// The evaluation to show: people's, or else the review's.
    pub fn shown_eval(&self) -> Option<Evaluation> {
        self.eval.or_else(|| self.review.as_ref()?.eval)
    }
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
