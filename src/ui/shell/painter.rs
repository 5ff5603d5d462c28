//! Writing changed cells to the terminal.
//!
//! Crossterm writes even the sixteen basic colours in the 256-colour form, and every colour twice
//! over. This writes the shortest form, which is also the one that every terminal knows.

use std::io::{self, Write};

use ratatui::{
    buffer::{Buffer, Cell},
    layout::{Position, Rect},
    style::{Color, Modifier},
};

use super::graphics::Gallery;
use crate::ui::{
    canvas::{PICTURED, Picture},
    look::{Graphics, sgr::write_color},
};

const MODIFIERS: [(Modifier, &str); 5] = [
    (Modifier::BOLD, "1;"),
    (Modifier::DIM, "2;"),
    (Modifier::ITALIC, "3;"),
    (Modifier::UNDERLINED, "4;"),
    (Modifier::REVERSED, "7;"),
];

/// Between these, a terminal that knows them shows no half-drawn frame.
const HOLD: &[u8] = b"\x1b[?2026h";
const RELEASE: &[u8] = b"\x1b[?2026l";

#[derive(Default)]
pub struct Drawn {
    /// No cell outside these has changed.
    pub changed: Vec<Rect>,
    /// Where the terminal's own cursor belongs.
    pub caret: Option<Position>,
    pub pictures: Vec<Picture>,
    pub graphics: Option<Graphics>,
}

#[derive(Default)]
pub struct Painter {
    /// What the terminal shows.
    shown: Buffer,
    /// What is drawn on.
    next: Buffer,
    gallery: Gallery,
}

impl Painter {
    pub fn area(&self) -> Rect {
        self.shown.area
    }

    /// The size of the last frame, unless that is forgotten.
    pub fn known_area(&self) -> Option<Rect> {
        (!self.shown.content.is_empty()).then_some(self.shown.area)
    }

    /// Makes the next frame a whole one, for a terminal that may show anything.
    pub fn forget(&mut self) {
        self.shown.content.clear();
    }

    /// The bytes that turn the last frame into the one that `draw` makes of it.
    pub fn frame(
        &mut self,
        area: Rect,
        draw: impl FnOnce(&mut Buffer) -> Drawn,
    ) -> io::Result<Vec<u8>> {
        let mut out = Vec::new();
        self.next.resize(area);
        let Drawn { mut changed, caret, pictures, graphics } = draw(&mut self.next);
        if graphics.is_some() {
            out.extend(HOLD);
        }
        if area != self.shown.area
            || self.shown.content.is_empty()
            || graphics != self.gallery.graphics()
        {
            self.gallery.start_over(graphics, &mut out)?;
            (self.shown, changed) = (Buffer::empty(area), vec![area]);
            out.extend(b"\x1b[2J");
        }
        let parts =
            changed.into_iter().map(|part| part.intersection(area)).filter(|it| !it.is_empty());
        for row in parts.flat_map(Rect::rows) {
            let start = self.next.index_of(row.x, row.y);
            let cells = start..start + usize::from(row.width);
            let (old, new) = (&mut self.shown.content[cells.clone()], &self.next.content[cells]);
            // Ratatui's comparison knows wide characters and is slow, so it gets changed rows only.
            if !old.iter().zip(new).all(|(old, new)| look_alike(old, new)) {
                let [before, after] =
                    [&*old, new].map(|it| Buffer { area: row, content: it.to_vec() });
                encode(before.diff_iter(&after), &mut out)?;
                old.clone_from_slice(new);
            }
        }
        self.gallery.show(pictures, &self.next, &mut out)?;
        match caret {
            Some(Position { x, y }) => write!(out, "\x1b[{};{}H\x1b[?25h", y + 1, x + 1)?,
            None => out.extend(b"\x1b[?25l"),
        }
        if graphics.is_some() {
            out.extend(RELEASE);
        }
        Ok(out)
    }
}

