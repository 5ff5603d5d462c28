//! A set that has enough of every theme and rating.

use std::collections::{HashMap, HashSet};

use arbiter::notation::puzzle::Puzzle;

/// So many of each theme are taken first, and then so many in each band of 100 points.
const OF_A_THEME: usize = 400;
const IN_A_BAND: usize = 900;
/// Above this rating, few puzzles of one move are taken.
const BEGINNERS: u16 = 1200;
const ONE_MOVE_IN_A_BAND: usize = 120;

pub fn choose(mut puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
    let mut seen = HashSet::new();
    puzzles.retain(|it| seen.insert(it.id.clone()));
    fastrand::Rng::with_seed(0).shuffle(&mut puzzles);
    let mut of_theme: HashMap<String, usize> = HashMap::new();
    let mut in_band: HashMap<u16, usize> = HashMap::new();
    let mut one_move: HashMap<u16, usize> = HashMap::new();
    puzzles.retain(|puzzle| {
        let rating = puzzle.rating.unwrap_or(0);
        let is_short = rating > BEGINNERS && puzzle.solution().len() == 1;
        let is_scarce = |it: &String| of_theme.get(it).is_none_or(|&count| count < OF_A_THEME);
        let (band, short) =
            (in_band.entry(rating / 100).or_default(), one_move.entry(rating / 100).or_default());
        let has_room = *band < IN_A_BAND && !(is_short && *short >= ONE_MOVE_IN_A_BAND);
        let is_taken = has_room || puzzle.themes.iter().any(is_scarce);
        if is_taken {
            *band += 1;
            *short += usize::from(is_short);
            puzzle.themes.iter().for_each(|it| *of_theme.entry(it.clone()).or_default() += 1);
        }
        is_taken
    });
    puzzles
}
