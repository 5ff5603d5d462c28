//! What one person has done, from all that they keep.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{
    folders::Folders,
    lesson_progress::{LessonProgress, PuzzleSet},
    my_games::MyGames,
    practice, settings,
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

/// What a table calls each file, by its id. One that was renamed has one name, and two of a name have two.
fn labels<'a>(
    files: impl Iterator<Item = (&'a String, &'a String)>,
    taken: &BTreeSet<&String>,
) -> BTreeMap<&'a String, String> {
    let names = BTreeMap::from_iter(files);
    let label = |(&id, &name): (&&'a String, &&String)| {
        let is_shared = taken.contains(name) || names.iter().any(|it| *it.0 != id && *it.1 == name);
        (
            id,
            if is_shared {
                format!("{name} ({})", String::from_iter(id.chars().take(4)))
            } else {
                name.clone()
            },
        )
    };
    names.iter().map(label).collect()
}

/// Those that are known only by a name.
fn old_sets(progress: &LessonProgress) -> impl Iterator<Item = (&String, &PuzzleSet)> {
    progress
        .puzzle_sets
        .iter()
        .filter(|it| !progress.puzzle_files.values().any(|file| file.includes.contains(it.0)))
}

impl Summary {
    /// What cannot be read counts as nothing, and is named among the errors.
    pub fn of_each(people: impl Iterator<Item = Folders>) -> (Vec<Summary>, Vec<StoreError>) {
        let mut errors = Vec::new();
        let load = |folders| {
            (
                LessonProgress::load(&folders).map_err(|it| errors.push(it)).unwrap_or_default(),
                folders,
            )
        };
        let people = Vec::from_iter(people.map(load));
        let all = || people.iter().map(|it| &it.0);
        let lessons = labels(all().flat_map(|it| &it.lesson_files), &BTreeSet::new());
        // An old set has another column than a file of its name only if someone has both.
        let clashes = all().flat_map(|it| {
            old_sets(it)
                .map(|old| old.0)
                .filter(|&name| it.puzzle_files.values().any(|file| file.name == *name))
        });
        let sets = labels(
            all().flat_map(|it| &it.puzzle_files).map(|(id, it)| (id, &it.name)),
            &clashes.collect(),
        );
        let summaries = people.iter().map(|(progress, folders)| {
            Summary::of(folders, progress, [&lessons, &sets], &mut errors)
        });
        (summaries.collect(), errors)
    }

    fn of(
        folders: &Folders,
        progress: &LessonProgress,
        [lessons, sets]: [&BTreeMap<&String, String>; 2],
        errors: &mut Vec<StoreError>,
    ) -> Summary {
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
        let own_lessons =
            progress.lesson_files.keys().map(|id| &lessons[id]).chain(&progress.own_lessons);
        let sets = progress
            .puzzle_files
            .iter()
            .map(|(id, it)| (&sets[id], &it.set))
            .chain(old_sets(progress));
        let sets = BTreeMap::from_iter(sets).into_iter().map(|(name, it)| SetSummary {
            name: name.clone(),
            tried: it.tried.len(),
            solved: it.solved.len(),
            size: it.size,
        });
        let games = MyGames::load(Some(folders), &settings::load(folders).0.name);
        Summary {
            profile: folders.profile.to_string(),
            lessons: done(Course::Lessons),
            endgames: done(Course::Endgames),
            own_lessons: BTreeSet::from_iter(own_lessons).into_iter().cloned().collect(),
            puzzles_solved: record.solved,
            puzzle_rating: record.earned_puzzle_rating(),
            puzzle_sets: sets.collect(),
            games: games.iter().filter(|it| it.result.is_some()).count(),
            rating: record.rating.map(|it| it.number),
            streaks: progress.streaks.clone(),
        }
    }
}
