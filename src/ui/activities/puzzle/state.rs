//! The puzzle on the board, and counting its result.

use arbiter::engine::Color;
use fastrand::Rng;

use super::supply::Supply;
use crate::{
    coach::{reason::Reason, sentence::Voice},
    collections::{puzzles::Selection, source::Source},
    files::stored::StoreError,
    profile::{folders::Folders, puzzle_progress},
    training::puzzle::{Attempt, Filter, FirstTry, PuzzleProgress, key},
    ui::{
        activities::progress::save_progress,
        activity::Context,
        board::hand::Hand,
        job::{Job, newest},
        notice::Notice,
        services::saver::{Save, Subject, warning_of},
    },
};

pub const RESULTS: Subject = Subject("your puzzle results");

const BEGINNERS_RATING: u16 = 900;

pub struct PuzzleActivity {
    pub attempt: Attempt,
    pub supply: Supply,
    pub progress: PuzzleProgress,
    /// Which puzzles this is one of.
    pub title: String,
    /// Whether it was failed before.
    pub is_back: bool,
    /// What it did to the solver's rating, once it has been counted.
    pub change: Option<i32>,
    /// Why the solution works, once the puzzle is over.
    pub point: Option<Reason>,
    explaining: Option<Job<Option<Reason>>>,
    /// Whether to read the results again once ours are written, for those of another copy.
    is_stale: bool,
    reloading: Option<Job<Result<PuzzleProgress, StoreError>>>,
}

impl PuzzleActivity {
    /// What was asked for comes before any failed puzzle, unless nothing was.
    pub fn new(
        mut supply: Supply,
        progress: PuzzleProgress,
        rng: &mut Rng,
    ) -> Option<PuzzleActivity> {
        let failed = if supply.selection == Selection::default() {
            supply.failed(&progress, None)
        } else {
            None
        };
        let puzzle = failed.or_else(|| supply.fresh(&progress, rng))?;
        Some(PuzzleActivity {
            is_back: progress.failure_of(&puzzle).is_some(),
            attempt: Attempt::new(puzzle),
            title: supply.title(),
            supply,
            progress,
            change: None,
            point: None,
            explaining: None,
            is_stale: false,
            reloading: None,
        })
    }

    pub fn side(&self) -> Color {
        self.attempt.puzzle.position().turn()
    }

    pub fn voice(&self, cx: &Context) -> Voice {
        cx.voice(self.progress.rating < BEGINNERS_RATING)
    }

    pub fn face_solver(&self, hand: &mut Hand) {
        hand.face(self.side() == Color::Black);
        (hand.cursor, hand.held) = (self.attempt.puzzle.position().king(self.side()), None);
    }

    pub fn next(&mut self, cx: &mut Context) {
        let failed = self.supply.failed(&self.progress, Some(&self.attempt.puzzle));
        if failed.is_none() && self.supply.is_used_up() {
            cx.notify(Notice::plain("That was the last of these puzzles. They start over."));
        }
        let Some(puzzle) = failed.or_else(|| self.supply.fresh(&self.progress, &mut cx.rng)) else {
            return;
        };
        (self.is_back, self.change) = (self.progress.failure_of(&puzzle).is_some(), None);
        (self.attempt, self.point, self.explaining) = (Attempt::new(puzzle), None, None);
        self.face_solver(&mut cx.hand);
    }

    /// Asks the coach why the solution works.
    pub fn explain(&mut self, cx: &mut Context) {
        let attempt = self.attempt.clone();
        self.explaining = Some(cx.jobs.start(move |_| attempt.point()));
    }

    pub fn is_explaining(&self) -> bool {
        self.explaining.is_some()
    }

    pub fn take_point(&mut self) {
        if let Some(point) = newest(&mut self.explaining) {
            self.point = point;
        }
    }

    /// Reaching for a piece anywhere but in the position to solve leads back to that position.
    pub fn return_to_puzzle(&mut self) -> bool {
        let is_away = !self.attempt.is_over() && !self.attempt.is_at_front();
        if is_away {
            self.attempt.retry();
        }
        is_away
    }

    /// Counts the puzzle as soon as its first try is decided.
    pub fn count(&mut self, cx: &mut Context) {
        let (Some(first_try), None) = (self.attempt.first_try(), self.change) else { return };
        let (before, puzzle) = (self.progress.rating, self.attempt.puzzle.clone());
        self.progress.record(&puzzle, first_try);
        self.change = Some(i32::from(self.progress.rating) - i32::from(before));
        self.count_in_set(first_try, cx);
        let write = move |folders: &Folders, _| {
            warning_of(puzzle_progress::record(folders, &puzzle, first_try))
        };
        cx.services.saver.save(RESULTS, Save::change(write));
        (self.is_stale, self.reloading) = (true, None);
    }

    /// A teacher sees how far each pupil has come in a file.
    fn count_in_set(&self, first_try: FirstTry, cx: &mut Context) {
        let Supply { selection: Selection { source: Some(Source::File(_)), filter }, pool, .. } =
            &self.supply
        else {
            return;
        };
        let set = cx.user.progress.puzzle_sets.entry(pool.name.clone()).or_default();
        set.tried.insert(key(&self.attempt.puzzle));
        set.solved.extend((first_try != FirstTry::Failed).then(|| key(&self.attempt.puzzle)));
        set.size = pool.size().filter(|_| *filter == Filter::default()).or(set.size);
        save_progress(cx);
    }

    pub fn reload_progress(&mut self, cx: &mut Context) {
        if let Some(Ok(stored)) = newest(&mut self.reloading) {
            self.progress = stored;
        }
        let is_written = cx.services.saver.is_settled(Some(RESULTS))
            && cx.services.saver.failure(Some(RESULTS)).is_none();
        if self.is_stale
            && is_written
            && let Some(folders) = cx.user.folders.clone()
        {
            self.is_stale = false;
            self.reloading = Some(cx.jobs.start(move |_| puzzle_progress::load(&folders)));
        }
    }
}
