//! The list of keys.

use super::{Command, Reply, moved_selection};
use crate::ui::{key::Key, keymap::Action};

/// Enter does what the chosen line says.
#[derive(Debug)]
pub struct Help {
    pub actions: Vec<Action>,
    pub selected: usize,
}

impl Help {
    pub(super) fn key(&mut self, key: Key, action: Option<Action>) -> Reply {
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
