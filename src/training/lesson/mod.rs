//! Lessons: short steps on the board, each with a goal that is checked.

pub mod check;
mod goal;
mod trial;

use arbiter::{
    engine::{Bitboard, Board, Move, Square},
    game::Game,
};

use super::endgame::Aim;
use crate::counted::counted;

pub use goal::{Escape, Goal};
pub use trial::{Trial, TryResult};

#[derive(Debug, Clone)]
pub struct Lesson {
    /// From its steps, and not from its title.
    pub id: String,
    pub title: String,
    /// Never empty.
    pub steps: Vec<Step>,
    /// The file that it was read from.
    pub source: String,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub text: String,
    /// What is said once the goal is reached.
    pub praise: String,
    pub start: Stage,
    pub goal: Goal,
    /// Squares that the text is about.
    pub marked: Bitboard,
    /// How many moves the learner has, or must hold the draw for.
    pub within: Option<usize>,
    /// In a game, the moves of both sides. In an ending, only the first of them, or none.
    pub solution: Vec<Ply>,
}

#[derive(Debug, Clone)]
pub enum Stage {
    /// The learner moves the white pieces, and nobody answers.
    Board(Board),
    Game(Box<Game>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ply {
    Board(Square, Square),
    Game(Move),
}

impl Step {
    /// `Give checkmate in 2 moves.`
    pub fn task(&self) -> String {
        let Step { goal, within, start, .. } = self;
        match (within, start) {
            (Some(moves), _) if *goal == Goal::Ending(Aim::Draw) => {
                format!("{} for {}.", goal.task(), counted(*moves, "move"))
            }
            (Some(1), Stage::Board(_)) => format!("{} in one move.", goal.task()),
            (Some(most @ 2..), _) => format!("{} within {most} moves.", goal.task()),
            _ => format!("{}.", goal.task()),
        }
    }
}

impl Ply {
    pub fn in_game(self) -> Option<Move> {
        if let Ply::Game(mv) = self { Some(mv) } else { None }
    }

    pub fn squares(self) -> (Square, Square) {
        match self {
            Ply::Board(from, to) => (from, to),
            Ply::Game(mv) => (mv.from(), mv.to()),
        }
    }
}

impl Stage {
    pub fn board(&self) -> Board {
        match self {
            Stage::Board(board) => *board,
            Stage::Game(game) => game.position().board(),
        }
    }
}
