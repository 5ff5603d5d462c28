//! What a new game is to be.

use arbiter::{
    engine::{Color, Position},
    game::{Clock, Game, TimeControl},
};

use super::Play;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    pub opening: Opening,
    /// The side at the bottom of the board. Without one, it is drawn by lot.
    pub side: Option<Color>,
    pub clock: Option<TimeControl>,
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
        Plan { opening: Opening::Standard, side: Some(Color::White), clock: None }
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
        (play, self.side.unwrap_or_else(|| Color::ALL[lots.usize(..2)]))
    }
}
