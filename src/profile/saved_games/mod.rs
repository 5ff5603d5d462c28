//! The games and exercises that the program keeps by itself: "My games".

mod format;
mod keeper;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use format::Unreadable;

use super::folders::Folders;
use crate::{files::input::describe, printable::printable};

pub use format::{KeptExercise, KeptGame, Snapshot};
pub use keeper::{Keeper, Order, Report};

/// What the `current` file holds when a blank new game is on the board.
const NOTHING: &str = "none";

/// A kept file as it was last read or written. It is replaced only while it is still that.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    path: PathBuf,
    bytes: Vec<u8>,
}

#[derive(Debug, Clone)]
pub struct Kept {
    pub snapshot: Snapshot,
    pub origin: Origin,
}

impl Kept {
    /// The day it was first saved, which its name starts with.
    pub fn day(&self) -> String {
        let name = self.origin.path.file_name().unwrap_or_default().to_string_lossy();
        printable(&name).chars().take("2000-01-01".len()).collect()
    }
}

/// The folder of kept games.
#[derive(Debug, Clone)]
pub struct Shelf {
    data: PathBuf,
}

impl Shelf {
    pub fn new(folders: &Folders) -> Shelf {
        Shelf { data: folders.data.clone() }
    }

    fn games(&self) -> PathBuf {
        self.data.join("games")
    }

    fn pointer(&self) -> PathBuf {
        self.data.join("current")
    }

    /// What was on the board last. The error is a sentence.
    pub fn current(&self) -> Result<Option<Kept>, String> {
        let name = fs::read_to_string(self.pointer()).unwrap_or_default();
        let named = Path::new(name.trim()).file_name().map(|name| self.games().join(name));
        let path = match named.filter(|path| path.is_file()) {
            None if name.trim() == NOTHING => None,
            None => self.paths().into_iter().next(),
            named => named,
        };
        path.map(|path| self.load(path)).transpose()
    }

    /// Everything, the last played first, and a sentence for each file that could not be read.
    pub fn all(&self) -> (Vec<Kept>, Vec<String>) {
        let (mut all, mut problems) = (Vec::new(), Vec::new());
        for path in self.paths() {
            match self.load(path) {
                Ok(kept) => all.push(kept),
                Err(problem) => problems.push(problem),
            }
        }
        (all, problems)
    }

    fn paths(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.games()).into_iter().flatten().flatten().map(|it| it.path());
        let is_kept = |path: &PathBuf| {
            path.extension().is_some_and(|it| it == "pgn" || it == "txt") && path.is_file()
        };
        let mut paths: Vec<PathBuf> = paths.filter(is_kept).collect();
        paths.sort_by_cached_key(|path| {
            (path.metadata().and_then(|it| it.modified()).ok(), path.clone())
        });
        paths.reverse();
        paths
    }

    fn load(&self, path: PathBuf) -> Result<Kept, String> {
        let name = path.display();
        let bytes = fs::read(&path).map_err(|error| format!("{name}: {}", describe(&error)))?;
        match format::read(&path, &bytes) {
            Ok(snapshot) => Ok(Kept { snapshot, origin: Origin { path, bytes } }),
            Err(Unreadable::Newer(version)) => Err(format!(
                "{name} was saved by a later Arbiter, in format {version}, and is left as it is."
            )),
            Err(Unreadable::Damaged(why)) => {
                let place = self.set_aside(&path).unwrap_or(path);
                Err(format!(
                    "A saved game is damaged: {why} It is set aside as {}",
                    place.display()
                ))
            }
        }
    }

    fn set_aside(&self, path: &Path) -> io::Result<PathBuf> {
        let folder = self.data.join("damaged");
        fs::create_dir_all(&folder)?;
        let mut place = folder.join(path.file_name().unwrap_or_default());
        while place.exists() {
            place.as_mut_os_string().push("~");
        }
        fs::rename(path, &place)?;
        // An older game must not come back in its place at the next start.
        if !self
            .games()
            .join(fs::read_to_string(self.pointer()).unwrap_or_default().trim())
            .is_file()
        {
            crate::files::atomic::write(&self.pointer(), NOTHING).ok();
        }
        Ok(place)
    }
}
