//! The position editor. It covers another activity, which comes back if it is cancelled.

mod state;

mod mouse;
mod speech;
#[cfg(test)]
mod tests;
mod view;

pub use state::Editor;

use arbiter::game::Game;
use ratatui::layout::Rect;

use self::{
    mouse::put_down,
    state::{SIDES, piece},
};
use super::local_game::LocalGame;
use crate::{
    training::lesson::Stage,
    ui::{
        activity::{Activity, BoardView, Command, Context, Event, Offer, Subactivity},
        canvas::Canvas,
        commands::{Action, Scope},
        dialogs::{
            copying::{copy_position, copy_setup},
            menu::Menu,
        },
        layout::Layout,
        notice::Notice,
        rules::Rules,
    },
};

pub fn start(rules: Rules, cx: &mut Context) {
    cx.start(Editor::new(rules), |_| Command::new(|_| ()));
}

impl Subactivity for Editor {
    type Output = Stage;
}

impl Activity for Editor {
    fn title(&self) -> Option<&str> {
        None
    }

    fn scope(&self) -> Scope {
        Scope::Editor
    }

    fn offers(&self, action: Action, cx: &Context) -> Offer {
        let is_tool = action.scope() == Scope::Editor;
        if is_tool || matches!(action, Action::TakeBack | Action::Redo | Action::Copy) {
            return Offer::Yes;
        }
        let [done, cancel] = [Action::Done, Action::Cancel].map(|it| cx.key_for(it));
        Offer::Because(
            format!("That has to wait: {done} uses this position, and {cancel} leaves it.").into(),
        )
    }

    fn footer(&self) -> Vec<Action> {
        vec![
            Action::Done,
            Action::Cancel,
            Action::Remove,
            Action::TakeBack,
            Action::Choose,
            Action::Up,
        ]
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        let (cursor, held) = (cx.hand.cursor, cx.hand.held);
        let side = SIDES.iter().position(|&it| it == self.side).unwrap_or(0);
        match (action, held) {
            (Action::Cancel, None) if self.brush.is_some() => self.brush = None,
            (Action::Cancel, None) => cx.finish::<Self>(None),
            (Action::Choose, Some(from)) => put_down(self, &mut cx.hand, from, Some(cursor)),
            (Action::Choose, None) => {
                cx.hand.held = self.board().piece_at(cursor).map(|_| cursor);
                return true;
            }
            (Action::TakeBack, _) if !self.undo() => {
                cx.notify(Notice::plain("There is no change to undo."))
            }
            (Action::Redo, _) if !self.redo() => {
                cx.notify(Notice::plain("There is no change to redo."))
            }
            (Action::TakeBack | Action::Redo, _) => {}
            (Action::Remove, _) => self.set(held.unwrap_or(cursor), None),
            (Action::NextSide, _) => self.side = SIDES[(side + 1) % 3],
            (Action::PreviousSide, _) => self.side = SIDES[(side + 2) % 3],
            (Action::Turn, _) => self.switch_turn(),
            (Action::Clear, _) => self.clear(),
            (Action::Reset, _) => self.reset(),
            (Action::Done, _) => cx.open(uses(self)),
            (Action::CursorLetter, _) => cx.notify(Notice::plain(
                "Letters place pieces here, so the arrow keys move the cursor.",
            )),
            (Action::Place(role), _) => self.set(cursor, Some(piece(self.side, role))),
            (Action::Castle(color, wing), _) => cx.notify(self.switch_castling(color, wing)),
            (Action::Copy, _) => match self.position() {
                Ok(position) => copy_position(&position, cx),
                Err(_) => copy_setup(self.placements(), cx),
            },
            _ => return false,
        }
        cx.hand.held = None;
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Mouse(gesture, target) => mouse::take(self, gesture, target, cx),
            Event::Opening(rules) => self.load(rules),
            _ => return false,
        }
        true
    }

    fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView {
            follows_rules: false,
            always_shows_pieces: true,
            ..BoardView::of(Rules::Exercise(self.board()))
        })
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, _: &Context) {
        view::draw(canvas, layout.panel, self);
    }

    fn status(&self, _: Option<Rect>, cx: &Context) -> Option<Notice> {
        Some(speech::status(self, cx))
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        vec![speech::status(self, cx).spoken()]
    }
}

/// What the position can become.
fn uses(editor: &Editor) -> Menu {
    let position = editor.position();
    let mut menu =
        Menu::new(if position.is_ok() { "Done" } else { "Not legal for a game" }, "Go on editing");
    if editor.is_for_step {
        let hand_back = |stage| Command::new(|cx| cx.finish::<Editor>(Some(stage)));
        if let Ok(position) = position {
            menu.add(
                "Use it as a game, with turns",
                hand_back(Stage::Game(Box::new(Game::for_exercise(position)))),
            );
        }
        menu.add("Use it as a board with no turns", hand_back(Stage::Board(editor.board())));
        return menu;
    }
    if let Ok(position) = position {
        menu.add(
            "Play it as a game",
            go_on_with(LocalGame::for_two(Game::new(position), "Edited position")),
        );
    }
    if let Some(exercise) = editor.exercise() {
        menu.add("Use it as an exercise board", go_on_with(exercise));
    }
    menu
}

/// The labels and the cursor stay as they are.
fn go_on_with(activity: impl Activity) -> Command {
    Command::new(|cx| {
        let (labels, cursor) = (cx.labels, cx.hand.cursor);
        let restore = Command::new(move |cx| (cx.labels, cx.hand.cursor) = (labels, cursor));
        cx.show(activity, Some(restore));
    })
}
