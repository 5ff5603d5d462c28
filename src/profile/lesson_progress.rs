//! `progress.json`: the lessons that are done, and the best streak in each drill.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::folders::Folders;
use crate::files::stored::{StoreError, StoredFile, from_json, versioned};

/// It only ever grows, so two copies of the program merge theirs with no conflict.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LessonProgress {
    pub lessons: BTreeSet<String>,
    pub streaks: BTreeMap<String, u32>,
}

impl LessonProgress {
    pub fn best(&self, drill: &str) -> u32 {
        self.streaks.get(drill).copied().unwrap_or(0)
    }

    pub fn merge(&mut self, other: LessonProgress) {
        self.lessons.extend(other.lessons);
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
