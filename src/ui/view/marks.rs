//! Which square carries which mark.

use arbiter::{engine::Square, game::ShapeColor};

use crate::ui::{app::App, look::Wash, rules::Destination, screen::Screen};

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
    pub fn of(app: &App) -> Marks {
        let rules = app.screen.rules();
        let cursor = app.prompt.is_none().then_some(app.hand.cursor);
        let mut marks = Marks { cursor, is_flipped: app.hand.flipped, ..Marks::default() };
        marks.set(app.screen.last_move().into_iter().flat_map(<[Square; 2]>::from), Mark::LastMove);
        if let Some(play) = app.screen.play_ref() {
            play.game[play.game.current()]
                .notes()
                .shapes
                .iter()
                .for_each(|it| marks.draw(it.from, it.to, it.color));
        }
        if let Some(notice) = app.status() {
            marks.set(notice.line, Mark::Line);
            marks.set(notice.blame, Mark::Blame);
        }
        if let Some((hanging, pinned)) = app.dangers() {
            marks.set(pinned, Mark::Noted(ShapeColor::Yellow, "|"));
            marks.set(hanging, Mark::Noted(ShapeColor::Red, "?"));
        }
        if let Some((from, to)) = app.hinted() {
            marks.draw(from, to, ShapeColor::Green);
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
        marks.set(app.premove_squares().into_iter().flatten().chain(app.hand.held), Mark::Selected);
        match &app.screen {
            Screen::Lesson(class) => super::lesson::mark(&mut marks, class),
            Screen::Drill(drill) => super::drill::mark(&mut marks, drill),
            _ => {}
        }
        marks
    }

    /// An arrow is drawn on each square of a straight way, and on both ends of any other.
    fn draw(&mut self, from: Square, to: Square, color: ShapeColor) {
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
