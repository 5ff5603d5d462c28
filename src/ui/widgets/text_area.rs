//! A text of paragraphs being edited. Only the part around the caret is ever laid out, so a key
//! costs the same however long the text is.

use std::{cell::Cell, ops::Range};

use crossterm::event::KeyCode;
use ratatui::{
    layout::{Position, Rect},
    text::Line,
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::line_field::TooLong;
use crate::{
    printable::printable,
    ui::{
        canvas::{Canvas, window},
        input::key::Key,
    },
};

/// In bytes, on each side of the caret. More than any screen shows.
const REACH: usize = 8 << 10;
/// In characters. Only a text from a file can be longer.
const LONGEST: usize = 1_000_000;
const PAGE: isize = 10;

#[derive(Debug)]
pub struct TextArea {
    text: String,
    /// In bytes.
    caret: usize,
    /// The columns that it was last drawn in, which Up and Down go by.
    width: Cell<u16>,
}

impl TextArea {
    pub fn new(text: String) -> TextArea {
        TextArea { caret: text.len(), text, width: Cell::new(60) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn key(&mut self, key: Key) {
        let (caret, end) = (self.caret, self.text.len());
        match (key.code, key.is_chord()) {
            (KeyCode::Char(c), false) => self.insert(c.encode_utf8(&mut [0; 4])),
            (KeyCode::Char('n'), true) => self.insert("\n\n"),
            (KeyCode::Backspace, false) | (KeyCode::Char('h'), true) => {
                self.delete(self.before()..caret)
            }
            (KeyCode::Backspace | KeyCode::Char('w'), true) => {
                self.delete(self.word_before()..caret)
            }
            (KeyCode::Delete, _) => self.delete(caret..self.after()),
            (KeyCode::Char('u'), true) => self.delete(0..end),
            (KeyCode::Char('k'), true) => self.delete(caret..end),
            (KeyCode::Left, false) => self.caret = self.before(),
            (KeyCode::Left, true) => self.caret = self.word_before(),
            (KeyCode::Right, false) => self.caret = self.after(),
            (KeyCode::Right, true) => self.caret = self.word_after(),
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => self.caret = 0,
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => self.caret = end,
            (KeyCode::Up, _) => self.move_by_rows(-1),
            (KeyCode::Down, _) => self.move_by_rows(1),
            (KeyCode::PageUp, _) => self.move_by_rows(-PAGE),
            (KeyCode::PageDown, _) => self.move_by_rows(PAGE),
            _ => {}
        }
    }

    /// Lines are joined and a blank line parts paragraphs, as in a PGN comment.
    pub fn paste(&mut self, text: &str) -> Result<(), TooLong> {
        if self.text.chars().chain(text.chars()).nth(LONGEST).is_some() {
            return Err(TooLong(LONGEST));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.insert(&Vec::from_iter(text.split("\n\n").map(printable)).join("\n\n"));
        Ok(())
    }

    /// How many rows it would fill, up to more than a screen has.
    pub fn height(&self, width: u16) -> usize {
        self.rows(width).len()
    }

    /// The last column is left for the caret.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        self.width.set(area.width);
        let rows = self.rows(area.width);
        let (at, column) = self.caret_place(&rows);
        let shown = window(rows.len(), at, area.height);
        let column = (column as u16).min(area.width.saturating_sub(1));
        canvas.caret =
            Some(Position::new(area.x + column, area.y + at.saturating_sub(shown.start) as u16));
        for (area, row) in area.rows().zip(&rows[shown]) {
            canvas.typed_line(area, Line::raw(printable(&self.text[row.clone()])));
        }
    }

    fn insert(&mut self, text: &str) {
        self.text.insert_str(self.caret, text);
        self.caret += text.len();
    }

    fn delete(&mut self, range: Range<usize>) {
        self.caret = range.start;
        self.text.replace_range(range, "");
    }

    /// The part around the caret. It moves in steps, so that the rows hold still.
    fn near(&self) -> Range<usize> {
        let start = (self.caret / REACH).saturating_sub(1) * REACH;
        let boundary = |at: usize| (at..self.text.len()).find(|&at| self.text.is_char_boundary(at));
        let [start, end] =
            [start, start + 3 * REACH].map(|at| boundary(at).unwrap_or(self.text.len()));
        start..end
    }

    fn before(&self) -> usize {
        self.caret
            - self.text[self.near().start..self.caret]
                .graphemes(true)
                .next_back()
                .map_or(0, str::len)
    }

    fn after(&self) -> usize {
        self.caret
            + self.text[self.caret..self.near().end].graphemes(true).next().map_or(0, str::len)
    }

    fn word_before(&self) -> usize {
        self.text[..self.caret].trim_end().trim_end_matches(|c: char| !c.is_whitespace()).len()
    }

    fn word_after(&self) -> usize {
        let rest = self.text[self.caret..].trim_start_matches(|c: char| !c.is_whitespace());
        self.text.len() - rest.trim_start().len()
    }

    /// The rows near the caret. Together they hold every byte of that part.
    fn rows(&self, width: u16) -> Vec<Range<usize>> {
        let (near, width) = (self.near(), usize::from(width.max(2) - 1));
        let (mut rows, mut start, mut used) = (Vec::new(), near.start, 0);
        // Where the last word began, and the columns before it.
        let mut word = None;
        for (at, grapheme) in self.text[near.clone()].grapheme_indices(true) {
            let (at, columns) = (near.start + at, printable(grapheme).width());
            let is_space = grapheme.trim().is_empty();
            if used + columns > width + usize::from(is_space) {
                let (end, before) = word.take().unwrap_or((at, used));
                rows.push(start..end);
                (start, used) = (end, used - before);
            }
            used += columns;
            if grapheme.ends_with('\n') {
                rows.push(start..at + grapheme.len());
                (start, used, word) = (at + grapheme.len(), 0, None);
            } else if is_space {
                word = Some((at + grapheme.len(), used));
            }
        }
        rows.push(start..near.end);
        rows
    }

    /// The caret's row and column.
    fn caret_place(&self, rows: &[Range<usize>]) -> (usize, usize) {
        let at = rows.iter().rposition(|row| row.start <= self.caret).unwrap_or(0);
        (at, printable(&self.text[rows[at].start..self.caret]).width())
    }

    fn move_by_rows(&mut self, count: isize) {
        let rows = self.rows(self.width.get());
        let (at, column) = self.caret_place(&rows);
        let row = rows[at.saturating_add_signed(count).min(rows.len() - 1)].clone();
        let mut used = 0;
        for (offset, grapheme) in self.text[row.clone()].grapheme_indices(true) {
            self.caret = row.start + offset;
            used += printable(grapheme).width();
            if used > column {
                return;
            }
        }
        if row.end == self.text.len() && (row.is_empty() || !self.text.ends_with('\n')) {
            self.caret = row.end;
        }
    }
}
