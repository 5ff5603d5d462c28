//! `progress.json`: the lessons that are done, the puzzles of each file, and the best results in drills,
//! runs and guessed games.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::folders::Folders;
use crate::files::stored::{StoreError, StoredFile, from_json, versioned};

/// It only ever grows, so two copies of the program merge theirs with no conflict.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LessonProgress {
    pub lessons: BTreeSet<String>,
    pub streaks: BTreeMap<String, u32>,
    /// The best score in each built-in game that was guessed to its end, in per cent.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub classics: BTreeMap<String, u32>,
    /// The lessons from files, by their titles.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub own_lessons: BTreeSet<String>,
    /// By the names of their files.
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

impl LessonProgress {
    pub fn best(&self, drill: &str) -> u32 {
        self.streaks.get(drill).copied().unwrap_or(0)
    }

    pub fn merge(&mut self, other: LessonProgress) {
        self.lessons.extend(other.lessons);
        self.own_lessons.extend(other.own_lessons);
        for (name, PuzzleSet { tried, solved, size }) in other.puzzle_sets {
            let set = self.puzzle_sets.entry(name).or_default();
            set.tried.extend(tried);
            set.solved.extend(solved);
            set.size = size.or(set.size);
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
