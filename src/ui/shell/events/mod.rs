//! The one channel that the loop sleeps on, and the threads that feed it. None of them has a timer.

#[cfg(unix)]
mod keyboard;
#[cfg(unix)]
pub mod unix;

use std::{
    io, iter,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use crossterm::event::{self, KeyEventKind};

#[cfg(unix)]
use self::keyboard::Keyboard;
use super::probe::Answer;
use crate::ui::{input::burst, job::Wake};

/// A lone key waits only this long to see whether a burst begins with it.
/// Windows hands over even a paste key by key.
const FIRST_GAP: Duration = Duration::from_micros(if cfg!(windows) { 2000 } else { 15 });
/// Input that follows within this time belongs to the same burst.
const BURST_GAP: Duration = Duration::from_micros(if cfg!(windows) { 5000 } else { 200 });
/// A long paste comes in parts, with pauses between them.
const PASTE_GAP: Duration = Duration::from_millis(40);
/// In bytes. It is the limit for a setup file.
const LONGEST_TEXT: usize = 64 << 20;
/// An endless stream of input is still drawn now and then.
const LONGEST_BURST: usize = 4096;

pub enum TerminalInput {
    /// Characters that came together: a paste without bracket codes, or fast typing.
    Text(String),
    #[cfg_attr(not(unix), allow(dead_code))]
    Answer(Answer),
    Other(event::Event),
}

#[cfg(not(unix))]
struct Keyboard;

#[cfg(not(unix))]
impl Keyboard {
    fn open() -> io::Result<Keyboard> {
        Ok(Keyboard)
    }

    fn read(&mut self) -> io::Result<TerminalInput> {
        event::read().map(TerminalInput::Other)
    }

    fn poll(&mut self, time: Duration) -> io::Result<bool> {
        event::poll(time)
    }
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
        let event = read_burst(&mut keyboard)
            .map_or_else(|error| Event::Quit(Ending::Failed(error)), Event::Input);
        let is_last = matches!(event, Event::Quit(_));
        if sender.send(event).is_err() || is_last {
            return;
        }
    }
}

fn read_burst(keyboard: &mut Keyboard) -> io::Result<Vec<TerminalInput>> {
    let (mut inputs, mut may_be_paste) = (Vec::new(), false);
    for count in 1.. {
        let input = keyboard.read()?;
        let character = match &input {
            TerminalInput::Other(event::Event::Key(key)) if key.kind != KeyEventKind::Release => {
                burst::character((*key).into())
            }
            _ => None,
        };
        match (character, inputs.last_mut()) {
            _ if matches!(&input, TerminalInput::Other(it) if it.is_key_release()) => {}
            (Some(character), Some(TerminalInput::Text(text))) => {
                text.push(character);
                may_be_paste = text.len() < LONGEST_TEXT
                    && (may_be_paste || text.len() < 256 && burst::may_be_paste(text));
            }
            (Some(character), _) => inputs.push(TerminalInput::Text(character.into())),
            (None, _) => {
                inputs.push(input);
                may_be_paste = false;
            }
        }
        let gap = match count {
            _ if may_be_paste => PASTE_GAP,
            1 => FIRST_GAP,
            ..LONGEST_BURST => BURST_GAP,
            _ => break,
        };
        if !keyboard.poll(gap)? {
            break;
        }
    }
    Ok(inputs)
}
