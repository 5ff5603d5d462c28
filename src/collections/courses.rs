//! The lessons that are built in, in the order in which they are taken.

use super::lessons::parse;
use crate::training::{experience::Experience, lesson::Lesson};

const FIRST_AFTER_RULES: &str = "pins";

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
    Basics,
    Endgames,
}

macro_rules! course {
    ($course:ident in $folder:literal: $($name:literal)*) => {
        &[$(BuiltIn {
            name: $name,
            course: Course::$course,
            text: include_str!(concat!("../../assets/", $folder, "/", $name, ".toml")),
        }),*]
    };
}

impl Course {
    pub fn lessons(self) -> &'static [BuiltIn] {
        match self {
            Course::Basics => course!(
                Basics in "lessons":
                "rook" "bishop" "queen" "king" "knight" "pawn" "capturing" "check" "out-of-check"
                "checkmate" "stalemate" "castling" "en-passant" "promotion" "pins" "forks"
                "two-rooks-mate" "queen-mate" "rook-mate" "first-game"
            ),
            Course::Endgames => course!(
                Endgames in "endgames":
                "basic-mates" "square" "opposition" "key-squares" "rooks-pawn" "wrong-bishop"
                "more-pawns" "breakthrough" "queen-against-pawn" "rook-against-pawn" "lucena"
                "philidor" "minor-piece-mates"
            ),
        }
    }
}

impl Course {
    /// The lessons from the first that someone of this experience may not know.
    pub fn lessons_for(self, experience: Experience) -> &'static [BuiltIn] {
        let first = match (self, experience) {
            (Course::Basics, Experience::KnowsRules | Experience::Rated(_)) => FIRST_AFTER_RULES,
            (Course::Endgames, Experience::Rated(1700..)) => "key-squares",
            (Course::Endgames, Experience::Rated(1100..)) => "square",
            _ => return self.lessons(),
        };
        &self.lessons()[self.lessons().iter().position(|it| it.name == first).unwrap_or(0)..]
    }
}

impl BuiltIn {
    pub fn named(name: &str) -> Option<BuiltIn> {
        let all = [Course::Basics, Course::Endgames].into_iter().flat_map(Course::lessons);
        all.copied().find(|it| it.name == name)
    }

    /// Whether it comes before a puzzle makes sense.
    pub fn is_first_rules(self) -> bool {
        self.is_before("stalemate")
    }

    pub fn is_rules(self) -> bool {
        self.is_before(FIRST_AFTER_RULES)
    }

    fn is_before(self, name: &str) -> bool {
        Course::Basics.lessons().iter().take_while(|it| it.name != name).any(|it| *it == self)
    }

    pub fn lesson(self) -> Lesson {
        parse(self.name, self.text).expect("a test reads every built-in lesson")
    }

    pub fn next(self) -> Option<BuiltIn> {
        self.course.lessons().iter().skip_while(|it| it.name != self.name).nth(1).copied()
    }
}
