//! What a new game is to be.

use arbiter::{
    bot::{Level, Rating},
    engine::{Color, Position},
    game::{Clock, Game, NodeId, TimeControl},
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

impl StartPosition {
    /// A game of Chess960 is followed by one from a new start.
    pub fn of_rematch(game: &Game) -> StartPosition {
        match *game[NodeId::START].position() {
            _ if game.is_chess960() => StartPosition::Chess960(None),
            position if position == Position::start() => StartPosition::Standard,
            position => StartPosition::Position(position),
        }
    }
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
    /// The same game again with the sides changed, unless it is other people's. `bottom` is the side
    /// that is nearest now.
    pub fn rematch(state: &Match, bottom: Color) -> Option<Plan> {
        let (game, own) = (state.game(), state.lone_person().unwrap_or(bottom));
        let is_for_two = state.seats().iter().all(Seat::is_person);
        if is_for_two && game.tag("White").is_some_and(|it| it != "?") || state.remote().is_some() {
            return None;
        }
        let start = StartPosition::of_rematch(game);
        // A set position is there to be tried again from the same side.
        let keeps_side =
            !state.has_person() || is_for_two || matches!(start, StartPosition::Position(_));
        Some(Plan {
            start,
            side: Some(if keeps_side { own } else { !own }),
            clock: game
                .tag("TimeControl")
                .and_then(|it| TimeControl::from_tag(it).ok())
                .filter(|_| state.clock().is_some()),
            opponent: state.seat(!own).clone(),
            own: state.seat(own).clone(),
        })
    }

    /// The same against the opponent that fits the person's result, if there is one: never a harder one
    /// after a loss, nor an easier one after a win. `suggested` suits the rating that the game gave.
    pub fn next_opponent(self, has_won: Option<bool>, suggested: Option<Rating>) -> Option<Plan> {
        let opponent = match (&self.opponent, has_won) {
            (Seat::Level(level), Some(true)) => Seat::Level(Level::new(level.number() + 1)?),
            (Seat::Level(level), Some(false)) => Seat::Level(Level::new(level.number() - 1)?),
            (&Seat::Rated(now), Some(true)) => {
                let next = suggested.or(Rating::round_ones().find(|&it| it > now));
                Seat::Rated(next.filter(|&it| it > now)?)
            }
            (&Seat::Rated(now), Some(false)) => {
                let below = Rating::round_ones().filter(|&it| it < now).last();
                Seat::Rated(suggested.filter(|&it| it < now).or(below)?)
            }
            (&Seat::Rated(now), None) => Seat::Rated(suggested.filter(|&it| it != now)?),
            _ => return None,
        };
        Some(Plan { opponent, ..self })
    }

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
            if let Seat::Rated(rating) = seat {
                game.set_tag(&format!("{side}Elo"), rating.to_string());
            }
        }
        let state = Match::new(game, title, seats, self.clock.map(Clock::new));
        (state.rated_if(!matches!(self.start, StartPosition::Position(_))), side)
    }
}
