//! The one loop, for the screen and for plain mode: wait for events, update, run the effects, show.

use std::{
    io,
    ops::ControlFlow,
    thread::{self, JoinHandle},
};

use super::{
    app::{App, Effect, Message},
    events::{Ending, Event, Events, JobControl},
};
#[cfg(unix)]
use crate::printable::printable;
use crate::ui::{
    activity::Now,
    job::{Task, Wake},
    services::saver::{SaveFailure, Subject},
    sound::Sound,
};

/// The screen, or plain mode.
pub trait Frontend {
    type Input: Send + 'static;

    fn take(&mut self, input: Self::Input, app: &mut App);

    /// Shows the state, after each burst of events.
    fn show(&mut self, app: &mut App) -> io::Result<()>;

    fn copy(&mut self, _text: &str) -> io::Result<()> {
        Ok(())
    }

    fn sound(&mut self, _sound: Sound) {}

    fn suspend(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn take_job_control(&mut self, _change: JobControl) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{}", describe_lost(.0))]
    NotSaved(Vec<(Subject, SaveFailure)>),
}

fn describe_lost(lost: &[(Subject, SaveFailure)]) -> String {
    Vec::from_iter(lost.iter().map(|(Subject(what), why)| format!("Could not save {what}. {why}")))
        .join(" ")
}

/// Runs until the program is to end. The frontend is dropped, and so the terminal given back, before
/// the last saves. Every ending but a panic passes through here.
pub fn run<F: Frontend>(
    mut app: App,
    mut frontend: F,
    events: &Events<F::Input>,
) -> Result<(), RunError> {
    let mut threads = Threads { wake: events.wake(), must_finish: Vec::new() };
    let ending =
        serve(&mut app, &mut frontend, events, &mut threads).unwrap_or_else(Ending::Failed);
    drop(frontend);
    if let Some(text) = (app.hooks.farewell)(&app.cx) {
        io::Write::write_all(&mut io::stdout(), format!("{text}\n").as_bytes()).ok();
    }
    app.leave(Now::read());
    for effect in app.take_effects() {
        if let Effect::Run(task) = effect {
            threads.start(task);
        }
    }
    let lost = app.cx.services.saver.finish();
    for thread in threads.must_finish {
        thread.join().ok();
    }
    if lost.is_empty() {
        return Ok(ending.finish()?);
    }
    let error = RunError::NotSaved(lost);
    // The signal is to be the cause of death, so the caller never hears of this.
    #[cfg(unix)]
    if let Ending::Signal(_) = ending {
        io::Write::write_all(
            &mut io::stderr(),
            format!("error: {}\n", printable(&error.to_string())).as_bytes(),
        )
        .ok();
        ending.finish()?;
    }
    Err(error)
}

fn serve<F: Frontend>(
    app: &mut App,
    frontend: &mut F,
    events: &Events<F::Input>,
    threads: &mut Threads,
) -> io::Result<Ending> {
    loop {
        // Plain mode may ask for more while it speaks, so the effects are run again afterwards.
        if run_effects(app, frontend, threads)?.is_break() {
            return Ok(Ending::Asked);
        }
        frontend.show(app)?;
        if run_effects(app, frontend, threads)?.is_break() {
            return Ok(Ending::Asked);
        }
        for event in events.burst(app.next_tick()) {
            match event {
                Event::Input(input) => frontend.take(input, app),
                Event::Tick => app.update(Message::Tick, Now::read()),
                Event::JobControl(change) => frontend.take_job_control(change)?,
                Event::Quit(ending) => return Ok(ending),
            }
        }
    }
}

fn run_effects(
    app: &mut App,
    frontend: &mut impl Frontend,
    threads: &mut Threads,
) -> io::Result<ControlFlow<()>> {
    for effect in app.take_effects() {
        match effect {
            Effect::Run(task) => threads.start(task),
            Effect::Copy(text) => frontend.copy(&text)?,
            Effect::Sound(sound) => frontend.sound(sound),
            Effect::Suspend => frontend.suspend()?,
            Effect::Quit => return Ok(ControlFlow::Break(())),
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// Each job has a thread of its own.
struct Threads {
    wake: Wake,
    must_finish: Vec<JoinHandle<()>>,
}

impl Threads {
    fn start(&mut self, task: Task) {
        let (wake, must_finish) = (self.wake.clone(), task.must_finish);
        let thread = thread::spawn(move || task.run(wake));
        self.must_finish.retain(|thread| !thread.is_finished());
        if must_finish {
            self.must_finish.push(thread);
        }
    }
}
