//! The board: squares, pieces, marks and labels.

use arbiter::engine::{Board, Color as Side, Coords, Piece, Square};
use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use super::{
    canvas::Canvas,
    grid::{Grid, Seam},
    marks::Marks,
};
use crate::ui::look::{PieceStyle, Wash, art};

/// All that is drawn in one square.
#[derive(Debug, Clone, Copy)]
pub struct Tile {
    pub piece: Option<Piece>,
    pub is_light: bool,
    pub wash: Wash,
    pub mark: Wash,
    pub has_cursor: bool,
}

pub fn draw(canvas: &mut Canvas, grid: Grid, board: &Board, marks: &Marks) {
    match grid.seam {
        Seam::None => {}
        Seam::HalfRows => draw_half_rows(canvas, grid, marks),
        Seam::Lines => draw_lines(canvas, grid),
    }
    for square in Square::all() {
        let tile = Tile {
            piece: board.piece_at(square),
            is_light: square.is_light(),
            wash: marks.wash(square),
            mark: marks.mark(square),
            has_cursor: marks.cursor == Some(square),
        };
        draw_tile(canvas, grid.cells(square), tile);
    }
}

pub fn draw_labels(canvas: &mut Canvas, grid: Grid, coords: Coords, cursor: Option<Square>) {
    let palette = &canvas.look.palette;
    let style = |is_cursor| if is_cursor { Style::new().bold() } else { palette.muted };
    for square in Square::all().filter(|square| square.file() == square.rank()) {
        let ((file, rank), (x, y)) = (coords.edge_labels(square), centre(grid.cells(square)));
        let on_file = cursor.is_some_and(|cursor| cursor.file() == square.file());
        let on_rank = cursor.is_some_and(|cursor| cursor.rank() == square.rank());
        canvas.put_char(x, grid.area().bottom(), file, style(on_file));
        canvas.put_char(grid.x.saturating_sub(2), y, rank, style(on_rank));
    }
}

fn centre(cells: Rect) -> (u16, u16) {
    (cells.x + (cells.width - 1) / 2, cells.y + (cells.height - 1) / 2)
}

fn draw_half_rows(canvas: &mut Canvas, grid: Grid, marks: &Marks) {
    let palette = &canvas.look.palette;
    let color = |square: Square| palette.square(marks.wash(square), square.is_light());
    for square in Square::all() {
        let cells = grid.cells(square);
        let above = grid.above(square).map_or(Color::Reset, color);
        let edge = Rect { y: cells.y - 1, height: 1, ..cells };
        canvas.fill(edge, "▄", Style::new().fg(color(square)).bg(above));
        if cells.bottom() + 1 == grid.area().bottom() {
            // Reversed, the lower half takes the terminal's own background, whatever that is.
            let edge = Rect { y: cells.bottom(), ..edge };
            canvas.fill(edge, "▄", Style::new().fg(color(square)).reversed());
        }
    }
}

fn draw_lines(canvas: &mut Canvas, grid: Grid) {
    const JOINTS: [[&str; 3]; 3] = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
    let (area, style) = (grid.area(), canvas.look.palette.muted);
    let part =
        |offset: u16, length: u16| usize::from(offset > 0) + usize::from(offset + 1 == length);
    for cell in area.positions() {
        let (column, row) = (cell.x - area.x, cell.y - area.y);
        let symbol = match (column % grid.pitch.0, row % grid.pitch.1) {
            (0, 0) => JOINTS[part(row, area.height)][part(column, area.width)],
            (0, _) => "│",
            (_, 0) => "─",
            _ => continue,
        };
        canvas.put(cell.x, cell.y, symbol, style);
    }
}

