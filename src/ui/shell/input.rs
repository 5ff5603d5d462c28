//! Who gets a key, a paste or a click: the topmost dialog, the move line, or the activity.

use crossterm::event::KeyCode;

use super::{
    app::{App, Effect, Message},
    move_line, moving,
    typed_ahead::Typed,
};
use crate::ui::{
    activity::{Event, Now, Reply},
    board::hand::Grip,
    commands::Action,
    input::{
        burst,
        key::Key,
        mouse::{Gesture, Target},
    },
};

impl App {
    /// Takes characters that came together, as a paste or as keys.
    pub fn take_burst(&mut self, text: String, now: Now) {
        if burst::is_paste(&text, self.takes_text(), &self.cx.keymap) {
            return self.update(Message::Paste(text), now);
        }
        for character in text.chars() {
            self.update(Message::Key(burst::key(character)), now);
        }
    }

    /// Handles what has been typed, as far as no job holds it up.
    pub(super) fn take_typed(&mut self) {
        while !matches!(self.effects.last(), Some(Effect::Quit)) {
            let (dialog, now) = (self.dialogs.last(), self.cx.now);
            let must_wait = |typed: &Typed| dialog.is_some_and(|it| it.defers(typed.key(), now));
            match self.typed_ahead.pop(now, must_wait) {
                Some(Typed::Key(key)) => self.key(key),
                Some(Typed::Paste(text)) => self.paste(text),
                None => return,
            }
            self.settle();
        }
    }

    /// An activity that takes such a key for itself changes the revision when it does.
    pub(super) fn only_moves_cursor(&self, key: Key) -> bool {
        let is_cursor_key =
            self.cx.keymap.action(key).is_some_and(|it| Action::CURSOR.contains(&it));
        is_cursor_key && self.dialogs.is_empty()
    }

    fn key(&mut self, key: Key) {
        let action = self.cx.keymap.action(key);
        self.cx.hand.grip = Grip::None;
        if let (None, Some([escape, key])) = (action, key.as_escape_and_key()) {
            self.key(escape);
            self.settle();
            self.key(key);
        } else if let (Some(action @ (Action::Quit | Action::Suspend)), true) =
            (action, key.is_chord())
        {
            self.act(action);
        } else if let Some(dialog) = self.dialogs.last_mut() {
            let reply = if key.code == KeyCode::Esc {
                if dialog.steps_back() { Reply::Stay } else { Reply::Close }
            } else {
                dialog.key(key, action, &mut self.cx)
            };
            self.take_reply(reply);
        } else if self.cx.prompt.is_some() {
            move_line::key(&mut *self.activity, key, &mut self.cx);
        } else if let Some(action) = action {
            self.act(action);
        }
    }

    /// It goes into the text being typed, if it can be meant for that. Anything else is opened.
    fn paste(&mut self, text: String) {
        let cx = &mut self.cx;
        let is_taken = match self.dialogs.last_mut() {
            Some(dialog) => dialog.paste(&text, cx),
            None => move_line::paste(&mut *self.activity, &text, cx),
        };
        if !is_taken && !text.trim().is_empty() {
            (self.hooks.paste)(text, cx);
        }
    }

    pub(super) fn mouse(&mut self, gesture: Gesture, target: Target) {
        let mut press = |key: Key| self.typed_ahead.push(Typed::Key(key), self.cx.now);
        match (gesture, target, self.dialogs.last_mut()) {
            (Gesture::Press, Target::Key(key), _) => press(key),
            (_, _, None) => self.mouse_on_board(gesture, target),
            (Gesture::RightPress, ..) | (Gesture::Press, Target::OutsideDialog, _) => {
                press(KeyCode::Esc.into())
            }
            (Gesture::WheelUp, ..) => press(KeyCode::Up.into()),
            (Gesture::WheelDown, ..) => press(KeyCode::Down.into()),
            (Gesture::Press, _, Some(dialog)) => {
                let reply = dialog.click(target, &mut self.cx);
                self.take_reply(reply);
            }
            (
                Gesture::Drag | Gesture::Release | Gesture::RightDrag | Gesture::RightRelease(_),
                ..,
            ) => {}
        }
    }

    fn mouse_on_board(&mut self, gesture: Gesture, target: Target) {
        let (activity, cx) = (&mut *self.activity, &mut self.cx);
        match (gesture, target) {
            _ if activity.handle(Event::Mouse(gesture, target), cx) => {}
            (Gesture::RightPress, _) => self.key(KeyCode::Esc.into()),
            (Gesture::WheelUp, _) => self.act(Action::StepBack),
            (Gesture::WheelDown, _) => self.act(Action::StepForward),
            (Gesture::Press, Target::Square(square)) => moving::press(activity, square, cx),
            (Gesture::Press, _) => self.act(Action::Cancel),
            (Gesture::Drag, Target::Square(square)) if cx.hand.grip != Grip::None => {
                cx.hand.cursor = square
            }
            (Gesture::Drag | Gesture::RightDrag | Gesture::RightRelease(_), _) => {}
            (Gesture::Release, _) => moving::release(activity, target, cx),
        }
    }
}
