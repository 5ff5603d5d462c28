//! The whole state of the screen, and how an event changes it. It does no I/O and never waits.

use std::{any::Any, mem, time::Instant};

use ratatui::layout::Rect;

use super::{
    autosave::Autosave,
    motion::Motion,
    move_line::candidates,
    profiles,
    surroundings::Surroundings,
    typed_ahead::{Typed, TypedAhead},
};
use crate::{
    profile::saved_games::{SavedGame, Snapshot},
    ui::{
        activity::{
            Activity, Command, Context, Dialog, Event, Now, OnResult, Poll, Reply, Request,
        },
        commands::Action,
        input::{
            key::Key,
            mouse::{Gesture, Target},
        },
        job::Task,
        look::Abilities,
        narration,
        notice::Notice,
        sound::Sound,
    },
};

#[derive(Debug)]
pub enum Message {
    /// Time has passed, or a job has a result.
    Tick,
    Key(Key),
    Mouse(Gesture, Target),
    Paste(String),
    /// The terminal has said which pictures it shows.
    Abilities(Abilities),
}

/// What only the loop can do.
pub enum Effect {
    Run(Task),
    Copy(String),
    Sound(Sound),
    Suspend,
    Quit,
}

/// What the shell leaves to the rest of the program.
pub struct Hooks {
    /// What resumes something saved, or else what an empty screen shows.
    pub activity: fn(Option<Snapshot>) -> Box<dyn Activity>,
    /// Why an action that is not the shell's does not work, whatever the activity says.
    pub objection: fn(Action, &Context) -> Option<&'static str>,
    pub act: fn(Action, &mut dyn Activity, &mut Context),
    /// Opens a paste that nothing else took.
    pub paste: fn(String, &mut Context),
    /// Comes after each event, for the services.
    pub update: fn(&mut Context),
    /// What a person should know before quitting, and after.
    pub warning: fn(&Context) -> Option<&'static str>,
    pub farewell: fn(&Context) -> Option<&'static str>,
}

pub struct App {
    pub cx: Context,
    pub activity: Box<dyn Activity>,
    /// The topmost is last.
    pub dialogs: Vec<Box<dyn Dialog>>,
    /// Goes up with every event but a key that only moves the cursor.
    pub revision: u64,
    /// The activities that wait beneath this one. The first is the one that is saved.
    pub(super) covered: Vec<(Box<dyn Activity>, Box<OnResult>)>,
    pub(super) hooks: &'static Hooks,
    pub(super) autosave: Autosave,
    pub(super) motion: Motion,
    pub(super) typed_ahead: TypedAhead,
    /// How many dialogs lie beneath the wait or the question that quitting has led to.
    pub(super) quitting_at: Option<usize>,
    /// What waits for a job without holding the keys.
    later: Vec<Box<Poll>>,
    pub(super) effects: Vec<Effect>,
}

impl App {
    /// `first` leads to what it opens on, if that is not the unfinished game.
    pub fn new(
        hooks: &'static Hooks,
        surroundings: Surroundings,
        first: Command,
        is_spoken: bool,
        now: Now,
    ) -> App {
        let Surroundings { user, problems, unfinished, rng } = surroundings;
        let mut app = App {
            cx: Context::new(user, rng, is_spoken, now),
            activity: (hooks.activity)(None),
            dialogs: Vec::new(),
            revision: 0,
            covered: Vec::new(),
            hooks,
            autosave: Autosave::default(),
            motion: Motion::default(),
            typed_ahead: TypedAhead::default(),
            quitting_at: None,
            later: Vec::new(),
            effects: Vec::new(),
        };
        // It is not written again until it changes, so two copies can look at it.
        if let Some(SavedGame { snapshot, origin }) = unfinished {
            app.put_on_board((hooks.activity)(Some(snapshot)), Some(origin));
        }
        app.cx.request(Request::Run(first));
        app.settle();
        if let Some(first) = problems.first() {
            app.cx.notify(Notice::bad("Warning", narration::first_of(first, problems.len())));
        }
        app
    }

