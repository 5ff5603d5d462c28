//! Keeping what was learned of the games, so that they need not be read again. Losing it loses only
//! time.

use std::{env, fs, path::PathBuf};

use serde::{Serialize, de::DeserializeOwned};

use super::identity::hash;
use crate::{
    files::{atomic, stamp::Stamp},
    profile::folders::Folders,
};

pub(super) struct Cache(PathBuf);

impl Cache {
    pub fn new(folders: &Folders, name: &str) -> Cache {
        let profile = hash(folders.data.as_os_str().as_encoded_bytes().iter().copied());
        Cache(folders.cache.join("my-games").join(format!("{profile:016x}-{name}")))
    }

    /// Gives nothing if it is missing, damaged, or from another build of the program.
    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        let bytes = fs::read(&self.0).ok()?;
        let (value, sum) = bytes.split_last_chunk()?;
        (checksum(value) == *sum).then(|| postcard::from_bytes(value).ok())?
    }

    pub fn keep(&self, value: &impl Serialize) {
        if let Ok(mut bytes) = postcard::to_stdvec(value) {
            bytes.extend(checksum(&bytes));
            atomic::write(&self.0, bytes).ok();
        }
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let program = env::current_exe().and_then(fs::metadata).ok().map(Stamp::from);
    let mut checksum = flate2::Crc::new();
    checksum.update(format!("{program:?}").as_bytes());
    checksum.update(bytes);
    checksum.sum().to_le_bytes()
}
