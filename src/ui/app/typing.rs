//! The line on which moves are typed.

use crossterm::event::{Event, KeyCode};
use tui_input::backend::crossterm::EventHandler;

use super::{App, opponent::Premove};
use crate::ui::{key::Key, notice::Notice, rules::Destination};

/// Longer than any move.
const LONGEST: usize = 24;

impl App {
    pub(super) fn type_key(&mut self, key: Key) {
        let Some(prompt) = &mut self.prompt else { return };
        match key.code {
            KeyCode::Esc => (self.prompt, self.notice) = (None, None),
            KeyCode::Enter => {
                let text = prompt.value_and_reset();
                self.play_typed(text.trim());
            }
            _ if key.character().is_some() && prompt.value().len() >= LONGEST => {}
            _ => {
                prompt.handle_event(&Event::Key(key.event()));
                self.notice = None;
            }
        }
    }

    pub(super) fn play_typed(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        self.return_to_puzzle();
        if self.is_computers_turn() {
            return self.premove(Premove::Typed(text.to_owned()));
        }
        match self.screen.rules().attempt_typed(text) {
            Ok(attempt) => self.follow(attempt),
            Err(error) => self.notice = Some(Notice::move_error(&error, self.labels)),
        }
    }

    /// The moves that the typed text could become, with their names.
    pub fn candidates(&self) -> Vec<(Destination, String)> {
        let typed =
            self.prompt.as_ref().filter(|_| !self.is_computers_turn()).map(|prompt| prompt.value());
        typed.map(|typed| self.screen.rules().candidates(typed)).unwrap_or_default()
    }

    pub(super) fn typing_status(&self) -> Option<Notice> {
        let names: Vec<String> = self.candidates().into_iter().map(|(_, name)| name).collect();
        (!names.is_empty()).then(|| Notice::plain(names.join("  ")))
    }
}
