//! One question after another, and a streak.

use arbiter::{
    engine::{Bitboard, Position, Square},
    game::Game,
};
use fastrand::Rng;

use crate::training::drill::{Case, Reach, Ruling};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DrillKind {
    Reach,
    Legality,
}

#[derive(Debug, Clone, Copy)]
pub enum Problem {
    Reach { reach: Reach, marked: Bitboard },
    Legality { case: Case, chosen: usize },
}

#[derive(Debug, Clone)]
pub struct Drill {
    pub kind: DrillKind,
    pub problem: Problem,
    pub is_answered: bool,
    pub streak: u32,
    pub game: Game,
    rng: Rng,
}

impl DrillKind {
    /// What its best streak is stored under.
    pub fn name(self) -> &'static str {
        match self {
            DrillKind::Reach => "reach",
            DrillKind::Legality => "legality",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            DrillKind::Reach => "Where can it go?",
            DrillKind::Legality => "Is it legal?",
        }
    }
}

impl Problem {
    fn subject(&self) -> (Position, Square) {
        match self {
            Problem::Reach { reach, .. } => (reach.position, reach.from),
            Problem::Legality { case, .. } => (case.position, case.from),
        }
    }
}

impl Drill {
    pub fn new(kind: DrillKind, mut rng: Rng) -> Drill {
        let problem = match kind {
            DrillKind::Reach => {
                Problem::Reach { reach: Reach::generate(&mut rng), marked: Bitboard::EMPTY }
            }
            DrillKind::Legality => Problem::Legality { case: Case::generate(&mut rng), chosen: 0 },
        };
        Drill {
            kind,
            problem,
            is_answered: false,
            streak: 0,
            game: Game::for_exercise(problem.subject().0),
            rng,
        }
    }

    /// The square of the piece that is asked about.
    pub fn piece(&self) -> Square {
        self.problem.subject().1
    }

    /// Checks the answer, or else asks the next question.
    pub fn go_on(&mut self) {
        if self.is_answered {
            *self = Drill { streak: self.streak, ..Drill::new(self.kind, self.rng.fork()) };
        } else {
            self.is_answered = true;
            self.streak = if self.is_right() { self.streak + 1 } else { 0 };
        }
    }

    /// Marks a square or clears its mark. Choosing the piece itself hands the answer in.
    pub fn choose(&mut self, square: Square) {
        match &mut self.problem {
            Problem::Reach { reach, marked } if !self.is_answered && square != reach.from => {
                *marked ^= square;
            }
            _ => self.go_on(),
        }
    }

    pub fn is_right(&self) -> bool {
        match self.problem {
            Problem::Reach { reach, marked } => marked == reach.squares(),
            Problem::Legality { case, chosen } => case.accepts(Ruling::ALL[chosen]),
        }
    }
}
