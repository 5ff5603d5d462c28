//! Who plays a side.

use arbiter::bot::{Level, uci::Program};

use crate::printable::printable;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Seat {
    /// Someone at this keyboard.
    #[default]
    Person,
    Level(Level),
    Engine(Program),
}

impl Seat {
    pub fn is_person(&self) -> bool {
        *self == Seat::Person
    }

    /// The name of a computer player.
    pub fn name(&self) -> Option<String> {
        match self {
            Seat::Person => None,
            Seat::Level(level) => Some(format!("Level {level}")),
            Seat::Engine(program) => Some(printable(&program.label()).into_owned()),
        }
    }
}
