//! What one pupil did on one assignment. It has no marks: those are worked out from the moves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Assignment;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// Drawn at random for each pupil and assignment, so that two pupils of one name stay two.
    pub id: String,
    /// By the exercise's place in the file, from 1.
    pub answers: BTreeMap<Place, Answer>,
}

/// An index that is written from 1. It is text, as any key of JSON.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Place(pub usize);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// Of the first try: both sides' moves in coordinates, the marked squares, or a choice's code.
    pub moves: String,
    /// Looking at the solution counts as one.
    pub hints: u8,
    pub seconds: u32,
    pub state: State,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// The first try goes on.
    #[default]
    Begun,
    /// The first try is over, and the pupil may try again.
    Tried,
    Done,
}

impl TryFrom<String> for Place {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Place, Self::Error> {
        Ok(Place(text.parse::<std::num::NonZero<usize>>()?.get() - 1))
    }
}

impl From<Place> for String {
    fn from(place: Place) -> String {
        (place.0 + 1).to_string()
    }
}

impl Work {
    pub fn new(rng: &mut fastrand::Rng) -> Work {
        Work { id: format!("{:016x}", rng.u64(..)), answers: BTreeMap::new() }
    }

    pub fn answer(&self, index: usize) -> Option<&Answer> {
        self.answers.get(&Place(index))
    }

    pub fn answer_mut(&mut self, index: usize) -> &mut Answer {
        self.answers.entry(Place(index)).or_default()
    }

    pub fn is_done(&self, index: usize) -> bool {
        self.answer(index).is_some_and(|it| it.state == State::Done)
    }

    /// How many questions are not done.
    pub fn left(&self, assignment: &Assignment) -> usize {
        assignment.questions().filter(|it| !self.is_done(it.0)).count()
    }

    /// It only grows, so of two hand-ins the later has more, whatever a school's clocks say.
    pub fn extent(&self) -> u64 {
        let extent = |it: &Answer| {
            1 + it.state as u64
                + u64::from(it.hints)
                + u64::from(it.seconds)
                + it.moves.len() as u64
        };
        self.answers.values().map(extent).sum()
    }

    /// Takes in what another copy of the program did. A first try that is over stays as it is.
    pub fn merge(&mut self, other: &Work) {
        for (&place, new) in &other.answers {
            let old = self.answers.entry(place).or_default();
            if old.state == State::Begun
                && (new.state > old.state || new.moves.len() > old.moves.len())
            {
                old.moves.clone_from(&new.moves);
            }
            (old.hints, old.seconds, old.state) =
                (old.hints.max(new.hints), old.seconds.max(new.seconds), old.state.max(new.state));
        }
    }
}