pub fn draw_tile(canvas: &mut Canvas, cells: Rect, tile: Tile) {
    let look = canvas.look;
    let ground = look.palette.square(tile.wash, tile.is_light);
    canvas.fill(cells, " ", Style::new().bg(ground));
    let (x, y) = centre(cells);
    let has_pixels = look.pieces == PieceStyle::Pixels && cells.height >= 3;
    let dark = look.palette.piece(Some(Side::Black));
    match (tile.piece, tile.mark) {
        (Some(piece), _) => {
            let color = look.palette.piece(piece.color());
            match art::piece(piece.role(), cells.height).filter(|_| has_pixels) {
                Some(rows) => draw_art(canvas, cells, &rows, color, ground),
                None if look.pieces == PieceStyle::Letters => {
                    canvas.put(x, y, look.symbol(piece), Style::new().fg(color).bold());
                }
                None => canvas.put(x, y, look.symbol(piece), Style::new().fg(color)),
            }
        }
        (None, Wash::Destination | Wash::Capture)
            if has_pixels && cells.width.is_multiple_of(2) =>
        {
            draw_art(canvas, cells, art::dot(cells.height), look.palette.dot(), ground);
        }
        (None, Wash::Destination | Wash::Capture) => {
            canvas.put(x, y, "●", Style::new().fg(look.palette.dot()));
        }
        (None, _) if !look.palette.has_color() && !tile.is_light => {
            canvas.fill(
                if cells.width > 2 { cells } else { Rect { width: 1, ..cells } },
                "░",
                Style::new(),
            );
        }
        (None, _) => {}
    }
    draw_marks(canvas, cells, tile, dark);
}

fn draw_art(canvas: &mut Canvas, cells: Rect, rows: &[&str], ink: Color, ground: Color) {
    let top = cells.y + (cells.height - rows.len() as u16) / 2;
    for (y, row) in (top..).zip(rows) {
        let left = cells.x + cells.width.saturating_sub(row.chars().count() as u16) / 2;
        for (x, block) in (left..).zip(row.chars()).filter(|&(_, block)| block != ' ') {
            let (symbol, swapped) = art::printed(block);
            let (fg, bg) = if swapped { (ground, ink) } else { (ink, ground) };
            canvas.put_char(x, y, symbol, Style::new().fg(fg).bg(bg));
        }
    }
}

/// The characters to the left and right of a marked piece, and the one for the smallest squares.
pub fn shape(mark: Wash) -> Option<(&'static str, &'static str, &'static str)> {
    match mark {
        Wash::Cursor => Some(("[", "]", "◂")),
        Wash::Selected => Some(("›", "‹", "=")),
        Wash::Capture => Some(("(", ")", "×")),
        Wash::Check => Some(("+", "+", "+")),
        Wash::Blame => Some(("!", "!", "!")),
        Wash::LastMove => Some(("·", " ", "·")),
        Wash::Plain | Wash::Destination => None,
    }
}

fn draw_marks(canvas: &mut Canvas, cells: Rect, tile: Tile, dark: Color) {
    let palette = &canvas.look.palette;
    let bright = Style::new().fg(palette.piece(Some(Side::White))).bold();
    let style = if tile.mark == Wash::LastMove { Style::new().fg(dark) } else { bright };
    let (left, right, (x, y)) = (cells.x, cells.right() - 1, centre(cells));
    let (mark, cursor) = (shape(tile.mark), shape(Wash::Cursor).filter(|_| tile.has_cursor));
    if cells.width == 2 {
        let weighty = mark.filter(|_| tile.mark != Wash::LastMove);
        if let Some((_, _, symbol)) = weighty.or(cursor).or(mark) {
            canvas.put(right, y, symbol, if tile.has_cursor { bright } else { style });
        }
        if tile.has_cursor && weighty.is_some() {
            canvas.restyle(cells, Style::new().underlined());
        }
    } else if cells.height == 1 {
        for (shape, reach, style) in [(mark, 1, style), (cursor, 2, bright)] {
            if let Some((open, close, _)) = shape {
                canvas.put(x - reach, y, open, style);
                canvas.put(x + reach, y, close, style);
            }
        }
    } else {
        let (top, bottom) = (cells.y, cells.bottom() - 1);
        let sides = match tile.mark {
            Wash::Selected => Some(("┃", "┃")),
            Wash::Capture => Some(("▸", "◂")),
            Wash::LastMove => None,
            _ => mark.map(|(open, close, _)| (open, close)),
        };
        for (y, (open, close)) in (top + 1..bottom).filter_map(|y| Some((y, sides?))) {
            canvas.put(left, y, open, style);
            canvas.put(right, y, close, style);
        }
        if tile.has_cursor {
            for (x, y, corner) in
                [(left, top, "┏"), (right, top, "┓"), (left, bottom, "┗"), (right, bottom, "┛")]
            {
                canvas.put(x, y, corner, bright);
            }
        } else if tile.mark == Wash::LastMove {
            canvas.put(left, top, "·", style);
        }
    }
    if tile.has_cursor && !palette.has_color() && cells.width == 2 {
        canvas.restyle(cells, Style::new().reversed());
    }
}
