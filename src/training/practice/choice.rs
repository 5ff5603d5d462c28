//! Which new puzzle comes next.

use arbiter::{engine::Color, notation::puzzle::Puzzle};
use fastrand::Rng;

use super::Record;
use crate::coach::habit::Habit;

/// How far the next puzzle may be aimed from its mark.
const SPREAD: i32 = 75;
/// A puzzle that is this much easier than its solver is solved three times in four.
const THREE_IN_FOUR: i32 = 190;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Difficulty {
    /// About half are solved.
    Even,
    ThreeInFour,
}

/// A new puzzle if there is one, near the rating. Those with no rating come in their order.
pub fn choose<'a>(
    puzzles: impl Iterator<Item = &'a (u32, Puzzle)>,
    difficulty: Difficulty,
    record: &Record,
    rng: &mut Rng,
) -> Option<&'a Puzzle> {
    let rating = &record.puzzle_rating;
    // Easy puzzles say less about a solver, so the first ones are nearer the rating.
    let ease = match difficulty {
        Difficulty::Even => 0,
        Difficulty::ThreeInFour if rating.is_settled() => THREE_IN_FOUR,
        Difficulty::ThreeInFour => THREE_IN_FOUR / 2,
    };
    let aim = i32::from(rating.number) - ease + rng.i32(-SPREAD..=SPREAD);
    // A board that is turned round is one thing too many for a beginner's first puzzles.
    let prefers_white = record.experience.is_beginner() && rating.counted < 5;
    let order = |(key, puzzle): &&(u32, Puzzle)| {
        let is_turned = prefers_white && puzzle.position().turn() == Color::Black;
        let distance = puzzle.rating.map(|it| (is_turned, (i32::from(it) - aim).abs()));
        (record.has_met_puzzle(*key), distance)
    };
    puzzles.min_by_key(order).map(|(_, puzzle)| puzzle)
}

/// Whether solving a puzzle works on a habit.
pub fn trains(puzzle: &Puzzle, habit: Habit) -> bool {
    let has = |themes: &[&str]| puzzle.themes.iter().any(|it| themes.contains(&it.as_str()));
    let is_tactic = has(&[
        "fork",
        "pin",
        "skewer",
        "discoveredAttack",
        "deflection",
        "capturingDefender",
        "trappedPiece",
        "intermezzo",
        "mateIn1",
        "mateIn2",
    ]);
    match habit {
        Habit::LoosePieces => has(&["hangingPiece"]),
        Habit::AllowsTactics | Habit::MissesTactics => is_tactic && !has(&["hangingPiece"]),
        Habit::Opening => has(&["opening"]),
        Habit::Planning => has(&["middlegame"]) && !has(&["mate", "oneMove"]),
        Habit::Endgame => has(&["endgame"]) && !has(&["mate"]),
    }
}

/// Whether a habit's puzzles are seen from the side that has just gone wrong, as in one's own game.
pub fn is_seen_from_the_loser(habit: Habit) -> bool {
    matches!(habit, Habit::LoosePieces | Habit::AllowsTactics)
}
