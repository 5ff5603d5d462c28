//! The puzzles to choose from, and which is next.

use std::{
    collections::HashSet,
    mem,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use arbiter::notation::puzzle::Puzzle;
use fastrand::Rng;
use jiff::civil::Date;

use crate::{
    collections::{
        error::OpenError,
        puzzles::{Pool, PoolReader, Selection},
    },
    files::decoding::LegacyEncoding,
    printable::printable,
    training::{
        practice::{
            Exercise, PuzzleSource, Record,
            choice::{Difficulty, choose},
        },
        puzzle::{in_words, key},
    },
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
    has_offered_more: bool,
}

impl Supply {
    /// Reads as far as the first puzzle that fits, or to the end. The built-in set is read whole.
    pub fn open(
        selection: Selection,
        downloaded: Option<&Path>,
        encoding: LegacyEncoding,
        stop: &AtomicBool,
    ) -> Result<Supply, OpenError> {
        let mut reader = PoolReader::start_with(&selection, downloaded, encoding)?;
        let is_built_in = reader.is_built_in();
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
            has_offered_more: false,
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

    /// A missed puzzle that is due and fits the choice. A file's own puzzles are not mixed with others.
    pub fn missed(&mut self, record: &Record, today: Date) -> Option<(Puzzle, PuzzleSource)> {
        let is_wanted = |key: &u32| {
            let is_here =
                self.selection.source.is_none() || self.pool.puzzles.iter().any(|it| it.0 == *key);
            is_here && !self.shown.contains(key)
        };
        let mut due = record.due(today).into_iter().filter_map(|it| match it {
            Exercise::Puzzle { key, text, .. } if is_wanted(key) => text.puzzle().ok(),
            _ => None,
        });
        let puzzle = due.find(|it| self.selection.filter.admits(it))?;
        self.shown.insert(key(&puzzle));
        // The file has the teacher's comments, which the record does not keep.
        let own = self.pool.puzzles.iter().find(|it| it.0 == key(&puzzle));
        Some((own.map_or(puzzle, |it| it.1.clone()), PuzzleSource::Missed))
    }

    /// True once, when few built-in puzzles are left that are new to the solver and near their rating.
    pub fn should_offer_more(&mut self, record: &Record) -> bool {
        const NEAR: u16 = 200;
        const FEW: usize = 10;
        let is_near = |puzzle: &Puzzle| {
            self.selection.filter.ratings.is_some()
                || puzzle.rating.is_some_and(|it| it.abs_diff(record.puzzle_rating.number) <= NEAR)
        };
        let left =
            self.pool.puzzles.iter().filter(|it| is_near(&it.1) && !record.has_met_puzzle(it.0));
        let is_thin = self.pool.is_built_in && left.take(FEW).count() < FEW;
        is_thin && !mem::replace(&mut self.has_offered_more, true)
    }

    pub fn is_used_up(&self) -> bool {
        self.pool.puzzles.iter().all(|(key, _)| self.shown.contains(key))
    }

    /// One that has not been shown. When all have, they start over.
    pub fn fresh(&mut self, record: &Record, rng: &mut Rng) -> Option<(Puzzle, PuzzleSource)> {
        if self.is_used_up() {
            self.shown.clear();
        }
        let unshown = self.pool.puzzles.iter().filter(|(key, _)| !self.shown.contains(key));
        let puzzle = choose(unshown, Difficulty::Even, record, rng)?.clone();
        self.shown.insert(key(&puzzle));
        let file =
            self.selection.source.as_ref().map(|_| PuzzleSource::File(self.pool.name.clone()));
        Some((puzzle, file.unwrap_or(PuzzleSource::BuiltIn)))
    }

    /// One near a rating that has not been shown, a new one if there is one.
    pub fn near(&mut self, rating: u16, record: &Record, rng: &mut Rng) -> Option<Puzzle> {
        const SPREAD: u16 = 40;
        let unshown = self.pool.puzzles.iter().filter(|(key, _)| !self.shown.contains(key));
        let (key, puzzle) = unshown.min_by_key(|(key, puzzle)| {
            let distance = puzzle.rating.map(|it| it.abs_diff(rating) / SPREAD);
            (distance, record.has_met_puzzle(*key), puzzle.rating.map(|_| rng.u32(..)))
        })?;
        self.shown.insert(*key);
        Some(puzzle.clone())
    }

    pub fn title(&self) -> String {
        let Selection { source, filter } = &self.selection;
        let name = if source.is_some() { &self.pool.name } else { "Puzzles" };
        let theme = filter.theme.as_ref().map(|theme| in_words(&printable(theme)));
        let parts = theme.into_iter().chain(filter.ratings.map(|ratings| ratings.to_string()));
        parts.fold(name.to_owned(), |title, part| format!("{title}, {part}"))
    }
}