    pub fn update(&mut self, message: Message, time @ Now(now, _): Now) {
        let is_due = self.next_tick().is_some_and(|tick| tick <= now);
        if is_due || !matches!(message, Message::Key(key) if self.only_moves_cursor(key)) {
            self.revision += 1;
        }
        self.pass_time(time);
        // A piece that is dropped has come all the way with the mouse.
        let is_carried = matches!(message, Message::Mouse(Gesture::Release, _));
        match message {
            Message::Tick => self.settle(),
            Message::Abilities(abilities) => {
                let preferences = &mut self.cx.user.preferences;
                preferences.environment.abilities = abilities;
                self.cx.look = preferences.look(&preferences.settings);
            }
            // The screen that was clicked on is out of date until the keys before the click are done.
            Message::Mouse(..) if !self.typed_ahead.is_empty() => {}
            Message::Mouse(gesture, target) => {
                self.mouse(gesture, target);
                self.settle();
            }
            Message::Key(key) => self.typed_ahead.push(Typed::Key(key), now),
            Message::Paste(text) => self.typed_ahead.push(Typed::Paste(text), now),
        }
        self.take_typed();
        if self.cx.look.graphics.is_some() {
            self.motion.note_board(self.activity.rules().board(), !is_carried, now);
        }
    }

    /// Like [`update`](App::update), for plain mode, which has whole commands where the screen has keys.
    pub fn run(&mut self, now: Now, change: impl FnOnce(&mut App)) {
        self.pass_time(now);
        self.cx.notice = None;
        change(self);
        self.settle();
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        let tasks = self.cx.jobs.take_tasks().into_iter().filter(Task::is_wanted);
        tasks.map(Effect::Run).chain(self.effects.drain(..)).collect()
    }

    /// When the screen next changes by itself.
    pub fn next_tick(&self) -> Option<Instant> {
        let (cx, dialog) = (&self.cx, self.dialogs.last());
        let ticks = [
            self.activity.pending(cx.now).tick,
            dialog.and_then(|it| it.next_tick(cx.now)),
            cx.services.saver.next_tick(),
            self.motion.next_tick(cx.now).filter(|_| cx.look.graphics.is_some()),
            self.typed_ahead.next_tick(),
        ];
        ticks.into_iter().flatten().min()
    }

    /// Whether the topmost dialog is waiting for a job.
    pub fn is_waiting(&self) -> bool {
        self.dialogs.last().is_some_and(|dialog| dialog.is_working())
    }

    /// Whether letters go into a text field now.
    pub fn takes_text(&self) -> bool {
        self.dialogs.last().map_or(self.cx.prompt.is_some(), |dialog| dialog.takes_text())
    }

    /// What the status line says now. `panel` is the room that the activity has, on a screen.
    pub fn status(&self, panel: Option<Rect>) -> Option<Notice> {
        let (activity, cx) = (&*self.activity, &self.cx);
        let names = Vec::from_iter(candidates(activity, cx).into_iter().map(|(_, name)| name));
        match cx.hand.held {
            _ if cx.notice.is_some() => cx.notice.clone(),
            _ if !names.is_empty() => Some(Notice::plain(names.join("  "))),
            Some(from) if activity.follows_rules() => {
                Some(narration::destinations(activity.rules(), from, cx.labels))
            }
            _ => activity.status(panel, cx),
        }
    }

    /// The topmost dialog, if it is of this type.
    pub fn dialog<D: Dialog>(&mut self) -> Option<&mut D> {
        (&mut **self.dialogs.last_mut()? as &mut dyn Any).downcast_mut()
    }

    /// Cancels every job and saves the last state, however the program ends. The effects are then to
    /// be run, and the saver to be finished.
    pub fn leave(&mut self, now: Now) {
        self.pass_time(now);
        self.take_off_board();
        self.cx.services.file = Default::default();
        self.cx.services.reporter.stop();
    }

