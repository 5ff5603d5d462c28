//! A game on the screen.

mod computer;
mod plan;
mod timing;
mod variations;

use arbiter::{
    engine::{Color, Coords, Square},
    game::{Clock, Game, NodeId},
    notation::fen,
};

use super::Activity;
use crate::{
    play::seat::Player,
    printable::printable,
    ui::{
        keymap::Action,
        narration,
        notice::Notice,
        rules::{Legal, Rules},
    },
};

pub use plan::{Opening, Plan};
pub use timing::{SHORT_OF_TIME, clock_text};
pub use variations::Annotation;

#[derive(Debug, Clone, Default)]
pub struct Play {
    pub game: Game,
    /// Where the game came from, if from a file.
    pub title: Option<String>,
    pub clock: Option<Clock>,
    /// Stops the clock and the computer.
    pub is_paused: bool,
    pub players: [Player; 2],
}

impl Play {
    pub fn titled(game: Game, title: &str) -> Play {
        Play { game, title: Some(title.to_owned()), ..Play::default() }
    }

    /// A tag's value, safe to print, unless it is PGN's way of saying that it is not known.
    pub fn tag(&self, name: &str) -> Option<String> {
        let value =
            self.game.tag(name).filter(|it| !it.trim_matches(['?', '-', ' ', '.']).is_empty());
        value.map(|value| printable(value).into_owned())
    }

    /// Who plays a side, with their rating.
    pub fn name(&self, side: Color) -> String {
        let unnamed =
            if self.lone_person() == Some(side) { "You".to_owned() } else { side.to_string() };
        let name =
            self.player(side).name().or_else(|| self.tag(&side.to_string())).unwrap_or(unnamed);
        match self.tag(&format!("{side}Elo")) {
            Some(rating) => format!("{name} ({rating})"),
            None => name,
        }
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
        let is_live = self.game.at_main_end();
        if let Legal::Game(mv) = legal
            && self.game.play(mv).is_ok()
        {
            if is_live { self.press_clock() } else { self.go_on_from_here() }
        }
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::Draw | Action::Resign => {
                self.game.result().is_none() && self.players.iter().any(Player::is_person)
            }
            Action::Pause => {
                let is_watched = !self.players.iter().any(Player::is_person);
                (self.clock.is_some() || self.is_paused || is_watched)
                    && self.game.result().is_none()
            }
            Action::Hint => self.game.outcome().is_none(),
            Action::NextVariation | Action::PreviousVariation => self.siblings().len() > 1,
            _ => true,
        }
    }

    fn act(&mut self, action: Action) -> Option<Notice> {
        let end = |game: &Game| (game.main_line().last(), game.result());
        let before = end(&self.game);
        let failure = match action {
            Action::TakeBack => {
                (!self.for_both_sides(Game::take_back)).then_some("There is no move to take back.")
            }
            Action::Redo => {
                (!self.for_both_sides(Game::redo)).then_some("There is no move to redo.")
            }
            Action::StepBack => {
                (!self.game.step_back()).then_some("This is the start of the game.")
            }
            Action::StepForward => (!self.game.step_forward() && self.game.outcome().is_none())
                .then_some("There is no later move."),
            _ => {
                match action {
                    Action::ToStart => self.game.go_to(NodeId::START),
                    Action::ToEnd => self.game.go_to_end(),
                    Action::Pause => self.is_paused ^= true,
                    _ => self.switch_variation(action == Action::NextVariation),
                }
                None
            }
        };
        if end(&self.game) != before {
            self.rewind_clock();
        }
        failure.map(Notice::plain)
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
            vec![NextMistake, Retry, Review, NewGame, TakeBack, StepBack, Save, Open]
        } else if !self.game.claims().is_empty() {
            vec![Draw, Choose, Up, Type, TakeBack]
        } else if !self.game.at_main_end() {
            vec![
                NextMistake,
                Retry,
                StepForward,
                StepBack,
                NextVariation,
                Analysis,
                Annotate,
                Choose,
                Open,
                Flip,
            ]
        } else {
            vec![Up, Choose, Type, Pause, Open, TakeBack, NewGame, Flip]
        }
    }
}