fn look_alike(one: &Cell, other: &Cell) -> bool {
    let same_symbol = match (one.symbol().as_bytes(), other.symbol().as_bytes()) {
        ([one], [other]) => one == other,
        (one, other) => one == other,
    };
    same_symbol && one.fg == other.fg && one.bg == other.bg && one.modifier == other.modifier
}

/// The style that the terminal is writing in.
#[derive(Default)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Pen {
    fn change(&mut self, cell: &Cell, out: &mut Vec<u8>) {
        let modifier = cell.modifier - PICTURED;
        if (self.fg, self.bg, self.modifier) == (cell.fg, cell.bg, modifier) {
            return;
        }
        out.extend(b"\x1b[");
        if !modifier.contains(self.modifier) {
            out.extend(b"0;");
            *self = Pen::default();
        }
        let added = modifier - self.modifier;
        out.extend(MODIFIERS.iter().filter(|it| added.contains(it.0)).flat_map(|it| it.1.bytes()));
        for (old, new, is_background) in [(self.fg, cell.fg, false), (self.bg, cell.bg, true)] {
            if old != new {
                write_color(out, new, is_background);
                out.push(b';');
            }
        }
        out.pop();
        out.push(b'm');
        *self = Pen { fg: cell.fg, bg: cell.bg, modifier };
    }
}

fn encode<'a>(
    cells: impl Iterator<Item = (u16, u16, &'a Cell)>,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let (mut pen, mut at) = (Pen::default(), None);
    for (x, y, cell) in cells {
        if at != Some((x, y)) {
            write!(out, "\x1b[{};{}H", y + 1, x + 1)?;
        }
        pen.change(cell, out);
        out.extend(cell.symbol().bytes());
        // Terminals disagree on the width of glyphs, so the place is set again after one.
        let is_narrow = cell.symbol().chars().all(|c| matches!(c, ' '..='~' | '─'..='▟'));
        at = is_narrow.then_some((x + 1, y));
    }
    pen.change(&Cell::EMPTY, out);
    Ok(())
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;

    #[test]
    fn only_what_changes_is_written_and_the_style_is_reset_at_the_end() {
        let cell = |symbol, style| Cell::new(symbol).set_style(style).clone();
        let red = Style::new().fg(Color::Red).bg(Color::Rgb(1, 2, 3));
        let cells = [cell("a", red.bold()), cell("♞", red.bold()), cell("c", red)];
        let mut out = Vec::new();
        encode((0..).zip(&cells).map(|(x, cell)| (x, 0, cell)), &mut out).unwrap();
        assert_eq!(
            String::from_utf8(out).unwrap().replace('\x1b', "^"),
            "^[1;1H^[1;31;48;2;1;2;3ma♞^[1;3H^[0;31;48;2;1;2;3mc^[39;49m"
        );
    }

    #[test]
    fn a_terminal_that_is_sent_the_changes_shows_each_frame() {
        let (mut painter, mut random) = (Painter::default(), fastrand::Rng::with_seed(1));
        let mut terminal = vt100::Parser::new(3.try_into().unwrap(), 8.try_into().unwrap(), 0);
        let mut rows = [const { String::new() }; 3];
        for _ in 0..500 {
            let word = (0..4).map(|_| random.choice(["a", " ", "象", "é"]).unwrap()).collect();
            rows[random.usize(..3)] = word;
            let draw = |buffer: &mut Buffer| {
                buffer.reset();
                for (y, row) in (0..).zip(&rows) {
                    buffer.set_string(0, y, row, Style::new());
                }
                Drawn { changed: vec![buffer.area], ..Drawn::default() }
            };
            terminal.process(&painter.frame(Rect::new(0, 0, 8, 3), draw).unwrap());
            for (shown, row) in terminal.screen().rows(0, 8).zip(&rows) {
                assert_eq!(shown.trim_end(), row.trim_end());
            }
        }
    }
}
