//! Where the pupil is in an assignment.

use std::{path::PathBuf, time::Instant};

use arbiter::engine::{Bitboard, Color, Square};

use crate::{
    profile::homework::Homework,
    training::{
        endgame::Judge,
        homework::{Answer, Exercise, Question, State},
        lesson::{Ply, Stage, Trial, TryResult},
    },
    ui::rules::{Rules, last_move},
};

pub struct HomeworkActivity {
    pub homework: Homework,
    pub at: usize,
    pub trial: Trial,
    /// In a question about where a piece can go.
    pub marked: Bitboard,
    /// In a question with choices.
    pub chosen: usize,
    pub phase: Phase,
    pub judge: Judge,
    /// Up to when the time has been counted.
    pub counted_until: Option<Instant>,
    /// Where the hand-in was last written.
    pub hand_in: Option<PathBuf>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Phase {
    Trying,
    Hinted(Ply),
    /// The try has started again, for this reason.
    Missed(String),
    /// The same after a good move that was not asked for.
    Beside(String),
    Solved,
    /// A test has taken the answer, and keeps quiet about it.
    Taken,
    /// The right answer is shown.
    Answered,
    /// Every question is done.
    Finished,
}

impl HomeworkActivity {
    pub fn new(homework: Homework) -> HomeworkActivity {
        let trial = homework.assignment.exercises[0].question.trial();
        let mut it = HomeworkActivity {
            homework,
            at: 0,
            trial,
            marked: Bitboard::EMPTY,
            chosen: 0,
            phase: Phase::Finished,
            judge: Judge::default(),
            counted_until: None,
            hand_in: None,
        };
        if let Some(first) = it.first_open(0).filter(|_| it.left() > 0) {
            it.go_to(first);
        }
        it
    }

    pub fn exercise(&self) -> &Exercise {
        &self.homework.assignment.exercises[self.at]
    }

    pub fn question(&self) -> &Question {
        &self.exercise().question
    }

    pub fn answer(&self) -> Answer {
        self.homework.work.answer(self.at).cloned().unwrap_or_default()
    }

    pub fn left(&self) -> usize {
        self.homework.work.left(&self.homework.assignment)
    }

    /// Whether it is a test that still gives no help.
    pub fn is_sealed(&self) -> bool {
        self.homework.assignment.is_test && self.left() > 0
    }

    /// Whether Enter leads on.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Solved | Phase::Taken | Phase::Answered | Phase::Finished)
            || self.exercise().is_text()
    }

    /// The first exercise from here on that is not done, and after the last, from the start.
    pub fn first_open(&self, from: usize) -> Option<usize> {
        let count = self.homework.assignment.exercises.len();
        (from..count).chain(0..from).find(|&it| !self.homework.work.is_done(it))
    }

    /// A first try goes on where it was left.
    pub fn go_to(&mut self, index: usize) {
        // Another ending needs other tables, and they are large.
        if index != self.at {
            self.judge = self.judge.afresh();
        }
        self.at = index;
        let answer = self.answer();
        self.start_again(match answer.state {
            State::Done if self.exercise().is_text() => Phase::Trying,
            State::Done if self.is_sealed() => Phase::Taken,
            State::Done => Phase::Answered,
            State::Begun | State::Tried => Phase::Trying,
        });
        if answer.state == State::Begun
            && let Ok((trial, TryResult::Open)) = self.question().replay(&answer.moves)
        {
            self.trial = trial;
        }
    }

    pub fn start_again(&mut self, phase: Phase) {
        (self.trial, self.phase) = (self.question().trial(), phase);
        (self.marked, self.chosen) = (Bitboard::EMPTY, 0);
    }

    /// Whether a question was right at the first try, with no help. Nothing before that is over.
    pub fn is_first_try(&self, index: usize) -> Option<bool> {
        let answer = self.homework.work.answer(index).filter(|it| it.state > State::Begun)?;
        let question = &self.homework.assignment.exercises[index].question;
        Some(answer.hints == 0 && matches!(question.mark(&answer.moves), Ok(None)))
    }

    pub fn rules(&self) -> Rules<'_> {
        Rules::of(&self.trial.stage)
    }

    pub fn side(&self) -> Color {
        self.question().stage().turn().unwrap_or(Color::White)
    }

    pub fn last_move(&self) -> Option<(Square, Square)> {
        let lead_in = match &self.trial.stage {
            Stage::Game(game) => last_move(game),
            Stage::Board(_) => None,
        };
        self.trial.played.last().map(|it| it.squares()).or(lead_in)
    }
}
