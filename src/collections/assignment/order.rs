//! What a teacher asks for in an assignment.

use std::path::PathBuf;

use fastrand::Rng;

use super::gathering::{Gathering, GatheringError, Puzzles};
use crate::{
    collections::courses::BuiltIn,
    files::{decoding::LegacyEncoding, input::Input},
    training::{homework::Assignment, puzzle::Ratings},
};

const USUAL_COUNT: usize = 12;
/// A CSV of up to so many puzzles is a teacher's own choice, and is taken whole.
const LARGEST_SET: usize = 120;

pub struct Order {
    pub title: String,
    pub is_test: bool,
    pub built_in: Vec<BuiltIn>,
    pub files: Vec<PathBuf>,
    /// How many questions about where a piece can go, and about whether a move is legal.
    pub reach: usize,
    pub legal: usize,
    pub themes: Vec<String>,
    pub ratings: Option<Ratings>,
    /// Of puzzles.
    pub count: Option<usize>,
}

impl Order {
    /// With what was left out, and why. If nothing is asked for, it has puzzles.
    pub fn assignment(
        &self,
        encoding: LegacyEncoding,
        rng: Rng,
    ) -> Result<(Assignment, Vec<String>), GatheringError> {
        let mut gathering = Gathering::new(rng);
        for built_in in &self.built_in {
            gathering.add_lesson(&built_in.lesson()).map_err(GatheringError::Unfit)?;
        }
        for path in &self.files {
            let input = Input::open(path).map_err(Into::into);
            input.and_then(|it| gathering.add_file(it, encoding)).map_err(GatheringError::Open)?;
        }
        gathering.add_drills(self.reach, self.legal);
        let is_filtered = !self.themes.is_empty() || self.ratings.is_some();
        let usual = match gathering.rows() {
            Some(rows @ ..=LARGEST_SET) if !is_filtered => rows,
            None if !is_filtered && (!gathering.is_empty() || !self.files.is_empty()) => 0,
            _ => USUAL_COUNT,
        };
        if let count @ 1.. = self.count.unwrap_or(usual) {
            gathering.add_puzzles(&Puzzles {
                themes: self.themes.clone(),
                ratings: self.ratings,
                count,
            })?;
        }
        Ok((gathering.finish(&self.title, self.is_test)?, gathering.faults))
    }
}
