//! The mouse: click and click, or drag.

use arbiter::engine::Square;
use crossterm::event::KeyCode;

use super::{App, hand::Grip};
use crate::ui::{
    dialog::{Dialog, Reply},
    keymap::Action,
    message::{Gesture, Target},
    rules::Rules,
};

impl App {
    pub(super) fn mouse(&mut self, gesture: Gesture, target: Target) {
        if self.editor().is_some() && self.dialogs.is_empty() {
            return self.edit_by_mouse(gesture, target);
        }
        if self.dialogs.is_empty() && self.learn_by_mouse(gesture, target) {
            return;
        }
        match (gesture, target, self.dialogs.last_mut()) {
            (Gesture::Press, Target::Key(key), _) => self.key(key),
            (Gesture::RightPress, ..) => self.key(KeyCode::Esc.into()),

            (Gesture::WheelUp, _, Some(_)) => self.key(KeyCode::Up.into()),
            (Gesture::WheelDown, _, Some(_)) => self.key(KeyCode::Down.into()),
            (Gesture::Press, Target::OutsideDialog, Some(_)) => self.obey(Reply::Close),
            (Gesture::Press, Target::Item(item), Some(Dialog::Games)) => self.list_click(item),
            (Gesture::Press, Target::Item(item), Some(dialog)) => {
                let reply = dialog.click(item);
                self.obey(reply);
            }
            (Gesture::Press, Target::Earlier(item), Some(dialog)) => {
                dialog.form().into_iter().for_each(|form| form.turn(item, false));
            }
            (_, _, Some(_)) => {}

            (Gesture::WheelUp, ..) => self.act(Action::StepBack),
            (Gesture::WheelDown, ..) => self.act(Action::StepForward),
            (Gesture::Press, Target::Move(index), _) => {
                self.screen.go_to_move(index);
                (self.hand.held, self.notice) = (None, None);
            }
            (Gesture::Press | Gesture::Drag, Target::MainMove(index), _) => {
                self.act(Action::ToStart);
                self.screen.go_to_move(index);
            }
            (Gesture::Press, Target::Square(square), _) => self.press(square),
            (Gesture::Press, ..) => self.act(Action::Cancel),
            (Gesture::Drag, Target::Square(square), _) if self.hand.grip != Grip::None => {
                self.hand.cursor = square;
            }
            (Gesture::Drag, ..) => {}
            (Gesture::Release, ..) => self.release(target),
        }
    }

    fn press(&mut self, square: Square) {
        (self.hand.cursor, self.prompt, self.notice) = (square, None, None);
        let rules = self.screen.rules();
        // With the mouse, a click on another piece of one's own always means that piece.
        let is_another = |from| {
            matches!(rules, Rules::Game(_))
                && !self.is_computers_turn()
                && rules.may_pick_up(square)
                && rules.attempt(from, square).is_err()
        };
        match self.hand.held {
            Some(from) if from == square => return self.hand.grip = Grip::Again,
            Some(from) if is_another(from) => self.pick_up(),
            _ => self.choose(),
        }
        self.hand.grip = if self.hand.held.is_some() { Grip::Fresh } else { Grip::None };
    }

    fn release(&mut self, target: Target) {
        let grip = std::mem::replace(&mut self.hand.grip, Grip::None);
        match (self.hand.held, grip, target) {
            (None, ..) | (_, Grip::None, _) => {}
            (Some(from), Grip::Fresh, Target::Square(to)) if from == to => self.hand.cursor = to,
            (Some(from), _, Target::Square(to)) if from != to => {
                (self.hand.cursor, self.hand.held) = (to, None);
                self.attempt(from, to);
            }
            (Some(from), ..) => (self.hand.cursor, self.hand.held) = (from, None),
        }
    }
}
