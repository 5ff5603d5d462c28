//! Writing changed cells to the terminal.
//!
//! Crossterm writes even the sixteen basic colours in the 256-colour form, and every colour twice
//! over. This writes the shortest form, which is also the one that every terminal knows.

use std::io::{self, BufWriter, Write};

use ratatui::{
    backend::{self, ClearType, CrosstermBackend, WindowSize},
    buffer::Cell,
    layout::{Position, Size},
    style::{Color, Modifier},
};

use super::look::sgr::write_color;

const MODIFIERS: [(Modifier, &str); 5] = [
    (Modifier::BOLD, "1;"),
    (Modifier::DIM, "2;"),
    (Modifier::ITALIC, "3;"),
    (Modifier::UNDERLINED, "4;"),
    (Modifier::REVERSED, "7;"),
];

pub struct Backend<W: Write>(CrosstermBackend<BufWriter<W>>);

impl<W: Write> Backend<W> {
    pub fn new(output: W) -> Backend<W> {
        // A whole frame goes out in one write.
        Backend(CrosstermBackend::new(BufWriter::with_capacity(256 << 10, output)))
    }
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
        if (self.fg, self.bg, self.modifier) == (cell.fg, cell.bg, cell.modifier) {
            return;
        }
        out.extend(b"\x1b[");
        if !cell.modifier.contains(self.modifier) {
            out.extend(b"0;");
            *self = Pen::default();
        }
        let added = cell.modifier - self.modifier;
        out.extend(MODIFIERS.iter().filter(|it| added.contains(it.0)).flat_map(|it| it.1.bytes()));
        for (old, new, is_background) in [(self.fg, cell.fg, false), (self.bg, cell.bg, true)] {
            if old != new {
                write_color(out, new, is_background);
                out.push(b';');
            }
        }
        out.pop();
        out.push(b'm');
        *self = Pen { fg: cell.fg, bg: cell.bg, modifier: cell.modifier };
    }
}

fn encode<'a>(cells: impl Iterator<Item = (u16, u16, &'a Cell)>) -> io::Result<Vec<u8>> {
    let (mut out, mut pen, mut at) = (Vec::new(), Pen::default(), None);
    for (x, y, cell) in cells {
        if at != Some((x, y)) {
            write!(out, "\x1b[{};{}H", y + 1, x + 1)?;
        }
        pen.change(cell, &mut out);
        out.extend(cell.symbol().bytes());
        // Terminals disagree on the width of glyphs, so the place is set again after one.
        let is_narrow = cell.symbol().chars().all(|c| matches!(c, ' '..='~' | '─'..='▟'));
        at = is_narrow.then_some((x + 1, y));
    }
    pen.change(&Cell::EMPTY, &mut out);
    Ok(out)
}

impl<W: Write> backend::Backend for Backend<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, cells: I) -> io::Result<()> {
        self.0.write_all(&encode(cells)?)
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        crossterm::queue!(self.0, crossterm::cursor::Hide)
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        self.0.show_cursor()
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        self.0.get_cursor_position()
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.0.set_cursor_position(position)
    }

    fn clear(&mut self) -> io::Result<()> {
        self.0.clear()
    }

    fn clear_region(&mut self, kind: ClearType) -> io::Result<()> {
        self.0.clear_region(kind)
    }

    fn size(&self) -> io::Result<Size> {
        self.0.size()
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        self.0.window_size()
    }

    fn flush(&mut self) -> io::Result<()> {
        Write::flush(&mut self.0)
    }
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
        let out = encode((0..).zip(&cells).map(|(x, cell)| (x, 0, cell))).unwrap();
        assert_eq!(
            String::from_utf8(out).unwrap().replace('\x1b', "^"),
            "^[1;1H^[1;31;48;2;1;2;3ma♞^[1;3H^[0;31;48;2;1;2;3mc^[39;49m"
        );
    }
}
