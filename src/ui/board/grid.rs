//! Where the squares are on the screen.

use arbiter::engine::Square;
use ratatui::layout::Rect;

use crate::ui::look::{Look, PieceStyle};

/// What lies between neighbouring squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seam {
    None,
    /// Ranks share a row of half blocks, which centres a glyph in a square of an even height.
    HalfRows,
    /// Lines, where there is no colour.
    Lines,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    pub x: u16,
    pub y: u16,
    /// From one square to the next, in columns and in rows.
    pub pitch: (u16, u16),
    pub seam: Seam,
    pub is_flipped: bool,
}

impl Grid {
    /// Every size of board in a look, the largest first. A cell is about half as wide as high.
    pub fn sizes(look: &Look) -> impl Iterator<Item = Grid> + '_ {
        let color = look.palette.has_color();
        let cell = look.graphics.map_or((1, 2), |it| it.cell);
        (1..=8u16).rev().filter_map(move |rows| {
            let (columns, seam) = match rows {
                _ if look.graphics.is_some() => ((rows * cell.1 + cell.0 / 2) / cell.0, Seam::None),
                1 => (2, Seam::None),
                3.. if color && look.pieces == PieceStyle::Pixels => {
                    ((2 * rows).max(7), Seam::None)
                }
                _ if color && look.unicode && rows % 2 == 0 => (2 * rows + 1, Seam::HalfRows),
                _ if color => (2 * rows + 1, Seam::None),
                _ if rows % 2 == 0 => (2 * rows, Seam::Lines),
                _ => return None,
            };
            Some(Grid { x: 0, y: 0, pitch: (columns, rows), seam, is_flipped: false })
        })
    }

    pub fn at(self, x: u16, y: u16) -> Grid {
        Grid { x, y, ..self }
    }

    pub fn flipped(self, is_flipped: bool) -> Grid {
        Grid { is_flipped, ..self }
    }

    /// The columns and rows that a seam takes from each square.
    fn inset(self) -> (u16, u16) {
        (u16::from(self.seam == Seam::Lines), u16::from(self.seam != Seam::None))
    }

    pub fn area(self) -> Rect {
        let (left, top) = self.inset();
        Rect::new(self.x, self.y, 8 * self.pitch.0 + left, 8 * self.pitch.1 + top)
    }

    /// The cells that belong to one square alone.
    pub fn cells(self, square: Square) -> Rect {
        let (file, rank) = (u16::from(square.file()), u16::from(square.rank()));
        let (column, row) = if self.is_flipped { (7 - file, rank) } else { (file, 7 - rank) };
        let ((width, height), (left, top)) = (self.pitch, self.inset());
        Rect::new(
            self.x + column * width + left,
            self.y + row * height + top,
            width - left,
            height - top,
        )
    }

    /// The cells in which a click means the square: its own, and the seams above and to the left.
    pub fn reach(self, square: Square) -> Rect {
        let (cells, (left, top)) = (self.cells(square), self.inset());
        Rect::new(cells.x - left, cells.y - top, self.pitch.0, self.pitch.1)
    }

    /// The square drawn above another.
    pub fn above(self, square: Square) -> Option<Square> {
        square.offset(0, if self.is_flipped { -1 } else { 1 })
    }
}
