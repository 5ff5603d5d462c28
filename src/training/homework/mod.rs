//! Homework: an assignment, a pupil's work on it, and what a class's work adds up to.

mod question;

mod marking;
mod solving;

mod work;

mod class;

pub use class::{Class, Explained, Pupil, Tally, Trouble};
pub use marking::{Error, Unplayable};
pub use question::{Answers, Attempted, Question};
pub use work::{Answer, State, Work};

use super::{lesson::Goal, puzzle::in_words};

#[derive(Debug, Clone)]
pub struct Assignment {
    /// From its exercises and whether it is a test, and not from its title.
    pub id: String,
    pub title: String,
    pub is_test: bool,
    /// At least one has a question.
    pub exercises: Vec<Exercise>,
}

#[derive(Debug, Clone)]
pub struct Exercise {
    /// A puzzle's is Lichess's word, and any other is a title.
    pub theme: String,
    /// What the pupil reads besides the task.
    pub text: String,
    pub question: Question,
    /// Its lines in an assignment's file.
    pub source: String,
}

/// As little as home and Today need.
#[derive(Debug, Clone, PartialEq)]
pub struct Listed {
    pub id: String,
    pub title: String,
    pub size: usize,
    pub left: usize,
    pub is_put_aside: bool,
}

impl Listed {
    pub fn is_due(&self) -> bool {
        self.left > 0 && !self.is_put_aside
    }
}

impl Assignment {
    /// The exercises that have a question, each with its index.
    pub fn questions(&self) -> impl Iterator<Item = (usize, &Exercise)> {
        self.exercises.iter().enumerate().filter(|it| !it.1.is_text())
    }

    pub fn size(&self) -> usize {
        self.questions().count()
    }

    /// How many questions there are up to this exercise, and with it.
    pub fn number(&self, index: usize) -> usize {
        self.questions().take_while(|it| it.0 <= index).count()
    }

    /// In the order in which they come.
    pub fn themes(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        self.questions().map(|it| &*it.1.theme).filter(|it| seen.insert(*it)).collect()
    }
}

impl Exercise {
    pub fn is_text(&self) -> bool {
        matches!(&self.question, Question::Step(step) if step.goal == Goal::Read)
    }
}

/// `mateIn2` as `Mate in 2`, and a title as it is.
pub fn theme_title(theme: &str) -> String {
    let is_code = theme.starts_with(char::is_lowercase) && !theme.contains(' ');
    if is_code { crate::coach::sentence::capitalized(&in_words(theme)) } else { theme.to_owned() }
}
