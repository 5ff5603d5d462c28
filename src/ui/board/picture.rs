//! The board and its marks as figures, for a terminal that shows pictures.

use arbiter::{engine::Square, game::Shape};
use ratatui::layout::Rect;

use super::{
    grid::Grid,
    marks::Mark,
    tile::{Cursor, Tile},
};
use crate::{
    picture::{
        colors::{self, DANGER, LAST_MOVE, SELECTED, Squares, with_opacity},
        figure::{Figure, Placed, corner},
    },
    ui::canvas::Canvas,
};

/// A piece on its way to the square where it already stands.
#[derive(Debug, Clone, Copy)]
pub struct Slide {
    pub from: Square,
    pub to: Square,
    /// The share of the way that it has yet to go.
    pub left: f32,
}

/// What lies under a square's piece.
fn under(tile: Tile, squares: Squares) -> Vec<Placed> {
    let mut figures = vec![Figure::Ground(squares.of(tile.is_light))];
    match (tile.mark, tile.piece) {
        (Mark::Plain, _) => {}
        (Mark::LastMove, _) => figures.push(Figure::Ground(LAST_MOVE)),
        (Mark::Destination, _) | (Mark::Capture, None) => figures.push(Figure::Dot),
        (Mark::Capture, Some(_)) => figures.push(Figure::Corners),
        (Mark::Selected, None) => figures.push(Figure::Ground(SELECTED)),
        (Mark::Selected, Some(_)) => figures.extend([Figure::Ground(SELECTED), Figure::Shadow]),
        (Mark::Check, _) => figures.push(Figure::Glow),
        (Mark::Line, _) => {
            figures.extend([Figure::Ground(with_opacity(DANGER, 45)), Figure::Diamond])
        }
        (Mark::Blame, _) => figures.push(Figure::Ground(with_opacity(DANGER, 135))),
        (Mark::Target, None) => figures.push(Figure::Star),
        (Mark::Target, Some(_)) => figures.push(Figure::Ring(arbiter::game::ShapeColor::Yellow)),
        (Mark::Noted(color, _), _) => {
            figures.push(Figure::Ground(with_opacity(colors::of_shape(color), 95)))
        }
    }
    if tile.cursor != Cursor::Absent {
        figures.push(Figure::Cursor { is_faint: tile.cursor == Cursor::Faint });
    }
    figures.into_iter().map(|it| it.at((0, 0))).collect()
}

/// The piece in hand is lifted.
fn piece(tile: Tile) -> Option<Placed> {
    Some(Figure::Piece(tile.piece?).at((0, if tile.mark == Mark::Selected { -4 } else { 0 })))
}

fn badge(tile: Tile) -> Option<Placed> {
    let badge = match tile.mark {
        Mark::Blame => Figure::Badge('!', DANGER),
        Mark::Noted(color, sign) => Figure::Badge(sign.chars().next()?, colors::of_shape(color)),
        _ => return None,
    };
    Some(badge.at((0, 0)))
}

pub(super) fn draw_tile(canvas: &mut Canvas, cells: Rect, tile: Tile) {
    let mut figures = under(tile, canvas.look.squares);
    figures.extend(piece(tile).into_iter().chain(badge(tile)));
    canvas.picture(cells, figures);
}

pub(super) fn draw_board(
    canvas: &mut Canvas,
    grid: Grid,
    tile: impl Fn(Square) -> Tile,
    shapes: &[Shape],
    slides: &[Slide],
) {
    let sliding = |&Slide { from, to, left }: &Slide| {
        let (start, end) = (corner(from, grid.is_flipped), corner(to, grid.is_flipped));
        let between = |start: i32, end: i32| end + ((start - end) as f32 * left) as i32;
        Some(Figure::Piece(tile(to).piece?).at((between(start.0, end.0), between(start.1, end.1))))
    };
    let shapes = shapes.iter().map(|&it| Placed::of_shape(it, grid.is_flipped));
    let across = Vec::from_iter(slides.iter().filter_map(sliding).chain(shapes));
    for square in Square::all() {
        let (tile, at) = (tile(square), corner(square, grid.is_flipped));
        let mut figures = under(tile, canvas.look.squares);
        figures.extend(piece(tile).filter(|_| slides.iter().all(|it| it.to != square)));
        figures.extend(across.iter().filter_map(|it| it.seen_from(at)).chain(badge(tile)));
        canvas.picture(grid.cells(square), figures);
    }
}
