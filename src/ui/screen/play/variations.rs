//! Moving between variations, and annotating the current move.

use arbiter::game::NodeId;

use super::Play;
use crate::ui::narration::JUDGEMENTS;

/// A change to the current move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Annotation {
    Promote,
    Delete,
    Comment(String),
    /// Gives it one of the six judgements by its number, or takes that away if it has it.
    Judge(u8),
}

impl Play {
    /// The other moves that could stand in the place of the current one, with it among them.
    pub fn siblings(&self) -> &[NodeId] {
        let parent = self.game[self.game.current()].parent();
        parent.map_or(&[], |parent| self.game[parent].children())
    }

    pub(super) fn switch_variation(&mut self, forward: bool) {
        let siblings = self.siblings();
        let Some(at) = siblings.iter().position(|&id| id == self.game.current()) else { return };
        let next = siblings[(at + if forward { 1 } else { siblings.len() - 1 }) % siblings.len()];
        self.game.go_to(next);
    }

    pub fn is_in_variation(&self) -> bool {
        self.game.current() != NodeId::START
            && !self.game.main_line().any(|id| id == self.game.current())
    }

    pub fn annotate(&mut self, annotation: Annotation) {
        let id = self.game.current();
        match annotation {
            Annotation::Promote => _ = self.game.promote(id),
            Annotation::Delete => _ = self.game.delete(id),
            Annotation::Comment(text) => self.game.notes_mut(id).comment = text,
            Annotation::Judge(number) => {
                let nags = &mut self.game.notes_mut(id).nags;
                let had = nags.contains(&number);
                nags.retain(|&nag| !(1..=JUDGEMENTS.len()).contains(&nag.into()));
                nags.splice(..0, (!had).then_some(number));
            }
        }
    }
}
