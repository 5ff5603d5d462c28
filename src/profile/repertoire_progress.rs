//! `repertoire.json`: the files that were drilled last.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::folders::Folders;
use crate::{
    files::stored::{StoreError, StoredFile, from_json, versioned},
    training::repertoire::{Cards, Sides},
};

const MOST_FILES: usize = 8;

#[derive(Default, Serialize, Deserialize)]
pub struct RepertoireProgress {
    /// The latest first.
    files: Vec<Drilled>,
    /// From before attempts were dated. The record of practice goes on from them.
    pub cards: Cards,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Drilled {
    path: PathBuf,
    #[serde(flatten)]
    sides: Sides,
}

impl RepertoireProgress {
    pub fn load(folders: &Folders) -> Result<RepertoireProgress, StoreError> {
        Ok(file(folders).read(from_json)?.unwrap_or_default())
    }

    /// Changes what is stored now.
    pub fn update(
        folders: &Folders,
        change: impl FnOnce(&mut RepertoireProgress),
    ) -> Result<Option<StoreError>, StoreError> {
        file(folders).update(from_json, |mut stored: RepertoireProgress| {
            change(&mut stored);
            serde_json::to_vec(&versioned(stored))
        })
    }

    pub fn files(&self) -> impl Iterator<Item = (&Path, Sides)> {
        self.files.iter().map(|it| (&*it.path, it.sides))
    }

    pub fn forget_file(&mut self, path: &Path) {
        self.files.retain(|it| it.path != path);
    }

    pub fn note_file(&mut self, path: &Path, sides: Sides) {
        // JSON cannot hold a path that is not Unicode.
        let Some(path) = std::path::absolute(path).ok().filter(|it| it.to_str().is_some()) else {
            return;
        };
        let drilled = Drilled { path, sides };
        self.files.retain(|it| *it != drilled);
        self.files.insert(0, drilled);
        self.files.truncate(MOST_FILES);
    }
}

fn file(folders: &Folders) -> StoredFile {
    StoredFile::new(&folders.data, "repertoire.json", "repertoire.lock")
}
