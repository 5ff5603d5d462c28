//! A file's games, searchable by position and by material. Its entries and tags stay on disk.

mod columns;
mod segment;

mod build;

mod cache;
#[cfg(test)]
mod tests;
mod tree;

use std::{
    fs,
    io::{self, Read, Seek},
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use arbiter::engine::{Color, Position};
use tempfile::SpooledTempFile;
pub use tree::{Branch, Tally, Tree};

use self::{
    build::{Directory, Facts, PIECE, build},
    cache::Cache,
    segment::material_key,
};
use super::{filter::Filter, index::Index, query::Query};
use crate::{
    collections::{error::OpenError, source::Source},
    files::{
        decoding::LegacyEncoding,
        input::{Input, describe},
    },
};

/// Without a cache, more entries than this move to a temporary file.
const IN_MEMORY: usize = 16 << 20;

trait Store: Read + Seek + Send {}

impl<T: Read + Seek + Send> Store for T {}

pub struct Database {
    parts: Vec<Part>,
    joined: Option<Joined>,
}

/// What is known of one person's games, which are joined from several texts.
struct Joined {
    index: Index,
    /// That person's side in each row.
    sides: Vec<Option<Color>>,
}

/// The games of one text.
struct Part {
    name: String,
    directory: Directory,
    store: Mutex<Box<dyn Store>>,
    cache_file: Option<PathBuf>,
    is_damaged: AtomicBool,
    /// If it is joined to others, the row that each of its games has there.
    rows: Option<Rows>,
}

/// For each game of a text, its row in a joined database, or nothing to leave it out.
pub type Rows = Vec<Option<usize>>;

/// The games that a filter lets through.
#[derive(Default)]
pub struct Chosen(Option<Vec<bool>>);

/// Is told how many per cent of a file have been read.
pub type Progress<'a> = &'a dyn Fn(u64);

impl Database {
    /// Reads the cache, or else the games. A cache that cannot be written is done without.
    pub fn open(
        source: &Source,
        encoding: LegacyEncoding,
        cache_folder: Option<&Path>,
        stop: &Arc<AtomicBool>,
        progress: Progress,
    ) -> Result<Database, OpenError> {
        let name = source.name().into_owned();
        let cache = match (source, cache_folder) {
            (Source::File(path), Some(folder)) => Cache::of(path, encoding, folder),
            _ => None,
        };
        let input = || source.input().map(|it| it.bounded(stop.clone(), u64::MAX));
        if let Some(cache) = cache {
            let mut found = cache.load();
            if found.is_none()
                && let Ok(mut file) = cache.create()
                && let Ok(directory) = read(input()?, encoding, &mut file.0, progress)
            {
                let directory = whole(directory, &name)?;
                found = cache.keep(file, &directory).ok().map(|file| (directory, file));
            }
            if let Some((directory, file)) = found {
                return Ok(Database::new(name, directory, file, Some(cache.path())));
            }
        }
        let mut store = SpooledTempFile::new(IN_MEMORY);
        let directory = read(input()?, encoding, &mut store, progress).map_err(|error| {
            let why = format!("The temporary folder cannot hold its index. {}", describe(&error));
            OpenError::Unreadable(name.clone(), why)
        })?;
        let directory = whole(directory, &name)?;
        Ok(Database::new(name, directory, store, None))
    }

    fn new(
        name: String,
        directory: Directory,
        store: impl Store + 'static,
        cache_file: Option<PathBuf>,
    ) -> Database {
        let (store, is_damaged) = (Mutex::new(Box::new(store) as Box<dyn Store>), false.into());
        let part = Part { name, directory, store, cache_file, is_damaged, rows: None };
        Database { parts: vec![part], joined: None }
    }

    /// Some games of several databases, as the rows of an index, with one person's side in each.
    pub fn joined(
        databases: Vec<(Database, Rows)>,
        index: Index,
        sides: Vec<Option<Color>>,
    ) -> Database {
        let parts = databases.into_iter().filter_map(|(mut database, rows)| {
            Some(Part { rows: Some(rows), ..database.parts.pop()? })
        });
        Database { parts: parts.collect(), joined: Some(Joined { index, sides }) }
    }

    pub fn len(&self) -> usize {
        self.joined
            .as_ref()
            .map_or_else(|| self.parts[0].directory.facts.len(), |it| it.index.len())
    }

    fn of_file(&self) -> Option<&Directory> {
        self.parts.first().filter(|_| self.joined.is_none()).map(|it| &it.directory)
    }

    /// What is to be said of games that could not be read to their end.
    pub fn faults(&self) -> Option<String> {
        let (count, first) = self.of_file()?.faults?;
        let games = match count {
            1 => format!("Game {} has a fault, and counts", first + 1),
            _ => format!("{count} games have faults, from game {} on, and count", first + 1),
        };
        Some(format!("{games} as far as the moves can be read."))
    }

    pub fn encoding_warning(&self) -> Option<&str> {
        self.of_file()?.encoding_warning.as_deref()
    }

    /// For each game, whether it has had the query's material, and has reached a position.
    pub fn by_moves(
        &self,
        query: &Query,
        position: Option<&Position>,
    ) -> Result<Vec<bool>, OpenError> {
        let materials =
            query.materials.iter().map(|it| Vec::from_iter(it.iter().copied().map(material_key)));
        let mut rows = vec![true; self.len()];
        for keys in materials.chain(position.map(|it| vec![it.key()])) {
            let mut found = vec![false; self.len()];
            for key in keys {
                self.find(key, |row, _, _| found[row] = rows[row])?;
            }
            rows = found;
        }
        Ok(rows)
    }

    pub fn choose(&self, query: &Query) -> Result<Chosen, OpenError> {
        if query.is_empty() {
            return Ok(Chosen(None));
        }
        let mut chosen = self.by_moves(query, None)?;
        if let Some(Joined { index, .. }) = &self.joined {
            let rows = Filter::new(query.clone(), Some(chosen)).rows(index);
            let mut chosen = vec![false; self.len()];
            rows.into_iter().for_each(|row| chosen[row as usize] = true);
            return Ok(Chosen(Some(chosen)));
        }
        let part = &self.parts[0];
        let mut store = part.store.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut rows, mut buffer, mut folded) =
            (chosen.iter_mut().enumerate(), Vec::new(), String::new());
        for columns in &part.directory.columns {
            let read = columns.read(&mut *store, &mut buffer, |values| {
                if let Some((row, is_chosen)) = rows.next() {
                    *is_chosen = *is_chosen && query.accepts_values(row, values, &mut folded);
                }
            });
            read.map_err(|error| part.discard(&error))?;
        }
        Ok(Chosen(Some(chosen)))
    }

    /// If these are one person's games, only those in which they had a side.
    pub fn choose_as(&self, query: &Query, side: Color) -> Result<Chosen, OpenError> {
        let Chosen(chosen) = self.choose(query)?;
        let Some(Joined { sides, .. }) = &self.joined else { return Ok(Chosen(chosen)) };
        let is_chosen =
            |row: usize| chosen.as_ref().is_none_or(|it| it[row]) && sides[row] == Some(side);
        Ok(Chosen(Some((0..sides.len()).map(is_chosen).collect())))
    }

    pub fn tree(&self, position: &Position, Chosen(chosen): &Chosen) -> Result<Tree, OpenError> {
        // The first tally is for the games that ended here.
        let moves =
            Vec::from_iter([None].into_iter().chain(position.legal_moves().into_iter().map(Some)));
        let mut places = vec![0_u16; 1 << 15];
        for (place, mv) in (0..).zip(&moves) {
            places[usize::from(mv.map_or(0, |it| it.code()))] = place;
        }
        let mut tallies = vec![Tally::default(); moves.len()];
        self.find(position.key(), |row, facts, code| {
            if chosen.as_ref().is_none_or(|it| it[row]) {
                let place = places.get(usize::from(code)).copied().unwrap_or(0);
                tallies[usize::from(place)].count(facts, position.turn());
            }
        })?;
        Ok(Tree::new(position, moves.into_iter().zip(tallies)))
    }

    fn find(&self, key: u64, mut found: impl FnMut(usize, &Facts, u16)) -> Result<(), OpenError> {
        self.parts.iter().try_for_each(|part| part.find(key, &mut found))
    }
}

