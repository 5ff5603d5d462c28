//! What one person has done, from all that they keep.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    folders::Folders, lesson_progress::LessonProgress, my_games::MyGames, practice, settings,
};
use crate::{collections::courses::Course, files::stored::StoreError};

#[derive(Serialize)]
pub struct Summary {
    pub profile: String,
    /// The built-in ones that are done, by their names.
    pub lessons: Vec<&'static str>,
    pub endgames: Vec<&'static str>,
    /// Those from files, by their titles.
    pub own_lessons: Vec<String>,
    pub puzzles_solved: u32,
    pub puzzle_rating: Option<u16>,
    pub puzzle_sets: Vec<SetSummary>,
    /// Those under My games that the person played and finished.
    pub games: usize,
    pub rating: Option<u16>,
    pub streaks: BTreeMap<String, u32>,
}

#[derive(Serialize)]
pub struct SetSummary {
    pub name: String,
    pub tried: usize,
    pub solved: usize,
    pub size: Option<usize>,
}

impl Summary {
    /// What cannot be read counts as nothing, and is named among the errors.
    pub fn of(folders: &Folders) -> (Summary, Vec<StoreError>) {
        let mut errors = Vec::new();
        let progress =
            LessonProgress::load(folders).map_err(|it| errors.push(it)).unwrap_or_default();
        let (record, faults) = practice::load(Some(folders), settings::load(folders).0.experience);
        errors.extend(faults);
        let done = |course: Course| {
            course
                .lessons()
                .iter()
                .map(|it| it.name)
                .filter(|&it| progress.lessons.contains(it))
                .collect()
        };
        let sets = progress.puzzle_sets.iter().map(|(name, it)| SetSummary {
            name: name.clone(),
            tried: it.tried.len(),
            solved: it.solved.len(),
            size: it.size,
        });
        let games = MyGames::load(Some(folders), &settings::load(folders).0.name);
        let summary = Summary {
            profile: folders.profile.to_string(),
            lessons: done(Course::Lessons),
            endgames: done(Course::Endgames),
            own_lessons: progress.own_lessons.iter().cloned().collect(),
            puzzles_solved: record.solved,
            puzzle_rating: record.earned_puzzle_rating(),
            puzzle_sets: sets.collect(),
            games: games.iter().filter(|it| it.result.is_some()).count(),
            rating: record.rating.map(|it| it.number),
            streaks: progress.streaks.clone(),
        };
        (summary, errors)
    }
}
