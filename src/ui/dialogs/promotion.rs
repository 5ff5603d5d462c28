//! Choosing what a pawn becomes.

use arbiter::engine::{Move, Piece, Position, Role};
use ratatui::{layout::Rect, style::Style, text::Line};

use crate::ui::{
    activity::{Command, Context, Dialog, Question, Reply},
    board::{draw::draw_tile, marks::Mark, tile::Tile},
    canvas::Canvas,
    input::{key::Key, keymap::Action, mouse::Target},
    layout::Layout,
    notice::{Notice, capitalized},
    rules::{Legal, Rules},
    widgets::{frame::frame, selection::moved_selection},
};

pub struct Promotion {
    /// The position that the moves belong to.
    position: Position,
    moves: Vec<Move>,
    selected: usize,
}

impl Promotion {
    pub fn new(position: Position, moves: Vec<Move>) -> Promotion {
        Promotion { position, moves, selected: 0 }
    }

    fn roles(&self) -> impl Iterator<Item = Role> {
        self.moves.iter().filter_map(|mv| mv.promotion())
    }
}

impl Dialog for Promotion {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        let typed = key.character().and_then(|c| Role::from_letter(c.to_ascii_uppercase()));
        let by_letter = self.roles().position(|role| Some(role) == typed);
        match (by_letter, action) {
            (Some(index), _) => return self.answer(index),
            (_, Some(Action::Choose)) => return self.answer(self.selected),
            (_, Some(Action::Cancel)) => return Reply::Close,
            _ => {}
        }
        if let Some(selected) = moved_selection(self.selected, self.moves.len(), key, action) {
            self.selected = selected;
        }
        Reply::Stay
    }

    fn click(&mut self, target: Target, _: &mut Context) -> Reply {
        if let Target::Item(index) = target { self.answer(index) } else { Reply::Stay }
    }

    fn question(&self) -> Option<Question> {
        let answer = |role: Role| {
            (role.to_string(), vec![role.to_string(), role.letter().to_ascii_lowercase().into()])
        };
        Some(Question {
            title: "Promote the pawn".to_owned(),
            answers: self.roles().map(answer).collect(),
        })
    }

    fn answer(&mut self, index: usize) -> Reply {
        let (position, mv) = (self.position, self.moves[index]);
        Reply::Done(Command::on_board(move |activity, cx| {
            if matches!(activity.rules(), Rules::Game(game) if *game.position() == position) {
                activity.play(Legal::Game(mv), cx);
            } else {
                cx.notify(Notice::plain("The position has changed, so the pawn stays."));
            }
        }))
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, _: &Context) {
        let grid = layout.grid;
        let has_pixels = grid.pitch.1 >= 3 && grid.pitch.0 >= 6 && canvas.look.palette.has_color();
        let (width, height) = if has_pixels { grid.pitch } else { (7, 3) };
        let size = (4 * (width + 1) - 1, height + 1);
        let hints = [("q r b n", "choose"), ("Esc", "cancel")];
        let inside = frame(canvas, grid.area(), size, "Promote to", &hints);
        for (index, role) in self.roles().enumerate() {
            let cells = Rect::new(inside.x + index as u16 * (width + 1), inside.y, width, height);
            let has_cursor = index == self.selected;

            let piece = Some(Piece::new(self.position.turn(), role));
            draw_tile(
                canvas,
                cells,
                Tile { piece, is_light: true, mark: Mark::Plain, cursor: has_cursor.into() },
            );
            canvas.target(Rect { height: height + 1, ..cells }, Target::Item(index));
            let style = if has_cursor { canvas.look.palette.accent } else { Style::new() };
            let name = Line::styled(capitalized(role.name()), style).centered();
            canvas.line(Rect { y: cells.bottom(), ..cells }, name);
        }
    }
}
