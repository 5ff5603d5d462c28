//! Whose files these are.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    str::FromStr,
    sync::OnceLock,
};

use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::{
    files::stored::{StoreError, StoredFile, from_json, versioned},
    printable::is_control,
};

const DEFAULT: &str = "default";
/// In characters.
pub const LONGEST_NAME: usize = 40;
const PROFILES: &str = "profiles";
const HASH_BYTES: usize = 8;

static AT_START: OnceLock<Profile> = OnceLock::new();

/// Names that differ only in case or spacing are one profile.
#[derive(Debug, Clone, Default)]
pub struct Profile(Option<Named>);

#[derive(Debug, Clone)]
struct Named {
    /// The folder's name stands in for one that was lost.
    name: String,
    folder: String,
}

#[derive(Debug, Clone, thiserror::Error)]
#[error("A profile's name has 1 to {LONGEST_NAME} characters, and no control character.")]
pub struct BadProfile;

#[derive(Serialize, Deserialize)]
struct Stored {
    name: String,
}

impl FromStr for Profile {
    type Err = BadProfile;

    fn from_str(text: &str) -> Result<Profile, BadProfile> {
        let name: String = Vec::from_iter(text.split_whitespace()).join(" ").nfc().collect();
        if text.trim().contains(is_control) || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
            return Err(BadProfile);
        }
        let is_default = name.eq_ignore_ascii_case(DEFAULT);
        Ok(Profile((!is_default).then(|| Named { folder: folder_for(&name), name })))
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name().unwrap_or(DEFAULT))
    }
}

impl PartialEq for Profile {
    fn eq(&self, other: &Profile) -> bool {
        self.folder() == other.folder()
    }
}

impl Eq for Profile {}

impl Profile {
    /// The one that the program was started as.
    pub fn at_start() -> Profile {
        AT_START.get().cloned().unwrap_or_default()
    }

    pub fn start_as(self) {
        AT_START.set(self).ok();
    }

    /// The default one has none.
    pub fn name(&self) -> Option<&str> {
        self.0.as_ref().map(|it| it.name.as_str())
    }

    /// Its place within the default profile's folders.
    pub(super) fn folder(&self) -> Option<PathBuf> {
        Some([PROFILES, &self.0.as_ref()?.folder].iter().collect())
    }

    /// Has it listed from now on, under its first spelling. `data` is its own folder.
    pub(super) fn register(&self, data: &Path) -> Result<(), StoreError> {
        let Some(Named { name, folder }) = self.0.clone() else { return Ok(()) };
        let (file, is_its_name) = (file(data), |name: &str| folder_for(name) == folder);
        let stored = file.read(from_json::<Stored>).ok().flatten();
        if !is_its_name(&name) || stored.is_some_and(|it| is_its_name(&it.name)) {
            return Ok(());
        }
        file.update(from_json, |()| serde_json::to_vec(&versioned(Stored { name }))).map(drop)
    }

    /// The default one, and then the others by name. `data` is the default one's folder.
    pub(super) fn all(data: &Path) -> (Vec<Profile>, Vec<StoreError>) {
        let (mut all, mut problems) = (vec![Profile::default()], Vec::new());
        let entries = fs::read_dir(data.join(PROFILES)).into_iter().flatten().flatten();
        for path in entries.map(|it| it.path()).filter(|it| it.is_dir()) {
            let stored = file(&path).read(from_json::<Stored>).map_err(|it| problems.push(it));
            all.extend(Profile::in_folder(&path, stored.ok().flatten()));
        }
        all.sort_by_cached_key(|it| it.name().map(str::to_lowercase));
        (all, problems)
    }

    /// The work is in the folder whatever became of the name. The folder's hash tells the right name
    /// among the stored one, the pieces of a damaged file, and the folder's own letters.
    fn in_folder(path: &Path, stored: Option<Stored>) -> Option<Profile> {
        let folder = path.file_name()?.to_str()?;
        let (letters, hash) = folder.split_once('_')?;
        if hash.len() != 2 * HASH_BYTES || !hash.bytes().all(|it| it.is_ascii_hexdigit()) {
            return None;
        }
        let fitting = |name: &str| {
            name.parse()
                .ok()
                .filter(|it: &Profile| it.0.as_ref().is_some_and(|it| it.folder == folder))
        };
        let salvaged = || {
            let damaged = file(path).set_aside_bytes()?;
            String::from_utf8_lossy(&damaged).split('"').find_map(fitting)
        };
        let found =
            stored.and_then(|it| fitting(&it.name)).or_else(salvaged).or_else(|| fitting(letters));
        found.or_else(|| Some(Profile(Some(Named { name: folder.into(), folder: folder.into() }))))
    }
}

/// A name is never a path: this is a few of its plain letters, for someone who looks, and a hash.
fn folder_for(name: &str) -> String {
    let name = name.to_lowercase();
    let letters: String = name.chars().filter(char::is_ascii_alphanumeric).take(20).collect();
    let hash = digest(&SHA256, name.as_bytes());
    let hash: String = hash.as_ref()[..HASH_BYTES].iter().map(|it| format!("{it:02x}")).collect();
    format!("{letters}_{hash}")
}

fn file(data: &Path) -> StoredFile {
    StoredFile::new(data, "profile.json", "profile.lock")
}
