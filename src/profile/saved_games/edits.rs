//! `edits.json`: which of My games are edits of a file's games that are not in that file yet.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::folder::SavedGames;
use crate::{
    collections::in_file::{Fingerprint, GameInFile},
    files::stored::{StoreError, StoredFile, from_json, versioned},
};

#[derive(Default, Serialize, Deserialize)]
struct Edits {
    edits: Vec<Edit>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    /// Under My games.
    pub name: PathBuf,
    path: PathBuf,
    /// Where the file's game was last seen, and its text there.
    pub row: usize,
    pub text: Fingerprint,
}

impl SavedGames {
    /// Notes which game of a file a saved game differs from, if from any.
    pub fn note_edit(&self, name: &Path, of: Option<&GameInFile>) -> Result<(), StoreError> {
        let of = of.filter(|it| it.path.to_str().is_some());
        let edit = of.map(|it| Edit {
            name: name.into(),
            path: it.path.clone(),
            row: it.row,
            text: it.text,
        });
        if self.edits().iter().find(|it| it.name == name) == edit.as_ref() {
            return Ok(());
        }
        let change = |Edits { mut edits }| {
            edits.retain(|it| it.name != name);
            edits.extend(edit);
            serde_json::to_vec(&versioned(Edits { edits }))
        };
        self.edits_file().update(from_json, change).map(drop)
    }

    /// The latest edit of each edited game of a file, the latest first.
    pub fn edits_in(&self, path: &Path) -> Vec<Edit> {
        let mut seen = HashSet::new();
        let latest_first = self.edits().into_iter().rev();
        latest_first.filter(|it| it.path == path && seen.insert((it.row, it.text))).collect()
    }

    /// If they cannot be read, the edits are still under My games.
    fn edits(&self) -> Vec<Edit> {
        self.edits_file().read(from_json::<Edits>).ok().flatten().unwrap_or_default().edits
    }

    fn edits_file(&self) -> StoredFile {
        StoredFile::new(&self.data, "edits.json", "edits.lock")
    }
}
