//! Waiting for a job before going on. Keys that are typed meanwhile wait too, and Esc cancels.

use std::{
    iter,
    time::{Duration, Instant},
};

use crossterm::event::KeyCode;
use unicode_width::UnicodeWidthStr;

use crate::ui::{
    activity::{Command, Context, Dialog, Reply},
    canvas::{Canvas, cut},
    input::{key::Key, keymap::Action, mouse::Target},
    job::{Job, Worker},
    layout::Layout,
    saver::Subject,
    widgets::frame::frame,
};

/// A wait that is over sooner than this is never seen.
pub const UNSEEN_WAIT: Duration = Duration::from_millis(300);

type Poll = dyn FnMut(&mut Context) -> Option<Command>;

pub struct Waiting {
    label: String,
    seen_from: Instant,
    poll: Box<Poll>,
}

/// Starts a job, and carries out what its result calls for.
pub fn wait_for<T: Send + 'static>(
    cx: &mut Context,
    label: impl Into<String>,
    work: impl FnOnce(&Worker<T>) -> T + Send + 'static,
    then: impl FnOnce(T) -> Command + 'static,
) {
    let job = cx.jobs.start(work);
    wait_on(cx, label, job, then);
}

pub fn wait_on<T: 'static>(
    cx: &mut Context,
    label: impl Into<String>,
    mut job: Job<T>,
    then: impl FnOnce(T) -> Command + 'static,
) {
    let mut then = Some(then);
    wait(cx, label.into(), move |_| {
        let last = iter::from_fn(|| job.take()).last()?;
        if job.is_done() { Some(then.take()?(last)) } else { None }
    });
}

/// Goes on once all about a subject, or about any, is written or has failed.
pub fn after_saving(cx: &mut Context, subject: Option<Subject>, then: Command) {
    let mut then = Some(then);
    wait(
        cx,
        "Saving".to_owned(),
        move |cx| if cx.saver.is_settled(subject) { then.take() } else { None },
    );
}

fn wait(
    cx: &mut Context,
    label: String,
    poll: impl FnMut(&mut Context) -> Option<Command> + 'static,
) {
    cx.open(Waiting { label, seen_from: cx.now + UNSEEN_WAIT, poll: Box::new(poll) });
}

impl Dialog for Waiting {
    fn key(&mut self, _: Key, _: Option<Action>, _: &mut Context) -> Reply {
        Reply::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Reply {
        (self.poll)(cx).map_or(Reply::Stay, Reply::Done)
    }

    /// An Esc from before the box was seen is meant for whatever comes next.
    fn defers(&self, key: Option<Key>, now: Instant) -> bool {
        key != Some(KeyCode::Esc.into()) || now < self.seen_from
    }

    fn is_working(&self) -> bool {
        true
    }

    fn next_tick(&self, now: Instant) -> Option<Instant> {
        (now < self.seen_from).then_some(self.seen_from)
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        if cx.now < self.seen_from {
            return canvas.target(canvas.area(), Target::Nothing);
        }
        let text = cut(&format!("{}…", self.label), 34);
        let size = (text.width().max(18) as u16, 1);
        let inside = frame(canvas, layout.grid.area(), size, "One moment", &[("Esc", "cancel")]);
        canvas.line(inside, text);
    }
}
