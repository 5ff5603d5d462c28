//! One thing that was done, as it is stored.

use arbiter::notation::puzzle::Puzzle;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::{
    coach::habit::Habit,
    training::{
        mistake::Mistake,
        puzzle::{Answer, PuzzleText, key},
        repertoire::MoveName,
    },
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(with = "date_as_text")]
    pub date: Date,
    pub seconds: u32,
    pub work: Work,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Work {
    Attempt {
        exercise: Exercise,
        answer: Answer,
    },
    /// A game against the computer. The opponent's rating is given if the game was rated.
    Game {
        opponent: Option<u16>,
        score: f64,
    },
    /// One of My games was gone through, by its key.
    Review {
        game: String,
    },
    /// A deeper search found nothing wrong with a mistake, so it is not asked again.
    FalseAlarm {
        key: u32,
    },
    /// A repertoire's move was not played in one of My games, whose key and date these are.
    Forgot {
        game: String,
        name: MoveName,
    },
    /// A reply that was new to a repertoire was answered, or passed over.
    Reply {
        name: MoveName,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Exercise {
    Puzzle { key: u32, text: Box<PuzzleText>, source: PuzzleSource },
    Mistake(Mistake),
    Repertoire { name: MoveName, file: String },
    Lesson(LessonStep),
    Endgame(LessonStep),
    Drill(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PuzzleSource {
    BuiltIn,
    File(String),
    /// It was chosen to train a habit.
    Habit(Habit),
    /// It came back after a miss.
    Missed,
    /// It was part of a streak or a timed run, which does not count for the rating.
    Run,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LessonStep {
    /// A built-in lesson's name, or the id of one from a file.
    pub name: String,
    /// From 0.
    pub step: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Homework,
    Repertoire,
    Mistake,
    Lesson,
    Drill,
    Puzzle,
    Endgame,
    Review,
    Game,
}

impl Exercise {
    pub fn puzzle(puzzle: &Puzzle, source: PuzzleSource) -> Exercise {
        Exercise::Puzzle { key: key(puzzle), text: Box::new(PuzzleText::of(puzzle)), source }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Exercise::Puzzle { .. } => Kind::Puzzle,
            Exercise::Mistake(_) => Kind::Mistake,
            Exercise::Repertoire { .. } => Kind::Repertoire,
            Exercise::Lesson(_) => Kind::Lesson,
            Exercise::Endgame(_) => Kind::Endgame,
            Exercise::Drill(_) => Kind::Drill,
        }
    }

    pub fn endgame(&self) -> Option<&LessonStep> {
        if let Exercise::Endgame(step) = self { Some(step) } else { None }
    }

    /// The habit that it trains.
    pub fn habit(&self) -> Option<Habit> {
        match self {
            Exercise::Puzzle { source: PuzzleSource::Habit(habit), .. } => Some(*habit),
            Exercise::Mistake(mistake) => Some(mistake.habit),
            _ => None,
        }
    }
}

/// Like `2027-01-31`.
pub mod date_as_text {
    use jiff::civil::Date;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(date: &Date, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(date)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Date, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
