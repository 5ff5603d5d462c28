//! The loop: sleep on one channel, update, draw.

use std::{collections::VecDeque, io, ops::ControlFlow};

use crossterm::event::{Event as Input, KeyEventKind};

use super::{
    app::{App, Start},
    effects,
    events::{Ending, Event, Events},
    look::Look,
    message::{Effect, Message},
    terminal::{self, Terminal},
    view,
};
use crate::store::folder::Places;

pub fn run(start: Start) -> io::Result<()> {
    let mut app = App::new(start, Look::from_environment(), Places::from_environment());
    // Signals are caught before the terminal is taken, so that none can leave it raw.
    let events = Events::for_screen()?;
    let (mut terminal, guard) = terminal::open()?;
    events.read_terminal();
    let ending = serve(&mut app, &mut terminal, &events).unwrap_or_else(Ending::Failed);
    // Every ending but a panic passes here.
    drop(guard);
    ending.finish()
}

fn serve(
    app: &mut App,
    terminal: &mut Terminal,
    events: &Events<Vec<Input>>,
) -> io::Result<Ending> {
    loop {
        terminal.draw(|frame| view::draw(app, frame))?;
        for event in events.burst() {
            let messages = match event {
                Event::Input(inputs) => inputs.into_iter().filter_map(message).collect(),
                Event::Message(message) => vec![message],
                Event::Quit(ending) => return Ok(ending),
                Event::Job(change) => {
                    terminal::follow(terminal, change)?;
                    continue;
                }
            };
            for message in messages {
                if dispatch(app, terminal, message)?.is_break() {
                    return Ok(Ending::Asked);
                }
            }
        }
    }
}

fn message(input: Input) -> Option<Message> {
    match input {
        Input::Key(key) if key.kind != KeyEventKind::Release => Some(Message::Key(key.into())),
        _ => None,
    }
}

fn dispatch(
    app: &mut App,
    terminal: &mut Terminal,
    message: Message,
) -> io::Result<ControlFlow<()>> {
    let mut pending = VecDeque::from(app.update(message));
    while let Some(effect) = pending.pop_front() {
        match effect {
            Effect::Quit => return Ok(ControlFlow::Break(())),
            Effect::Suspend => terminal::suspend(terminal)?,
            effect => {
                pending.extend(effects::perform(effect).into_iter().flat_map(|it| app.update(it)))
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}
