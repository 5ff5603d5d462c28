//! Reading a text file in whichever encoding and compression it was saved.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
};

use arbiter::notation::text;

use super::{
    archive::{self, Stream},
    decoding::{Choice, Decoder, LegacyEncoding, from_unicode},
};
use crate::printable::printable;

/// The largest setup file.
pub const SETUP_LIMIT: u64 = 64 << 20;
const BUFFER: usize = 64 << 10;

/// Why a file could not be read. It displays with the file's name.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {problem}")]
pub struct ReadError {
    pub name: String,
    pub problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{}", describe(.0))]
    Io(#[from] io::Error),
    #[error("This is not a setup file, or any other chess file: it is not text.")]
    NotText,
    #[error("This is {0}. Only zip, gzip, bzip2 and zstd are unpacked here: unpack it first.")]
    Archive(&'static str),
    #[error("This file is larger than the limit of {} MiB.", .0 >> 20)]
    TooLarge(u64),
    #[error("This is not a setup file: it has no placement (like \"knight e4\") and no move.")]
    NotASetup,
    #[error(
        "This is not a setup file, or any other chess file: it has no game, no position and no placement (like \"knight e4\")."
    )]
    NoChess,
}

/// An input or output error as a sentence, without the system's error number.
pub fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "There is no such file or folder.".to_owned(),
        io::ErrorKind::IsADirectory => "This is a folder, not a file.".to_owned(),
        _ => {
            // Windows ends its messages with a full stop, and other systems do not.
            let text = error.to_string();
            format!(
                "{}.",
                text.split(" (os error").next().unwrap_or_default().trim_end_matches('.')
            )
        }
    }
}

/// An open text file. Its bytes are UTF-8 or Windows-1252, whatever the file holds.
pub struct Input {
    /// The name for messages, safe to print.
    pub name: String,
    /// The size on disk, which a pipe does not have.
    pub size: Option<u64>,
    pub is_packed: bool,
    head: Vec<u8>,
    rest: Box<dyn Read + Send>,
    /// The length of the byte-order mark, if dropping it is all that was done to the file.
    verbatim_after: Option<u64>,
    progress: BytesRead,
}

/// How many bytes of a file have been read from the disk, to compare with [`Input::size`].
#[derive(Debug, Clone, Default)]
pub struct BytesRead(Arc<AtomicU64>);

impl BytesRead {
    pub fn bytes(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

struct Counted<R>(R, BytesRead);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.0.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

impl<R: Seek> Seek for Counted<R> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.0.seek(place)
    }
}

struct StandardInput;

impl Read for StandardInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        io::stdin().read(buffer)
    }
}

impl Seek for StandardInput {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}

/// A stream that fails once a flag is set, or once it has given its allowance of bytes.
struct Bounded {
    stream: Stream,
    stop: Arc<AtomicBool>,
    left: u64,
}

impl Read for Bounded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(io::Error::other("Reading was stopped"));
        }
        if self.left == 0 {
            return Err(io::Error::other("This is too large to preview"));
        }
        let length = self.stream.read(buffer)?;
        self.left = self.left.saturating_sub(length as u64);
        Ok(length)
    }
}

impl Input {
    /// Opens a file of any size, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Input, ReadError> {
        Input::open_within(path, u64::MAX)
    }

    /// Opens a file, or standard input for `-`.
    /// A file over `limit` bytes is refused before any of it is read.
    pub fn open_within(path: &Path, limit: u64) -> Result<Input, ReadError> {
        if path == Path::new("-") {
            return Input::new("standard input", None, StandardInput);
        }
        let name = path.to_string_lossy();
        let open = || -> io::Result<_> {
            let file = File::open(path)?;
            let metadata = file.metadata()?;
            Ok((metadata.is_file().then_some(metadata.len()), file))
        };
        let (size, file) = open().map_err(|error| fault(&name, error))?;
        if size.is_some_and(|size| size > limit) {
            return Err(fault(&name, Problem::TooLarge(limit)));
        }
        Input::new(&name, size, file)
    }

    /// Text that is already in memory, such as a sample or a paste.
    pub fn from_text(name: &str, text: &str) -> Result<Input, ReadError> {
        Input::new(name, Some(text.len() as u64), Cursor::new(text.to_owned()))
    }

    fn new(
        name: &str,
        size: Option<u64>,
        raw: impl Read + Seek + Send + 'static,
    ) -> Result<Input, ReadError> {
        let progress = BytesRead::default();
        let raw = Counted(raw, progress.clone());
        let (stream, packed) = archive::unpack(raw).map_err(|error| fault(name, error))?;
        let (head, rest, mark) = from_unicode(stream).map_err(|error| fault(name, error))?;
        let verbatim_after = if packed { None } else { mark };
        if let Some(format) = archive::unsupported(&head) {
            return Err(fault(name, Problem::Archive(format)));
        }
        if !is_text(&head) {
            return Err(fault(name, Problem::NotText));
        }
        let name = printable(name).into_owned();
        Ok(Input { name, size, is_packed: packed, head, rest, verbatim_after, progress })
    }

    /// Makes reading fail once `stop` is set, or after `most` bytes of text.
    pub fn bounded(self, stop: Arc<AtomicBool>, most: u64) -> Input {
        Input { rest: Box::new(Bounded { stream: self.rest, stop, left: most }), ..self }
    }

    /// Whether an offset in the text, plus [`bom_length`](Input::bom_length), is one in the file.
    pub fn is_verbatim(&self) -> bool {
        self.verbatim_after.is_some()
    }

    /// The bytes of a verbatim file that come before its text.
    pub fn bom_length(&self) -> u64 {
        self.verbatim_after.unwrap_or(0)
    }

    /// A counter that goes on counting after the text has been handed over.
    pub fn progress(&self) -> BytesRead {
        self.progress.clone()
    }

    /// The start of the text, from which its kind is told.
    pub fn head(&self) -> Cow<'_, str> {
        text::decode(&self.head)
    }

    /// The whole text as bytes.
    pub fn bytes(self) -> impl BufRead + Send {
        BufReader::with_capacity(BUFFER, Cursor::new(self.head).chain(self.rest))
    }

    /// The whole text of a PGN, with any legacy encoding undone, and which that turns out to be.
    pub fn games(self, encoding: LegacyEncoding) -> (impl BufRead + Send, Choice) {
        let choice = Choice::new(encoding);
        let text = Decoder::new(Cursor::new(self.head).chain(self.rest), choice.clone());
        (BufReader::with_capacity(BUFFER, text), choice)
    }

    /// The whole text, which is refused as by [`chars`](Input::chars).
    pub fn text(self, limit: u64) -> Result<String, ReadError> {
        let mut chars = self.chars(limit)?;
        let text = chars.by_ref().collect();
        chars.finish().map(|()| text)
    }

    /// The text as characters, in constant memory. A file over `limit` bytes is refused at once,
    /// and a pipe when it has given that many.
    pub fn chars(self, limit: u64) -> Result<Chars, ReadError> {
        if self.size.is_some_and(|size| size > limit) {
            return Err(fault(&self.name, Problem::TooLarge(limit)));
        }
        let name = self.name.clone();
        let (undecoded, decoded) = (Vec::new(), Vec::new().into_iter());
        Ok(Chars {
            name,
            bytes: Box::new(self.bytes()),
            limit,
            read: 0,
            undecoded,
            decoded,
            problem: None,
        })
    }
}