    pub fn take_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Stay => {}
            Reply::Close => self.close_dialog(),
            Reply::Done(command) => {
                self.close_dialog();
                command.run(&mut *self.activity, &mut self.cx);
            }
        }
    }

    pub(super) fn close_dialog(&mut self) {
        if let Some(dialog) = self.dialogs.pop() {
            self.cx.count_closed_dialog();
            dialog.close(&mut self.cx);
        }
    }

    pub(super) fn close_dialogs(&mut self) {
        while !self.dialogs.is_empty() {
            self.close_dialog();
        }
    }

    /// Gives the activity an event, and says whether it took that.
    pub(super) fn send(&mut self, event: Event) -> bool {
        self.activity.handle(event, &mut self.cx)
    }

    /// The activity that is saved, which others may cover, and what it is saved with.
    pub(super) fn lowest(&mut self) -> (&mut dyn Activity, &mut Autosave, &mut Context) {
        let activity = self.covered.first_mut().map_or(&mut self.activity, |it| &mut it.0);
        (&mut **activity, &mut self.autosave, &mut self.cx)
    }

    fn pass_time(&mut self, Now(now, today): Now) {
        let time = now.saturating_duration_since(mem::replace(&mut self.cx.now, now));
        self.cx.today = today;
        self.send(Event::Time(time));
    }

    /// The last step of every event: all that follows from the new state.
    pub fn settle(&mut self) {
        loop {
            while let Some(request) = self.cx.requests().pop_front() {
                self.handle(request);
            }
            (self.hooks.update)(&mut self.cx);
            self.send(Event::Update);
            let (activity, cx) = (&mut *self.activity, &mut self.cx);
            self.later.retain_mut(|poll| poll(cx).map(|it| it.run(activity, cx)).is_none());
            if !self.cx.requests().is_empty() {
                continue;
            }
            if let Some(notice) = self.cx.services.saver.update(&mut self.cx.jobs, self.cx.now) {
                self.cx.notify(notice);
            }
            match self.dialogs.last_mut().map(|dialog| dialog.update(&mut self.cx)) {
                None | Some(Reply::Stay) if self.cx.requests().is_empty() => break,
                reply => self.take_reply(reply.unwrap_or(Reply::Stay)),
            }
        }
        // It waits for the status line to be free. Plain mode says it on a line of its own.
        if self.cx.notice.is_none() && !self.cx.is_spoken {
            self.cx.notice = self.cx.user.take_tablebase_warning();
        }
        if let Some(sound) = self.motion.sound_for(self.activity.rules()) {
            self.handle(Request::Sound(sound));
        }
        self.quitting_at.take_if(|depth| self.dialogs.len() <= *depth);
    }

    fn handle(&mut self, request: Request) {
        match request {
            Request::Act(action) => self.act(action),
            Request::Dialog(dialog) => self.dialogs.push(dialog),
            Request::CloseDialogs => self.close_dialogs(),
            Request::Switch(switch) => self.switch(switch),
            Request::SwitchNow(switch) => self.switch_now(switch),
            Request::Cover(activity, then) => self.cover(activity, then),
            Request::Uncover(result) => self.uncover(result),
            Request::Run(command) => command.run(&mut *self.activity, &mut self.cx),
            Request::Resume(name, then) => self.resume(name, Some(then)),
            Request::Pause => {
                self.send(Event::Pause);
                let (activity, autosave, cx) = self.lowest();
                autosave.save_last_state(activity, cx);
            }
            Request::Autosave => {
                let (activity, autosave, cx) = self.lowest();
                activity.handle(Event::Changed, cx);
                autosave.save(activity, cx);
            }
            Request::SavedTo(switches, place, how) => {
                let (activity, _, cx) = self.lowest();
                if switches == cx.switches() {
                    activity.handle(Event::SavedTo(&place, how), cx);
                }
                cx.services.file.written = Some(place);
            }
            Request::ForgetUnsaved => self.autosave.forget_unsaved(&mut self.cx),
            Request::Later(poll) => self.later.push(poll),
            Request::Copy(text) => self.effects.push(Effect::Copy(text)),
            Request::Sound(sound) => {
                self.effects.extend(self.cx.settings().sound.then_some(Effect::Sound(sound)))
            }
            Request::Profile(profile) => {
                self.once_saved(None, "Go on without saving", Request::ProfileNow(profile))
            }
            Request::ProfileNow(profile) => profiles::load(profile, &mut self.cx),
            Request::Become(found) => self.become_user(found.0, found.1, &found.2),
            Request::QuitNow => self.effects.push(Effect::Quit),
        }
    }
}
