//! Where the learner is in a lesson.

use arbiter::engine::{Bitboard, Color, Square};

use crate::{
    library::lessons::BuiltIn,
    training::lesson::{Lesson, Ply, Stage, Step, Trial, TryResult},
    ui::rules::Rules,
};

#[derive(Debug, Clone)]
pub struct LessonActivity {
    pub lesson: Lesson,
    /// Its place in the course, unless it comes from a file.
    pub built_in: Option<BuiltIn>,
    pub at: usize,
    pub trial: Trial,
    pub phase: Phase,
    /// Which steps have been solved.
    pub solved: Vec<bool>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Phase {
    Trying,
    Hinted(Ply),
    /// The step has started again, for this reason.
    Missed(String),
    Solved,
}

impl LessonActivity {
    pub fn new(lesson: Lesson, built_in: Option<BuiltIn>) -> LessonActivity {
        let (trial, solved) = (Trial::new(&lesson.steps[0]), vec![false; lesson.steps.len()]);
        LessonActivity { lesson, built_in, at: 0, trial, phase: Phase::Trying, solved }
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.at]
    }

    pub fn go_to(&mut self, step: usize) {
        self.at = step.min(self.solved.len() - 1);
        (self.trial, self.phase) = (Trial::new(self.step()), Phase::Trying);
    }

    pub fn is_finished(&self) -> bool {
        !self.solved.contains(&false)
    }

    /// The step that follows. After the last comes the first that was skipped.
    pub fn next(&self) -> Option<usize> {
        let later = Some(self.at + 1).filter(|&next| next < self.solved.len());
        later.or_else(|| self.solved.iter().position(|&solved| !solved))
    }

    /// `Give checkmate in 2 moves.`
    pub fn task(&self) -> String {
        let Step { goal, within, start, .. } = self.step();
        match (within, start) {
            (Some(1), Stage::Board(_)) => format!("{} in one move.", goal.task()),
            (Some(most @ 2..), _) => format!("{} within {most} moves.", goal.task()),
            _ => format!("{}.", goal.task()),
        }
    }

    /// Whether the status line has nothing newer to say than the step's text.
    pub fn is_untouched(&self) -> bool {
        self.phase == Phase::Trying && self.trial.played.is_empty()
    }

    pub fn targets(&self) -> Bitboard {
        self.trial.targets
    }

    pub fn learner(&self) -> Color {
        match &self.step().start {
            Stage::Board(_) => Color::White,
            Stage::Game(game) => game.position().turn(),
        }
    }

    pub fn rules(&self) -> Rules<'_> {
        match &self.trial.stage {
            Stage::Board(board) => Rules::Exercise(*board),
            Stage::Game(game) => Rules::Game(game),
        }
    }

    pub fn last_move(&self) -> Option<(Square, Square)> {
        self.trial.played.last().map(|ply| ply.squares()).or_else(|| {
            // A position in which en passant is possible tells its last move.
            let Stage::Game(game) = &self.trial.stage else { return None };
            let passed = game.position().en_passant()?;
            let up = if self.learner() == Color::White { 1 } else { -1 };
            passed.offset(0, up).zip(passed.offset(0, -up))
        })
    }

    /// Takes the try as it stands after the learner's move and the answer to it.
    pub fn follow(&mut self, trial: Trial, result: TryResult) {
        self.trial = trial;
        self.phase = match result {
            TryResult::Open => Phase::Trying,
            TryResult::Reached => {
                self.solved[self.at] = true;
                Phase::Solved
            }
            TryResult::Missed(why) => {
                self.go_to(self.at);
                Phase::Missed(why)
            }
        };
    }
}
