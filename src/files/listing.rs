//! Listing a folder.

use std::{ffi::OsString, fs, path::Path};

use super::input::{ReadError, fault};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FolderEntry {
    pub name: OsString,
    pub is_folder: bool,
}

/// The entries of a folder: folders first, each part by name.
pub fn list(folder: &Path) -> Result<Vec<FolderEntry>, ReadError> {
    let entries = fs::read_dir(folder).map_err(|error| fault(&folder.to_string_lossy(), error))?;
    let describe = |entry: fs::DirEntry| {
        let is_folder = entry
            .file_type()
            .is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir());
        FolderEntry { name: entry.file_name(), is_folder }
    };
    let mut entries: Vec<FolderEntry> = entries.flatten().map(describe).collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_ascii_lowercase()));
    Ok(entries)
}
