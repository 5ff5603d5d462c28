//! Where the learner is in a lesson.

use arbiter::engine::{Bitboard, Color, Square};

use crate::{
    collections::courses::{BuiltIn, Course},
    training::{
        endgame::{Judge, Slip},
        lesson::{Goal, Lesson, Ply, Stage, Step, Trial, TryResult},
        practice::{Exercise, LessonStep},
    },
    ui::{job::Job, rules::Rules},
};

pub struct LessonActivity {
    pub lesson: Lesson,
    pub origin: Origin,
    pub at: usize,
    pub trial: Trial,
    pub phase: Phase,
    /// Which steps have been solved.
    pub solved: Vec<bool>,
    /// The hints that each step has had, until its first try is counted.
    pub hints: Vec<Option<u8>>,
    pub judge: Judge,
    /// Solves the step's tables while the learner reads.
    pub preparing: Option<Job<()>>,
    /// Looks for goals in a file that cannot be met.
    pub checking: Option<Job<Vec<String>>>,
    /// In a test, how many answers were wrong.
    pub misses: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    File,
    Course(BuiltIn),
    /// It was opened from a reason of the coach's, and leads back there.
    Visit(BuiltIn),
    Placement,
}

/// A test is passed with so many wrong answers, and a placement test ends with one more.
const MISSES_ALLOWED: usize = 1;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Phase {
    Trying,
    Hinted(Ply),
    /// The step has started again, for this reason.
    Missed(String),
    /// The same after a good move that was not asked for.
    Beside(String),
    /// A question of a test is over, and its answer is shown.
    Failed(String),
    /// The move that spoiled an ending is still on the board.
    Slipped(Slip),
    Solved,
}

impl LessonActivity {
    pub fn of(built_in: BuiltIn) -> LessonActivity {
        LessonActivity::new(built_in.lesson(), Origin::Course(built_in))
    }

    pub fn new(lesson: Lesson, origin: Origin) -> LessonActivity {
        let (trial, solved) = (Trial::new(&lesson.steps[0]), vec![false; lesson.steps.len()]);
        let (judge, phase) = (Judge::default(), Phase::Trying);
        let hints = vec![Some(0); solved.len()];
        LessonActivity {
            lesson,
            origin,
            at: 0,
            trial,
            phase,
            solved,
            hints,
            judge,
            preparing: None,
            checking: None,
            misses: 0,
        }
    }

    pub fn built_in(&self) -> Option<BuiltIn> {
        match self.origin {
            Origin::Course(built_in) | Origin::Visit(built_in) => Some(built_in),
            Origin::File | Origin::Placement => None,
        }
    }

    /// Each question then has one try, and no hint.
    pub fn is_test(&self) -> bool {
        self.origin == Origin::Placement
            || self.built_in().is_some_and(|it| it.course == Course::Tests)
    }

    /// Takes the steps before this one as solved.
    pub fn begin_at(&mut self, step: usize) {
        self.solved.iter_mut().take(step).for_each(|it| *it = true);
        self.go_to(step);
    }

    pub fn right(&self) -> usize {
        self.solved.iter().filter(|&&it| it).count()
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.at]
    }

    pub fn go_to(&mut self, step: usize) {
        let step = step.min(self.solved.len() - 1);
        // Another ending needs other tables, and they are large.
        if step != self.at {
            self.judge = self.judge.afresh();
        }
        self.at = step;
        (self.trial, self.phase) = (Trial::new(self.step()), Phase::Trying);
    }

    /// In an ending, one move. Anywhere else, the whole try.
    pub fn take_back(&mut self) {
        match self.step().goal {
            Goal::Ending(_) => self.trial.take_back(),
            _ => self.trial = Trial::new(self.step()),
        }
        self.phase = Phase::Trying;
    }

    pub fn is_endgame(&self) -> bool {
        self.built_in().is_some_and(|it| it.course == Course::Endgames)
    }

    /// The step on the board, as the record of practice names it.
    pub fn exercise(&self) -> Exercise {
        let name = self.built_in().map_or(&*self.lesson.id, |it| it.name).to_owned();
        let step = LessonStep { name, step: self.at };
        if self.is_endgame() { Exercise::Endgame(step) } else { Exercise::Lesson(step) }
    }

    pub fn is_reading(&self) -> bool {
        self.step().goal == Goal::Read
    }

    /// Whether Enter leads to the next step.
    pub fn leads_on(&self) -> bool {
        matches!(self.phase, Phase::Solved | Phase::Failed(_)) || self.is_reading()
    }

    pub fn has_slipped(&self) -> bool {
        matches!(self.phase, Phase::Slipped(_))
    }

    pub fn is_finished(&self) -> bool {
        let allowed = if self.is_test() { MISSES_ALLOWED } else { 0 };
        let is_over = !self.is_test() || self.leads_on() && self.next().is_none();
        is_over && self.solved.len() - self.right() <= allowed
    }

    /// The step that follows. After the last comes the first that was skipped.
    pub fn next(&self) -> Option<usize> {
        let later = Some(self.at + 1).filter(|&next| next < self.solved.len());
        match self.origin {
            Origin::Placement => later.filter(|_| self.misses <= MISSES_ALLOWED),
            _ if self.is_test() => later,
            _ => later.or_else(|| self.solved.iter().position(|&solved| !solved)),
        }
    }

    /// Whether the status line has nothing newer to say than the step's text.
    pub fn is_untouched(&self) -> bool {
        self.phase == Phase::Trying && self.trial.played.is_empty()
    }

    pub fn targets(&self) -> Bitboard {
        // What a text points at is stale once the pieces have moved.
        let is_stale = !self.step().marked.is_empty() && !self.is_untouched();
        if is_stale { Bitboard::EMPTY } else { self.trial.targets }
    }

    /// A step of text is seen from the side that the learner plays next.
    pub fn learner(&self) -> Color {
        let played = self.lesson.steps[self.at..].iter().find(|it| it.goal != Goal::Read);
        match &played.unwrap_or(self.step()).start {
            Stage::Board(_) => Color::White,
            Stage::Game(game) => game.position().turn(),
        }
    }

    pub fn rules(&self) -> Rules<'_> {
        Rules::of(&self.trial.stage)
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
    pub fn take_trial(&mut self, trial: Trial, result: TryResult) {
        self.trial = trial;
        self.phase = match result {
            TryResult::Open => Phase::Trying,
            TryResult::Reached => {
                self.solved[self.at] = true;
                Phase::Solved
            }
            TryResult::Beside(why) => {
                self.go_to(self.at);
                Phase::Beside(why)
            }
            TryResult::Missed(why) if self.is_test() => {
                self.go_to(self.at);
                self.misses += 1;
                Phase::Failed(why)
            }
            TryResult::Missed(why) => {
                self.go_to(self.at);
                Phase::Missed(why)
            }
            TryResult::Slipped(slip) => Phase::Slipped(slip),
        };
    }
}
