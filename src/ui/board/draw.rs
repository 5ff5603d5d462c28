//! The board: its squares, the seams between them, and its labels.

use arbiter::engine::{Board, Coords, Square};
use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use super::{
    grid::{Grid, Seam},
    marks::Marks,
    tile::{Tile, centre, draw_tile},
};
use crate::ui::canvas::Canvas;

pub fn draw_board(canvas: &mut Canvas, grid: Grid, board: &Board, marks: &Marks) {
    let tile = |square: Square| Tile {
        piece: board.piece_at(square),
        is_light: square.is_light(),
        mark: marks.mark(square),
        has_cursor: marks.cursor == Some(square),
    };
    match grid.seam {
        Seam::None => {}
        Seam::HalfRows => draw_half_rows(canvas, grid, tile),
        Seam::Lines => draw_lines(canvas, grid),
    }
    for square in Square::all() {
        draw_tile(canvas, grid.cells(square), tile(square));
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

fn draw_half_rows(canvas: &mut Canvas, grid: Grid, tile: impl Fn(Square) -> Tile) {
    let palette = &canvas.look.palette;
    let color = |square: Square| tile(square).ground(palette);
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
    let (area, style) = (grid.area(), Style::new().dim());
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
