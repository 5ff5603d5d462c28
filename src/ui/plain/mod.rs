//! Plain mode: lines in, sentences out. It drives the same [`App`] as the screen.

mod describe;
mod games;
mod talk;
mod words;

use std::{
    io::{self, BufRead, Read, Write},
    sync::mpsc::{self, Receiver, Sender},
    thread,
};

use self::talk::Talk;
use super::{
    app::{App, Start, Surroundings},
    effects::Services,
    events::{Ending, Event, Events},
    terminal,
};
use crate::{printable::printable, profile::folders::Folders};

/// In bytes. Longer than any path.
const LONGEST_LINE: usize = 8192;

enum Line {
    Text(String),
    TooLong,
}

pub fn run(start: Start) -> io::Result<()> {
    let folders = Folders::from_environment();
    let surroundings = Surroundings::from_environment(folders.as_ref(), &start);
    let app = App::new(start, surroundings);
    terminal::end_on_panic();
    let events = Events::new()?;
    let mut talk = Talk::new(app, Services::new(folders, events.post()));
    let ending = serve(&mut talk, &events).unwrap_or_else(Ending::Failed);
    // Every ending but a panic passes here.
    talk.finish();
    ending.finish()
}

fn serve(talk: &mut Talk, events: &Events<Line>) -> io::Result<Ending> {
    let (ready, wanted) = mpsc::channel();
    let sender = events.sender();
    thread::spawn(move || read_lines(&sender, &wanted));
    say(talk)?;
    events.post()(super::message::Message::Tick);
    let mut owes_a_line = true;
    loop {
        for event in events.burst(talk.next_tick()) {
            match event {
                Event::Input(line) => {
                    match line {
                        Line::Text(text) => talk.line(&text),
                        Line::TooLong => {
                            talk.say("That line is too long to be a move or a command.")
                        }
                    }
                    owes_a_line = true;
                }
                Event::Message(message) => talk.message(message),
                Event::Quit(ending) => return Ok(ending),
                Event::Job(_) => {}
            }
            say(talk)?;
            if talk.is_over() {
                return Ok(Ending::Asked);
            }
            // The next line waits for the computer's reply, so that a script stays in step.
            if !talk.awaits_reply() && std::mem::take(&mut owes_a_line) {
                ready.send(()).ok();
            }
        }
    }
}

fn say(talk: &mut Talk) -> io::Result<()> {
    let lines: String = talk.take_lines().iter().map(|it| format!("{}\n", printable(it))).collect();
    io::stdout().write_all(lines.as_bytes())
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
