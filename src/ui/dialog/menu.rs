//! A question with a few answers.

use super::{Command, Reply, moved_selection};
use crate::ui::{key::Key, keymap::Action};

#[derive(Debug)]
pub struct Menu {
    pub title: &'static str,
    /// The answers. The one with no command closes the menu.
    pub items: Vec<(String, Option<Command>)>,
    pub selected: usize,
}

impl Menu {
    pub fn new(title: &'static str, choices: Vec<(String, Command)>, decline: &str) -> Menu {
        let choices = choices.into_iter().map(|(label, command)| (label, Some(command)));
        Menu { title, items: choices.chain([(decline.to_owned(), None)]).collect(), selected: 0 }
    }

    pub(super) fn key(&mut self, key: Key, action: Option<Action>) -> Reply {
        if let Some(selected) = moved_selection(self.selected, self.items.len(), key, action) {
            self.selected = selected;
        }
        match action {
            Some(Action::Choose) => {
                self.items[self.selected].1.clone().map_or(Reply::Close, Reply::Done)
            }
            Some(Action::Cancel) => Reply::Close,
            Some(Action::Quit) => Reply::Done(Command::Act(Action::Quit)),
            _ => Reply::STAY,
        }
    }
}
