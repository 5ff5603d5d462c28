//! Which square carries which mark.

use arbiter::engine::{Bitboard, Square};

use crate::ui::{app::App, look::Wash, rules::Destination};

#[derive(Debug, Clone)]
pub struct Marks {
    pub cursor: Option<Square>,
    /// A square has one mark besides the cursor: the weightiest.
    marks: [Wash; 64],
}

impl Default for Marks {
    fn default() -> Marks {
        Marks { cursor: None, marks: [Wash::Plain; 64] }
    }
}

impl Marks {
    pub fn of(app: &App) -> Marks {
        let rules = app.screen.rules();
        let cursor = app.prompt.is_none().then_some(app.hand.cursor);
        let mut marks = Marks { cursor, ..Marks::default() };
        marks.set(app.screen.last_move().into_iter().flat_map(<[Square; 2]>::from), Wash::LastMove);
        marks.set(rules.check(), Wash::Check);
        marks.set(app.status().map_or(Bitboard::EMPTY, |notice| notice.blame), Wash::Blame);
        let held = app.hand.held.into_iter().flat_map(|from| rules.destinations(from));
        for Destination { from, to, captures } in
            held.chain(app.candidates().into_iter().map(|(it, _)| it))
        {
            marks.set([from], Wash::Selected);
            marks.set([to], if captures { Wash::Capture } else { Wash::Destination });
        }
        marks.set(app.hand.held, Wash::Selected);
        marks
    }

    pub fn set(&mut self, squares: impl IntoIterator<Item = Square>, mark: Wash) {
        for square in squares {
            self.marks[index(square)] = mark;
        }
    }

    pub fn mark(&self, square: Square) -> Wash {
        self.marks[index(square)]
    }

    /// The cursor lends its colour to a square, unless that would hide something weighty.
    pub fn wash(&self, square: Square) -> Wash {
        match self.mark(square) {
            Wash::Plain | Wash::LastMove | Wash::Destination if self.cursor == Some(square) => {
                Wash::Cursor
            }
            mark => mark,
        }
    }
}

fn index(square: Square) -> usize {
    usize::from(square.rank() * 8 + square.file())
}
