//! A new puzzle of one theme, to practise a lesson with.

use super::state::PuzzleActivity;
use crate::{
    collections::puzzles::Pool,
    training::{
        practice::{
            PuzzleSource, Record,
            choice::{Difficulty, choose},
        },
        puzzle::Filter,
    },
    ui::{
        activity::{Command, Context},
        practice::{downloaded_puzzles, with_record},
    },
};

/// As a step of a workout.
pub fn start_of_theme(theme: &'static str, title: &'static str, then: Command, cx: &mut Context) {
    let (mut rng, downloaded) = (cx.rng.fork(), downloaded_puzzles(cx));
    let make = move |record: Record, _: &_| {
        let filter = Filter { theme: Some(theme.to_owned()), ratings: None };
        let pool = Pool::of_usual(filter.clone(), downloaded.as_deref())?;
        let fitting = pool.puzzles.iter().filter(|(_, it)| filter.admits(it));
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
