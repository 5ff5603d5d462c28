//! Which square carries which mark.

use arbiter::engine::Square;

use crate::ui::{app::App, look::Wash, rules::Destination};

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
}

impl Mark {
    pub fn wash(self) -> Wash {
        match self {
            Mark::Plain => Wash::Plain,
            Mark::LastMove => Wash::LastMove,
            Mark::Destination => Wash::Destination,
            Mark::Capture | Mark::Line => Wash::Capture,
            Mark::Selected => Wash::Selected,
            Mark::Check => Wash::Check,
            Mark::Blame => Wash::Blame,
        }
    }

    /// Whether it must stay in view under the cursor.
    pub fn is_weighty(self) -> bool {
        !matches!(self, Mark::Plain | Mark::LastMove | Mark::Destination | Mark::Line)
    }
}

#[derive(Debug, Clone)]
pub struct Marks {
    pub cursor: Option<Square>,
    /// A square has one mark besides the cursor: the weightiest.
    marks: [Mark; 64],
}

impl Default for Marks {
    fn default() -> Marks {
        Marks { cursor: None, marks: [Mark::Plain; 64] }
    }
}

impl Marks {
    pub fn of(app: &App) -> Marks {
        let rules = app.screen.rules();
        let cursor = app.prompt.is_none().then_some(app.hand.cursor);
        let mut marks = Marks { cursor, ..Marks::default() };
        marks.set(app.screen.last_move().into_iter().flat_map(<[Square; 2]>::from), Mark::LastMove);
        if let Some(notice) = app.status() {
            marks.set(notice.line, Mark::Line);
            marks.set(notice.blame, Mark::Blame);
        }
        marks.set(rules.check(), Mark::Check);
        let held = app
            .hand
            .held
            .filter(|_| app.preferences.settings.destinations && app.editor().is_none())
            .into_iter()
            .flat_map(|from| rules.destinations(from));
        for Destination { from, to, captures } in
            held.chain(app.candidates().into_iter().map(|(it, _)| it))
        {
            marks.set([from], Mark::Selected);
            marks.set([to], if captures { Mark::Capture } else { Mark::Destination });
        }
        marks.set(app.hand.held, Mark::Selected);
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
