//! What a new game is to be.

use arbiter::{
    engine::{Color, Position},
    game::{Clock, Game, TimeControl},
};

use super::{seat::Seat, state::Match};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    pub start: StartPosition,
    /// The side at the bottom of the board. Without one, it is random.
    pub side: Option<Color>,
    pub clock: Option<TimeControl>,
    pub opponent: Seat,
    /// Who plays the side at the bottom: the person, unless they only watch.
    pub own: Seat,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StartPosition {
    Standard,
    /// By its number, or else random.
    Chess960(Option<u16>),
    Position(Position),
}

impl Default for Plan {
    fn default() -> Plan {
        Plan {
            start: StartPosition::Standard,
            side: Some(Color::White),
            clock: None,
            opponent: Seat::Person,
            own: Seat::Person,
        }
    }
}

impl Plan {
    /// The game, and the side at the bottom.
    pub fn begin(&self, rng: &mut fastrand::Rng) -> (Match, Color) {
        let (mut game, title) = match self.start {
            StartPosition::Standard => (Game::default(), None),
            StartPosition::Position(position) => (Game::new(position), None),
            StartPosition::Chess960(number) => {
                let number = number.unwrap_or_else(|| rng.u16(..960));
                let mut game = Game::new(Position::chess960(number).unwrap_or_default());
                game.set_tag("Variant", "Chess960");
                (game, Some(format!("Chess960, position {number}")))
            }
        };
        if let Some(control) = self.clock {
            game.set_tag("TimeControl", control.tag());
        }
        let side = self.side.unwrap_or_else(|| Color::ALL[rng.usize(..2)]);
        let seats =
            Color::ALL.map(|it| if it == side { &self.own } else { &self.opponent }.clone());
        for (side, seat) in Color::ALL.into_iter().zip(&seats) {
            let maker = if matches!(seat, Seat::Level(_)) { "Arbiter " } else { "" };
            if let Some(name) = seat.name() {
                game.set_tag(&side.to_string(), format!("{maker}{name}"));
            }
        }
        (Match::new(game, title, seats, self.clock.map(Clock::new)), side)
    }
}
