//! The screen as a frontend: the terminal's input in, frames out.

use std::{io, time::Instant};

use arbiter::game::ShapeColor;
use crossterm::event::{Event as Input, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::{
    app::{App, Message},
    events::{Events, JobControl, TerminalInput},
    painter::Painter,
    probe::Answer,
    runtime::{self, Frontend, RunError},
    terminal,
    view::{self, Frame},
};
use crate::ui::{
    activity::Now,
    dialogs::waiting::{UNSEEN_WAIT, Waiting},
    input::mouse::Gesture,
    look::{Abilities, Protocol},
    sound::{self, Sound},
};

struct Screen<Listen> {
    painter: Painter,
    last_frame: Option<Frame>,
    /// Starts the threads that hear the keyboard, for which the first frame should not wait.
    listen: Option<Listen>,
    started: Instant,
    /// What the terminal has answered so far, once it has been asked.
    abilities: Option<Abilities>,
    _terminal: terminal::Guard,
}

pub fn run(app: App) -> Result<(), RunError> {
    let started = app.cx.now;
    // Signals are caught before the terminal is taken, so that none can leave it raw.
    let (events, listen) = Events::for_screen()?;
    let screen = Screen {
        painter: Painter::default(),
        last_frame: None,
        listen: Some(listen),
        started,
        abilities: None,
        _terminal: terminal::open()?,
    };
    runtime::run(app, screen, &events)
}

impl<Listen> Screen<Listen> {
    /// Asks once, and again for the size of a cell when the window or its font has changed.
    fn ask_about_pictures(&mut self, app: &App) -> io::Result<()> {
        let (look, is_first) = (&app.cx.look, self.abilities.is_none());
        if look.graphics.is_some_and(|it| it.protocol == Protocol::Kitty) {
            terminal::note_kitty_pictures();
        }
        let is_stale = look.graphics.is_some() && self.painter.known_area().is_none();
        if look.wants_pictures
            && app.cx.user.preferences.environment.may_be_asked
            && (is_first || is_stale)
        {
            self.abilities
                .get_or_insert_default()
                .set_cell(terminal::cell_size().unwrap_or_default());
            self.painter.forget();
            terminal::ask_about_pictures(is_first)?;
        }
        Ok(())
    }
}

impl<Listen: FnOnce()> Frontend for Screen<Listen> {
    type Input = Vec<TerminalInput>;

    fn take(&mut self, inputs: Vec<TerminalInput>, app: &mut App) {
        for input in inputs {
            let input = match input {
                TerminalInput::Other(input) => input,
                TerminalInput::Answer(answer) => {
                    let Some(abilities) = &mut self.abilities else { continue };
                    answer.add_to(abilities);
                    if let Answer::Attributes { .. } = answer {
                        app.update(Message::Abilities(*abilities), Now::read());
                    }
                    continue;
                }
                TerminalInput::Text(text) => {
                    app.take_burst(text, Now::read());
                    continue;
                }
            };
            let message = match input {
                Input::Key(key) => Message::Key(key.into()),
                Input::Paste(text) => Message::Paste(text),
                Input::Mouse(mouse) => {
                    let Some(gesture) = gesture(mouse) else { continue };
                    let cell = (mouse.column, mouse.row).into();
                    Message::Mouse(gesture, view::target_at(app, self.painter.area(), cell))
                }
                Input::Resize(..) | Input::FocusGained => {
                    self.painter.forget();
                    continue;
                }
                _ => continue,
            };
            app.update(message, Now::read());
        }
    }

    fn show(&mut self, app: &mut App) -> io::Result<()> {
        // An empty board is not flashed up while the first thing to show is still being read.
        let is_starting = app.cx.switches() == 0
            && app.dialog::<Waiting>().is_some()
            && app.cx.now < self.started + UNSEEN_WAIT;
        if self.listen.is_some() && is_starting {
            return Ok(());
        }
        terminal::set_mouse(app.cx.settings().mouse)?;
        // xterm remembers only its last few sixel pictures, and loses the rest when it is uncovered.
        if app.cx.look.graphics.is_some_and(|it| it.protocol == Protocol::Sixel) {
            terminal::report_focus()?;
        }
        self.ask_about_pictures(app)?;
        terminal::show(&mut self.painter, |buffer| view::draw(app, &mut self.last_frame, buffer))?;
        if let Some(listen) = self.listen.take() {
            listen();
        }
        Ok(())
    }

    fn copy(&mut self, text: &str) -> io::Result<()> {
        terminal::copy(text)
    }

    fn sound(&mut self, sound: Sound) {
        sound::play(sound, || _ = terminal::ring());
    }

    fn suspend(&mut self) -> io::Result<()> {
        terminal::suspend(&mut self.painter)
    }

    fn take_job_control(&mut self, change: JobControl) -> io::Result<()> {
        terminal::take_job_control(&mut self.painter, change)
    }
}

fn gesture(MouseEvent { kind, modifiers, .. }: MouseEvent) -> Option<Gesture> {
    let is_red = modifiers.intersects(KeyModifiers::SHIFT | KeyModifiers::CONTROL);
    let color = match (is_red, modifiers.contains(KeyModifiers::ALT)) {
        (false, false) => None,
        (true, false) => Some(ShapeColor::Red),
        (false, true) => Some(ShapeColor::Blue),
        (true, true) => Some(ShapeColor::Yellow),
    };
    Some(match kind {
        MouseEventKind::Drag(MouseButton::Right) => Gesture::RightDrag,
        MouseEventKind::Up(MouseButton::Right) => Gesture::RightRelease(color),
        MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
        MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
        MouseEventKind::Up(MouseButton::Left) => Gesture::Release,
        MouseEventKind::Down(MouseButton::Right) => Gesture::RightPress,
        MouseEventKind::ScrollUp => Gesture::WheelUp,
        MouseEventKind::ScrollDown => Gesture::WheelDown,
        _ => return None,
    })
}
