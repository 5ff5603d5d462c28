//! A file of many games or positions: listed by a compact index, and read one at a time.

mod filter;
mod index;
mod scan;
mod text;

use std::{
    fmt, io,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use arbiter::notation::{epd, pgn, text::decode};
use scan::Scanner;
use text::Text;

use super::document::{Document, OpenError};
use crate::files::{
    input::{Input, Progress, describe, fault},
    lines::tidy,
};

pub use filter::Filter;
pub use index::{Field, Index, State};

/// This much is indexed on opening: a small file whole, and more than a screen of a large one.
const AT_ONCE: u64 = 200 << 10;
const BETWEEN_REPORTS: Duration = Duration::from_millis(50);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Games,
    Positions,
}

/// A handle: its clones share one index. Indexing stops when the last of them is dropped.
#[derive(Clone)]
pub struct Collection(Arc<Shared>);

struct Shared {
    name: String,
    kind: Kind,
    size: Option<u64>,
    progress: Progress,
    text: Text,
    index: Mutex<Index>,
    /// The rest of the input, until a worker takes it.
    unread: Mutex<Option<Scanner>>,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Kind::Games => "game",
            Kind::Positions => "position",
        }
    }

    /// The columns, with their headings.
    pub fn columns(self) -> &'static [(Field, &'static str)] {
        use Field::*;
        match self {
            Kind::Games => &[
                (White, "White"),
                (Black, "Black"),
                (Result, "Result"),
                (Date, "Date"),
                (Event, "Event"),
            ],
            Kind::Positions => &[(Id, "Id"), (Turn, "To move")],
        }
    }
}

impl Collection {
    /// Indexes the start of the input. `path` is the file that it comes from, if any.
    pub fn open(input: Input, path: Option<&Path>, kind: Kind) -> Collection {
        let (name, size, progress) = (input.name.clone(), input.size, input.progress());
        let (text, bytes) = Text::of(input, path);
        let (index, unread) = Default::default();
        let shared = Shared { name, kind, size, progress, text, index, unread };
        let mut scanner = Scanner::new(bytes, kind);
        while shared.advance(&mut scanner) {
            let index = lock(&shared.index);
            if index.len() > 1 && index.place(index.len() - 1).is_some_and(|it| it.offset > AT_ONCE)
            {
                *lock(&shared.unread) = Some(scanner);
                break;
            }
        }
        Collection(Arc::new(shared))
    }

    /// The work of indexing the rest, unless there is none or it was given out before. It calls
    /// `report` now and then, and at the end.
    pub fn indexing<R: Fn()>(&self, report: R) -> Option<impl FnOnce() + use<R>> {
        let (mut scanner, shared) = (lock(&self.0.unread).take()?, Arc::downgrade(&self.0));
        Some(move || {
            let mut reported = Instant::now();
            while let Some(shared) = shared.upgrade() {
                if !(0..64).all(|_| shared.advance(&mut scanner)) {
                    return report();
                }
                if reported.elapsed() >= BETWEEN_REPORTS {
                    report();
                    reported = Instant::now();
                }
            }
        })
    }

    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    /// The rows so far. Indexing waits while this is held.
    pub fn index(&self) -> MutexGuard<'_, Index> {
        lock(&self.0.index)
    }

    /// How much of the file has been read, if its size is known.
    pub fn percent(&self) -> Option<u64> {
        Some((self.0.progress.bytes() * 100).checked_div(self.0.size?)?.min(99))
    }

    /// Reads one game or position, counted from 0.
    pub fn read(&self, row: usize) -> Result<Document, OpenError> {
        let name = self.0.name.clone();
        let Some(place) = self.index().place(row) else { return Err(OpenError::NoGames(name)) };
        let bytes = self.0.text.read(place).map_err(|error| fault(&name, error))?;
        let Some(bytes) = bytes else { return Err(OpenError::Changed(name)) };
        if self.0.kind == Kind::Positions {
            return epd::parse(tidy(&decode(&bytes)))
                .map(|epd| Document::Position(epd.position))
                .map_err(|error| OpenError::Fen { name, line: place.line, error });
        }
        match pgn::Reader::starting_at(&bytes[..], row as u64 + 1, place.line).next() {
            Some(Ok(record)) => Ok(Document::game(record)),
            _ => Err(OpenError::Changed(name)),
        }
    }
}

impl Shared {
    /// Indexes one more row, and says whether there was one.
    fn advance(&self, scanner: &mut Scanner) -> bool {
        let found: io::Result<bool> =
            scanner.next(|place, values| lock(&self.index).push(place, values));
        match found {
            Ok(true) => return true,
            Ok(false) => lock(&self.index).state = State::Whole,
            Err(error) => lock(&self.index).state = State::Stopped(describe(&error)),
        }
        false
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl PartialEq for Collection {
    fn eq(&self, other: &Collection) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Collection").field(&self.0.name).finish()
    }
}
