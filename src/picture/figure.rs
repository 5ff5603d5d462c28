//! The things that a picture of a board is made of.

use arbiter::{
    engine::{Piece, Square},
    game::{Shape, ShapeColor},
};

use super::colors::Ink;

/// The side of a square, in the units of a picture.
pub const SIDE: i32 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Figure {
    Ground(Ink),
    /// Under a king in check.
    Glow,
    /// Under the piece in hand.
    Shadow,
    Dot,
    /// Around a piece that can be taken.
    Corners,
    Diamond,
    Star,
    Ring(ShapeColor),
    Cursor {
        is_faint: bool,
    },
    /// A sign on a disc, in the upper right corner.
    Badge(char, Ink),
    /// A file's letter or a rank's digit.
    Label(char, Ink),
    Piece(Piece),
    /// To the square so far away.
    Arrow {
        right: i32,
        down: i32,
        color: ShapeColor,
    },
}

/// A figure, and the upper left corner of its square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placed {
    pub figure: Figure,
    pub x: i32,
    pub y: i32,
}

pub fn corner(square: Square, is_flipped: bool) -> (i32, i32) {
    let (file, rank) = (i32::from(square.file()), i32::from(square.rank()));
    if is_flipped { ((7 - file) * SIDE, rank * SIDE) } else { (file * SIDE, (7 - rank) * SIDE) }
}

impl Figure {
    pub fn at(self, (x, y): (i32, i32)) -> Placed {
        Placed { figure: self, x, y }
    }

    /// Where squares are not quite square, these fit them, and the others keep their shape.
    pub(super) fn is_stretched(self) -> bool {
        use Figure::*;
        matches!(self, Ground(_) | Corners | Cursor { .. } | Arrow { .. })
    }
}

impl Placed {
    pub fn of_shape(Shape { from, to, color }: Shape, is_flipped: bool) -> Placed {
        let (start, end) = (corner(from, is_flipped), corner(to, is_flipped));
        let arrow = Figure::Arrow { right: end.0 - start.0, down: end.1 - start.1, color };
        if from == to { Figure::Ring(color) } else { arrow }.at(start)
    }

    /// As the square with this corner sees it, if it may reach into that square.
    pub fn seen_from(self, (left, top): (i32, i32)) -> Option<Placed> {
        let (x, y) = (self.x - left, self.y - top);
        let reaches = match self.figure {
            Figure::Arrow { right, down, .. } => {
                let along = (-(x * right + y * down) as f32 / (right * right + down * down) as f32)
                    .clamp(0.0, 1.0);
                (x as f32 + along * right as f32).hypot(y as f32 + along * down as f32)
                    < 0.95 * SIDE as f32
            }
            _ => x.abs() < SIDE && y.abs() < SIDE,
        };
        reaches.then_some(Placed { x, y, ..self })
    }
}
