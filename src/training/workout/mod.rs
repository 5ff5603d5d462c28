//! A day's workout: a list of parts, and how far each has come.

mod plan;
#[cfg(test)]
mod tests;
mod wording;

use std::path::PathBuf;

use arbiter::{bot::Situation, engine::Position, notation::san};
use jiff::civil::Date;
pub use plan::{
    Facts, Focus, GameToReview, Games, LessonName, NextLesson, RepertoireDue, for_habit,
    for_lesson, plan,
};
use serde::{Deserialize, Serialize};
pub use wording::what_was_done;

use super::{
    mistake::Mistake,
    practice::{Kind, date_as_text},
    puzzle::PuzzleText,
    repertoire::{Sides, followed_by},
};
use crate::coach::habit::Habit;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Workout {
    #[serde(with = "date_as_text")]
    pub date: Date,
    pub minutes: u16,
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub task: Task,
    /// How many of its steps are done or skipped.
    pub done: usize,
    pub minutes: u16,
    pub habit: Option<Habit>,
    /// A sentence.
    pub why: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// So many questions of the assignment with this id.
    Homework {
        id: String,
        count: usize,
    },
    Repertoire {
        path: PathBuf,
        sides: Sides,
        due: usize,
        new: usize,
    },
    Replies(Vec<NewReply>),
    Mistakes(Vec<Mistake>),
    Lessons(Vec<LessonName>),
    /// New ones of a lesson's theme.
    LessonPuzzles {
        lesson: LessonName,
        count: usize,
    },
    MissedPuzzles(Vec<PuzzleText>),
    /// Each is chosen when its turn comes, by the rating then.
    NewPuzzles(usize),
    Endgame {
        lesson: LessonName,
        step: usize,
    },
    Review {
        game: String,
    },
    Game,
}

/// A reply in one of My games, to which a repertoire has no answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NewReply {
    pub path: PathBuf,
    pub sides: Sides,
    /// From the usual start, in SAN, with the reply last.
    pub moves: Vec<String>,
}

impl NewReply {
    pub fn line(&self) -> Option<Situation> {
        self.moves.iter().try_fold(Situation::new(Position::start()), |line, text| {
            Some(followed_by(&line, san::parse(line.position(), text).ok()?))
        })
    }
}

impl Task {
    pub fn kind(&self) -> Kind {
        match self {
            Task::Repertoire { .. } | Task::Replies(_) => Kind::Repertoire,
            Task::Homework { .. } => Kind::Homework,
            Task::Mistakes(_) => Kind::Mistake,
            Task::Lessons(_) => Kind::Lesson,
            Task::LessonPuzzles { .. } | Task::MissedPuzzles(_) | Task::NewPuzzles(_) => {
                Kind::Puzzle
            }
            Task::Endgame { .. } => Kind::Endgame,
            Task::Review { .. } => Kind::Review,
            Task::Game => Kind::Game,
        }
    }

    /// How many steps it has.
    pub fn count(&self) -> usize {
        match self {
            Task::Repertoire { due, new, .. } => due.saturating_add(*new),
            Task::Replies(replies) => replies.len(),
            Task::Mistakes(mistakes) => mistakes.len(),
            Task::Lessons(lessons) => lessons.len(),
            Task::MissedPuzzles(puzzles) => puzzles.len(),
            Task::Homework { count, .. }
            | Task::LessonPuzzles { count, .. }
            | Task::NewPuzzles(count) => *count,
            Task::Endgame { .. } | Task::Review { .. } | Task::Game => 1,
        }
    }

    /// Keeps the first so many steps, of which there is at least one.
    fn truncate(&mut self, steps: usize) {
        match self {
            Task::Repertoire { due, new, .. } => {
                (*due, *new) = (steps.min(*due), steps.saturating_sub(*due))
            }
            Task::Replies(replies) => replies.truncate(steps),
            Task::Mistakes(mistakes) => mistakes.truncate(steps),
            Task::Lessons(lessons) => lessons.truncate(steps),
            Task::MissedPuzzles(puzzles) => puzzles.truncate(steps),
            Task::Homework { count, .. }
            | Task::LessonPuzzles { count, .. }
            | Task::NewPuzzles(count) => *count = steps,
            Task::Endgame { .. } | Task::Review { .. } | Task::Game => {}
        }
    }
}

impl Part {
    pub fn left(&self) -> usize {
        self.task.count().saturating_sub(self.done)
    }
}

impl Workout {
    /// The index of the first part that has a step left.
    pub fn next_part(&self) -> Option<usize> {
        self.parts.iter().position(|it| it.left() > 0)
    }

    pub fn is_begun(&self) -> bool {
        self.parts.iter().any(|it| it.done > 0)
    }

    /// What is done stays, and `plan` fills whatever that leaves of so many minutes.
    pub fn with_length(mut self, minutes: u16, plan: impl FnOnce(u16) -> Workout) -> Workout {
        self.parts.retain(|it| it.done > 0);
        for part in &mut self.parts {
            part.minutes =
                (usize::from(part.minutes) * part.done).div_ceil(part.task.count()) as u16;
            part.task.truncate(part.done);
        }
        let spent = self.parts.iter().fold(0, |sum: u16, it| sum.saturating_add(it.minutes));
        if minutes > spent {
            self.parts.extend(plan(minutes - spent).parts);
        }
        Workout { minutes: minutes.max(spent), ..self }
    }

    pub fn minutes_left(&self) -> usize {
        let share =
            |it: &Part| (usize::from(it.minutes) * it.left()).div_ceil(it.task.count().max(1));
        self.parts.iter().map(share).sum()
    }
}
