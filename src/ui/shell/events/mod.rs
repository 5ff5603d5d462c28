//! The one channel that the loop sleeps on, and the threads that feed it. None of them has a timer.

#[cfg(unix)]
mod keyboard;
#[cfg(unix)]
pub mod unix;
#[cfg(not(unix))]
mod windows;

use std::{
    io, iter,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Instant,
};

use crossterm::event;

#[cfg(unix)]
use self::keyboard::Keyboard;
#[cfg(not(unix))]
use self::windows::Keyboard;
use super::probe::Answer;
use crate::ui::job::Wake;

/// An endless stream of input is still drawn now and then.
const LONGEST_BURST: usize = 4096;

pub enum TerminalInput {
    /// Characters that came together on Windows, which marks no paste: one, or fast typing.
    #[cfg_attr(unix, allow(dead_code))]
    Text(String),
    #[cfg_attr(not(unix), allow(dead_code))]
    Answer(Answer),
    Other(event::Event),
}

pub enum Event<Input> {
    Input(Input),
    /// Time has passed, or a job has a result.
    Tick,
    #[cfg_attr(not(unix), allow(dead_code))]
    JobControl(JobControl),
    Quit(Ending),
}

/// What a signal asks of the screen.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum JobControl {
    Suspend,
    Resumed,
    Resized,
}

/// Why the loop ended.
#[derive(Debug)]
pub enum Ending {
    Asked,
    /// A closed terminal counts as SIGHUP.
    #[cfg(unix)]
    Signal(i32),
    Failed(io::Error),
}

impl Ending {
    /// The last step, once all is saved and restored. After a signal the process dies by it, so
    /// that the parent can tell.
    pub fn finish(self) -> io::Result<()> {
        match self {
            Ending::Asked => Ok(()),
            #[cfg(unix)]
            Ending::Signal(signal) => unix::die(signal),
            #[cfg(unix)]
            Ending::Failed(error)
                if error.kind() != io::ErrorKind::BrokenPipe && unix::terminal_is_closed() =>
            {
                unix::die(unix::SIGHUP)
            }
            Ending::Failed(error) => Err(error),
        }
    }
}

pub struct Events<Input> {
    sender: Sender<Event<Input>>,
    receiver: Receiver<Event<Input>>,
}

impl<Input: Send + 'static> Events<Input> {
    /// Hears the signals that end the program, and the terminal closing.
    pub fn new() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        #[cfg(unix)]
        {
            unix::watch_for_the_end(&sender)?;
            unix::watch_for_a_hang_up();
            unix::survive_the_file_size_limit()?;
        }
        Ok(Events { sender, receiver })
    }

    /// For a thread that has something to tell the loop.
    pub fn sender(&self) -> Sender<Event<Input>> {
        self.sender.clone()
    }

    pub fn wake(&self) -> Wake {
        let sender = self.sender();
        Arc::new(move || _ = sender.send(Event::Tick))
    }

    /// Sleeps until there is an event or the time comes, then gives all that are waiting.
    pub fn burst(&self, wake: Option<Instant>) -> impl Iterator<Item = Event<Input>> {
        let first = match wake.map(|wake| wake.saturating_duration_since(Instant::now())) {
            Some(wait) => self.receiver.recv_timeout(wait).unwrap_or(Event::Tick),
            None => self.receiver.recv().unwrap_or(Event::Quit(Ending::Asked)),
        };
        iter::once(first).chain(self.receiver.try_iter())
    }
}

impl Events<Vec<TerminalInput>> {
    /// Hears job control and the keyboard too, once the second value is called. That starts
    /// threads, for which the first frame should not wait.
    pub fn for_screen() -> io::Result<(Self, impl FnOnce())> {
        let events = Events::new()?;
        #[cfg(unix)]
        let job_control = unix::catch_job_control(events.sender())?;
        let (keyboard, sender) = (Keyboard::open()?, events.sender());
        Ok((events, move || {
            thread::spawn(move || read_terminal(keyboard, &sender));
            #[cfg(unix)]
            thread::spawn(job_control);
        }))
    }
}

fn read_terminal(mut keyboard: Keyboard, sender: &Sender<Event<Vec<TerminalInput>>>) {
    loop {
        let event = keyboard
            .read_burst()
            .map_or_else(|error| Event::Quit(Ending::Failed(error)), Event::Input);
        let is_last = matches!(event, Event::Quit(_));
        if sender.send(event).is_err() || is_last {
            return;
        }
    }
}
