//! Which square carries which mark.

use arbiter::{engine::Square, game::ShapeColor};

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
    /// Marked by an annotator, or on one of their arrows, with the sign to draw.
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
    is_flipped: bool,
    /// A square has one mark besides the cursor: the weightiest.
    marks: [Mark; 64],
}

impl Default for Marks {
    fn default() -> Marks {
        Marks { cursor: None, is_flipped: false, marks: [Mark::Plain; 64] }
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

    /// An arrow is drawn on each square of a straight way, and on both ends of any other.
    pub fn arrow(&mut self, from: Square, to: Square, color: ShapeColor) {
        const SIGNS: [&str; 9] = ["↙", "↓", "↘", "←", "○", "→", "↖", "↑", "↗"];
        let files = to.file() as i8 - from.file() as i8;
        let ranks = to.rank() as i8 - from.rank() as i8;
        let turn = if self.is_flipped { -1 } else { 1 };
        let sign = SIGNS[(4 + turn * (3 * ranks.signum() + files.signum())) as usize];
        let is_straight = files == 0 || ranks == 0 || files.abs() == ranks.abs();
        let steps = if is_straight { files.abs().max(ranks.abs()) } else { 1 };
        let way =
            (0..steps).filter_map(|step| from.offset(step * files.signum(), step * ranks.signum()));
        self.set(way, Mark::Noted(color, sign));
        self.set([to], Mark::Noted(color, "○"));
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
