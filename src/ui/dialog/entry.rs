//! The dialogs that take a text: a file's name, or a comment.

use std::path::Path;

use crossterm::event::{Event, KeyCode};
use tui_input::{Input, backend::crossterm::EventHandler};

use super::{Command, Reply};
use crate::{
    files::{places::unquote, save::Format},
    ui::{key::Key, screen::Annotation},
};

#[derive(Debug)]
pub struct SaveAs {
    pub input: Input,
    /// The formats that what is on the board can be saved in, the fullest first.
    pub formats: Vec<Format>,
}

impl SaveAs {
    /// The name tells the format.
    pub fn format(&self) -> Format {
        Format::of(Path::new(unquote(self.input.value()))).unwrap_or(self.formats[0])
    }

    pub fn choose(&mut self, format: Format) {
        let path = Path::new(unquote(self.input.value()));
        let stem = if Format::of(path).is_some() { path.with_extension("") } else { path.into() };
        self.input = Input::new(format!("{}.{}", stem.display(), format.extension()));
    }

    pub(super) fn key(&mut self, key: Key) -> Reply {
        let at = self.formats.iter().position(|&it| it == self.format()).unwrap_or(0);
        let count = self.formats.len();
        match key.code {
            KeyCode::Tab | KeyCode::Down => self.choose(self.formats[(at + 1) % count]),
            KeyCode::BackTab | KeyCode::Up => self.choose(self.formats[(at + count - 1) % count]),
            KeyCode::Enter if !self.input.value().trim().is_empty() => {
                if Path::new(unquote(self.input.value())).extension().is_none() {
                    self.choose(self.format());
                }
                return Reply::Done(Command::SaveAs(
                    unquote(self.input.value()).to_owned(),
                    self.format(),
                ));
            }
            _ => _ = self.input.handle_event(&Event::Key(key.event())),
        }
        Reply::STAY
    }
}

#[derive(Debug)]
pub struct Comment {
    pub input: Input,
    /// As it was shown, so that reading a comment does not rewrite it.
    pub before: String,
}

impl Comment {
    pub(super) fn key(&mut self, key: Key) -> Reply {
        const PAGE: usize = 200;
        let (text, at) = (self.input.value(), self.input.cursor());
        let moved = |input: &Input, to| input.clone().with_cursor(to);
        match key.code {
            KeyCode::Enter if text == self.before => return Reply::Close,
            KeyCode::Enter => {
                return Reply::Done(Command::Annotate(Annotation::Comment(text.trim().to_owned())));
            }
            KeyCode::Up | KeyCode::PageUp => {
                self.input = moved(&self.input, at.saturating_sub(PAGE))
            }
            KeyCode::Down | KeyCode::PageDown => self.input = moved(&self.input, at + PAGE),
            _ => _ = self.input.handle_event(&Event::Key(key.event())),
        }
        Reply::STAY
    }
}
