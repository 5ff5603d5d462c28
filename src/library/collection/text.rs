//! Going back to a place in a text that has been read once.

use std::{
    fs::{self, File, Metadata},
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use tempfile::SpooledTempFile;

use super::index::Place;
use crate::files::{
    input::{Input, describe},
    lines::Bytes,
};

/// A longer copy moves to a temporary file, which has no name and so cannot be left behind.
const COPY_IN_MEMORY: usize = 4 << 20;
/// A month of games from a large site unpacks to more than most disks hold.
const LARGEST_COPY: u64 = 4 << 30;

pub enum Text {
    /// The file itself, whose text starts after `skip` bytes.
    File { file: Mutex<File>, skip: u64, stamp: Stamp },
    /// What has been read so far of an input that cannot seek.
    Copy(Arc<Mutex<SpooledTempFile>>),
}

/// What changes when a file is written to.
#[derive(PartialEq, Eq)]
pub struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    /// Unlike the time of modification, a program cannot set this one back.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Stamp {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Stamp {
            size: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}

impl Text {
    /// Gives the input back, to be read through once.
    pub fn of(input: Input, path: Option<&Path>) -> (Text, Bytes) {
        if let Some(path) = path
            && input.is_verbatim()
            && input.size.is_some()
            && let Ok(both) = Text::in_file(path, input.bom_length())
        {
            return both;
        }
        let copy = Arc::new(Mutex::new(SpooledTempFile::new(COPY_IN_MEMORY)));
        let copying = Copying { input: input.bytes(), copy: copy.clone() };
        (Text::Copy(copy), Box::new(BufReader::with_capacity(64 << 10, copying)))
    }

    /// The stamp is taken before any of the text is read, so no later change can pass unseen.
    fn in_file(path: &Path, skip: u64) -> io::Result<(Text, Bytes)> {
        let file = File::open(path)?;
        let stamp = Stamp::from(file.metadata()?);
        let mut scanned = File::open(path)?;
        if Stamp::from(fs::metadata(path)?) != stamp {
            return Err(io::ErrorKind::Interrupted.into());
        }
        scanned.seek(SeekFrom::Start(skip))?;
        Ok((Text::File { file: Mutex::new(file), skip, stamp }, Box::new(BufReader::new(scanned))))
    }

    /// Gives nothing if the file has changed.
    pub(super) fn read(&self, place: Place) -> io::Result<Option<Vec<u8>>> {
        match self {
            Text::Copy(copy) => read_at(&mut *lock(copy), place.offset, place.length).map(Some),
            Text::File { file, skip, stamp } => {
                let mut file = lock(file);
                let bytes = read_at(&mut *file, skip + place.offset, place.length)?;
                Ok((Stamp::from(file.metadata()?) == *stamp).then_some(bytes))
            }
        }
    }
}

fn read_at(text: &mut (impl Read + Seek), offset: u64, length: u32) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length as usize);
    text.seek(SeekFrom::Start(offset))?;
    text.take(length.into()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

struct Copying<R> {
    input: R,
    copy: Arc<Mutex<SpooledTempFile>>,
}

impl<R: Read> Read for Copying<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        let mut copy = lock(&self.copy);
        if copy.seek(SeekFrom::End(0))? > LARGEST_COPY {
            let limit = LARGEST_COPY >> 30;
            let why = format!("Only {limit} GiB are listed of a packed, piped or UTF-16 file");
            return Err(io::Error::other(why));
        }
        copy.write_all(&buffer[..length]).map_err(|error| {
            let why = describe(&error);
            let why = why.trim_end_matches('.');
            io::Error::other(format!("The temporary folder cannot hold a copy. {why}"))
        })?;
        Ok(length)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
