//! Syzygy endgame tables. Each module uses only those declared before it.

mod fault;
mod material;
mod wdl;

mod numbering;
mod source;

mod checksum;

mod background;
mod code;

mod blocks;

mod table;

mod files;

mod probe;

mod verdict;

use std::{
    env,
    ffi::OsStr,
    path::PathBuf,
    sync::{
        Mutex, OnceLock, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
};

pub use checksum::checksum_of;
pub use fault::{Cause, Fault};
pub use verdict::Verdict;
pub use wdl::Wdl;

use self::{files::Files, material::Kind};
use super::Situation;
use crate::engine::{Move, Position};

/// The tables of some folders. Nothing is read until it is needed, so any method but
/// [`take_faults`](Tablebases::take_faults) may wait for the disk.
///
/// There is no answer for a position with castling rights, or whose tables are missing, bad or
/// still being verified.
pub struct Tablebases {
    folders: Vec<PathBuf>,
    files: OnceLock<Files>,
    found_faults: Sender<Fault>,
    untold_faults: Mutex<Receiver<Fault>>,
}

/// The folders in a list that is parted as `PATH` is: by `:`, or on Windows by `;`.
pub fn folders_in(list: impl AsRef<OsStr>) -> Vec<PathBuf> {
    env::split_paths(&list).filter(|folder| !folder.as_os_str().is_empty()).collect()
}

impl Tablebases {
    pub fn new(folders: Vec<PathBuf>) -> Tablebases {
        let (found_faults, untold) = mpsc::channel();
        Tablebases { folders, files: OnceLock::new(), found_faults, untold_faults: untold.into() }
    }

    /// What has been found wrong since the last call. No fault is given twice.
    pub fn take_faults(&self) -> Vec<Fault> {
        self.untold_faults.lock().unwrap_or_else(PoisonError::into_inner).try_iter().collect()
    }

    /// Of the largest table, kings included.
    pub fn most_men(&self) -> usize {
        self.files().most_men
    }

    /// A sentence on what the folders have.
    pub fn summary(&self) -> String {
        match (Kind::ALL.map(|kind| self.files().count(kind)), self.most_men()) {
            ([0, _], _) => "Found no Syzygy tables of results (.rtbw).".to_owned(),
            ([results, distances], pieces) => {
                format!("Found {results} WDL and {distances} DTZ tables, of up to {pieces} pieces.")
            }
        }
    }

    /// The folders in which no file is known to be bad.
    pub fn sound_folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.folders.iter().filter(|folder| !self.files().has_bad_file_in(folder))
    }

    /// The result if the count of fifty moves is at zero. A missing table is no fault here, since a
    /// search passes through many endings that the game never reaches.
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        probe::result(self.files_for(position)?, position).ok()
    }

    /// The half-moves up to and with the next capture, pawn move or mate, or zero in a draw.
    pub fn distance(&self, position: &Position) -> Option<u32> {
        probe::distance(self.files(), position, self.wdl(position)?).ok()
    }

    /// Every legal move, the best first, with the fifty-move rule and repetition counted.
    pub fn moves(&self, situation: &Situation) -> Option<Vec<(Move, Verdict)>> {
        let files = self.files_for(situation.position())?;
        let moves =
            verdict::of_moves(files, situation).inspect_err(|&lacking| files.hurry(lacking));
        moves.map_err(|lacking| files.tell_if_missing(lacking)).ok()
    }

    /// That of the best move, if there is a move.
    pub fn verdict(&self, situation: &Situation) -> Option<Verdict> {
        Some(self.moves(situation)?.first()?.1)
    }

    fn files(&self) -> &Files {
        self.files.get_or_init(|| Files::list(&self.folders, self.found_faults.clone()))
    }

    fn files_for(&self, position: &Position) -> Option<&Files> {
        let is_small = position.occupied().len() <= self.most_men();
        (is_small && position.castling.is_empty()).then(|| self.files())
    }
}
