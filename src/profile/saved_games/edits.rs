//! `edits.json`: which of My games are edits of a file's games that are not in that file yet.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::folder::{SavedGame, SavedGames};
use crate::{
    files::stored::{StoreError, StoredFile, from_json, versioned},
    library::in_file::{Fingerprint, GameInFile},
};

#[derive(Default, Serialize, Deserialize)]
struct Edits {
    edits: Vec<Edit>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Edit {
    /// Under My games.
    name: PathBuf,
    path: PathBuf,
    row: usize,
    text: Fingerprint,
}

impl SavedGames {
    /// Notes which game of a file a saved game differs from, if from any.
    pub(super) fn note_edit(&self, name: &Path, of: Option<&GameInFile>) -> Result<(), StoreError> {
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

    /// The latest edit of a game.
    pub fn edit_of(&self, game: &GameInFile) -> Option<SavedGame> {
        let edit =
            self.edits().into_iter().rfind(|it| it.path == game.path && it.text == game.text)?;
        self.load(&edit.name).ok()
    }

    /// The edited games of a file: where each was last seen, and its text.
    pub fn edits_in(&self, path: &Path) -> Vec<(usize, Fingerprint)> {
        self.edits().into_iter().filter(|it| it.path == path).map(|it| (it.row, it.text)).collect()
    }

    /// If they cannot be read, the edits are still under My games.
    fn edits(&self) -> Vec<Edit> {
        self.edits_file().read(from_json::<Edits>).ok().flatten().unwrap_or_default().edits
    }

    fn edits_file(&self) -> StoredFile {
        StoredFile::new(&self.data, "edits.json", "edits.lock")
    }
}
