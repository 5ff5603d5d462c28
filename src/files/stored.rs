//! A file that the program keeps for itself: versioned, locked while it changes, and replaced whole.
//!
//! One from a later release is left alone, and a damaged one is set aside. Neither is overwritten.

use std::{
    error::Error,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{atomic, input::describe, lock::lock_by};

/// The format of everything that this release writes.
pub const FORMAT: u64 = 1;
/// The copy that holds a lock may be suspended, so the wait for it has an end.
const LOCK_WAIT: Duration = Duration::from_secs(1);

const DAMAGED: &str = "damaged";

pub type Cause = Box<dyn Error + Send + Sync>;

/// Why a file's bytes are not a value.
#[derive(Debug)]
pub enum Unreadable {
    Newer(u64),
    Damaged(Cause),
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{}: {}", .0.display(), describe(.1))]
    Io(PathBuf, io::Error),
    #[error("Another program, perhaps a suspended Arbiter, holds {}.", .0.display())]
    Locked(PathBuf),
    #[error("{} was saved by a later Arbiter, in format {}, and is left as it is.", .0.display(), .1)]
    Newer(PathBuf, u64),
    #[error("A saved file is damaged: {}. It is set aside as {}", .1.to_string().trim_end_matches('.'), .0.display())]
    SetAside(PathBuf, Cause),
}

#[derive(Debug, Clone)]
pub struct StoredFile {
    folder: PathBuf,
    path: PathBuf,
    lock: PathBuf,
}

/// The right to change a file, which no other copy of the program has meanwhile.
pub struct Locked<'a> {
    file: &'a StoredFile,
    _lock: File,
}

impl StoredFile {
    /// Both names are within the folder. Several files may share a lock.
    pub fn new(folder: &Path, name: impl AsRef<Path>, lock: &str) -> StoredFile {
        StoredFile { folder: folder.to_owned(), path: folder.join(name), lock: folder.join(lock) }
    }

    /// Gives nothing if there is no such file. It waits for the lock only if the file is damaged.
    pub fn read<T>(
        &self,
        decode: impl Fn(&[u8]) -> Result<T, Unreadable>,
    ) -> Result<Option<T>, StoreError> {
        let Some(bytes) = self.bytes()? else { return Ok(None) };
        match decode(&bytes) {
            Ok(value) => Ok(Some(value)),
            Err(Unreadable::Newer(format)) => Err(StoreError::Newer(self.path.clone(), format)),
            Err(Unreadable::Damaged(_)) => self.lock()?.read(decode),
        }
    }

    /// Changes what is stored now, so that nothing another copy wrote is lost. If that was damaged,
    /// it starts afresh and gives the error that says so.
    pub fn update<T: Default>(
        &self,
        decode: impl Fn(&[u8]) -> Result<T, Unreadable>,
        change: impl FnOnce(T) -> serde_json::Result<Vec<u8>>,
    ) -> Result<Option<StoreError>, StoreError> {
        let locked = self.lock()?;
        let (value, damage) = match locked.read(decode) {
            Err(damage @ StoreError::SetAside(..)) => (None, Some(damage)),
            value => (value?, None),
        };
        let bytes = change(value.unwrap_or_default()).map_err(|error| self.failed(error.into()))?;
        locked.write(&bytes)?;
        Ok(damage)
    }

    pub fn lock(&self) -> Result<Locked<'_>, StoreError> {
        let open = || {
            fs::create_dir_all(&self.folder)?;
            File::options().write(true).create(true).truncate(false).open(&self.lock)
        };
        let lock = open().map_err(|error| StoreError::Io(self.folder.clone(), error))?;
        if !lock_by(&lock, Instant::now() + LOCK_WAIT) {
            return Err(StoreError::Locked(self.lock.clone()));
        }
        Ok(Locked { file: self, _lock: lock })
    }

    /// Writes without the lock, which is safe only under a name that no other copy knows.
    pub fn create(&self, bytes: &[u8]) -> Result<(), StoreError> {
        atomic::write(&self.path, bytes).map_err(|error| self.failed(error))
    }

    /// Writes a value as JSON, in a file that only its owner can read from its first moment.
    pub fn write_secret(&self, value: &impl Serialize) -> Result<(), StoreError> {
        let write = || {
            fs::create_dir_all(&self.folder)?;
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(&serde_json::to_vec(value)?)?;
            file.as_file().sync_all()?;
            file.persist(&self.path).map(drop).map_err(io::Error::from)
        };
        write().map_err(|error| self.failed(error))
    }

    pub fn remove(&self) -> Result<(), StoreError> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(self.failed(error)),
            _ => Ok(()),
        }
    }

    pub fn bytes(&self) -> Result<Option<Vec<u8>>, StoreError> {
        match fs::read(&self.path) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(self.failed(error)),
        }
    }

    /// What the file held when it was first set aside as damaged.
    pub fn set_aside_bytes(&self) -> Option<Vec<u8>> {
        fs::read(self.folder.join(DAMAGED).join(self.path.file_name()?)).ok()
    }

    fn failed(&self, error: io::Error) -> StoreError {
        StoreError::Io(self.path.clone(), error)
    }
}

impl Locked<'_> {
    pub fn write(&self, bytes: &[u8]) -> Result<(), StoreError> {
        if self.file.bytes()?.as_deref() == Some(bytes) {
            return Ok(());
        }
        self.file.create(bytes)
    }

    fn read<T>(
        &self,
        decode: impl Fn(&[u8]) -> Result<T, Unreadable>,
    ) -> Result<Option<T>, StoreError> {
        let Some(bytes) = self.file.bytes()? else { return Ok(None) };
        decode(&bytes).map(Some).map_err(|unreadable| match unreadable {
            Unreadable::Newer(format) => StoreError::Newer(self.file.path.clone(), format),
            Unreadable::Damaged(cause) => match self.set_aside() {
                Ok(place) => StoreError::SetAside(place, cause),
                Err(error) => self.file.failed(error),
            },
        })
    }

    fn set_aside(&self) -> io::Result<PathBuf> {
        let folder = self.file.folder.join(DAMAGED);
        fs::create_dir_all(&folder)?;
        let mut place = folder.join(self.file.path.file_name().unwrap_or_default());
        while place.exists() {
            place.as_mut_os_string().push("~");
        }
        fs::rename(&self.file.path, &place)?;
        Ok(place)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("it does not say what format it is in")]
struct NoFormat;

/// Accepts the number of a format that this release reads.
pub fn check_format(format: Option<u64>) -> Result<(), Unreadable> {
    match format {
        Some(FORMAT) => Ok(()),
        Some(newer) if newer > FORMAT => Err(Unreadable::Newer(newer)),
        _ => Err(Unreadable::Damaged(NoFormat.into())),
    }
}

/// A JSON object whose first key is `format`.
#[derive(Serialize)]
pub struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    value: T,
}

pub fn versioned<T>(value: T) -> Versioned<T> {
    Versioned { format: FORMAT, value }
}

pub fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        format: Option<u64>,
    }
    let damaged = |error: serde_json::Error| Unreadable::Damaged(error.into());
    check_format(serde_json::from_slice::<Header>(bytes).map_err(damaged)?.format)?;
    serde_json::from_slice(bytes).map_err(damaged)
}
