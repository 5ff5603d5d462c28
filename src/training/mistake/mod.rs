//! A mistake from one of the person's own games, as an exercise.

mod attempt;

use arbiter::{
    engine::{Color, Move},
    game::{Game, NodeId},
    notation::{fen, san},
};
pub use attempt::{MistakeAttempt, Stage};
use serde::{Deserialize, Serialize};

use super::puzzle::position_key;
use crate::coach::{habit::Habit, report::Example};

/// In characters.
const LONGEST_NAME: usize = 40;

/// It is stored whole, since its game may be gone when it is due.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// Of the position in which it was made.
    pub key: u32,
    pub habit: Habit,
    fen: String,
    /// The opponent's move from `fen` if there was one, and then the mistake.
    moves: Vec<String>,
    pub opponent: Option<String>,
}

impl Mistake {
    pub fn of(example: &Example) -> Option<Mistake> {
        Mistake::at(&example.game, example.node, example.habit)
    }

    pub fn at(game: &Game, node: NodeId, habit: Habit) -> Option<Mistake> {
        let before = game[node].parent()?;
        let name = |id: NodeId| {
            Some(san::write(game[game[id].parent()?].position(), game[id].last_move()?))
        };
        let lead_in = name(before);
        let start = game[before].parent().filter(|_| lead_in.is_some()).unwrap_or(before);
        Some(Mistake {
            key: position_key(game[before].position()),
            habit,
            fen: fen::write(game[start].position()),
            moves: lead_in.into_iter().chain([name(node)?]).collect(),
            opponent: name_of(game, game[node].position().turn()),
        })
    }

    /// The game up to the mistake, and that move.
    fn game(&self) -> Option<(Game, Move)> {
        let mut game = Game::for_exercise(fen::parse(&self.fen).ok()?);
        let (played, lead_in) = self.moves.split_last()?;
        for word in lead_in {
            game.play(san::parse(game.position(), word).ok()?).ok()?;
        }
        let played = san::parse(game.position(), played).ok()?;
        Some((game, played))
    }
}

/// A player's name, if the game has it.
pub fn name_of(game: &Game, side: Color) -> Option<String> {
    let name = game.tag(&side.to_string()).filter(|it| !["", "?"].contains(it))?;
    Some(name.chars().take(LONGEST_NAME).collect())
}
