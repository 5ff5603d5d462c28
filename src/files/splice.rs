//! Changing one part of a file of any size: whole or not at all, and never over another's change.

use std::{
    env,
    fs::{self, File},
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::{atomic, lock::lock_by, stamp::Stamp};

/// Another copy of the program may be saving into the same large file.
const LOCK_WAIT: Duration = Duration::from_secs(10);

/// A file that no other copy of the program changes meanwhile.
pub struct Held {
    path: PathBuf,
    file: File,
    stamp: Stamp,
    _lock: File,
}

/// On Windows a lock keeps readers out too, so it is taken on a file that stands for this one.
fn lock_for(path: &Path) -> io::Result<File> {
    let mut checksum = flate2::Crc::new();
    checksum.update(path.as_os_str().as_encoded_bytes());
    let name = env::temp_dir().join(format!("arbiter-{:08x}.lock", checksum.sum()));
    File::options().write(true).create(true).truncate(false).open(name)
}

impl Held {
    pub fn open(path: &Path) -> io::Result<Held> {
        let (path, deadline) = (fs::canonicalize(path)?, Instant::now() + LOCK_WAIT);
        if !fs::metadata(&path)?.is_file() {
            return Err(io::Error::other("This is not a plain file"));
        }
        while Instant::now() < deadline {
            let lock = if cfg!(windows) { lock_for(&path)? } else { File::open(&path)? };
            let is_free = lock_by(&lock, deadline);
            // On Windows, waiting with the file open could keep the lock's holder from replacing it.
            let file = if cfg!(windows) { File::open(&path)? } else { lock.try_clone()? };
            let stamp = Stamp::from(file.metadata()?);
            // The copy that held the lock may have put a new file in its place.
            if is_free && stamp == Stamp::from(fs::metadata(&path)?) {
                return Ok(Held { path, file, stamp, _lock: lock });
            }
        }
        Err(io::Error::other("Another program is holding this file"))
    }

    pub fn stamp(&self) -> Stamp {
        self.stamp
    }

    pub fn read_from(&self, offset: u64) -> io::Result<BufReader<&File>> {
        (&self.file).seek(SeekFrom::Start(offset))?;
        Ok(BufReader::with_capacity(256 << 10, &self.file))
    }

    /// The file as it would be with bytes in the place of a range.
    pub fn spliced<'a>(
        &'a self,
        range: &Range<u64>,
        bytes: &'a [u8],
    ) -> io::Result<impl Read + 'a> {
        let mut rest = File::open(&self.path)?;
        rest.seek(SeekFrom::Start(range.end))?;
        Ok(self.read_from(0)?.take(range.start).chain(bytes).chain(rest))
    }

    /// Puts bytes in the place of a range.
    pub fn splice(self, range: Range<u64>, bytes: &[u8]) -> io::Result<()> {
        log::info!("replace bytes {range:?} of {}", self.path.display());
        let mut next = atomic::begin(&self.path)?;
        io::copy(&mut self.read_from(0)?.take(range.start), &mut next)?;
        next.write_all(bytes)?;
        io::copy(&mut self.read_from(range.end)?, &mut next)?;
        // Syncing is the slow part, so the last look at the file comes after it.
        next.sync_all()?;
        if Stamp::from(fs::metadata(&self.path)?) != self.stamp {
            return Err(io::Error::other("Another program changed this file just now. Try again"));
        }
        // Windows may refuse to replace a file that is open.
        drop(self.file);
        next.commit()
    }
}
