//! Nothing is lost: every change is kept, and a kept game can be resumed.

use arbiter::game::NodeId;

use super::App;
use crate::{
    profile::saved_games::{Kept, Order, Origin, Report, Snapshot},
    ui::{
        dialog::{Command, Dialog, Menu, describe},
        message::Effect,
        notice::{Notice, Tone},
        screen::Screen,
    },
};

/// How what is on the board stands with the kept games.
#[derive(Debug, Default)]
pub(super) struct Keeping {
    /// Goes up whenever something else is put on the board.
    sitting: u64,
    origin: Option<Origin>,
    /// Whether it has a kept file. A file that is only looked at gets none.
    is_kept: bool,
    has_changed: bool,
    /// Why saving fails, for as long as it does.
    pub failure: Option<String>,
}

impl App {
    /// Notes a change that has to be kept.
    pub(super) fn changed(&mut self) {
        (self.keeping.has_changed, self.keeping.is_kept) = (true, true);
    }

    pub fn saving_failure(&self) -> Option<&str> {
        self.keeping.failure.as_deref()
    }

    /// The effects with which the program ends, however it does.
    pub fn leave(&mut self, now: std::time::Instant) -> Vec<Effect> {
        self.pass_time(now);
        self.keep_last_state();
        std::mem::take(&mut self.effects)
    }

    /// The clocks and the place in the game change with no move, and are kept on leaving it.
    pub(super) fn keep_last_state(&mut self) {
        self.keeping.has_changed |= self.keeping.is_kept;
        self.keep();
    }

    pub(super) fn end_sitting(&mut self) {
        self.keep_last_state();
        let Keeping { sitting, failure, .. } = std::mem::take(&mut self.keeping);
        self.keeping = Keeping { sitting: sitting + 1, failure, ..Keeping::default() };
    }

    pub(super) fn keep(&mut self) {
        if std::mem::take(&mut self.keeping.has_changed) {
            self.screen.snapshot(self.hand.flipped).into_iter().for_each(|it| self.order(Some(it)));
        }
    }

    fn order(&mut self, snapshot: Option<Snapshot>) {
        let Keeping { sitting, origin, .. } = &self.keeping;
        self.effects.push(Effect::Keep(Box::new(Order {
            sitting: *sitting,
            origin: origin.clone(),
            snapshot,
        })));
    }

    /// Puts something on the board that exists nowhere else.
    pub(super) fn show_new(&mut self, screen: Screen) {
        let is_blank = matches!(&screen, Screen::Play(play)
            if !play.has_computer() && play.game[NodeId::START].children().is_empty() && *play.game.position() == Default::default());
        self.show(screen);
        if is_blank { self.order(None) } else { self.changed() }
    }

    /// Resumes one of my games. The next start comes back to it.
    pub(super) fn return_to(&mut self, kept: Kept) {
        // It may be the very game on the board, whose file must then stay as it was listed.
        self.keeping.is_kept = false;
        self.resume(kept);
        self.changed();
    }

    pub(super) fn resume(&mut self, Kept { snapshot, origin }: Kept) {
        let (screen, flipped) = Screen::resumed(snapshot);
        self.show(screen);
        self.hand.face(flipped);
        self.keeping.origin = Some(origin);
    }

    /// Shows the kept games in the open dialog, or else as a question, which plain mode can ask.
    pub(super) fn listed_kept(&mut self, kept: Vec<Kept>, problems: &[String]) {
        const MOST_ANSWERS: usize = 20;
        if let Some(Dialog::Picker(picker)) = self.dialogs.last_mut() {
            picker.listed_kept(kept, problems);
        } else {
            let choices = kept.into_iter().take(MOST_ANSWERS).map(|kept| {
                let (name, standing) = describe(&kept);
                (format!("{name}, {standing}"), Command::Resume(Box::new(kept)))
            });
            self.dialogs.push(Dialog::Menu(Menu::new("My games", choices.collect(), "Stay here")));
        }
        if !problems.is_empty() {
            self.notice = Some(Notice::new(Tone::Bad, "Warning", problems.join(" ")));
        }
    }

    pub(super) fn hear_report(&mut self, report: Report) {
        let was_failing = self.keeping.failure.take().is_some();
        match report {
            Report::Recovered => {}
            Report::Forked => {
                let text =
                    "This game was changed elsewhere meanwhile. Both versions are under My games.";
                self.notice = Some(Notice::plain(text));
            }
            Report::Failed(why) => {
                if !was_failing {
                    self.notice = Some(Notice::new(
                        Tone::Bad,
                        "Not saved",
                        format!("{why} You can play on."),
                    ));
                }
                self.keeping.failure = Some(why);
            }
        }
    }
}
