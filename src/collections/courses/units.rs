//! The course: four stages of units, each a few lessons and a test.

use std::collections::BTreeSet;

use super::{
    BuiltIn,
    lists::{LESSONS, TESTS},
};
use crate::training::{experience::Experience, lesson::Lesson};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum CourseStage {
    Rules,
    FirstTactics,
    Combinations,
    Club,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unit {
    pub stage: CourseStage,
    pub title: &'static str,
    /// The name of its first lesson. It runs up to the next unit's.
    first: &'static str,
}

/// In the order of the tests.
pub const UNITS: [Unit; TESTS.len()] = {
    use CourseStage::*;
    const fn unit(stage: CourseStage, title: &'static str, first: &'static str) -> Unit {
        Unit { stage, title, first }
    }
    [
        unit(Rules, "The pieces", "rook"),
        unit(Rules, "Check and checkmate", "check"),
        unit(Rules, "Special moves", "castling"),
        unit(Rules, "Ready to play", "values"),
        unit(FirstTactics, "Seeing the board", "counting"),
        unit(FirstTactics, "Two targets", "pins"),
        unit(FirstTactics, "First mates", "back-rank"),
        unit(FirstTactics, "The opening", "centre"),
        unit(Combinations, "Defenders", "removing-defender"),
        unit(Combinations, "Traps and timing", "double-check"),
        unit(Combinations, "Mating patterns", "smothered-mate"),
        unit(Combinations, "Defence", "guards"),
        unit(Combinations, "First endings", "active-king"),
        unit(Club, "Good pieces", "open-files"),
        unit(Club, "Pawn play", "weak-pawns"),
        unit(Club, "Winning and holding", "calculating"),
    ]
};

impl CourseStage {
    /// From 1.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn title(self) -> &'static str {
        match self {
            CourseStage::Rules => "the rules",
            CourseStage::FirstTactics => "first tactics",
            CourseStage::Combinations => "combinations",
            CourseStage::Club => "club strength",
        }
    }

    /// Where someone begins who has taken no test. A strong player has no stage left.
    fn first_for(experience: Experience) -> Option<CourseStage> {
        match experience {
            Experience::Unasked | Experience::Unknown | Experience::New => Some(CourseStage::Rules),
            Experience::KnowsRules | Experience::Rated(..1100) => Some(CourseStage::FirstTactics),
            Experience::Rated(..1500) => Some(CourseStage::Combinations),
            Experience::Rated(..1900) => Some(CourseStage::Club),
            Experience::Rated(_) => None,
        }
    }
}

impl Unit {
    fn index(self) -> usize {
        UNITS.iter().take_while(|it| **it != self).count()
    }

    pub fn lessons(self) -> &'static [BuiltIn] {
        let start = |unit: &Unit| LESSONS.iter().take_while(|it| it.name != unit.first).count();
        &LESSONS[start(&self)..UNITS.get(self.index() + 1).map_or(LESSONS.len(), start)]
    }

    pub fn test(self) -> BuiltIn {
        TESTS[self.index()]
    }

    /// Its lessons, and then its test.
    pub fn path(self) -> impl Iterator<Item = BuiltIn> {
        self.lessons().iter().copied().chain([self.test()])
    }

    pub fn of(built_in: BuiltIn) -> Option<Unit> {
        UNITS.into_iter().find(|unit| unit.path().any(|it| it == built_in))
    }
}

pub(super) fn path() -> impl Iterator<Item = BuiltIn> {
    UNITS.into_iter().flat_map(Unit::path)
}

/// In order. Whoever has passed a unit's test needs none of its lessons, and whoever has done a
/// lesson of a later unit is not called back for a test.
pub fn still_to_do(experience: Experience, done: &BTreeSet<String>) -> Vec<BuiltIn> {
    let is_done = |it: &BuiltIn| done.contains(it.name);
    let is_open = |unit: &Unit| {
        let is_left_behind = unit.lessons().iter().all(is_done)
            && unit.test().next().is_some_and(|next| is_done(&next));
        CourseStage::first_for(experience).is_some_and(|first| unit.stage >= first)
            && !is_done(&unit.test())
            && !is_left_behind
    };
    UNITS.into_iter().filter(is_open).flat_map(Unit::path).filter(|it| !is_done(it)).collect()
}

/// The first question of each unit's test, in the order of the units.
pub fn placement_test() -> Lesson {
    let steps = TESTS.iter().map(|it| it.lesson().steps.swap_remove(0)).collect();
    Lesson { id: String::new(), title: "Placement test".to_owned(), steps, source: String::new() }
}
