//! The position editor. It covers another activity, which comes back if it is cancelled.

mod keys;
mod state;

mod mouse;
mod speech;
#[cfg(test)]
mod tests;
mod view;

pub use state::Editor;

use arbiter::{game::Game, notation::fen};

use self::{
    keys::{
        CASTLE, CLEAR, CURSOR_LETTER, DONE, NEXT_SIDE, PLACE, PREVIOUS_SIDE, REMOVE, RESET, TOOLS,
        TURN,
    },
    mouse::put_down,
    state::{RIGHTS, ROLES, SIDES, piece},
};
use super::play::Play;
use crate::{
    play::Match,
    training::lesson::Stage,
    ui::{
        activity::{Activity, Command, Context, Offer, Request},
        canvas::Canvas,
        dialogs::menu::Menu,
        input::{
            keymap::{Action, Binding},
            mouse::{Gesture, Target},
        },
        layout::Layout,
        notice::Notice,
        rules::Rules,
    },
};

impl Activity for Editor {
    fn rules(&self) -> Rules<'_> {
        Rules::Exercise(self.board())
    }

    fn title(&self) -> Option<&str> {
        None
    }

    fn offers(&self, action: Action, cx: &Context) -> Offer {
        let is_tool = TOOLS.iter().any(|it| it.action == action);
        if is_tool || matches!(action, Action::TakeBack | Action::Redo | Action::Copy) {
            return Offer::Yes;
        }
        let [done, cancel] = [DONE, Action::Cancel].map(|it| cx.key_for(it));
        Offer::Because(
            format!("That has to wait: {done} uses this position, and {cancel} leaves it.").into(),
        )
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        let (cursor, held) = (cx.hand.cursor, cx.hand.held);
        let side = SIDES.iter().position(|&it| it == self.side).unwrap_or(0);
        match (action, held) {
            (Action::Cancel, None) if self.brush.is_some() => self.brush = None,
            (Action::Cancel, None) => cx.request(Request::Uncover),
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
            (REMOVE, _) => self.set(held.unwrap_or(cursor), None),
            (NEXT_SIDE, _) => self.side = SIDES[(side + 1) % 3],
            (PREVIOUS_SIDE, _) => self.side = SIDES[(side + 2) % 3],
            (TURN, _) => self.switch_turn(),
            (CLEAR, _) => self.clear(),
            (RESET, _) => self.reset(),
            (DONE, _) => cx.open(uses(self)),
            (CURSOR_LETTER, _) => cx.notify(Notice::plain(
                "Letters place pieces here, so the arrow keys move the cursor.",
            )),
            _ => {
                if let Some(at) = PLACE.iter().position(|&it| it == action) {
                    self.set(cursor, Some(piece(self.side, ROLES[at])));
                } else if let Some(at) = CASTLE.iter().position(|&it| it == action) {
                    cx.notify(self.switch_castling(RIGHTS[at].0, RIGHTS[at].1));
                } else {
                    return false;
                }
            }
        }
        cx.hand.held = None;
        true
    }

    fn footer(&self) -> Vec<Action> {
        vec![DONE, Action::Cancel, REMOVE, Action::TakeBack, Action::Choose, Action::Up]
    }

    fn status(&self, cx: &Context) -> Option<Notice> {
        Some(speech::status(self, cx))
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, _: &Context) {
        view::draw(canvas, layout.panel, self);
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        vec![speech::status(self, cx).spoken()]
    }

    fn fixed_keys(&self) -> &'static [Binding] {
        TOOLS
    }

    fn mouse(&mut self, gesture: Gesture, target: Target, cx: &mut Context) -> bool {
        mouse::follow(self, gesture, target, cx);
        true
    }

    fn follows_rules(&self) -> bool {
        false
    }

    fn always_shows_pieces(&self) -> bool {
        true
    }

    fn position_text(&self) -> Option<(String, &'static str)> {
        Some(match self.position() {
            Ok(position) => (fen::write(&position), "FEN"),
            Err(_) => (self.placements(), "a setup file"),
        })
    }

    fn take_position(&mut self, rules: Rules) -> bool {
        self.load(rules);
        true
    }
}

/// What the position can become.
fn uses(editor: &Editor) -> Menu {
    let position = editor.position();
    let mut menu =
        Menu::new(if position.is_ok() { "Done" } else { "Not legal for a game" }, "Go on editing");
    if let Some(taker) = editor.taker {
        if let Ok(position) = position {
            menu.add(
                "Use it as a game, with turns",
                hand_back(taker(Stage::Game(Box::new(Game::for_exercise(position))))),
            );
        }
        menu.add("Use it as a board with no turns", hand_back(taker(Stage::Board(editor.board()))));
        return menu;
    }
    if let Ok(position) = position {
        menu.add(
            "Play it as a game",
            go_on_with(Play::new(Match::for_two(Game::new(position), "Edited position"))),
        );
    }
    if let Some(exercise) = editor.exercise() {
        menu.add("Use it as an exercise board", go_on_with(exercise));
    }
    menu
}

/// Leaves the editor, and gives a command to the activity beneath.
fn hand_back(command: Command) -> Command {
    let mut command = Some(command);
    Command::new(|cx| {
        cx.request(Request::Uncover);
        cx.request(Request::Later(Box::new(move |_| command.take())));
    })
}

/// The labels and the cursor stay as they are.
fn go_on_with(activity: impl Activity) -> Command {
    Command::new(|cx| {
        let (labels, cursor) = (cx.labels, cx.hand.cursor);
        let restore = Command::new(move |cx| (cx.labels, cx.hand.cursor) = (labels, cursor));
        cx.show(activity, Some(restore));
    })
}
