//! The puzzle on the board, and counting its result.

use std::collections::VecDeque;

use arbiter::{engine::Color, notation::puzzle::Puzzle};

use super::supply::Supply;
use crate::{
    coach::{reason::Reason, sentence::Voice},
    collections::{puzzles::Selection, source::Source},
    training::{
        practice::{Exercise, PuzzleSource, Record, choice::is_seen_from_the_loser},
        puzzle::{Attempt, Filter, FirstTry, Run, key},
    },
    ui::{
        activities::progress::save_progress,
        activity::{Command, Context},
        board::hand::Hand,
        commands::Action,
        dialogs::menu::Menu,
        job::{Job, newest},
        notice::Notice,
        practice::{finish_step, leave_step, note_attempt},
    },
};

const BEGINNERS_RATING: u16 = 900;

pub struct PuzzleActivity {
    pub attempt: Attempt,
    pub source: PuzzleSource,
    /// Where the next comes from. A step of a workout has none.
    pub supply: Option<Supply>,
    pub record: Record,
    /// Which puzzles this is one of.
    pub title: String,
    /// Whether it was met before.
    pub is_back: bool,
    /// What it did to the solver's rating, once it has been counted.
    pub change: Option<i32>,
    /// Why the solution works, once the puzzle is over.
    pub point: Option<Reason>,
    explaining: Option<Job<Option<Reason>>>,
    /// While a streak or a timed run goes on.
    pub run: Option<Run>,
    /// The person's best in such a run, before this one.
    pub best: u32,
    /// What the last run missed.
    pub to_go_through: VecDeque<Puzzle>,
}

impl PuzzleActivity {
    pub fn new(
        puzzle: Puzzle,
        source: PuzzleSource,
        supply: Option<Supply>,
        record: Record,
    ) -> PuzzleActivity {
        let title = match (&supply, &source) {
            (Some(supply), _) => supply.title(),
            (None, PuzzleSource::Habit(habit)) => habit.title().to_owned(),
            (None, _) => "Puzzle".to_owned(),
        };
        PuzzleActivity {
            is_back: record.has_met_puzzle(key(&puzzle)),
            attempt: Attempt::new(puzzle),
            source,
            supply,
            record,
            title,
            change: None,
            point: None,
            explaining: None,
            run: None,
            best: 0,
            to_go_through: VecDeque::new(),
        }
    }

    pub fn side(&self) -> Color {
        self.attempt.puzzle.position().turn()
    }

    /// Whether the board faces the side that has just gone wrong.
    pub fn is_turned(&self) -> bool {
        matches!(self.source, PuzzleSource::Habit(habit) if is_seen_from_the_loser(habit))
    }

    pub fn voice(&self, cx: &Context) -> Voice {
        let is_unknown = self.record.experience.rating().is_none();
        cx.voice(is_unknown && self.record.puzzle_rating.number < BEGINNERS_RATING)
    }

    pub fn face_solver(&self, hand: &mut Hand) {
        hand.face((self.side() == Color::Black) != self.is_turned());
        (hand.cursor, hand.held) = (self.attempt.puzzle.position().king(self.side()), None);
    }

    pub fn next(&mut self, cx: &mut Context) {
        self.attempt.give_up();
        self.count(cx);
        if let Some(missed) = self.to_go_through.pop_front() {
            return self.put_up(missed, PuzzleSource::Missed, cx);
        }
        let Some(supply) = &mut self.supply else { return leave_step(cx) };
        if supply.should_offer_more(&self.record) {
            let mut menu = Menu::new("Few new puzzles like these are left", "Not now");
            menu.add("Get Lichess's, which has millions", Command::act(Action::AllPuzzles));
            menu.select_decline();
            cx.open(menu);
        }
        // Missed puzzles take turns with new ones, so that a backlog is no wall.
        let missed = (!self.is_back).then(|| supply.missed(&self.record, cx.today)).flatten();
        if missed.is_none() && supply.is_used_up() {
            cx.notify(Notice::plain("That was the last of these puzzles. They start over."));
        }
        let Some((puzzle, source)) = missed.or_else(|| supply.fresh(&self.record, &mut cx.rng))
        else {
            return;
        };
        self.put_up(puzzle, source, cx);
    }

    pub fn put_up(&mut self, puzzle: Puzzle, source: PuzzleSource, cx: &mut Context) {
        (self.is_back, self.source) = (self.record.has_met_puzzle(key(&puzzle)), source);
        (self.attempt, self.change, self.point, self.explaining) =
            (Attempt::new(puzzle), None, None, None);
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
        let (Some(answer), None) = (self.attempt.answer().cloned(), self.change) else { return };
        self.count_in_set(answer.first_try, cx);
        let is_left = answer.first_try == FirstTry::Left;
        let before = self.record.puzzle_rating.number;
        let exercise = Exercise::puzzle(&self.attempt.puzzle, self.source.clone());
        self.record.add(&note_attempt(exercise, answer, cx));
        self.change = Some(i32::from(self.record.puzzle_rating.number) - i32::from(before));
        if !is_left {
            finish_step(cx);
        }
    }

    /// A teacher sees how far each pupil has come in a file.
    fn count_in_set(&self, first_try: FirstTry, cx: &mut Context) {
        let Some(Supply {
            selection: Selection { source: Some(Source::File(_)), filter },
            pool,
            ..
        }) = &self.supply
        else {
            return;
        };
        let key = key(&self.attempt.puzzle);
        let is_solved = first_try.is_solved() && !self.record.has_missed_puzzle(key);
        let set = cx.user.progress.puzzle_set(pool);
        set.tried.insert(key);
        set.solved.extend(is_solved.then_some(key));
        set.size = pool.size().filter(|_| *filter == Filter::default()).or(set.size);
        save_progress(cx);
    }
}
