//! Solving puzzles: asking for them, choosing the next, and counting each result.

use std::{collections::HashSet, sync::Arc};

use arbiter::{engine::Color, notation::puzzle::Puzzle};

use super::App;
use crate::{
    library::puzzles::{Errand, Interest, News, Sample, Selection},
    printable::printable,
    training::puzzle::{Attempt, Progress, Stage, in_words, key},
    ui::{
        dialog::{Dialog, PuzzleForm},
        keymap::Action,
        message::Effect,
        notice::{Notice, Tone},
        screen::{Activity, Screen, Solving},
    },
};

#[derive(Debug, Default)]
pub struct Practice {
    pub progress: Progress,
    /// What has been asked for, until its first puzzle is found.
    pub(super) awaited: Option<Arc<Selection>>,
    selection: Arc<Selection>,
    pub sample: Sample,
    /// The keys of the puzzles put on the board, so that a skipped one is not the next again.
    shown: HashSet<u32>,
    /// Those of the failed puzzles that came back and were skipped.
    skipped: HashSet<u32>,
    /// About the stored progress, to be said with the first puzzle.
    warning: Option<String>,
}

impl App {
    pub fn solving(&self) -> Option<&Solving> {
        if let Screen::Puzzle(solving) = &self.screen { Some(solving) } else { None }
    }

    pub fn awaits_puzzles(&self) -> bool {
        self.practice.awaited.is_some()
    }

    /// What is on the board stays there until a puzzle is found.
    pub(super) fn solve(&mut self, selection: Selection) {
        self.pause_clock();
        self.dialogs.clear();
        let interest = Arc::downgrade(self.practice.awaited.insert(Arc::new(selection)));
        let errands = [Errand::LoadProgress, Errand::Gather(interest)];
        self.effects.extend(errands.map(|errand| Effect::Puzzles(Box::new(errand))));
    }

    pub(super) fn hear_of_puzzles(&mut self, news: News) {
        match news {
            News::Gathered(interest, sample) => self.gathered(&interest, sample),
            News::Progress(progress, warning) => {
                progress.into_iter().for_each(|progress| self.practice.progress = progress);
                if self.awaits_puzzles() {
                    self.practice.warning = warning
                } else {
                    self.warn(warning)
                }
            }
        }
    }

    fn gathered(&mut self, interest: &Interest, sample: Result<Sample, String>) {
        let Some(selection) = interest.upgrade() else { return };
        let practice = &mut self.practice;
        if Arc::ptr_eq(&selection, &practice.selection) {
            let Ok(sample) = sample else { return };
            let old = std::mem::replace(&mut practice.sample, sample);
            let is_new = (&old.fault, &old.cut_short)
                != (&practice.sample.fault, &practice.sample.cut_short);
            let warning = practice.sample.warning();
            return self.warn(warning.filter(|_| is_new && self.solving().is_some()));
        }
        match sample.and_then(|it| it.lack(&selection.filter).map_or(Ok(it), Err)) {
            Err(why) => {
                practice.awaited = None;
                self.notice = Some(Notice::new(Tone::Bad, "No puzzles", why));
            }
            Ok(sample) if sample.puzzles.is_empty() => {
                self.notice = Some(Notice::plain(format!("Looking through {}…", sample.name)));
            }
            Ok(sample) => {
                let warnings = practice.warning.take().into_iter().chain(sample.warning());
                (practice.selection, practice.sample) = (selection, sample);
                (practice.shown, practice.skipped) = Default::default();
                // What was asked for comes before any failed puzzle, unless nothing was.
                let is_open = *practice.selection == Selection::default();
                self.next_puzzle(is_open);
                self.warn(warnings.reduce(|one, other| one + " " + &other));
            }
        }
    }

    fn warn(&mut self, warning: Option<String>) {
        if let Some(warning) = warning {
            self.notice = Some(Notice::new(Tone::Bad, "Warning", warning));
        }
    }

