//! One line of text being typed.

use crossterm::event::Event;
use ratatui::{
    layout::{Position, Rect},
    text::Span,
};
use tui_input::{Input, backend::crossterm::EventHandler};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::{
    files::kind::looks_like_fen,
    printable::printable,
    ui::{
        canvas::{Canvas, right_of},
        input::key::Key,
    },
};

/// In characters. No system has longer paths.
pub const LONGEST_PATH: usize = 4096;

#[derive(Debug, Clone, Copy, thiserror::Error)]
#[error("That text is too long: {0} characters fit here.")]
pub struct TooLong(pub usize);

#[derive(Debug, Clone)]
pub struct LineField {
    input: Input,
    /// In characters.
    longest: usize,
}

impl LineField {
    pub fn new(longest: usize) -> LineField {
        LineField { input: Input::default(), longest }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn set(&mut self, text: &str) {
        self.input = Input::new(printable(text).into_owned());
    }

    /// The same with the caret after the first word, which is the one to correct.
    pub fn set_from_start(&mut self, text: &str) {
        let caret = text.chars().take_while(|&it| it != ' ').count();
        self.input = Input::new(printable(text).into_owned()).with_cursor(caret);
    }

    /// Says whether the key changed the text.
    pub fn key(&mut self, key: Key) -> bool {
        if key.character().is_some() && self.room() == 0 {
            return false;
        }
        self.input.handle_event(&Event::Key(key.event())).is_some_and(|change| change.value)
    }

    /// Puts in all of a text, or none of it.
    pub fn paste(&mut self, text: &str) -> Result<(), TooLong> {
        if text.chars().nth(self.room()).is_some() {
            return Err(TooLong(self.longest));
        }
        let (old, at, text) = (self.text(), self.input.cursor(), printable(text));
        let whole = old.chars().take(at).chain(text.chars()).chain(old.chars().skip(at)).collect();
        self.input = Input::new(whole).with_cursor(at + text.chars().count());
        Ok(())
    }

    fn room(&self) -> usize {
        self.longest.saturating_sub(self.text().chars().count())
    }

    /// Draws it after its label.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, label: &str, placeholder: &str) {
        let (palette, input) = (&canvas.look.palette, &self.input);
        canvas.line(area, Span::styled(label, palette.accent));
        let field = right_of(area, label.width() as u16);
        let scroll = input.visual_scroll(field.width.saturating_sub(1).into());
        let mut skipped = 0;
        let shown = input.value().graphemes(true).skip_while(|grapheme| {
            skipped += grapheme.width();
            skipped <= scroll
        });
        match input.value() {
            "" => canvas.line(field, Span::styled(placeholder, palette.muted)),
            _ => canvas.typed_line(field, shown.collect::<String>()),
        }
        let column = input.visual_cursor().saturating_sub(scroll) as u16;
        canvas.caret = Some(Position::new(field.x + column, field.y));
    }
}

/// A paste that could be meant for a field: one line, and not a position.
pub fn single_line(paste: &str) -> Option<&str> {
    Some(paste.trim()).filter(|line| !line.contains(['\n', '\r']) && !looks_like_fen(line))
}
