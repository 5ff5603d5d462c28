//! The loop: sleep on one channel, update, draw.

use std::{
    collections::VecDeque,
    io, iter,
    ops::ControlFlow,
    sync::mpsc::{self, Sender},
    thread,
};

use crossterm::event::{self, Event, KeyEventKind};

use super::{
    app::{App, Start},
    effects,
    look::Look,
    message::{Effect, Message},
    terminal::{self, Terminal},
    view,
};
use crate::store::folder::Places;

pub fn run(start: Start) -> io::Result<()> {
    let mut app = App::new(start, Look::from_environment(), Places::from_environment());
    let (mut terminal, _guard) = terminal::open()?;
    let (sender, events) = mpsc::channel();
    thread::spawn(move || read_terminal(&sender));
    loop {
        terminal.draw(|frame| view::draw(&app, frame))?;
        let Ok(first) = events.recv() else { return Ok(()) };
        // A burst of keys is drawn once.
        for event in iter::once(first).chain(events.try_iter()) {
            if let Event::Key(key) = event?
                && key.kind != KeyEventKind::Release
                && dispatch(&mut app, &mut terminal, Message::Key(key.into()))?.is_break()
            {
                return Ok(());
            }
        }
    }
}

fn read_terminal(sender: &Sender<io::Result<Event>>) {
    loop {
        let event = event::read();
        let failed = event.is_err();
        if sender.send(event).is_err() || failed {
            return;
        }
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
