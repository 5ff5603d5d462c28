//! A new puzzle of one theme, to practise a lesson with.

use super::state::PuzzleActivity;
use crate::{
    collections::puzzles::Pool,
    training::practice::{
        PuzzleSource, Record,
        choice::{Difficulty, choose},
    },
    ui::{
        activity::{Command, Context},
        practice::with_record,
    },
};

/// As a step of a workout.
pub fn start_of_theme(theme: &'static str, title: &'static str, then: Command, cx: &mut Context) {
    let mut rng = cx.rng.fork();
    let make = move |record: Record, _: &_| {
        let all = Pool::of_built_in()?.puzzles.iter();
        let fitting = all.filter(|(_, it)| it.themes.iter().any(|it| it == theme));
        let puzzle = choose(fitting, Difficulty::ThreeInFour, &record, &mut rng)?.clone();
        let mut solving = PuzzleActivity::new(puzzle, PuzzleSource::BuiltIn, None, record);
        solving.title = title.to_owned();
        Some(solving)
    };
    with_record(cx, "Looking through the puzzles", make, |solving, _, cx| {
        if let Some(solving) = solving {
            cx.show(solving, Some(then));
        }
    });
}
