//! Choosing what a pawn becomes.

use arbiter::engine::{Color, Move, Piece, Position, Role};
use ratatui::{layout::Rect, style::Style, text::Line};

use crate::ui::{
    activity::{Command, Context, Dialog, Event, Question, Reply},
    board::{draw::draw_tile, marks::Mark, tile::Tile},
    canvas::Canvas,
    commands::Action,
    input::{key::Key, mouse::Target},
    layout::Layout,
    notice::{Notice, capitalized},
    rules::{Legal, Rules},
    widgets::{frame::frame, selection::moved_selection},
};

pub struct Promotion {
    side: Color,
    selected: usize,
    then: Box<dyn Fn(Role) -> Command>,
}

impl Promotion {
    pub fn new(side: Color, then: impl Fn(Role) -> Command + 'static) -> Promotion {
        Promotion { side, selected: 0, then: Box::new(then) }
    }

    /// Plays one of these moves, if their position is still on the board.
    pub fn among(position: Position, moves: Vec<Move>) -> Promotion {
        Promotion::new(position.turn(), move |role| {
            let chosen = moves.iter().copied().find(|mv| mv.promotion() == Some(role));
            Command::on_board(move |activity, cx| match (chosen, activity.rules()) {
                (Some(mv), Rules::Game(game)) if *game.position() == position => {
                    activity.handle(Event::Move(Legal::Game(mv)), cx);
                }
                _ => cx.notify(Notice::plain("The position has changed, so the pawn stays.")),
            })
        })
    }
}

impl Dialog for Promotion {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        let typed = key.character().and_then(|c| Role::from_letter(c.to_ascii_uppercase()));
        let by_letter = Role::PROMOTIONS.iter().position(|&role| Some(role) == typed);
        match (by_letter, action) {
            (Some(index), _) => return self.answer(index),
            (_, Some(Action::Choose)) => return self.answer(self.selected),
            (_, Some(Action::Cancel)) => return Reply::Close,
            _ => {}
        }
        if let Some(selected) = moved_selection(self.selected, Role::PROMOTIONS.len(), key, action)
        {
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
            answers: Role::PROMOTIONS.map(answer).into(),
        })
    }

    fn answer(&mut self, index: usize) -> Reply {
        Reply::Done((self.then)(Role::PROMOTIONS[index]))
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, _: &Context) {
        let grid = layout.grid;
        let has_pixels = grid.pitch.1 >= 3 && grid.pitch.0 >= 6 && canvas.look.palette.has_color();
        let (width, height) = if has_pixels { grid.pitch } else { (7, 3) };
        let size = (4 * (width + 1) - 1, height + 1);
        let hints = [("q r b n", "choose"), ("Esc", "cancel")];
        let inside = frame(canvas, grid.area(), size, "Promote to", &hints);
        for (index, role) in Role::PROMOTIONS.into_iter().enumerate() {
            let cells = Rect::new(inside.x + index as u16 * (width + 1), inside.y, width, height);
            let has_cursor = index == self.selected;

            let piece = Some(Piece::new(self.side, role));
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
