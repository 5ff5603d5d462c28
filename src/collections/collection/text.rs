//! Going back to a place in a text that has been read once.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tempfile::SpooledTempFile;

use super::{index::Place, scan::Kind};
use crate::files::{
    decoding::{Choice, Decoder, LegacyEncoding},
    input::{Input, describe},
    lines::Bytes,
    stamp::Stamp,
};

/// A longer copy moves to a temporary file, which has no name and so cannot be left behind.
const COPY_IN_MEMORY: usize = 4 << 20;
/// A month of games from a large site unpacks to more than most disks hold.
const LARGEST_COPY: u64 = 4 << 30;

/// The text is the file itself for as long as their bytes are the same, and from there on a copy.
pub struct Text {
    file: Option<OnDisk>,
    copy: Arc<Mutex<Copy>>,
    pub choice: Choice,
}

/// It is opened for each read, since Windows may refuse to replace a file that is open.
struct OnDisk {
    path: PathBuf,
    /// The bytes before its text.
    skip: u64,
    stamp: Stamp,
}

struct Copy {
    /// The offset in the text at which it starts.
    start: u64,
    bytes: SpooledTempFile,
}

impl Text {
    pub fn empty() -> Text {
        let copy = Arc::new(Mutex::new(Copy { start: 0, bytes: SpooledTempFile::new(0) }));
        Text { file: None, copy, choice: Choice::new(LegacyEncoding::Guess) }
    }

    /// Gives the input back, to be read through once.
    pub fn of(
        input: Input,
        encoding: LegacyEncoding,
        path: Option<&Path>,
        kind: Kind,
    ) -> (Text, Bytes) {
        let (file, mut input): (_, Box<dyn Read + Send>) = if let Some(path) = path
            && input.is_verbatim()
            && input.size.is_some()
            && let Ok((file, scanned)) = OnDisk::open(path, input.bom_length())
        {
            (Some(file), Box::new(scanned))
        } else {
            (None, Box::new(input.bytes()))
        };
        let choice = Choice::new(encoding);
        if kind == Kind::Games {
            input = Box::new(Decoder::new(input, choice.clone()));
        }
        let copy = Copy { start: 0, bytes: SpooledTempFile::new(COPY_IN_MEMORY) };
        let copy = Arc::new(Mutex::new(copy));
        let in_file = file.is_some().then(|| choice.clone());
        let copying = Copying { input, copy: copy.clone(), in_file };
        (Text { file, copy, choice }, Box::new(BufReader::with_capacity(64 << 10, copying)))
    }

    /// Gives nothing if the file has changed.
    pub(super) fn read(&self, place: Place) -> io::Result<Option<Vec<u8>>> {
        let (end, border) = (place.offset + u64::from(place.length), lock(&self.copy).start);
        let mut bytes = Vec::with_capacity(place.length as usize);
        if let Some(OnDisk { path, skip, stamp }) = &self.file {
            let mut file = match File::open(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
                file => file?,
            };
            read_at(&mut file, skip + place.offset..skip + end.min(border), &mut bytes)?;
            if Stamp::from(file.metadata()?) != *stamp {
                return Ok(None);
            }
        }
        let in_copy = place.offset.saturating_sub(border)..end.saturating_sub(border);
        read_at(&mut lock(&self.copy).bytes, in_copy, &mut bytes)?;
        Ok(Some(bytes))
    }
}

impl OnDisk {
    /// Also gives a handle, to read through. The stamp is taken before any of the text is
    /// read, so no later change can pass unseen.
    fn open(path: &Path, skip: u64) -> io::Result<(OnDisk, File)> {
        let mut scanned = File::open(path)?;
        let stamp = Stamp::from(scanned.metadata()?);
        scanned.seek(SeekFrom::Start(skip))?;
        Ok((OnDisk { path: path.to_owned(), skip, stamp }, scanned))
    }
}

fn read_at(
    text: &mut (impl Read + Seek),
    range: Range<u64>,
    bytes: &mut Vec<u8>,
) -> io::Result<()> {
    text.seek(SeekFrom::Start(range.start))?;
    text.take(range.end.saturating_sub(range.start)).read_to_end(bytes).map(drop)
}

struct Copying<R> {
    input: R,
    copy: Arc<Mutex<Copy>>,
    /// If there is a file, its encoding tells whether that still serves.
    in_file: Option<Choice>,
}

impl<R: Read> Read for Copying<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        let mut copy = lock(&self.copy);
        if self.in_file.as_ref().is_some_and(|choice| !choice.changes_bytes()) {
            copy.start += length as u64;
            return Ok(length);
        }
        let copy = &mut copy.bytes;
        if copy.seek(SeekFrom::End(0))? > LARGEST_COPY {
            let limit = LARGEST_COPY >> 30;
            let why =
                format!("Only {limit} GiB are listed of a file that is packed, piped or not UTF-8");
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