    /// Does an action that means something of its own in a puzzle, and says whether it was one.
    pub(super) fn act_on_puzzle(&mut self, action: Action) -> bool {
        let Screen::Puzzle(solving) = &mut self.screen else { return false };
        let is_finished = solving.attempt.is_over() && self.hand.held.is_none();
        match action {
            Action::NextPuzzle => self.next_puzzle(true),
            Action::Choose if is_finished => self.next_puzzle(true),
            Action::Type => {
                self.return_to_puzzle();
                return false;
            }
            Action::Hint => (self.hand.held, self.notice) = (None, Some(solving.hint(self.labels))),
            Action::Solution => (self.hand.held, self.notice) = (None, solving.act(action)),
            Action::ChoosePuzzles => {
                let Practice { selection, sample, .. } = &self.practice;
                let form = PuzzleForm::new(Selection::clone(selection), &sample.themes);
                self.dialogs.push(Dialog::Puzzles(Box::new(form)));
            }
            _ => return false,
        }
        true
    }

    /// Reaching for a piece anywhere but in the position to solve leads back to that position.
    pub(super) fn return_to_puzzle(&mut self) -> bool {
        let Screen::Puzzle(solving) = &mut self.screen else { return false };
        let is_away = !solving.attempt.is_over() && !solving.attempt.is_at_front();
        if is_away {
            solving.attempt.retry();
        }
        is_away
    }

    /// Counts the puzzle on the board, as soon as its first try is decided.
    pub(super) fn tend_puzzle(&mut self) {
        let Screen::Puzzle(solving) = &mut self.screen else { return };
        let (attempt, progress) = (&solving.attempt, &mut self.practice.progress);
        let Some(verdict) = attempt.verdict().filter(|_| solving.change.is_none()) else { return };
        let before = progress.rating;
        progress.record(&attempt.puzzle, verdict);
        solving.change = Some(i32::from(progress.rating) - i32::from(before));
        let errand = Errand::Record(Box::new(attempt.puzzle.clone()), verdict);
        self.effects.push(Effect::Puzzles(Box::new(errand)));
    }

    /// The move line closes when there is nothing to type, so that the keys work again.
    pub(super) fn close_prompt_after_try(&mut self) {
        let Some(Solving { attempt, .. }) = self.solving() else { return };
        let is_just_solved =
            *attempt.stage() == Stage::Solved && attempt.game.current() == attempt.front();
        if is_just_solved || matches!(attempt.stage(), Stage::Refuted(_)) {
            self.prompt = None;
        }
    }

    fn next_puzzle(&mut self, may_be_failed: bool) {
        let current = self.solving().map(|it| key(&it.attempt.puzzle));
        let (practice, lots) = (&mut self.practice, &mut self.lots);
        let is_round_over = practice.sample.puzzles.iter().all(|it| practice.shown.contains(&it.0));
        let failed = practice.failed(current).filter(|_| may_be_failed);
        let starts_over = is_round_over && failed.is_none();
        if starts_over {
            practice.shown.clear();
        }
        let Some(puzzle) = failed.or_else(|| practice.fresh(lots)) else { return };
        practice.shown.insert(key(&puzzle));
        let (title, is_back) = (practice.title(), practice.progress.failure_of(&puzzle).is_some());
        let (side, king) =
            (puzzle.position().turn(), puzzle.position().king(puzzle.position().turn()));
        let solving = Solving { attempt: Attempt::new(puzzle), title, is_back, change: None };
        self.show(Screen::Puzzle(Box::new(solving)));
        self.hand.face(side == Color::Black);
        self.hand.cursor = king;
        if starts_over {
            self.notice =
                Some(Notice::plain("That was the last of these puzzles. They start over."));
        }
    }
}

impl Practice {
    /// A failed puzzle that is due. One that is skipped waits until puzzles are chosen again.
    fn failed(&mut self, current: Option<u32>) -> Option<Puzzle> {
        let due = || self.progress.due().filter(|it| self.selection.filter.admits(it));
        self.skipped.extend(due().map(key).find(|&key| Some(key) == current));
        due().find(|it| !self.skipped.contains(&key(it))).cloned()
    }

    fn fresh(&self, lots: &mut fastrand::Rng) -> Option<Puzzle> {
        let unshown = self.sample.puzzles.iter().filter(|(key, _)| !self.shown.contains(key));
        self.progress.choose(unshown, lots).cloned()
    }

    fn title(&self) -> String {
        let Selection { source, filter } = &*self.selection;
        let name = if source.is_some() { &self.sample.name } else { "Puzzles" };
        let theme = filter.theme.as_ref().map(|theme| in_words(&printable(theme)));
        let parts = theme.into_iter().chain(filter.ratings.map(|ratings| ratings.to_string()));
        parts.fold(name.to_owned(), |title, part| format!("{title}, {part}"))
    }
}
