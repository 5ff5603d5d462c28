//! The whole state of the screen, and how a message changes it.

mod actions;
mod coaching;
mod collection;
mod drill;
mod editing;
mod files;
mod game;
mod hand;
mod keeping;
mod lesson;
mod mouse;
mod opponent;
mod puzzles;
mod reviewing;
mod saving;
mod settings;
mod spoken;
mod training;
mod typing;

use std::time::Instant;

use arbiter::engine::Coords;
use tui_input::Input;

use super::{
    dialog::{Dialog, Games, Reply},
    key::Key,
    keymap::{Action, Keymap},
    look::{Environment, Look},
    message::{Effect, Message},
    narration,
    notice::{Notice, Tone},
    preferences::Preferences,
    screen::{Plan, Screen},
};
use crate::{
    files::places::Places,
    library::{
        document::{Document, Source},
        puzzles::Selection,
    },
    profile::{
        folders::Folders,
        lesson_progress::Progress,
        saved_games::{Kept, Shelf, Snapshot},
        settings::Settings,
    },
};

pub use hand::Hand;
pub use reviewing::Reviewing;
pub use spoken::{Question, Request};

/// What the program opens on.
#[derive(Debug)]
pub enum Start {
    /// The unfinished game, or else a new one for two.
    AsLeft,
    NewGame(Box<Plan>),
    Document(Source, Document),
    Puzzles(Selection),
}

/// What the program finds when it starts.
#[derive(Debug)]
pub struct Surroundings {
    pub preferences: Preferences,
    /// What was wrong with the stored files, in sentences.
    pub problems: Vec<String>,
    pub places: Places,
    pub now: Instant,
    /// What was on the board last, unless it is finished.
    pub unfinished: Option<Kept>,
    /// For drawing lots.
    pub seed: u64,
}

impl Surroundings {
    pub fn from_environment(folders: Option<&Folders>, start: &Start) -> Surroundings {
        Surroundings::load(folders, start, Environment::detect(), Places::from_environment())
    }

    pub fn load(
        folders: Option<&Folders>,
        start: &Start,
        environment: Environment,
        places: Places,
    ) -> Surroundings {
        let (preferences, mut problems) = Preferences::load(folders, environment);
        let shelf = folders.filter(|_| matches!(start, Start::AsLeft)).map(Shelf::new);
        let last =
            shelf.and_then(|shelf| shelf.current().map_err(|why| problems.insert(0, why)).ok()?);
        let is_over = |kept: &Kept| matches!(&kept.snapshot, Snapshot::Game(it) if it.game.result().is_some());
        let unfinished = last.filter(|kept| !is_over(kept));
        Surroundings {
            preferences,
            problems,
            places,
            now: Instant::now(),
            unfinished,
            seed: fastrand::u64(..),
        }
    }
}

#[derive(Debug)]
pub struct App {
    pub screen: Screen,
    pub dialogs: Vec<Dialog>,
    /// The last file of many games that was opened.
    pub games: Option<Games>,
    pub practice: puzzles::Practice,
    pub hand: Hand,
    /// The move being typed, while that line is open.
    pub prompt: Option<Input>,
    pub labels: Coords,
    pub look: Look,
    /// The time of the last update.
    pub now: Instant,
    pub keymap: Keymap,
    pub progress: Progress,
    pub preferences: Preferences,
    /// The settings that `look` was made from.
    shown_settings: Settings,
    /// The answer to the last thing done, which stands until the next.
    notice: Option<Notice>,
    /// What `r` reads again.
    source: Option<Source>,
    places: Places,
    /// In plain mode, the words that stand for keys.
    words: Vec<(Action, &'static str)>,
    keeping: keeping::Keeping,
    /// The last game that was begun, or else the dialog asks what was remembered.
    last_plan: Option<Plan>,
    opponent: opponent::Opponent,
    coaching: coaching::Coaching,
    lots: fastrand::Rng,
    effects: Vec<Effect>,
}

impl App {
    pub fn new(start: Start, surroundings: Surroundings) -> App {
        let Surroundings { preferences, problems, places, now, unfinished, seed } = surroundings;
        let mut app = App {
            screen: Screen::Play(Box::default()),
            dialogs: Vec::new(),
            games: None,
            practice: Default::default(),
            hand: Hand::default(),
            prompt: None,
            labels: Coords::Names,
            look: preferences.look(),
            now,
            keymap: preferences.keymap(),
            shown_settings: preferences.settings.clone(),
            preferences,
            progress: Progress::default(),
            notice: None,
            source: None,
            places,
            words: Vec::new(),
            keeping: Default::default(),
            last_plan: None,
            opponent: Default::default(),
            coaching: Default::default(),
            lots: fastrand::Rng::with_seed(seed),
            effects: Vec::new(),
        };
        match start {
            Start::AsLeft => unfinished.into_iter().for_each(|kept| app.resume(kept)),
            Start::NewGame(plan) => app.begin(*plan),
            Start::Puzzles(selection) => app.solve(selection),
            Start::Document(source, document) => app.opened(source, Ok(document)),
        }
        if let Some(first) = problems.first() {
            let others = match problems.len() - 1 {
                0 => String::new(),
                more => format!(" ({more} more after this one.)"),
            };
            app.notice = Some(Notice::new(Tone::Bad, "Warning", format!("{first}{others}")));
        }
        app
    }

