//! The loop: sleep on one channel, update, draw.

use std::{collections::VecDeque, io, ops::ControlFlow, time::Instant};

use crossterm::event::{Event as Input, KeyEventKind, MouseButton, MouseEventKind};

use super::{
    app::{App, Start, Surroundings},
    effects::Services,
    events::{Ending, Event, Events},
    message::{Effect, Gesture, Message},
    painter::Painter,
    terminal, view,
};
use crate::profile::folders::Folders;

struct Runtime {
    app: App,
    services: Services,
    painter: Painter,
}

pub fn run(start: Start) -> io::Result<()> {
    let folders = Folders::from_environment();
    let surroundings = Surroundings::from_environment(folders.as_ref(), &start);
    let app = App::new(start, surroundings);
    // Signals are caught before the terminal is taken, so that none can leave it raw.
    let (events, listen) = Events::for_screen()?;
    let guard = terminal::open()?;
    let mut runtime = Runtime {
        app,
        services: Services::new(folders, events.post()),
        painter: Painter::default(),
    };
    let ending = runtime.serve(&events, listen).unwrap_or_else(Ending::Failed);
    // Every ending but a panic passes here.
    drop(guard);
    runtime.services.finish(runtime.app.leave(Instant::now()));
    drop(runtime);
    ending.finish()
}

impl Runtime {
    fn serve(&mut self, events: &Events<Vec<Input>>, listen: impl FnOnce()) -> io::Result<Ending> {
        // Opening the first file may have left work to do.
        _ = self.dispatch(Message::Tick)?;
        if self.dispatch(Message::Tick)?.is_break() {
            return Ok(Ending::Asked);
        }
        self.draw()?;
        listen();
        loop {
            for event in events.burst(self.app.next_tick()) {
                let flow = match event {
                    Event::Input(inputs) => self.take(inputs)?,
                    Event::Message(message) => self.dispatch(message)?,
                    Event::Quit(ending) => return Ok(ending),
                    Event::Job(change) => {
                        ControlFlow::Continue(terminal::follow(&mut self.painter, change)?)
                    }
                };
                if flow.is_break() {
                    return Ok(Ending::Asked);
                }
            }
            self.draw()?;
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        terminal::set_mouse(self.app.preferences.settings.mouse)?;
        terminal::show(&mut self.painter, |buffer| view::draw(&self.app, buffer))
    }

    fn take(&mut self, inputs: Vec<Input>) -> io::Result<ControlFlow<()>> {
        for input in inputs {
            if let Some(message) = self.message(input)
                && self.dispatch(message)?.is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn message(&mut self, input: Input) -> Option<Message> {
        match input {
            Input::Key(key) if key.kind != KeyEventKind::Release => Some(Message::Key(key.into())),
            Input::Paste(text) => Some(Message::Paste(text)),
            Input::Mouse(mouse) => {
                let gesture = gesture(mouse.kind)?;
                let area = self.painter.area();
                let target = view::target_at(&self.app, area, (mouse.column, mouse.row).into());
                Some(Message::Mouse(gesture, target))
            }
            Input::Resize(..) => {
                self.painter.forget();
                None
            }
            _ => None,
        }
    }

    fn dispatch(&mut self, message: Message) -> io::Result<ControlFlow<()>> {
        let mut pending = VecDeque::from(self.app.update(message, Instant::now()));
        while let Some(effect) = pending.pop_front() {
            match effect {
                Effect::Quit => return Ok(ControlFlow::Break(())),
                Effect::Suspend => terminal::suspend(&mut self.painter)?,
                Effect::Copy(text) => terminal::copy(&text)?,
                effect => {
                    let result = self.services.perform(effect);
                    pending.extend(
                        result.into_iter().flat_map(|it| self.app.update(it, Instant::now())),
                    );
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn gesture(kind: MouseEventKind) -> Option<Gesture> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
        MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
        MouseEventKind::Up(MouseButton::Left) => Gesture::Release,
        MouseEventKind::Down(MouseButton::Right) => Gesture::RightPress,
        MouseEventKind::ScrollUp => Gesture::WheelUp,
        MouseEventKind::ScrollDown => Gesture::WheelDown,
        _ => return None,
    })
}