pub fn fault(name: &str, problem: impl Into<Problem>) -> ReadError {
    let error = ReadError { name: printable(name).into_owned(), problem: problem.into() };
    log::warn!("{error}");
    error
}

fn is_text(head: &[u8]) -> bool {
    // Some programs write the zero that ends each line's string into the file.
    let has_zero = head.windows(2).any(|pair| pair[0] == 0 && !b"\r\n".contains(&pair[1]));
    let binary = head.iter().filter(|byte| matches!(byte, 1..=8 | 14..=25 | 28..=31)).count();
    !has_zero && !head.starts_with(&[0]) && binary <= 2 + head.len() / 32
}

/// The characters of an [`Input`]. They end early on an error, which [`Chars::finish`] reports.
pub struct Chars {
    name: String,
    bytes: Box<dyn BufRead + Send>,
    limit: u64,
    read: u64,
    undecoded: Vec<u8>,
    decoded: std::vec::IntoIter<char>,
    problem: Option<Problem>,
}

impl Chars {
    pub fn finish(self) -> Result<(), ReadError> {
        self.problem.map_or(Ok(()), |problem| Err(fault(&self.name, problem)))
    }

    /// Decodes another block, and says whether there may be more.
    fn refill(&mut self) -> Result<bool, Problem> {
        let block = self.bytes.fill_buf()?;
        let length = block.len();
        self.undecoded.extend(block);
        self.bytes.consume(length);
        self.read += length as u64;
        if self.read > self.limit {
            return Err(Problem::TooLarge(self.limit));
        }
        // A block may end inside a character, whose first bytes then wait for the next block.
        let waiting = self.undecoded.iter().rev().take(3).position(|&byte| byte >= 0xC0);
        let whole = match waiting {
            Some(back) if length > 0 => self.undecoded.len() - back - 1,
            _ => self.undecoded.len(),
        };
        self.decoded =
            text::decode(&self.undecoded[..whole]).chars().collect::<Vec<_>>().into_iter();
        self.undecoded.drain(..whole);
        Ok(length > 0 || whole > 0)
    }
}

impl Iterator for Chars {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        while self.decoded.len() == 0 && self.problem.is_none() {
            match self.refill() {
                Ok(true) => {}
                Ok(false) => break,
                Err(problem) => self.problem = Some(problem),
            }
        }
        self.decoded.next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: Vec<u8>, limit: u64) -> Result<String, ReadError> {
        Input::new("file", None, Cursor::new(bytes))?.text(limit)
    }

    #[test]
    fn a_character_split_between_blocks_is_whole() {
        for padding in 0..4 {
            let text = " ".repeat(padding) + &"é♞😀".repeat(20_000);
            assert!(read(text.clone().into_bytes(), SETUP_LIMIT).unwrap() == text);
        }
    }

    #[test]
    fn a_last_byte_in_windows_1252_is_kept() {
        assert_eq!(read(b"caf\xE9".to_vec(), SETUP_LIMIT).unwrap(), "café");
    }

    #[test]
    fn only_a_plain_file_is_verbatim() {
        let open = |bytes: &[u8]| {
            let input = Input::new("file", None, Cursor::new(bytes.to_vec())).unwrap();
            assert_eq!((&*input.head(), input.progress().bytes()), ("e4", bytes.len() as u64));
            (input.is_verbatim(), input.bom_length())
        };
        assert_eq!(open(b"e4"), (true, 0));
        assert_eq!(open(b"\xEF\xBB\xBFe4"), (true, 3));
        assert_eq!(open(b"\xFF\xFEe\x004\x00"), (false, 0));
        assert_eq!(open(&zstd::encode_all(&b"e4"[..], 1).unwrap()), (false, 0));
    }

    #[test]
    fn a_pipe_is_refused_past_the_limit() {
        let error = read(vec![b' '; (1 << 20) + 1], 1 << 20).unwrap_err();
        assert_eq!(error.to_string(), "file: This file is larger than the limit of 1 MiB.");
    }
}
