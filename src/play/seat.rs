//! Who plays a side.

use arbiter::bot::{Level, Rating, uci::Program};

use super::remote::Remote;
use crate::{printable::printable, training::experience::Experience};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Seat {
    /// Someone at this keyboard.
    #[default]
    Person,
    Level(Level),
    /// The computer, like a person of this rating.
    Rated(Rating),
    Engine(Program),
    Remote(Remote),
}

impl Seat {
    /// A first opponent for someone who has said how well they play.
    pub fn suited_to(experience: Experience) -> Option<Seat> {
        match experience {
            Experience::New => Level::all().next().map(Seat::Level),
            _ => experience.rating().map(|it| Seat::Rated(Rating::near(it))),
        }
    }

    pub fn is_person(&self) -> bool {
        *self == Seat::Person
    }

    pub fn remote(&self) -> Option<&Remote> {
        if let Seat::Remote(remote) = self { Some(remote) } else { None }
    }

    /// Whether someone who chooses this opponent is taken for a beginner.
    pub fn is_for_beginners(&self) -> bool {
        match self {
            Seat::Level(level) => level.number() <= 3,
            Seat::Rated(rating) => rating.number() <= 1000,
            Seat::Person | Seat::Engine(_) | Seat::Remote(_) => false,
        }
    }

    /// The name of a computer player.
    pub fn name(&self) -> Option<String> {
        match self {
            Seat::Person | Seat::Remote(_) => None,
            Seat::Level(level) => Some(format!("Level {level}")),
            Seat::Rated(rating) => Some(format!("Arbiter {rating}")),
            Seat::Engine(program) => Some(printable(&program.label()).into_owned()),
        }
    }
}
