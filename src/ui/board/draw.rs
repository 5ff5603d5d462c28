//! The board: its squares, the seams between them, and its labels.

use arbiter::{
    engine::{Board, Coords, Square},
    game::Shape,
};
use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use super::{
    grid::{Grid, Seam},
    marks::Marks,
    picture::{self, Slide},
    shafts::{draw_shaft, has_shafts},
    tile::{Cursor, Tile, centre, draw_text_tile},
};
use crate::ui::{canvas::Canvas, look::Look};

/// In reading order, from a8.
pub fn tiles(board: &Board, marks: &Marks, grid: Grid, look: &Look) -> [Tile; 64] {
    let cursor = if marks.is_cursor_faint() { Cursor::Faint } else { Cursor::Plain };
    let marks =
        if look.graphics.is_some() { marks } else { &marks.in_text(has_shafts(grid, look)) };
    let mut squares = Square::all();
    [(); 64].map(|()| {
        let square = squares.next().unwrap_or(Square::A1);
        Tile {
            piece: board.piece_at(square),
            is_light: square.is_light(),
            mark: marks.mark(square),
            cursor: if marks.cursor == Some(square) { cursor } else { Cursor::Absent },
        }
    })
}

/// Draws the squares that differ from an earlier frame's, and gives the cells that it has touched.
pub fn redraw_board(
    canvas: &mut Canvas,
    grid: Grid,
    old: &[Tile; 64],
    new: &[Tile; 64],
) -> Vec<Rect> {
    // A seam has the colours of two squares.
    if grid.seam == Seam::HalfRows {
        draw_board(canvas, grid, new, &[], &[]);
        return vec![grid.area()];
    }
    let mut touched = Vec::new();
    for (square, (old, new)) in Square::all().zip(old.iter().zip(new)) {
        if old != new {
            draw_tile(canvas, grid.cells(square), *new);
            touched.push(grid.cells(square));
        }
    }
    touched
}

pub fn draw_tile(canvas: &mut Canvas, cells: Rect, tile: Tile) {
    match canvas.look.graphics {
        Some(_) => picture::draw_tile(canvas, cells, tile),
        None => draw_text_tile(canvas, cells, tile),
    }
}

pub fn draw_board(
    canvas: &mut Canvas,
    grid: Grid,
    tiles: &[Tile; 64],
    shapes: &[Shape],
    slides: &[Slide],
) {
    let tile = |square: Square| tiles[usize::from((7 - square.rank()) * 8 + square.file())];
    if canvas.look.graphics.is_some() {
        return picture::draw_board(canvas, grid, tile, shapes, slides);
    }
    match grid.seam {
        Seam::None => {}
        Seam::HalfRows => draw_half_rows(canvas, grid, tile),
        Seam::Lines => draw_lines(canvas, grid),
    }
    for square in Square::all() {
        draw_tile(canvas, grid.cells(square), tile(square));
    }
    let look = canvas.look;
    for &shape in shapes.iter().filter(|it| it.from != it.to && has_shafts(grid, look)) {
        draw_shaft(canvas, grid, shape, |square| tile(square).ground(&look.palette));
    }
}

/// Gives the row and the column that they stand in.
pub fn draw_labels(
    canvas: &mut Canvas,
    grid: Grid,
    coords: Coords,
    cursor: Option<Square>,
) -> [Rect; 2] {
    let (board, left) = (grid.area(), grid.x.saturating_sub(2));
    let edges =
        [Rect { y: board.bottom(), height: 1, ..board }, Rect { x: left, width: 1, ..board }];
    for edge in edges {
        canvas.clear(edge);
    }
    let palette = &canvas.look.palette;
    let style = |is_cursor| if is_cursor { Style::new().bold() } else { palette.muted };
    for square in Square::all().filter(|square| square.file() == square.rank()) {
        let ((file, rank), (x, y)) = (coords.edge_labels(square), centre(grid.cells(square)));
        let on_file = cursor.is_some_and(|cursor| cursor.file() == square.file());
        let on_rank = cursor.is_some_and(|cursor| cursor.rank() == square.rank());
        canvas.put_char(x, grid.area().bottom(), file, style(on_file));
        canvas.put_char(left, y, rank, style(on_rank));
    }
    edges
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
