//! A game on the screen.

use arbiter::{
    engine::{Coords, Square},
    game::{Game, NodeId},
    notation::fen,
};

use super::Activity;
use crate::ui::{
    keymap::Action,
    narration,
    notice::Notice,
    rules::{Legal, Rules},
};

#[derive(Debug, Clone, Default)]
pub struct Play {
    pub game: Game,
    /// Where the game came from, if from a file.
    pub title: Option<String>,
}

impl Play {
    pub fn titled(game: Game, title: &str) -> Play {
        Play { game, title: Some(title.to_owned()) }
    }
}

impl Activity for Play {
    fn rules(&self) -> Rules<'_> {
        Rules::Game(&self.game)
    }

    fn last_move(&self) -> Option<(Square, Square)> {
        self.game[self.game.current()].last_move().map(|mv| (mv.from(), mv.to()))
    }

    fn play(&mut self, legal: Legal) {
        if let Legal::Game(mv) = legal {
            self.game.play(mv).ok();
        }
    }

    fn offers(&self, action: Action) -> bool {
        !matches!(action, Action::Draw | Action::Resign) || self.game.result().is_none()
    }

    fn act(&mut self, action: Action) -> Option<Notice> {
        let game = &mut self.game;
        let failure = match action {
            Action::TakeBack if !game.take_back() => "There is no move to take back.",
            Action::Redo if !game.redo() => "There is no move to redo.",
            Action::StepBack if !game.step_back() => "This is the start of the game.",
            Action::StepForward if !game.step_forward() && game.outcome().is_none() => {
                "There is no later move."
            }
            Action::ToStart => {
                game.go_to(NodeId::START);
                return None;
            }
            Action::ToEnd => {
                game.go_to_end();
                return None;
            }
            _ => return None,
        };
        Some(Notice::plain(failure))
    }

    fn go_to_move(&mut self, index: usize) {
        if let Some(&id) = self.game.current_line().get(index) {
            self.game.go_to(id);
        }
    }

    fn position_text(&self) -> (String, &'static str) {
        (fen::write(self.game.position()), "FEN")
    }

    fn standing(&self, labels: Coords) -> Option<Notice> {
        narration::standing(&self.game, labels)
    }

    fn hints(&self) -> Vec<Action> {
        use Action::*;
        if self.game.outcome().is_some() {
            vec![NewGame, TakeBack, StepBack, Open]
        } else if !self.game.claims().is_empty() {
            vec![Draw, Choose, Up, Type, TakeBack]
        } else if !self.game[self.game.current()].children().is_empty() {
            vec![StepForward, StepBack, ToEnd, Choose, Open, Flip]
        } else {
            vec![Up, Choose, Type, Open, TakeBack, NewGame, Flip]
        }
    }
}
