//! What a new game is to be.

use arbiter::{
    engine::{Color, Position},
    game::{Clock, Game, TimeControl},
};

use super::Play;
use crate::{
    library::document::Document,
    play::seat::{LastChoice, Player},
    ui::{rules::Rules, screen::Screen},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    pub opening: Opening,
    /// The side at the bottom of the board. Without one, it is drawn by lot.
    pub side: Option<Color>,
    pub clock: Option<TimeControl>,
    pub opponent: Player,
    /// Who plays the side at the bottom: the person, unless they only watch.
    pub own: Player,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Standard,
    /// By its number, or else drawn by lot.
    Chess960(Option<u16>),
    Position(Position),
}

impl Default for Plan {
    fn default() -> Plan {
        Plan {
            opening: Opening::Standard,
            side: Some(Color::White),
            clock: None,
            opponent: Player::Person,
            own: Player::Person,
        }
    }
}

impl Plan {
    /// The game, and the side at the bottom.
    pub fn begin(&self, lots: &mut fastrand::Rng) -> (Play, Color) {
        let (game, title) = match self.opening {
            Opening::Standard => (Game::default(), None),
            Opening::Position(position) => (Game::new(position), None),
            Opening::Chess960(number) => {
                let number = number.unwrap_or_else(|| lots.u16(..960));
                let mut game = Game::new(Position::chess960(number).unwrap_or_default());
                game.set_tag("Variant", "Chess960");
                (game, Some(format!("Chess960, position {number}")))
            }
        };
        let mut play = Play { game, title, clock: self.clock.map(Clock::new), ..Play::default() };
        if let Some(control) = self.clock {
            play.game.set_tag("TimeControl", control.tag());
        }
        let side = self.side.unwrap_or_else(|| Color::ALL[lots.usize(..2)]);
        for (side, player) in [(side, &self.own), (!side, &self.opponent)] {
            play.players[side as usize] = player.clone();
            let maker = if matches!(player, Player::Level(_)) { "Arbiter " } else { "" };
            if let Some(name) = player.name() {
                play.game.set_tag(&side.to_string(), format!("{maker}{name}"));
            }
        }
        (play, side)
    }

    pub fn remembered(&self) -> LastChoice {
        LastChoice {
            opponent: self.opponent.stored(),
            own: self.own.stored(),
            side: self.side.map_or("lot", Color::name).to_owned(),
            chess960: matches!(self.opening, Opening::Chess960(_)),
            clock: self.clock.map(|control| control.to_string()),
            ..LastChoice::default()
        }
    }

    pub fn recalled(last: &LastChoice) -> Plan {
        Plan {
            opening: if last.chess960 { Opening::Chess960(None) } else { Opening::Standard },
            side: match last.side.as_str() {
                "lot" => None,
                "black" => Some(Color::Black),
                _ => Some(Color::White),
            },
            clock: last.clock.as_ref().and_then(|text| text.parse().ok()),
            opponent: Player::from_stored(&last.opponent).unwrap_or_default(),
            own: Player::from_stored(&last.own).unwrap_or_default(),
        }
    }
}

impl Opening {
    /// The position that a file ends in, if it holds one game or one legal position.
    pub fn at_end_of(document: Document) -> Option<Opening> {
        let is_many = matches!(document, Document::Collection(_) | Document::Puzzles(_));
        let mut screen = Screen::new(document, "");
        screen.act(crate::ui::keymap::Action::ToEnd);
        let Rules::Game(game) = screen.rules() else { return None };
        (!is_many).then(|| Opening::Position(*game.position()))
    }
}
