//! A box for a wait that is long, or has no end of its own: it says what is going on, and Esc calls it off.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
};

use ratatui::{layout::Rect, text::Line};

use crate::ui::{
    activity::{Command, Context, Dialog, Question, Reply},
    canvas::{Canvas, below, row, wrap},
    commands::Action,
    input::key::Key,
    job::{Job, Worker, newest},
    layout::Layout,
    notice::Notice,
    widgets::frame::frame,
};

const WIDTH: u16 = 46;
/// How often it looks at what depends on the time alone.
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

pub trait Wait: 'static {
    /// What is to be done, once the wait is over.
    fn poll(&mut self, cx: &mut Context) -> Option<Command>;

    /// Plain mode says them whenever they change.
    fn lines(&self, cx: &Context) -> Vec<String>;

    /// Whether one of its lines is for the person to type.
    fn is_to_type(&self, _line: &String, _cx: &Context) -> bool {
        false
    }

    /// How far it has come, in words and as a share. Only the screen shows it.
    fn progress(&self) -> Option<(String, Option<f64>)> {
        None
    }

    /// Whether it ends by itself, so that plain mode's next line should wait for that.
    fn ends_by_itself(&self, _cx: &Context) -> bool {
        true
    }

    /// The box was closed before the wait was over.
    fn cancel(&mut self, _cx: &mut Context) {}
}

pub struct Progress {
    title: &'static str,
    /// Until it is over.
    wait: Option<Box<dyn Wait>>,
    lines: Vec<String>,
    holds_input: bool,
}

impl Progress {
    pub fn new(title: &'static str, wait: impl Wait) -> Progress {
        Progress { title, wait: Some(Box::new(wait)), lines: Vec::new(), holds_input: true }
    }
}

impl Dialog for Progress {
    fn key(&mut self, _: Key, action: Option<Action>, _: &mut Context) -> Reply {
        match action {
            Some(Action::Quit) => Reply::Done(Command::act(Action::Quit)),
            _ => Reply::Stay,
        }
    }

    fn update(&mut self, cx: &mut Context) -> Reply {
        let Some(wait) = &mut self.wait else { return Reply::Close };
        if let Some(command) = wait.poll(cx) {
            self.wait = None;
            return Reply::Done(command);
        }
        let lines = wait.lines(cx);
        self.holds_input = wait.ends_by_itself(cx);
        if cx.is_spoken && self.holds_input {
            let new = lines.iter().filter(|it| !it.is_empty() && !self.lines.contains(it));
            new.for_each(|line| cx.announce(Notice::plain(line)));
        }
        self.lines = lines;
        Reply::Stay
    }

    fn close(mut self: Box<Self>, cx: &mut Context) {
        if let Some(mut wait) = self.wait.take() {
            wait.cancel(cx);
        }
    }

    fn is_working(&self) -> bool {
        self.holds_input
    }

    fn next_tick(&self, now: Instant) -> Option<Instant> {
        Some(now + BETWEEN_LOOKS)
    }

    fn question(&self) -> Option<Question> {
        let answers = vec![("Stop waiting".to_owned(), vec!["stop".to_owned()])];
        Some(Question { title: self.title.to_owned(), answers })
    }

    fn remarks(&self) -> Vec<String> {
        self.lines.iter().filter(|it| !it.is_empty()).cloned().collect()
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, cx: &Context) {
        let (screen, palette) = (canvas.area(), &canvas.look.palette);
        let width = WIDTH.min(screen.width - 4);
        let styled =
            |text: &String| match self.wait.as_ref().is_some_and(|it| it.is_to_type(text, cx)) {
                true => Line::styled(text.clone(), palette.accent.bold()),
                false => Line::raw(text.clone()),
            };
        let mut lines = Vec::from_iter(self.lines.iter().flat_map(|it| wrap(&styled(it), width)));
        let (words, share) = self.wait.as_ref().and_then(|it| it.progress()).unzip();
        lines.extend(words.map(|it| Line::styled(it, palette.muted)));
        let (rows, share) = (lines.len() as u16, share.flatten());
        let size = (width, rows + u16::from(share.is_some()));
        let inside = frame(canvas, screen, size, self.title, &[("Esc", "cancel")]);
        canvas.lines(inside, lines);
        if let Some(share) = share {
            let bar = row(below(inside, rows), 0);
            let done = (f64::from(bar.width) * share.clamp(0.0, 1.0)) as u16;
            canvas.rule(bar);
            canvas.fill(Rect { width: done, ..bar }, "█", palette.accent);
        }
    }
}

enum Report<T> {
    Share(f32),
    Done(T),
}

struct Working<T> {
    line: &'static str,
    job: Option<Job<Report<T>>>,
    share: f32,
    then: Option<Box<dyn FnOnce(T) -> Command>>,
}

/// Starts a job that says how much of it is done, and carries out what its result calls for.
pub fn with_progress_bar<T: Send + 'static>(
    cx: &mut Context,
    title: &'static str,
    line: &'static str,
    work: impl FnOnce(&Arc<AtomicBool>, &dyn Fn(f32)) -> T + Send + 'static,
    then: impl FnOnce(T) -> Command + 'static,
) {
    let job = cx.jobs.start(|worker: &Worker<_>| {
        Report::Done(work(&worker.stop, &|share| worker.report(Report::Share(share))))
    });
    cx.open(Progress::new(
        title,
        Working { line, job: Some(job), share: 0.0, then: Some(Box::new(then)) },
    ));
}

impl<T: 'static> Wait for Working<T> {
    fn poll(&mut self, _: &mut Context) -> Option<Command> {
        match newest(&mut self.job)? {
            Report::Share(share) => self.share = share,
            Report::Done(result) => return self.then.take().map(|then| then(result)),
        }
        None
    }

    fn lines(&self, _: &Context) -> Vec<String> {
        vec![self.line.to_owned()]
    }

    fn progress(&self) -> Option<(String, Option<f64>)> {
        Some((format!("{:.0}%", 100.0 * self.share), Some(self.share.into())))
    }
}
