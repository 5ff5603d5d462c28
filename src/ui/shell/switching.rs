//! Putting something else on the board, and quitting. Neither drops unsaved work without asking.

use std::{any::Any, mem, path::PathBuf};

use arbiter::engine::Coords;

use super::{
    app::{App, Effect},
    autosave::GAME,
};
use crate::{
    collections::source::Source,
    profile::saved_games::{Origin, SavedGame, SavedGames},
    ui::{
        activity::{Activity, Command, Event, Offer, OnResult, Provenance, Request, Switch},
        board::hand::Hand,
        commands::Action,
        dialogs::{
            menu::Menu,
            waiting::{after_saving, wait_for},
        },
        notice::{NOT_SAVED, Notice, Tone},
        services::saver::Subject,
    },
};

impl App {
    pub(super) fn switch(&mut self, switch: Switch) {
        if let Some(why) =
            self.cx.fair_play_limit().filter(|_| !switch.activity.scope().can_withhold_help())
        {
            self.close_dialogs();
            return self.cx.notify(Notice::plain(why.to_string()));
        }
        let is_file = matches!(switch.provenance, Provenance::Opened(_));
        if is_file && self.send(Event::Opening(switch.activity.rules())) {
            self.close_dialogs();
            (self.cx.hand.held, self.cx.notice) = (None, None);
            return self.run_then(switch.then);
        }
        self.once_saved(Some(GAME), "Go on without saving", Request::SwitchNow(switch));
    }

    pub(super) fn switch_now(&mut self, Switch { mut activity, provenance, then }: Switch) {
        let cursor = self.cx.hand.cursor;
        if matches!(provenance, Provenance::Reloaded(_)) {
            activity.handle(Event::Reloaded(&*self.activity), &mut self.cx);
        }
        let origin = match &provenance {
            Provenance::Saved(origin) | Provenance::Unwritten(origin) => Some(origin.clone()),
            _ => None,
        };
        self.put_on_board(activity, origin);
        match provenance {
            Provenance::New | Provenance::Saved(_) | Provenance::Opened(Source::Pasted(_)) => {
                self.autosave.save_new(&*self.activity, &mut self.cx);
            }
            Provenance::Shown | Provenance::Unwritten(_) => {}
            Provenance::Opened(source) => self.cx.services.file.source = Some(source),
            Provenance::Reloaded(source) => {
                self.cx.hand.cursor = cursor;
                let standing = self.status(None).unwrap_or_else(|| Notice::plain(source.name()));
                self.cx.notify(match standing.tone {
                    Tone::Bad => standing,
                    _ => Notice { tone: Tone::Good, heading: "Reloaded", ..standing },
                });
                self.cx.services.file.source = Some(source);
            }
        }
        self.run_then(then);
    }

    pub(super) fn cover(&mut self, activity: Box<dyn Activity>, then: Box<OnResult>) {
        self.covered.push((mem::replace(&mut self.activity, activity), then));
        self.take_over_keys();
        self.send(Event::Enter);
    }

    pub(super) fn uncover(&mut self, result: Option<Box<dyn Any>>) {
        if let Some((beneath, then)) = self.covered.pop() {
            self.send(Event::Leave);
            self.activity = beneath;
            self.take_over_keys();
            self.run_then(result.and_then(then));
        }
    }

    /// The file of the game on the board may be behind it, so choosing that one reads nothing.
    pub(super) fn resume(&mut self, name: PathBuf, then: Option<Command>) {
        let Some(games) = self.cx.user.folders.as_ref().map(SavedGames::new) else { return };
        let (is_on_board, resume) = (self.autosave.is_in(), self.hooks.activity);
        let load = move |_: &_| {
            let ready = |saved: SavedGame| (resume(Some(saved.snapshot)), saved.origin);
            (!is_on_board(&name)).then(|| games.load(&name).map(ready))
        };
        wait_for(&mut self.cx, "Opening the game", load, |loaded| {
            Command::new(|cx| {
                cx.request(Request::CloseDialogs);
                match loaded {
                    None => then.into_iter().for_each(|it| cx.request(Request::Run(it))),
                    Some(Ok((activity, origin))) => {
                        cx.switch(activity, Provenance::Saved(origin), then)
                    }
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
        if let Some(why) =
            (self.hooks.warning)(&self.cx).filter(|_| !has_asked && !self.cx.is_spoken)
        {
            let mut menu = Menu::new(why, "Stay here");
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
            self.uncover(None);
        }
        self.autosave.save_last_state(&*self.activity, &mut self.cx);
        self.send(Event::Leave);
        self.activity = (self.hooks.activity)(None);
    }

    pub(super) fn put_on_board(&mut self, activity: Box<dyn Activity>, origin: Option<Origin>) {
        self.take_off_board();
        (self.activity, self.autosave) = (activity, self.autosave.next(origin));
        self.cx.services.file.source = None;
        self.cx.count_switch();
        self.cx.hand = Hand { flipped: self.cx.hand.flipped, ..Hand::default() };
        (self.cx.labels, self.cx.notice) = (Coords::Names, None);
        self.take_over_keys();
        self.send(Event::Enter);
    }

    fn take_over_keys(&mut self) {
        self.cx.keymap = self.cx.user.preferences.keymap.clone().within(self.activity.scope());
        (self.cx.prompt, self.cx.hand.held) = (None, None);
    }

    fn run_then(&mut self, then: Option<Command>) {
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
        let (activity, autosave, cx) = self.lowest();
        autosave.save_last_state(activity, cx);
        let can_export = !self.cx.is_spoken && self.offers(Action::Save) == Offer::Yes;
        let decide = Command::new(move |cx| {
            let Some((failed, why)) = cx.services.saver.failure(subject) else {
                return cx.request(request);
            };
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
            cx.notify(Notice::not_saved(why));
            cx.open(menu);
        });
        after_saving(&mut self.cx, subject, decide);
    }
}
