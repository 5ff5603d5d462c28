//! Choosing what a pawn becomes.

use arbiter::engine::{Color, Move, Role};

use super::{Command, Reply, moved_selection};
use crate::ui::{key::Key, keymap::Action, rules::Legal};

#[derive(Debug)]
pub struct Promotion {
    pub color: Color,
    pub moves: Vec<Move>,
    pub selected: usize,
}

impl Promotion {
    pub(super) fn key(&mut self, key: Key, action: Option<Action>) -> Reply {
        let role = key.character().and_then(|c| Role::from_letter(c.to_ascii_uppercase()));
        let by_letter = self.moves.iter().find(|mv| role.is_some() && mv.promotion() == role);
        let by_enter = self.moves.get(self.selected).filter(|_| action == Some(Action::Choose));
        if let Some(&mv) = by_letter.or(by_enter) {
            return Reply::Done(Command::Play(Legal::Game(mv)));
        }
        if let Some(selected) = moved_selection(self.selected, self.moves.len(), key, action) {
            self.selected = selected;
        }
        if action == Some(Action::Cancel) { Reply::Close } else { Reply::STAY }
    }
}
