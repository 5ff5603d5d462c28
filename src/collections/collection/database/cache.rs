//! Keeping a database on disk, so that its file opens at once the next time.
//!
//! A cache file holds the entries and the columns of each piece, the directory, and then the
//! directory's length and checksum. Opening it reads only the directory, which has the checksums of
//! the rest.

use std::{
    cmp::Reverse,
    env,
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use flate2::Crc;

use super::build::Directory;
use crate::files::{decoding::LegacyEncoding, stamp::Stamp, unnamed::Unnamed};

/// A smaller file is read about as fast as its cache.
const SMALLEST_FILE: u64 = 1 << 20;
/// The older cache files are removed beyond this many bytes.
const MOST_KEPT: u64 = 2 << 30;
const TRAILER: usize = 12;

pub struct Cache {
    folder: PathBuf,
    name: String,
    /// Describes the file, and the program that read it. The checksum covers it.
    origin: String,
}

pub fn checksum(parts: &[&[u8]]) -> u32 {
    let mut checksum = Crc::new();
    parts.iter().for_each(|part| checksum.update(part));
    checksum.sum()
}

impl Cache {
    /// To be called before the file is read, so that no later change passes unseen.
    pub fn of(file: &Path, encoding: LegacyEncoding, cache_folder: &Path) -> Option<Cache> {
        let file = fs::canonicalize(file).ok()?;
        let metadata = fs::metadata(&file).ok().filter(|it| it.len() >= SMALLEST_FILE)?;
        let program = Stamp::from(fs::metadata(env::current_exe().ok()?).ok()?);
        let origin = format!("{:?}", (&file, Stamp::from(metadata), program, encoding));
        let name = format!("{:08x}", checksum(&[file.as_os_str().as_encoded_bytes()]));
        Some(Cache { folder: cache_folder.join("positions"), name, origin })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }

    /// Gives nothing if it is missing, damaged or out of date.
    pub fn load(&self) -> Option<(Directory, File)> {
        let mut file = File::open(self.path()).ok()?;
        let (mut length, mut sum) = ([0; 8], [0; 4]);
        let end = file.seek(SeekFrom::End(-(TRAILER as i64))).ok()?;
        file.read_exact(&mut length).and_then(|()| file.read_exact(&mut sum)).ok()?;
        let length = u64::from_le_bytes(length);
        file.seek(SeekFrom::Start(end.checked_sub(length)?)).ok()?;
        let mut bytes = vec![0; length as usize];
        file.read_exact(&mut bytes).ok()?;
        if checksum(&[self.origin.as_bytes(), &bytes]).to_le_bytes() != sum {
            return None;
        }
        Some((postcard::from_bytes(&bytes).ok()?, file))
    }

    pub fn create(&self) -> io::Result<Unnamed> {
        fs::create_dir_all(&self.folder)?;
        Unnamed::beside(&self.path())
    }

    /// Completes a file that holds the pieces.
    pub fn keep(&self, mut file: Unnamed, directory: &Directory) -> io::Result<File> {
        let mut bytes = postcard::to_stdvec(directory).map_err(io::Error::other)?;
        let (length, sum) = (bytes.len() as u64, checksum(&[self.origin.as_bytes(), &bytes]));
        bytes.extend(length.to_le_bytes().into_iter().chain(sum.to_le_bytes()));
        file.0.write_all(&bytes)?;
        file.keep_as(&self.path())?;
        self.remove_oldest();
        Ok(file.0)
    }

    fn remove_oldest(&self) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let others = entries
            .filter(|it| it.file_name().len() == self.name.len() && it.path() != self.path());
        let mut others =
            Vec::from_iter(others.filter_map(|it| Some((it.metadata().ok()?, it.path()))));
        others.sort_unstable_by_key(|(metadata, _)| Reverse(metadata.modified().ok()));
        let mut total = 0;
        for (metadata, path) in others {
            total += metadata.len();
            if total > MOST_KEPT {
                fs::remove_file(path).ok();
            }
        }
    }
}
