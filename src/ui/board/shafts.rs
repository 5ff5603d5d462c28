//! Arrows in half blocks, which pass behind the pieces of a board in text.

use arbiter::{
    engine::Square,
    game::{Shape, ShapeColor},
};
use ratatui::{layout::Position, style::Color};

use super::{
    grid::{Grid, Seam},
    tile::put_halves,
};
use crate::ui::{canvas::Canvas, look::Look};

/// Whether the squares are large enough for them.
pub fn has_shafts(grid: Grid, look: &Look) -> bool {
    grid.pitch.1 >= 3 && grid.seam == Seam::None && look.unicode && look.palette.has_color()
}

/// `ground` is the colour of a square where nothing is drawn on it.
pub(super) fn draw_shaft(
    canvas: &mut Canvas,
    grid: Grid,
    Shape { from, to, color }: Shape,
    ground: impl Fn(Square) -> Color,
) {
    let middle = |square| {
        let cells = grid.cells(square);
        (f32::from(cells.x) + f32::from(cells.width) / 2.0, f32::from(2 * cells.y + cells.height))
    };
    let (start, end, side) = (middle(from), middle(to), f32::from(2 * grid.pitch.1));
    let (right, down) = (end.0 - start.0, end.1 - start.1);
    let (length, ink) = (right.hypot(down), ink(canvas.look, color));
    let covers = |x: u16, y: u16| {
        let (x, y) = (f32::from(x) + 0.5 - start.0, f32::from(y) + 0.5 - start.1);
        let (along, aside) =
            ((x * right + y * down) / length, ((x * down - y * right) / length).abs());
        let to_tip = length + 0.5 - along;
        let width = if to_tip < side * 0.55 { to_tip * 0.8 } else { (side / 10.0).max(0.75) };
        along > side * 0.3 && aside <= width
    };
    for square in Square::all() {
        for Position { x, y } in grid.cells(square).positions() {
            let Some(old) = canvas.halves(x, y) else { continue };
            let new = [0, 1].map(|half| {
                let color = old[usize::from(half)];
                if color == ground(square) && covers(x, 2 * y + half) { ink } else { color }
            });
            if new != old {
                put_halves(canvas, x, y, new);
            }
        }
    }
}

/// Brighter than in a picture, since the squares are darker.
fn ink(look: &Look, color: ShapeColor) -> Color {
    let (basic, index) = match color {
        ShapeColor::Green => (Color::Green, 77),
        ShapeColor::Red => (Color::Red, 203),
        ShapeColor::Yellow => (Color::Yellow, 220),
        ShapeColor::Blue => (Color::Blue, 75),
    };
    if matches!(look.palette.dot(), Color::Rgb(..) | Color::Indexed(_)) {
        Color::Indexed(index)
    } else {
        basic
    }
}
