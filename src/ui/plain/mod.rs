//! Plain mode: lines in, sentences out. It drives the same activities as the screen.

mod describe;
mod talk;
mod words;

use std::{
    io::{self, BufRead, Read, Write},
    mem,
    sync::mpsc::{self, Receiver, Sender},
    thread,
};

use self::talk::Talk;
use super::shell::{
    app::App,
    events::{Ending, Event, Events},
    runtime::{self, Frontend, RunError},
    terminal,
};
use crate::{files::decoding::LegacyEncoding, printable::printable, ui::program::start::Start};

/// In bytes. Longer than any path.
const LONGEST_LINE: usize = 8192;

enum Line {
    Text(String),
    TooLong,
}

struct Plain {
    talk: Talk,
    /// Asks for the next line.
    ready: Sender<()>,
    has_asked: bool,
}

pub fn run(start: Start, encoding: LegacyEncoding) -> Result<(), RunError> {
    let app = start.launch(encoding, true);
    terminal::end_on_panic();
    let events = Events::new()?;
    let ((ready, wanted), sender) = (mpsc::channel(), events.sender());
    thread::spawn(move || read_lines(&sender, &wanted));
    runtime::run(app, Plain { talk: Talk::new(), ready, has_asked: false }, &events)
}

impl Frontend for Plain {
    type Input = Line;

    fn take(&mut self, line: Line, app: &mut App) {
        match line {
            Line::Text(text) => self.talk.hear(&text, app),
            Line::TooLong => self.talk.say("That line is too long to be a move or a command."),
        }
        self.has_asked = false;
    }

    fn show(&mut self, app: &mut App) -> io::Result<()> {
        let lines: String =
            self.talk.speak(app).iter().map(|it| format!("{}\n", printable(it))).collect();
        io::stdout().write_all(app.cx.look.letters.shown(&lines).as_bytes())?;
        // The next line waits for the computer's reply, so that a script stays in step.
        if self.talk.is_ready(app) && !mem::replace(&mut self.has_asked, true) {
            self.ready.send(()).ok();
        }
        Ok(())
    }
}

/// Stays one line ahead of the loop at most, so that an endless pipe cannot fill the memory.
fn read_lines(sender: &Sender<Event<Line>>, wanted: &Receiver<()>) {
    while wanted.recv().is_ok() {
        let event = match read_line(&mut io::stdin().lock()) {
            Ok(Some(line)) => Event::Input(line),
            Ok(None) => Event::Quit(Ending::Asked),
            Err(error) => Event::Quit(Ending::Failed(error)),
        };
        if sender.send(event).is_err() {
            return;
        }
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Line::TooLong));
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok(Some(Line::Text(text.trim_start_matches('\u{FEFF}').trim().to_owned())))
}
