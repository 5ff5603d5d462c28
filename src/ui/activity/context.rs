//! What activities and dialogs share.

use std::{any::Any, collections::VecDeque, mem, time::Instant};

use arbiter::engine::Coords;
use fastrand::Rng;
use jiff::civil::Date;

use super::{Activity, Command, Dialog, Provenance, Request, Subactivity, Switch};
use crate::{
    coach::sentence::Voice,
    play::{fair_play::FairPlayLimit, today},
    profile::settings::{Settings, Wording},
    ui::{
        board::hand::Hand,
        commands::{Action, keymap::Keymap},
        job::Jobs,
        look::Look,
        notice::Notice,
        services::{Services, today::Running},
        user::User,
        widgets::line_field::LineField,
    },
};

/// What every activity and dialog shares, and their way to the shell.
pub struct Context {
    pub hand: Hand,
    /// The move being typed, while that line is open.
    pub prompt: Option<LineField>,
    /// The answer to the last thing done, which stands until the next.
    pub notice: Option<Notice>,
    pub labels: Coords,
    pub look: Look,
    pub keymap: Keymap,
    /// The time of the event that is being handled.
    pub now: Instant,
    pub today: Date,
    pub rng: Rng,
    pub jobs: Jobs,
    pub user: User,
    pub services: Services,
    /// Whether this is plain mode.
    pub is_spoken: bool,
    announcements: Vec<String>,
    switches: u64,
    closed_dialogs: u64,
    requests: VecDeque<Request>,
}

/// The time that the loop hands to each event, so that nothing else reads a clock.
#[derive(Debug, Clone, Copy)]
pub struct Now(pub Instant, pub Date);

impl Now {
    pub fn read() -> Now {
        Now(Instant::now(), today())
    }
}

impl Context {
    pub fn new(user: User, rng: Rng, is_spoken: bool, Now(now, today): Now) -> Context {
        let (hand, prompt, notice, jobs, announcements, switches, requests) = Default::default();
        Context {
            hand,
            prompt,
            notice,
            labels: Coords::Names,
            look: user.preferences.look(&user.preferences.settings),
            keymap: user.preferences.keymap.clone(),
            now,
            today,
            rng,
            jobs,
            services: Services::new(user.folders.clone()),
            user,
            is_spoken,
            announcements,
            switches,
            closed_dialogs: 0,
            requests,
        }
    }

    pub fn notify(&mut self, notice: Notice) {
        self.notice = Some(notice);
    }

    /// Like [`notify`](Context::notify), for news of which plain mode must drop none.
    pub fn announce(&mut self, notice: Notice) {
        if self.is_spoken {
            self.announcements.push(notice.spoken());
        } else {
            self.notify(notice);
        }
    }

    /// What plain mode has yet to say of things that happened by themselves.
    pub fn take_announcements(&mut self) -> Vec<String> {
        mem::take(&mut self.announcements)
    }

    pub fn requests(&mut self) -> &mut VecDeque<Request> {
        &mut self.requests
    }

    /// Goes up whenever something else is put on the board.
    pub fn switches(&self) -> u64 {
        self.switches
    }

    pub fn count_switch(&mut self) {
        self.switches += 1;
    }

    /// Goes up whenever a dialog closes, which may have changed what is stored.
    pub fn closed_dialogs(&self) -> u64 {
        self.closed_dialogs
    }

    pub fn count_closed_dialog(&mut self) {
        self.closed_dialogs += 1;
    }

    /// The workout, if what is on the board is one of its steps.
    pub fn workout_step(&self) -> Option<&Running> {
        self.services.today.running.as_ref().filter(|it| it.switches == self.switches)
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    pub fn open(&mut self, dialog: impl Dialog) {
        self.request(Request::Dialog(Box::new(dialog)));
    }

    /// Switches to a new activity.
    pub fn show(&mut self, activity: impl Activity, then: Option<Command>) {
        self.switch(Box::new(activity), Provenance::New, then);
    }

    pub fn switch(
        &mut self,
        activity: Box<dyn Activity>,
        provenance: Provenance,
        then: Option<Command>,
    ) {
        self.request(Request::Switch(Switch { activity, provenance, then }));
    }

    /// Puts an activity over the present one, which `then` is for once that has a result.
    pub fn start<A: Subactivity>(
        &mut self,
        activity: A,
        then: impl FnOnce(A::Output) -> Command + 'static,
    ) {
        let then = |result: Box<dyn Any>| Some(then(*result.downcast().ok()?));
        self.request(Request::Cover(Box::new(activity), Box::new(then)));
    }

    /// Ends an activity that was started, with a result unless it was called off.
    pub fn finish<A: Subactivity>(&mut self, result: Option<A::Output>) {
        self.request(Request::Uncover(result.map(|it| Box::new(it) as _)));
    }

    /// Why fair play forbids all help now, whatever is on the board.
    pub fn fair_play_limit(&self) -> Option<FairPlayLimit> {
        self.services.links.fair_play_limit()
    }

    pub fn settings(&self) -> &Settings {
        &self.user.preferences.settings
    }

    /// How the coach names moves, for someone who does or does not seem to be a beginner.
    pub fn voice(&self, is_beginner: bool) -> Voice {
        match self.settings().wording {
            Wording::Words => Voice::Words,
            Wording::Auto if is_beginner || self.user.is_beginner() => Voice::Words,
            _ => Voice::Notation,
        }
    }

    /// How a sentence names what the person presses, or types, for an action.
    pub fn key_for(&self, action: Action) -> String {
        let word = if action == Action::Choose { Action::StepForward } else { action }.spec().word;
        match word {
            Some(word) if self.is_spoken => format!("\"{word}\""),
            _ => self.keymap.label(action),
        }
    }
}
