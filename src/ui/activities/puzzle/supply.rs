//! The puzzles to choose from, and which is next.

use std::{
    collections::HashSet,
    mem,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use arbiter::notation::puzzle::Puzzle;
use fastrand::Rng;

use crate::{
    collections::{
        error::OpenError,
        puzzles::{Pool, PoolReader, Selection},
    },
    files::decoding::LegacyEncoding,
    printable::printable,
    training::puzzle::{PuzzleProgress, in_words, key},
    ui::job::{Job, Jobs, newest},
};

pub struct Supply {
    pub selection: Selection,
    pub pool: Pool,
    /// The rest of a large file, until its reading starts.
    unread: Option<PoolReader>,
    reading: Option<Job<Pool>>,
    /// The keys of the puzzles put on the board, so that a skipped one is not the next again.
    shown: HashSet<u32>,
    /// Those of the failed puzzles that came back and were skipped.
    skipped: HashSet<u32>,
}

impl Supply {
    /// Reads as far as the first puzzle that fits, or to the end. The built-in set is read whole.
    pub fn open(
        selection: Selection,
        encoding: LegacyEncoding,
        stop: &AtomicBool,
    ) -> Result<Supply, OpenError> {
        let mut reader = PoolReader::start(&selection, encoding)?;
        let is_built_in = selection.source.is_none();
        while (is_built_in || reader.is_empty()) && !reader.is_done() && !stop.load(Relaxed) {
            reader.read_more();
        }
        let (pool, unread) = (reader.pool(), (!reader.is_done()).then_some(reader));
        Ok(Supply {
            selection,
            pool,
            unread,
            reading: None,
            shown: HashSet::new(),
            skipped: HashSet::new(),
        })
    }

    /// Goes on reading in the background. Gives any new warning about the file.
    pub fn update(&mut self, jobs: &mut Jobs) -> Option<String> {
        if let Some(mut reader) = self.unread.take() {
            self.reading = Some(jobs.start(move |worker| {
                while !reader.is_done() && !worker.is_stopped() {
                    if reader.read_more() && !reader.is_done() {
                        worker.report(reader.pool());
                    }
                }
                reader.pool()
            }));
        }
        let old = mem::replace(&mut self.pool, newest(&mut self.reading)?);
        let is_new = (&old.fault, &old.cut_short) != (&self.pool.fault, &self.pool.cut_short);
        if is_new { self.pool.warning() } else { None }
    }

    /// A failed puzzle that is due. If it is the one just left, it waits until puzzles are chosen again.
    pub fn failed(&mut self, progress: &PuzzleProgress, left: Option<&Puzzle>) -> Option<Puzzle> {
        let due = || progress.due().filter(|it| self.selection.filter.admits(it));
        self.skipped.extend(due().map(key).find(|&it| Some(it) == left.map(key)));
        let puzzle = due().find(|it| !self.skipped.contains(&key(it)))?;
        self.shown.insert(key(puzzle));
        Some(puzzle.clone())
    }

    pub fn is_used_up(&self) -> bool {
        self.pool.puzzles.iter().all(|(key, _)| self.shown.contains(key))
    }

    /// One that has not been shown. When all have, they start over.
    pub fn fresh(&mut self, progress: &PuzzleProgress, rng: &mut Rng) -> Option<Puzzle> {
        if self.is_used_up() {
            self.shown.clear();
        }
        let unshown = self.pool.puzzles.iter().filter(|(key, _)| !self.shown.contains(key));
        let puzzle = progress.choose(unshown, rng)?.clone();
        self.shown.insert(key(&puzzle));
        Some(puzzle)
    }

    pub fn title(&self) -> String {
        let Selection { source, filter } = &self.selection;
        let name = if source.is_some() { &self.pool.name } else { "Puzzles" };
        let theme = filter.theme.as_ref().map(|theme| in_words(&printable(theme)));
        let parts = theme.into_iter().chain(filter.ratings.map(|ratings| ratings.to_string()));
        parts.fold(name.to_owned(), |title, part| format!("{title}, {part}"))
    }
}