    pub fn update(&mut self, message: Message, now: Instant) -> Vec<Effect> {
        self.pass_time(now);
        match message {
            Message::Tick => {}
            Message::Key(key) => self.key(key),
            Message::Mouse(gesture, target) => self.mouse(gesture, target),
            Message::Paste(text) => self.paste(text),
            Message::NotSaved(why) => self.notice = Some(Notice::new(Tone::Bad, "Not saved", why)),
            Message::Saved(saving, result) => self.saved(saving, result),
            Message::Progress(progress, problem) => self.synced_progress(progress, problem),
            Message::Puzzles(news) => self.hear_of_puzzles(*news),
            Message::Keeping(report) => self.hear_report(report),
            Message::ListedKept(kept, problems) => self.listed_kept(kept, &problems),
            Message::Answered(ticket, answer) => self.answered(ticket, answer),
            Message::Choices(last, engines) => self.open_new_game(last, engines),
            Message::Advised(ticket, advice) => self.advised(ticket, *advice),
            Message::Engines(engines) => self.open_settings(&engines),
            Message::Opened(source, document) => self.opened(source, document),
            Message::Indexed => self.games.iter_mut().for_each(Games::catch_up),
            Message::Fetched(row, purpose, document) => self.fetched(row, purpose, document),
            Message::Listed(folder, entries) => {
                if let Some(Dialog::Picker(picker)) = self.dialogs.last_mut() {
                    self.effects.extend(picker.listed(&folder, entries));
                }
            }
            Message::Previewed(source, document) => {
                if let Some(Dialog::Picker(picker)) = self.dialogs.last_mut() {
                    picker.previewed(source, document);
                }
            }
        }
        self.settle()
    }

    /// The last step of every update: what follows from the new state.
    fn settle(&mut self) -> Vec<Effect> {
        self.preview_settings();
        self.preview_game();
        self.tend_opponent();
        self.tend_coach();
        self.tend_progress();
        self.tend_puzzle();
        self.keep();
        std::mem::take(&mut self.effects)
    }

    /// What the status line says now.
    pub fn status(&self) -> Option<Notice> {
        let held =
            || Some(narration::destinations(self.screen.rules(), self.hand.held?, self.labels));
        self.notice
            .clone()
            .or_else(|| self.typing_status())
            .or_else(|| self.editing_status())
            .or_else(|| self.premove_status())
            .or_else(held)
            .or_else(|| self.coaching_status())
            .or_else(|| self.screen.standing(self.labels))
    }

    fn key(&mut self, key: Key) {
        let action = self.keys().action(key);
        self.hand.grip = hand::Grip::None;
        if let Some(keys) = key.as_escape_and_key().filter(|_| action.is_none()) {
            keys.into_iter().for_each(|key| self.key(key));
        } else if let Some(action @ (Action::Quit | Action::Suspend)) =
            action.filter(|_| key.is_chord())
        {
            self.act(action);
        } else if self.listing().is_some() {
            self.list_key(key);
        } else if let Some(dialog) = self.dialogs.last_mut() {
            let reply = dialog.key(key, action);
            self.obey(reply);
        } else if self.prompt.is_some() {
            self.type_key(key);
        } else if let Some(action) = action {
            self.act(action);
        }
    }

    fn obey(&mut self, reply: Reply) {
        match reply {
            Reply::Stay(effects) => self.effects.extend(effects),
            Reply::Close => drop(self.dialogs.pop()),
            Reply::Done(command) => {
                self.dialogs.pop();
                self.carry_out(command);
            }
        }
    }

    /// Puts something else on the board.
    fn show(&mut self, screen: Screen) {
        self.end_sitting();
        self.dismiss_opponent();
        self.practice.awaited = None;
        self.coaching = Default::default();
        self.labels = screen.labels();
        self.screen = screen;
        self.hand = Hand { flipped: self.hand.flipped, ..Hand::default() };
        self.dialogs.clear();
        (self.prompt, self.notice, self.source) = (None, None, None);
    }
}
