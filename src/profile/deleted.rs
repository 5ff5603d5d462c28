//! `deleted.pgn`: every game that was deleted from a file, or replaced before all of it was read.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::folders::Folders;
use crate::files::{
    input::{ReadError, fault},
    save::{Format, append},
};

pub fn path(folders: &Folders) -> PathBuf {
    folders.data.join("deleted.pgn")
}

/// Adds a text that is about to leave the file `from`. What leaves `deleted.pgn` itself is gone for
/// good.
pub fn keep(folders: Option<&Folders>, from: &Path, text: &str) -> Result<(), ReadError> {
    let Some(folders) = folders else {
        return Err(fault(
            "deleted.pgn",
            std::io::Error::other("There is no home folder to keep a copy in"),
        ));
    };
    let path = path(folders);
    if same_file::is_same_file(from, &path).unwrap_or(false) {
        return Ok(());
    }
    let write = || {
        fs::create_dir_all(&folders.data)?;
        fs::File::options().append(true).create(true).open(&path)?;
        append(&path, Format::Pgn, format!("{text}\n\n").as_bytes())
    };
    write().map_err(|error| fault(&path.to_string_lossy(), error))
}
