//! The folder of saved games, and which of them was on the board last.

use std::{
    cmp::Reverse,
    fs, io,
    path::{Path, PathBuf},
};

use super::format::{self, Snapshot};
use crate::{
    files::{
        atomic,
        stored::{StoreError, StoredFile},
    },
    play::Remote,
    profile::folders::Folders,
};

const GAMES: &str = "games";
/// What the `current` file holds when a blank new game is on the board.
const NOTHING: &str = "none";

/// A saved file as it was last read or written. It is replaced only while it is still that.
#[derive(Debug, Clone)]
pub struct Origin {
    pub(super) name: PathBuf,
    pub(super) bytes: Vec<u8>,
}

impl Origin {
    /// For a file that is made by the first change.
    pub fn unwritten(name: PathBuf) -> Origin {
        Origin { name, bytes: Vec::new() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

#[derive(Debug, Clone)]
pub struct SavedGame {
    pub snapshot: Snapshot,
    pub origin: Origin,
}

#[derive(Debug, Clone)]
pub struct SavedGames {
    pub(super) data: PathBuf,
}

/// A remote game is found again by its file's name, without reading the others.
pub(super) fn name_ending(remote: &Remote) -> String {
    format!("-{}-{}.pgn", format!("{:?}", remote.venue).to_lowercase(), remote.id)
}

impl SavedGames {
    pub fn new(folders: &Folders) -> SavedGames {
        SavedGames { data: folders.data.clone() }
    }

    /// What was on the board last.
    pub fn current(&self) -> Result<Option<SavedGame>, StoreError> {
        let name = match self.current_name() {
            None if self.pointer_text() == NOTHING => None,
            None => self.names().into_iter().next(),
            named => named,
        };
        name.map(|name| self.load(&name)).transpose()
    }

    /// The names of the files, the last played first.
    pub fn names(&self) -> Vec<PathBuf> {
        let mut files = self.files();
        files.sort_by_cached_key(|(name, it)| Reverse((it.modified().ok(), name.clone())));
        files.into_iter().map(|(name, _)| name).collect()
    }

    /// In no order.
    pub fn files(&self) -> Vec<(PathBuf, fs::Metadata)> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.data.join(GAMES)).into_iter().flatten().flatten() {
            let name = PathBuf::from(entry.file_name());
            if name.extension().is_some_and(|it| it == "pgn" || it == "txt")
                && let Ok(metadata) = fs::metadata(entry.path())
                && metadata.is_file()
            {
                files.push((name, metadata));
            }
        }
        files
    }

    pub fn load(&self, name: &Path) -> Result<SavedGame, StoreError> {
        let read = self.file(name).read(|bytes| {
            let origin = Origin { name: name.to_owned(), bytes: bytes.to_vec() };
            Ok(SavedGame { snapshot: format::read(name, bytes)?, origin })
        });
        // An older game must not come back in place of a damaged one at the next start.
        if matches!(read, Err(StoreError::SetAside(..))) && self.current_name().is_none() {
            self.set_current(None).ok();
        }
        let gone =
            || StoreError::Io(self.data.join(GAMES).join(name), io::ErrorKind::NotFound.into());
        read?.ok_or_else(gone)
    }

    /// The latest file of a game that is kept elsewhere, if it has one.
    pub fn of_remote(&self, remote: &Remote) -> Result<Option<SavedGame>, StoreError> {
        let ending = name_ending(remote);
        let name = self.names().into_iter().find(|it| it.to_string_lossy().ends_with(&ending));
        let saved = name.map(|name| self.load(&name)).transpose()?;
        Ok(saved.filter(|it| it.snapshot.remote().is_some_and(|it| it.is(remote))))
    }

    /// Chooses what the next start resumes.
    pub fn set_current(&self, name: Option<&Path>) -> Result<(), StoreError> {
        let name = name.map_or(NOTHING.into(), Path::to_string_lossy);
        if self.pointer_text() == name {
            return Ok(());
        }
        atomic::write(&self.pointer(), &*name)
            .map_err(|error| StoreError::Io(self.pointer(), error))
    }

    pub fn file(&self, name: &Path) -> StoredFile {
        StoredFile::new(&self.data, Path::new(GAMES).join(name), "lock")
    }

    fn pointer(&self) -> PathBuf {
        self.data.join("current")
    }

    fn pointer_text(&self) -> String {
        fs::read_to_string(self.pointer()).unwrap_or_default().trim().to_owned()
    }

    fn current_name(&self) -> Option<PathBuf> {
        let name = PathBuf::from(Path::new(&self.pointer_text()).file_name()?);
        self.data.join(GAMES).join(&name).is_file().then_some(name)
    }
}
