//! The three parts of a game.

use arbiter::engine::{Color, Position};

use super::danger::officers;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Phase; 3] = [Phase::Opening, Phase::Middlegame, Phase::Endgame];

    pub fn of(position: &Position) -> Phase {
        match Color::ALL.into_iter().map(|side| officers(position, side).len()).sum() {
            ..=6_usize => Phase::Endgame,
            11.. if position.move_number() <= 12 => Phase::Opening,
            _ => Phase::Middlegame,
        }
    }

    pub fn code(self) -> &'static str {
        match self {
            Phase::Opening => "opening",
            Phase::Middlegame => "middlegame",
            Phase::Endgame => "endgame",
        }
    }
}
