//! Writing the states of one game to its file.
//!
//! The file is replaced only if it still holds what this copy of the program last saw in it.
//! Otherwise another copy has played on, and this one's game goes into a file of its own.

use std::path::{Path, PathBuf};

use super::{
    folder::{Origin, SavedGames, name_ending},
    format::Snapshot,
};
use crate::{
    collections::in_file::Fingerprint,
    files::stored::StoreError,
    play::{dated, today},
};

/// In bytes. The PGN reader takes no larger game.
const LARGEST: usize = 16 << 20;

/// What to do if another program does not let go of the lock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IfLocked {
    Fail,
    /// For the last try: two files of one game are better than lost moves.
    SaveCopy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Written {
    AsUsual,
    /// Another copy of the program had changed the file, so there are now two.
    BesideAnother,
}

#[derive(Debug)]
pub struct Autosaver {
    origin: Option<Origin>,
    /// Whether the next start is to resume it.
    is_on_board: bool,
}

impl Autosaver {
    /// `origin` is the file that the game was resumed from.
    pub fn new(origin: Option<Origin>) -> Autosaver {
        Autosaver { origin, is_on_board: true }
    }

    /// For a game that is not on the board.
    pub fn aside(origin: Option<Origin>) -> Autosaver {
        Autosaver { is_on_board: false, ..Autosaver::new(origin) }
    }

    pub fn name(&self) -> Option<&Path> {
        self.origin.as_ref().map(|origin| origin.name.as_path())
    }

    pub fn write(
        &mut self,
        games: &SavedGames,
        mut snapshot: Snapshot,
        if_locked: IfLocked,
    ) -> Result<Written, StoreError> {
        let mut edit = None;
        match &mut snapshot {
            Snapshot::Game(saved) if saved.in_file.is_some() => {
                edit =
                    saved.in_file.clone().filter(|it| it.game != Fingerprint::of_game(&saved.game))
            }
            Snapshot::Game(saved) => dated(&mut saved.game, today()),
            Snapshot::Exercise(_) => {}
        }
        let fresh = fresh_name(&snapshot);
        let bytes = snapshot.into_text().into_bytes();
        if bytes.len() > LARGEST {
            return Err(StoreError::Io(
                fresh,
                std::io::Error::other("This game is too large to be read back"),
            ));
        }
        let own = self.origin.as_ref().map_or(&fresh, |origin| &origin.name).clone();
        let file = games.file(&own);
        let (name, written) = match (file.lock(), &self.origin) {
            (Err(StoreError::Locked(_)), Some(origin)) if origin.bytes == bytes => {
                (own, Written::AsUsual)
            }
            (Err(StoreError::Locked(_)), _) if if_locked == IfLocked::SaveCopy => {
                games.file(&fresh).create(&bytes)?;
                (fresh, Written::AsUsual)
            }
            (Err(error), _) => return Err(error),
            (Ok(_locked), Some(origin)) if file.bytes()?.is_some_and(|now| now != origin.bytes) => {
                games.file(&fresh).create(&bytes)?;
                (fresh, Written::BesideAnother)
            }
            (Ok(locked), _) => {
                locked.write(&bytes)?;
                (own, Written::AsUsual)
            }
        };
        let name = &self.origin.insert(Origin { name, bytes }).name;
        if self.is_on_board {
            games.set_current(Some(name))?;
        }
        games.note_edit(name, edit.as_ref())?;
        Ok(written)
    }
}

fn fresh_name(snapshot: &Snapshot) -> PathBuf {
    let time = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S");
    let remote = snapshot.remote().map(name_ending).unwrap_or(format!(".{}", snapshot.extension()));
    format!("{time}-{:08x}{remote}", fastrand::u32(..)).into()
}
