//! `progress.json`: the lessons that are done, the puzzles of each file, and the best results in drills,
//! runs and guessed games.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::folders::Folders;
use crate::{
    collections::puzzles::Pool,
    files::stored::{StoreError, StoredFile, from_json, versioned},
};

/// It only ever grows, so two copies of the program merge theirs with no conflict.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LessonProgress {
    pub lessons: BTreeSet<String>,
    pub streaks: BTreeMap<String, u32>,
    /// The best score in each built-in game that was guessed to its end, in per cent.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub classics: BTreeMap<String, u32>,
    /// The title of each lesson from a file, by its id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub lesson_files: BTreeMap<String, String>,
    /// By the ids of their files.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub puzzle_files: BTreeMap<String, PuzzleFile>,
    /// The lessons that format 1 knows by their titles alone.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub own_lessons: BTreeSet<String>,
    /// The sets that it knows by the names of their files.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub puzzle_sets: BTreeMap<String, PuzzleSet>,
}

/// Puzzles are known by their keys, so that one which is solved twice counts once.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleSet {
    pub tried: BTreeSet<u32>,
    pub solved: BTreeSet<u32>,
    /// How many the file has, if that is known.
    pub size: Option<usize>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleFile {
    pub name: String,
    pub set: PuzzleSet,
    /// The sets known by a name that turned out to be this one.
    pub includes: BTreeSet<String>,
}

impl PuzzleSet {
    fn merge(&mut self, other: &PuzzleSet) {
        self.tried.extend(&other.tried);
        self.solved.extend(&other.solved);
        self.size = other.size.or(self.size);
    }
}

impl LessonProgress {
    /// That of a file. It takes in any set known by a name that has only puzzles of this file.
    pub fn puzzle_set(&mut self, pool: &Pool) -> &mut PuzzleSet {
        let file = self.puzzle_files.entry(pool.id.clone()).or_default();
        file.name.clone_from(&pool.name);
        for (name, old) in &self.puzzle_sets {
            let is_same = match pool.size() {
                Some(_) => old.tried.iter().all(|key| pool.puzzles.iter().any(|it| it.0 == *key)),
                None => *name == pool.name,
            };
            if is_same && file.includes.insert(name.clone()) {
                file.set.merge(old);
            }
        }
        &mut file.set
    }

    pub fn best(&self, drill: &str) -> u32 {
        self.streaks.get(drill).copied().unwrap_or(0)
    }

    pub fn merge(&mut self, other: LessonProgress) {
        self.lessons.extend(other.lessons);
        self.own_lessons.extend(other.own_lessons);
        self.lesson_files.extend(other.lesson_files);
        for (name, set) in other.puzzle_sets {
            self.puzzle_sets.entry(name).or_default().merge(&set);
        }
        for (id, other) in other.puzzle_files {
            let file = self.puzzle_files.entry(id).or_default();
            file.name = other.name;
            file.set.merge(&other.set);
            file.includes.extend(other.includes);
        }
        for (title, score) in other.classics {
            let best = self.classics.entry(title).or_default();
            *best = score.max(*best);
        }
        for (drill, streak) in other.streaks {
            let best = self.best(&drill).max(streak);
            self.streaks.insert(drill, best);
        }
    }

    pub fn load(folders: &Folders) -> Result<LessonProgress, StoreError> {
        Ok(file(folders).read(from_json)?.unwrap_or_default())
    }

    /// Adds this to what is stored.
    pub fn save(&self, folders: &Folders) -> Result<Option<StoreError>, StoreError> {
        file(folders).update(from_json, |mut stored: LessonProgress| {
            stored.merge(self.clone());
            Ok((serde_json::to_string_pretty(&versioned(stored))? + "\n").into_bytes())
        })
    }
}

fn file(folders: &Folders) -> StoredFile {
    StoredFile::new(&folders.data, "progress.json", "progress.lock")
}
