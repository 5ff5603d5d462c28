//! Waiting for a job before going on. Keys that are typed meanwhile wait too, and Esc cancels.

use std::{
    iter,
    time::{Duration, Instant},
};

use crossterm::event::KeyCode;
use unicode_width::UnicodeWidthStr;

use crate::ui::{
    activity::{Command, Context, Dialog, Poll, Reply, Request},
    canvas::{Canvas, cut},
    commands::Action,
    input::{key::Key, mouse::Target},
    job::{Job, Worker},
    layout::Layout,
    notice::Notice,
    services::saver::Subject,
    widgets::frame::frame,
};

/// A wait that is over sooner than this is never seen.
pub const UNSEEN_WAIT: Duration = Duration::from_millis(300);

pub struct Waiting {
    label: String,
    seen_from: Instant,
    /// Until it has given its command.
    poll: Option<Box<Poll>>,
    /// Whether Esc only hides the box, since the work cannot be called off.
    outlives_box: bool,
}

/// Starts a job, and carries out what its result calls for.
pub fn wait_for<T: Send + 'static>(
    cx: &mut Context,
    label: impl Into<String>,
    work: impl FnOnce(&Worker<T>) -> T + Send + 'static,
    then: impl FnOnce(T) -> Command + 'static,
) {
    let job = cx.jobs.start(work);
    cx.open(Waiting::new(label.into(), cx, on_result(job, then)));
}

/// For a job that cannot be called off. Its result is acted on even if the box has been closed.
pub fn wait_to_the_end<T: 'static>(
    cx: &mut Context,
    label: impl Into<String>,
    job: Job<T>,
    then: impl FnOnce(T) -> Command + 'static,
) {
    cx.open(Waiting { outlives_box: true, ..Waiting::new(label.into(), cx, on_result(job, then)) });
}

/// For a write whose whole result is what is said of it.
pub fn write_and_tell(
    cx: &mut Context,
    label: &str,
    work: impl FnOnce() -> Notice + Send + 'static,
) {
    let job = cx.jobs.start_to_finish(work);
    wait_to_the_end(cx, label, job, |it| Command::new(|cx| cx.notify(it)));
}

fn on_result<T: 'static>(mut job: Job<T>, then: impl FnOnce(T) -> Command + 'static) -> Box<Poll> {
    let mut then = Some(then);
    Box::new(move |_| {
        let last = iter::from_fn(|| job.take()).last()?;
        if job.is_done() { Some(then.take()?(last)) } else { None }
    })
}

/// Goes on once all about a subject, or about any, is written or has failed.
pub fn after_saving(cx: &mut Context, subject: Option<Subject>, then: Command) {
    let mut then = Some(then);
    let poll = move |cx: &mut Context| {
        if cx.services.saver.is_settled(subject) { then.take() } else { None }
    };
    cx.open(Waiting::new("Saving".to_owned(), cx, Box::new(poll)));
}

impl Waiting {
    fn new(label: String, cx: &Context, poll: Box<Poll>) -> Waiting {
        Waiting { label, seen_from: cx.now + UNSEEN_WAIT, poll: Some(poll), outlives_box: false }
    }
}

impl Dialog for Waiting {
    fn key(&mut self, _: Key, _: Option<Action>, _: &mut Context) -> Reply {
        Reply::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Reply {
        let Some(command) = self.poll.as_mut().and_then(|poll| poll(cx)) else {
            return Reply::Stay;
        };
        self.poll = None;
        Reply::Done(command)
    }

    fn close(mut self: Box<Self>, cx: &mut Context) {
        if let Some(poll) = self.poll.take_if(|_| self.outlives_box) {
            cx.request(Request::Later(poll));
        }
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
        let verb = if self.outlives_box { "hide" } else { "cancel" };
        let inside = frame(canvas, layout.grid.area(), size, "One moment", &[("Esc", verb)]);
        canvas.line(inside, text);
    }
}

/// Goes on with what a job found, or says why it failed.
pub fn or_tell<T: 'static, E: ToString + 'static>(
    heading: &'static str,
    result: Result<T, E>,
    then: impl FnOnce(T, &mut Context) + 'static,
) -> Command {
    Command::new(move |cx| match result {
        Ok(value) => then(value, cx),
        Err(error) => cx.notify(Notice::bad(heading, error)),
    })
}