impl Part {
    fn find(&self, key: u64, mut found: impl FnMut(usize, &Facts, u16)) -> Result<(), OpenError> {
        let (mut store, mut buffer) =
            (self.store.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
        let mut found = |game: usize, code| {
            let row = self.rows.as_ref().map_or(Some(game), |rows| *rows.get(game)?);
            if let Some((row, facts)) = row.zip(self.directory.facts.get(game)) {
                found(row, facts, code);
            }
        };
        for segment in &self.directory.segments {
            let read = segment.find(key, &mut *store, &mut buffer, &mut found);
            read.map_err(|error| self.discard(&error))?;
        }
        Ok(())
    }

    /// Gives up a store that could not be read, so that the next opening reads the games.
    fn discard(&self, error: &io::Error) -> OpenError {
        self.is_damaged.store(true, Relaxed);
        let Some(file) = &self.cache_file else {
            let why = format!("Its index cannot be read back. {}", describe(error));
            return OpenError::Unreadable(self.name.clone(), why);
        };
        fs::remove_file(file).ok();
        OpenError::DamagedIndex(self.name.clone())
    }
}

/// For work that opens a database and asks it something. Most of a cache is checked only when it is
/// read, so it is the question that finds the damage.
pub fn again_if_damaged<T>(mut work: impl FnMut() -> Result<T, OpenError>) -> Result<T, OpenError> {
    match work() {
        Err(OpenError::DamagedIndex(_)) => work(),
        answer => answer,
    }
}

fn read(
    input: Input,
    encoding: LegacyEncoding,
    store: &mut (impl io::Write + Seek + Send),
    progress: Progress,
) -> io::Result<Directory> {
    let (size, bytes_read) = (input.size.unwrap_or(0), input.progress());
    let (text, choice) = input.games(encoding);
    let tell = || progress((bytes_read.bytes() * 100).checked_div(size).unwrap_or(0).min(99));
    let directory = build(text, PIECE, store, &tell)?;
    Ok(Directory { encoding_warning: choice.warning(), ..directory })
}

/// Counts from part of a file would look like those of all of it.
fn whole(directory: Directory, name: &str) -> Result<Directory, OpenError> {
    match directory.stopped {
        Some(why) => Err(OpenError::Unreadable(name.to_owned(), why)),
        None => Ok(directory),
    }
}

/// A database that is opened when it is first needed. A clone shares it.
#[derive(Clone)]
pub struct LazyDatabase {
    pub source: Source,
    open: Arc<Open>,
    opened: Arc<Mutex<Option<Arc<Database>>>>,
}

type Open = dyn Fn(&Arc<AtomicBool>, Progress) -> Result<Database, OpenError> + Send + Sync;

impl LazyDatabase {
    pub fn new(
        source: Source,
        encoding: LegacyEncoding,
        cache_folder: Option<PathBuf>,
    ) -> LazyDatabase {
        LazyDatabase::opened_by(source.clone(), move |stop, progress| {
            source.input_without_waiting()?;
            Database::open(&source, encoding, cache_folder.as_deref(), stop, progress)
        })
    }

    /// `source` only names it.
    pub fn opened_by(
        source: Source,
        open: impl Fn(&Arc<AtomicBool>, Progress) -> Result<Database, OpenError> + Send + Sync + 'static,
    ) -> LazyDatabase {
        LazyDatabase { source, open: Arc::new(open), opened: Arc::default() }
    }

    pub fn is(&self, other: &LazyDatabase) -> bool {
        Arc::ptr_eq(&self.opened, &other.opened)
    }

    /// It waits, so it belongs in a job.
    pub fn get(
        &self,
        stop: &Arc<AtomicBool>,
        progress: Progress,
    ) -> Result<Arc<Database>, OpenError> {
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let is_sound = |it: &&Arc<Database>| !it.parts.iter().any(|it| it.is_damaged.load(Relaxed));
        if let Some(database) = opened.as_ref().filter(is_sound) {
            return Ok(database.clone());
        }
        // Windows keeps the name of a damaged cache taken for as long as it is open.
        *opened = None;
        let database = (self.open)(stop, progress)?;
        Ok(opened.insert(Arc::new(database)).clone())
    }
}
