//! The boxes that open over the board. The topmost takes the keys.

mod menu;
mod picker;
mod promotion;

use arbiter::{engine::Color, game::Claim};
use crossterm::event::KeyCode;
pub use menu::Menu;
pub use picker::{Item, Picker, Preview};
pub use promotion::Promotion;

use super::{key::Key, keymap::Action, message::Effect, rules::Legal};

#[derive(Debug)]
pub enum Dialog {
    Help(Help),
    Menu(Menu),
    Picker(Box<Picker>),
    Promotion(Promotion),
}

/// What a dialog decided.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Command {
    Act(Action),
    Play(Legal),
    Claim(Claim),
    AgreeDraw,
    Resign(Color),
    StartNewGame,
}

/// A dialog's answer to a key.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    Stay(Vec<Effect>),
    Close,
    /// Close, and carry this out.
    Done(Command),
}

impl Reply {
    pub const STAY: Reply = Reply::Stay(Vec::new());
}

impl Dialog {
    /// Takes a key, with the action that it is bound to.
    pub fn key(&mut self, key: Key, action: Option<Action>) -> Reply {
        match self {
            _ if key.code == KeyCode::Esc => Reply::Close,
            Dialog::Help(help) => help.key(key, action),
            Dialog::Menu(menu) => menu.key(key, action),
            Dialog::Picker(picker) => picker.key(key),
            Dialog::Promotion(promotion) => promotion.key(key, action),
        }
    }
}

/// The list of keys. Enter does what the chosen line says.
#[derive(Debug)]
pub struct Help {
    pub actions: Vec<Action>,
    pub selected: usize,
}

impl Help {
    fn key(&mut self, key: Key, action: Option<Action>) -> Reply {
        if let Some(selected) = moved_selection(self.selected, self.actions.len(), key, action) {
            self.selected = selected;
            return Reply::STAY;
        }
        let chosen = self.actions[self.selected];
        match action {
            Some(Action::Choose) if !matches!(chosen, Action::Up | Action::Help) => {
                Reply::Done(Command::Act(chosen))
            }
            Some(Action::Choose | Action::Help | Action::Cancel) => Reply::Close,
            Some(action) => Reply::Done(Command::Act(action)),
            None => Reply::STAY,
        }
    }
}

/// Where a key moves the selection in a list, if it is a key that does.
pub fn moved_selection(
    selected: usize,
    len: usize,
    key: Key,
    action: Option<Action>,
) -> Option<usize> {
    const PAGE: usize = 10;
    let last = len.saturating_sub(1);
    Some(match (key.code, action) {
        (KeyCode::Up, _) | (_, Some(Action::Up | Action::Left | Action::Previous)) => {
            selected.checked_sub(1).unwrap_or(last)
        }
        (KeyCode::Down, _) | (_, Some(Action::Down | Action::Right | Action::Next)) => {
            if selected < last { selected + 1 } else { 0 }
        }
        (KeyCode::PageUp, _) => selected.saturating_sub(PAGE),
        (KeyCode::PageDown, _) => (selected + PAGE).min(last),
        (_, Some(Action::ToStart)) => 0,
        (_, Some(Action::ToEnd)) => last,
        _ => return None,
    })
}
