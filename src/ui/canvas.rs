//! The surface that views draw on, and fitting text to it.

use std::{borrow::Cow, ops::Range};

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::{Color, Modifier, Style},
    text::{Line, Span},
    widgets::{Clear, Widget},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{input::mouse::Target, look::Look};
use crate::picture::figure::Placed;

/// Marks the cells that show a picture. Whatever is drawn over one takes the mark away.
pub const PICTURED: Modifier = Modifier::HIDDEN;

/// One square, for a terminal that shows pictures.
pub struct Picture {
    pub cells: Rect,
    pub figures: Vec<Placed>,
}

/// Whatever falls outside the screen is dropped.
pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub look: &'a Look,
    /// Where the terminal's own cursor shows, while text is typed.
    pub caret: Option<Position>,
    /// What a click would hit, recorded as it is drawn. Later ones lie on top.
    targets: Vec<(Rect, Target)>,
    /// Later ones lie on top.
    pub pictures: Vec<Picture>,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, look: &'a Look) -> Canvas<'a> {
        Canvas { buffer, look, caret: None, targets: Vec::new(), pictures: Vec::new() }
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }

    pub fn target_at(&self, position: Position) -> Target {
        let topmost = self.targets.iter().rfind(|(area, _)| area.contains(position));
        topmost.map_or(Target::Nothing, |&(_, target)| target)
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn put(&mut self, x: u16, y: u16, symbol: &str, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            if cell.modifier.contains(PICTURED) {
                cell.reset();
            }
            cell.set_symbol(symbol).set_style(style);
        }
    }

    pub fn picture(&mut self, cells: Rect, figures: Vec<Placed>) {
        self.clear(cells);
        self.restyle(cells, Style::new().add_modifier(PICTURED));
        self.pictures.push(Picture { cells, figures });
    }

    /// The colours of a cell's upper and lower half, if it holds nothing else.
    pub fn halves(&self, x: u16, y: u16) -> Option<[Color; 2]> {
        let cell = self.buffer.cell((x, y))?;
        match cell.symbol() {
            " " => Some([cell.bg; 2]),
            "▄" => Some([cell.bg, cell.fg]),
            _ => None,
        }
    }

    pub fn put_char(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        self.put(x, y, symbol.encode_utf8(&mut [0; 4]), style);
    }

    pub fn fill(&mut self, area: Rect, symbol: &str, style: Style) {
        for Position { x, y } in area.positions() {
            self.put(x, y, symbol, style);
        }
    }

    /// Blank cells of one colour.
    pub fn paint(&mut self, area: Rect, color: Color) {
        for position in area.intersection(self.area()).positions() {
            self.buffer[position].reset();
            self.buffer[position].bg = color;
        }
    }

    pub fn restyle(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub fn render(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.area()), self.buffer);
    }

    pub fn clear(&mut self, area: Rect) {
        self.render(area, Clear);
    }

    /// Writes in the first row of an area. Any move gets the person's piece letters.
    pub fn line<'b>(&mut self, area: Rect, line: impl Into<Line<'b>>) {
        let mut line = line.into();
        for span in &mut line.spans {
            if let Cow::Owned(text) = self.look.letters.shown(&span.content) {
                span.content = text.into();
            }
        }
        self.typed_line(area, line);
    }

    /// The same for what the person has typed, which stays as it is.
    pub fn typed_line<'b>(&mut self, area: Rect, line: impl Into<Line<'b>>) {
        let (area, line) = (row(area, 0).intersection(self.area()), line.into());
        let is_plain = |span: &Span| span.content.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        if line.alignment.is_some() || line.style != Style::new() || !line.iter().all(is_plain) {
            return self.render(area, line);
        }
        // Most text is this, and needs no search for the ends and widths of its characters.
        let characters = line.iter().flat_map(|span| span.content.chars().map(|c| (c, span.style)));
        for (Position { x, y }, (character, style)) in area.positions().zip(characters) {
            self.put_char(x, y, character, style);
        }
    }

    pub fn lines<'b>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'b>>) {
        for (area, line) in area.rows().zip(lines) {
            self.line(area, line);
        }
    }

    pub fn rule(&mut self, area: Rect) {
        self.fill(row(area, 0), "─", self.look.palette.muted);
    }
}

/// One row of an area, which is empty past its end.
pub fn row(area: Rect, index: u16) -> Rect {
    let rest = below(area, index);
    Rect { height: rest.height.min(1), ..rest }
}

pub fn below(area: Rect, rows: u16) -> Rect {
    Rect { y: area.y + rows.min(area.height), height: area.height.saturating_sub(rows), ..area }
}

pub fn right_of(area: Rect, columns: u16) -> Rect {
    Rect { x: area.x + columns.min(area.width), width: area.width.saturating_sub(columns), ..area }
}

/// The part of a list to show so that `focus` is in view. It moves by half pages, so that the list
/// holds still under the eye and the mouse.
pub fn window(len: usize, focus: usize, height: u16) -> Range<usize> {
    let height = usize::from(height);
    let step = (height / 2).max(1);
    let start = (focus.saturating_sub(height / 4) / step * step).min(len.saturating_sub(height));
    start..len.min(start + height)
}

/// The text, cut with an ellipsis if it is wider than `width`.
pub fn cut(text: &str, width: u16) -> String {
    // A text from a file may be of any length, so only as much as could show is looked at.
    let text =
        text.char_indices().nth(8 * usize::from(width) + 8).map_or(text, |(end, _)| &text[..end]);
    if text.width() <= width.into() {
        return text.to_owned();
    }
    let mut used = 1;
    let kept = text.graphemes(true).take_while(|grapheme| {
        used += grapheme.width();
        used <= width.into()
    });
    kept.chain(["…"]).collect()
}

/// Breaks a line between words, and inside a word that is wider than `width`.
pub fn wrap(line: &Line, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width.max(1));
    let mut lines = Vec::new();
    let (mut current, mut used) = (Line::default(), 0);
    for span in &line.spans {
        for word in span.content.split_inclusive(' ') {
            let is_long = word.trim_end().width() > width;
            let pieces = if is_long { word.graphemes(true).collect() } else { vec![word] };
            for piece in pieces {
                if used > 0 && used + piece.trim_end().width() > width {
                    lines.push(std::mem::take(&mut current));
                    used = 0;
                }
                used += piece.width();
                current.push_span(Span::styled(piece.to_owned(), line.style.patch(span.style)));
            }
        }
    }
    lines.push(current);
    lines
}
