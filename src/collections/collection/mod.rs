//! A file of many games or positions: listed by a compact index, and read one at a time.

mod index;
mod scan;
mod text;

mod query;

mod dates;
mod filter;

pub mod database;

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use arbiter::notation::{
    loose_fen::{self, Reading},
    pgn,
    text::decode,
};
pub use filter::Filter;
pub use index::{Field, Index, SLOTS, State};
use index::{IndexBuilder, Place};
pub use query::{Query, QueryError, Sort};
use scan::Scanner;
pub use scan::{Kind, columns_of};
use text::Text;

use super::{error::OpenError, in_file::GameInFile};
use crate::files::{
    decoding::LegacyEncoding,
    input::{BytesRead, Input, describe, fault},
    lines::tidy,
};

/// This much is indexed on opening: a small file whole, and more than a screen of a large one.
const AT_ONCE: u64 = 200 << 10;
const BETWEEN_REPORTS: Duration = Duration::from_millis(50);

/// A clone shares the file and the rows.
#[derive(Clone)]
pub struct Collection {
    pub kind: Kind,
    pub index: Index,
    name: String,
    /// Unless it was read from a pipe or a paste.
    path: Option<PathBuf>,
    size: Option<u64>,
    progress: BytesRead,
    text: Arc<Text>,
}

pub enum Row {
    Game(Box<pgn::Record>, Option<Box<GameInFile>>),
    Position(Box<Reading>),
}

impl Collection {
    /// Indexes the start of the input, and gives the work of indexing any more. `path` is the file
    /// that it comes from, if any.
    pub fn open(
        input: Input,
        encoding: LegacyEncoding,
        path: Option<&Path>,
        kind: Kind,
    ) -> (Collection, Option<Box<Indexer>>) {
        let (name, size, progress) = (input.name.clone(), input.size, input.progress());
        let (text, bytes) = Text::of(input, encoding, path, kind);
        let mut indexer = Indexer { scanner: Scanner::new(bytes, kind), rows: Default::default() };
        let index = indexer.read_until(|rows, offset| rows > 1 && offset > AT_ONCE);
        let indexer = (index.state == State::Reading).then(|| Box::new(indexer));
        let path = path.filter(|_| size.is_some()).map(Path::to_owned);
        (Collection { kind, index, name, path, size, progress, text: Arc::new(text) }, indexer)
    }

    /// A list of games that are in no one file, and cannot be read through it.
    pub fn of_index(name: &str, index: Index) -> Collection {
        let (name, text, progress) =
            (name.to_owned(), Arc::new(Text::empty()), BytesRead::default());
        Collection { kind: Kind::Games, index, name, path: None, size: None, progress, text }
    }

    /// How much of the file has been read, if its size is known.
    pub fn percent(&self) -> Option<u64> {
        Some((self.progress.bytes() * 100).checked_div(self.size?)?.min(99))
    }

    /// What is to be said of the file's encoding, as far as it has been read.
    pub fn warning(&self) -> Option<String> {
        self.text.choice.warning()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// A game or position as it is written.
    pub fn text(&self, row: usize) -> Result<String, OpenError> {
        Ok(decode(self.bytes(row)?.1.trim_ascii()).into_owned())
    }

    fn bytes(&self, row: usize) -> Result<(Place, Vec<u8>), OpenError> {
        let place = self.index.place(row).ok_or_else(|| OpenError::NoGames(self.name.clone()))?;
        let bytes = self.text.read(place).map_err(|error| fault(&self.name, error))?;
        Ok((place, bytes.ok_or_else(|| OpenError::Changed(self.name.clone()))?))
    }

    /// Reads one game or position, counted from 0.
    pub fn read(&self, row: usize) -> Result<Row, OpenError> {
        self.read_in(self.path(), row)
    }

    /// The same without a game's place in its file, which takes writing the game out.
    pub fn preview(&self, row: usize) -> Result<Row, OpenError> {
        self.read_in(None, row)
    }

    fn read_in(&self, path: Option<&Path>, row: usize) -> Result<Row, OpenError> {
        let name = self.name.clone();
        let (place, bytes) = self.bytes(row)?;
        if self.kind == Kind::Positions {
            return loose_fen::read_epd(tidy(&decode(&bytes)))
                .map(|reading| Row::Position(Box::new(reading)))
                .map_err(|error| OpenError::Fen { name, line: place.line, error });
        }
        match pgn::Reader::starting_at(&bytes[..], row as u64 + 1, place.line).next() {
            Some(Ok(record)) => {
                let in_file = path.map(|it| GameInFile::new(it, row, &bytes, &record));
                Ok(Row::Game(Box::new(record), in_file.map(Box::new)))
            }
            _ => Err(OpenError::Changed(name)),
        }
    }
}

pub struct Indexer {
    scanner: Scanner,
    rows: IndexBuilder,
}

impl Indexer {
    /// Indexes to the end, or until `stop` is set. Now and then it reports the rows so far.
    pub fn run(mut self, stop: &AtomicBool, report: impl Fn(Index)) -> Index {
        loop {
            let due = Instant::now() + BETWEEN_REPORTS;
            let index = self.read_until(|rows, _| rows.is_multiple_of(64) && Instant::now() >= due);
            if index.state != State::Reading || stop.load(Relaxed) {
                return index;
            }
            report(index);
        }
    }

    /// `is_enough` is told how many rows this call has read, and the offset of the last.
    fn read_until(&mut self, is_enough: impl Fn(usize, u64) -> bool) -> Index {
        let (mut count, mut offset) = (0, 0);
        let state = loop {
            let found = self.scanner.next(|place, values| {
                (count, offset) = (count + 1, place.offset);
                self.rows.push(place, values);
            });
            match found {
                Ok(true) if is_enough(count, offset) => break State::Reading,
                Ok(true) => {}
                Ok(false) => break State::Whole,
                Err(error) => break State::Stopped(describe(&error)),
            }
        };
        self.rows.index(state)
    }
}
