//! Putting something else on the board, and quitting. Neither drops unsaved work without asking.

use std::{any::Any, mem, path::PathBuf};

use arbiter::engine::Coords;

use super::{
    app::{App, Effect},
    autosave::GAME,
    start::Start,
};
use crate::{
    library::source::Source,
    profile::saved_games::{Origin, SavedGame, SavedGames},
    ui::{
        activities::{for_snapshot, play::Play, puzzle, repertoire},
        activity::{Activity, Command, Offer, Provenance, Request, Switch},
        board::hand::Hand,
        browser::opening::Opened,
        dialogs::{
            menu::Menu,
            waiting::{after_saving, wait_for},
        },
        input::keymap::Action,
        notice::{Notice, Tone},
        online,
        saver::{NOT_SAVED, Subject},
    },
};

impl App {
    pub(super) fn open_on(&mut self, start: Start, unfinished: Option<SavedGame>) {
        // It is not written again until it changes, so two copies can look at it.
        if let Some(SavedGame { snapshot, origin }) = unfinished {
            self.put_on_board(for_snapshot(snapshot), Some(origin));
        }
        match start {
            Start::AsLeft => {}
            Start::Lichess(entry) => online::enter(entry.0, entry.1, &mut self.cx),
            Start::LichessLogin(purpose) => online::log_in(*purpose, &mut self.cx),
            Start::Address(address) => online::open_address(address, &mut self.cx),
            Start::Host(host) => online::run_host(*host, &mut self.cx),
            Start::Guest(guest) => online::run_guest(*guest, &mut self.cx),
            Start::NewGame(plan) => {
                let play = Play::planned(&plan, &mut self.cx.rng);
                self.cx.person.last_plan = Some(*plan);
                self.cx.show(play, None);
            }
            Start::Puzzles(selection) => puzzle::start(selection, &mut self.cx),
            Start::Repertoire(file) => repertoire::start(*file, &mut self.cx),
            Start::Document(source, document) => {
                Opened::new(*document, &source.name()).show(source, false, &mut self.cx)
            }
        }
    }

    pub(super) fn switch(&mut self, switch: Switch) {
        if let Some(why) =
            self.cx.links.restraint().filter(|_| !switch.activity.can_withhold_help())
        {
            self.close_dialogs();
            return self.cx.notify(Notice::plain(why.to_string()));
        }
        let is_file = matches!(switch.provenance, Provenance::Opened(_));
        if is_file && self.activity.take_position(switch.activity.rules()) {
            self.close_dialogs();
            (self.cx.hand.held, self.cx.notice) = (None, None);
            return self.follow_up(switch.then);
        }
        self.once_saved(Some(GAME), "Go on without saving", Request::SwitchNow(switch));
    }

    pub(super) fn switch_now(&mut self, Switch { mut activity, provenance, then }: Switch) {
        let cursor = self.cx.hand.cursor;
        if matches!(provenance, Provenance::Reloaded(_)) {
            activity.reloaded(&*self.activity as &dyn Any);
        }
        let origin =
            if let Provenance::Saved(origin) = &provenance { Some(origin.clone()) } else { None };
        self.put_on_board(activity, origin);
        match provenance {
            Provenance::New | Provenance::Saved(_) | Provenance::Opened(Source::Pasted(_)) => {
                self.autosave.save_new(&*self.activity, &mut self.cx);
            }
            Provenance::Shown => {}
            Provenance::Opened(source) => self.source = Some(source),
            Provenance::Reloaded(source) => {
                self.cx.hand.cursor = cursor;
                let standing = self.status(None).unwrap_or_else(|| Notice::plain(source.name()));
                self.cx.notify(match standing.tone {
                    Tone::Bad => standing,
                    _ => Notice { tone: Tone::Good, heading: "Reloaded", ..standing },
                });
                self.source = Some(source);
            }
        }
        self.follow_up(then);
    }

    pub(super) fn cover(&mut self, activity: Box<dyn Activity>) {
        self.covered.push(mem::replace(&mut self.activity, activity));
        self.take_over_keys();
        self.activity.enter(&mut self.cx);
    }

    pub(super) fn uncover(&mut self) {
        if let Some(beneath) = self.covered.pop() {
            mem::replace(&mut self.activity, beneath).leave(&mut self.cx);
            self.take_over_keys();
        }
    }

