//! When each move is due again.

use std::collections::BTreeMap;

use arbiter::{
    engine::{Move, Position},
    notation::{fen, san},
};
use serde::{Deserialize, Serialize};

use crate::training::schedule::{Card, Day};

/// By position and move, and not by file or line. So progress survives any edit, but for one that
/// changes the answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Cards(BTreeMap<MoveName, Card>);

/// A position's FEN without its counters, and a move in it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MoveName(String);

/// One first try at a move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recall {
    pub name: MoveName,
    pub is_right: bool,
    /// None if the answer was asked for.
    pub played: Option<Move>,
}

impl MoveName {
    pub fn new(position: &Position, mv: Move) -> MoveName {
        let fen = fen::write(position);
        let place = fen.rsplitn(3, ' ').last().unwrap_or_default();
        MoveName(format!("{place} {}", san::write(position, mv)))
    }
}

impl Cards {
    pub fn get(&self, name: &MoveName, today: Day) -> Option<Card> {
        Some(self.0.get(name)?.as_of(today))
    }

    /// The move was not played in a game on that day, so it is due at once.
    pub fn forget(&mut self, name: &MoveName, day: Day) {
        let mut card = Card::after(self.0.get(name).copied(), day, false);
        card.due = day;
        self.0.insert(name.clone(), card);
    }

    pub fn record(&mut self, name: &MoveName, day: Day, is_right: bool) {
        self.0.insert(name.clone(), Card::after(self.0.get(name).copied(), day, is_right));
    }
}
