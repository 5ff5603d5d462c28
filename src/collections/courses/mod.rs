//! The lessons that are built in, in the order in which they are taken.

mod lists;
#[cfg(test)]
mod proofs;
#[cfg(test)]
mod tests;
mod themes;
mod units;

pub use units::{UNITS, Unit, placement_test, still_to_do};

use super::lessons::parse;
use crate::training::{experience::Experience, lesson::Lesson};

/// A lesson of a course.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BuiltIn {
    /// What progress is stored under, so it never changes, and no two lessons share it.
    pub name: &'static str,
    pub course: Course,
    text: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Course {
    Lessons,
    /// One for each unit of the lessons.
    Tests,
    Endgames,
}

impl Course {
    pub fn lessons(self) -> &'static [BuiltIn] {
        match self {
            Course::Lessons => lists::LESSONS,
            Course::Tests => lists::TESTS,
            Course::Endgames => lists::ENDGAMES,
        }
    }
}

/// The endgames from the first that someone of this experience may not know.
pub fn endgames_for(experience: Experience) -> &'static [BuiltIn] {
    let first = match experience {
        Experience::Rated(1700..) => "key-squares",
        Experience::Rated(1100..) => "square",
        _ => return lists::ENDGAMES,
    };
    &lists::ENDGAMES[lists::ENDGAMES.iter().position(|it| it.name == first).unwrap_or(0)..]
}

impl BuiltIn {
    pub fn named(name: &str) -> Option<BuiltIn> {
        let all = [Course::Lessons, Course::Tests, Course::Endgames];
        all.into_iter().flat_map(Course::lessons).copied().find(|it| it.name == name)
    }

    /// Whether it comes before a puzzle makes sense.
    pub fn is_first_rules(self) -> bool {
        self.is_before("stalemate")
    }

    /// Whether a whole game needs it.
    pub fn is_rules(self) -> bool {
        self.is_before("notation")
    }

    fn is_before(self, name: &str) -> bool {
        units::path().take_while(|it| it.name != name).any(|it| it == self)
    }

    pub fn lesson(self) -> Lesson {
        parse(self.name, self.text).expect("a test reads every built-in lesson")
    }

    /// Without playing its solutions through, as reading the whole lesson does.
    pub fn title(self) -> &'static str {
        let title = self.text.lines().find_map(|it| it.strip_prefix("lesson = "));
        title.unwrap_or(self.name).trim_matches('"')
    }

    /// A unit's test follows its last lesson.
    pub fn next(self) -> Option<BuiltIn> {
        let all = match self.course {
            Course::Endgames => lists::ENDGAMES.to_vec(),
            _ => units::path().collect(),
        };
        all.into_iter().skip_while(|it| *it != self).nth(1)
    }
}