    /// The file of the game on the board may be behind it, so choosing that one reads nothing.
    pub(super) fn resume(&mut self, name: PathBuf) {
        let Some(games) = self.cx.person.folders.as_ref().map(SavedGames::new) else { return };
        let is_on_board = self.autosave.is_in();
        let load = move |_: &_| {
            let ready = |saved: SavedGame| (for_snapshot(saved.snapshot), saved.origin);
            (!is_on_board(&name)).then(|| games.load(&name).map(ready))
        };
        wait_for(&mut self.cx, "Opening the game", load, |loaded| {
            Command::new(|cx| {
                cx.request(Request::CloseDialogs);
                match loaded {
                    None => {}
                    Some(Ok((activity, origin))) => cx.request(Request::Switch(Switch {
                        activity,
                        provenance: Provenance::Saved(origin),
                        then: None,
                    })),
                    Some(Err(error)) => cx.notify(Notice::bad("Cannot open", error)),
                }
            })
        });
    }

    /// Asked again while it waits or asks, it quits at once.
    pub(super) fn quit(&mut self) {
        if self.quitting_at.is_some_and(|depth| self.dialogs.len() > depth) {
            return self.effects.push(Effect::Quit);
        }
        let has_asked = self.quitting_at.replace(self.dialogs.len()).is_some();
        // A stray key must not cost a game. Plain mode has none, and is told on leaving.
        let is_on_clock = self.cx.links.games.iter().any(|it| it.is_real_time() && it.is_live());
        if is_on_clock && !has_asked && !self.cx.is_spoken {
            let mut menu = Menu::new("The game goes on, and so does your clock", "Stay here");
            menu.add("Quit all the same, and come back later", Command::request(Request::QuitNow));
            menu.select_decline();
            return self.dialogs.push(Box::new(menu));
        }
        self.once_saved(None, "Quit without saving", Request::QuitNow);
    }

    /// Saves the last state, closes the dialogs, and ends every activity.
    pub(super) fn take_off_board(&mut self) {
        self.close_dialogs();
        while !self.covered.is_empty() {
            self.uncover();
        }
        self.autosave.save_last_state(&*self.activity, &mut self.cx);
        mem::replace(&mut self.activity, Box::new(Play::default())).leave(&mut self.cx);
    }

    pub(super) fn put_on_board(&mut self, activity: Box<dyn Activity>, origin: Option<Origin>) {
        self.take_off_board();
        (self.activity, self.autosave) = (activity, self.autosave.next(origin));
        (self.source, self.cx.switches) = (None, self.cx.switches + 1);
        self.cx.hand = Hand { flipped: self.cx.hand.flipped, ..Hand::default() };
        (self.cx.labels, self.cx.notice) = (Coords::Names, None);
        self.take_over_keys();
        self.activity.enter(&mut self.cx);
    }

    fn take_over_keys(&mut self) {
        self.cx.keymap = self.cx.person.preferences.keymap.clone().with(self.activity.fixed_keys());
        (self.cx.prompt, self.cx.hand.held) = (None, None);
    }

    fn follow_up(&mut self, then: Option<Command>) {
        if let Some(command) = then {
            command.run(&mut *self.activity, &mut self.cx);
        }
    }

    /// Makes a request once all about a subject, or about any, is written. If that fails, it asks.
    pub(super) fn once_saved(
        &mut self,
        subject: Option<Subject>,
        anyway: &'static str,
        request: Request,
    ) {
        let saved = self.covered.first().unwrap_or(&self.activity);
        self.autosave.save_last_state(&**saved, &mut self.cx);
        let can_export = !self.cx.is_spoken && self.offers(Action::Save) == Offer::Yes;
        let decide = Command::new(move |cx| {
            let Some((failed, why)) = cx.saver.failure(subject) else { return cx.request(request) };
            let (why, mut menu) =
                (why.to_string(), Menu::new(format!("{NOT_SAVED}: {}", failed.0), "Stay here"));
            // A quit tries once more, and says what was lost.
            menu.add(
                anyway,
                Command::new(move |cx| {
                    if subject.is_some() {
                        cx.request(Request::ForgetUnsaved);
                    }
                    cx.request(request);
                }),
            );
            if can_export && failed == GAME {
                menu.add(
                    "Save it to a file",
                    Command::new(|cx| {
                        cx.request(Request::CloseDialogs);
                        cx.request(Request::Act(Action::Save));
                    }),
                );
            }
            menu.select_decline();
            cx.notify(Notice::bad(NOT_SAVED, why));
            cx.open(menu);
        });
        after_saving(&mut self.cx, subject, decide);
    }
}
