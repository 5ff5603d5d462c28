//! Which square carries which mark.

use arbiter::{
    engine::Square,
    game::{Shape, ShapeColor},
};

use crate::ui::look::Wash;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Plain,
    LastMove,
    Destination,
    Capture,
    Selected,
    Check,
    /// On the line along which a piece to blame attacks.
    Line,
    Blame,
    /// A square to go to.
    Target,
    /// Marked by the coach, or on an arrow in text, with the sign to draw.
    Noted(ShapeColor, &'static str),
}

impl Mark {
    pub fn wash(self) -> Wash {
        match self {
            Mark::Plain => Wash::Plain,
            Mark::LastMove => Wash::LastMove,
            Mark::Destination => Wash::Destination,
            Mark::Capture | Mark::Line | Mark::Target => Wash::Capture,
            Mark::Selected => Wash::Selected,
            Mark::Check => Wash::Check,
            Mark::Blame | Mark::Noted(ShapeColor::Red, _) => Wash::Blame,
            Mark::Noted(ShapeColor::Yellow, _) => Wash::Capture,
            Mark::Noted(ShapeColor::Blue, _) => Wash::Destination,
            Mark::Noted(..) => Wash::Selected,
        }
    }

    /// Whether it must stay in view under the cursor.
    pub fn is_weighty(self) -> bool {
        !matches!(
            self,
            Mark::Plain
                | Mark::LastMove
                | Mark::Destination
                | Mark::Line
                | Mark::Noted(..)
                | Mark::Target
        )
    }
}

#[derive(Debug, Clone)]
pub struct Marks {
    pub cursor: Option<Square>,
    /// Whether the cursor is in use. If not, it steps back for whatever else is pointed at.
    pub is_cursor_busy: bool,
    /// Arrows and circles. Later ones lie on top.
    pub shapes: Vec<Shape>,
    is_flipped: bool,
    /// A square has one mark besides the cursor: the weightiest.
    marks: [Mark; 64],
}

impl Default for Marks {
    fn default() -> Marks {
        Marks {
            cursor: None,
            is_cursor_busy: true,
            shapes: Vec::new(),
            is_flipped: false,
            marks: [Mark::Plain; 64],
        }
    }
}

impl Marks {
    pub fn new(cursor: Option<Square>, is_flipped: bool) -> Marks {
        Marks { cursor, is_flipped, ..Marks::default() }
    }

    pub fn last_move(&mut self, squares: Option<(Square, Square)>) {
        if let Some((from, to)) = squares {
            self.set([from, to], Mark::LastMove);
        }
    }

    /// Or a circle, if both ends are the same.
    pub fn arrow(&mut self, from: Square, to: Square, color: ShapeColor) {
        self.shapes.retain(|it| (it.from, it.to) != (from, to));
        self.shapes.push(Shape { from, to, color });
    }

    pub fn is_cursor_faint(&self) -> bool {
        let points = |it: &Mark| matches!(it, Mark::Blame | Mark::Target | Mark::Noted(..));
        !self.is_cursor_busy && (!self.shapes.is_empty() || self.marks.iter().any(points))
    }

    /// With its shapes as marks, for text. With `has_shafts`, arrows are drawn apart.
    /// Otherwise each square of a straight way has a sign, and both ends of any other.
    pub fn in_text(&self, has_shafts: bool) -> Marks {
        const SIGNS: [&str; 9] = ["↙", "↓", "↘", "←", "○", "→", "↖", "↑", "↗"];
        let mut marks = self.clone();
        let is_free =
            |it: &Square| matches!(self.mark(*it), Mark::Plain | Mark::LastMove | Mark::Line);
        for &Shape { from, to, color } in &self.shapes {
            let files = to.file() as i8 - from.file() as i8;
            let ranks = to.rank() as i8 - from.rank() as i8;
            let turn = if self.is_flipped { -1 } else { 1 };
            let sign = SIGNS[(4 + turn * (3 * ranks.signum() + files.signum())) as usize];
            let is_straight = files == 0 || ranks == 0 || files.abs() == ranks.abs();
            let steps = if is_straight { files.abs().max(ranks.abs()) } else { 1 };
            let way = (0..steps)
                .filter_map(|step| from.offset(step * files.signum(), step * ranks.signum()));
            if !has_shafts {
                marks.set(way.filter(is_free), Mark::Noted(color, sign));
            }
            if !has_shafts || from == to {
                marks.set(Some(to).filter(is_free), Mark::Noted(color, "○"));
            }
        }
        marks
    }

    pub fn set(&mut self, squares: impl IntoIterator<Item = Square>, mark: Mark) {
        for square in squares {
            self.marks[index(square)] = mark;
        }
    }

    pub fn mark(&self, square: Square) -> Mark {
        self.marks[index(square)]
    }
}

fn index(square: Square) -> usize {
    usize::from(square.rank() * 8 + square.file())
}
