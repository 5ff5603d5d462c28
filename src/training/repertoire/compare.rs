//! Holding a repertoire against games: what it has no answer to, and where it was left.

use std::{cmp::Reverse, collections::HashMap};

use arbiter::{
    engine::{Color, Move, Position},
    game::{Game, NodeId},
};

use super::{Cause, Place, Repertoire};
use crate::counted::counted;

/// A reply of the other side that the repertoire does not answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Gap {
    /// The moves, with that reply last.
    pub line: String,
    pub mv: Move,
    /// The person's.
    pub side: Color,
    /// Where it would be added.
    pub place: Place,
    pub games: u64,
    /// Of the games that went on from that position.
    pub per_cent: u64,
}

/// A move with which games left the repertoire for good.
#[derive(Debug, Clone)]
pub struct Departure {
    /// The moves, with that one last.
    pub line: String,
    /// The person's.
    pub side: Color,
    /// Whether the person played it.
    pub is_own: bool,
    /// What the repertoire has there.
    pub expected: Vec<String>,
    pub games: usize,
    /// The first of them, at that move.
    pub example: Game,
}

impl Gap {
    pub fn in_words(&self) -> String {
        let games = counted(self.games, "game");
        format!("{games}, {}% of the replies", self.per_cent)
    }
}

impl Departure {
    pub fn in_words(&self) -> String {
        let games = counted(self.games, "game");
        match self.is_own {
            true if self.expected.is_empty() => {
                format!("{games}; you left it, with a move that it marks as bad")
            }
            true => format!("{games}; you left it, and it has {}", self.expected.join(" or ")),
            false => format!("{games}; it has no answer to that"),
        }
    }
}

impl Repertoire {
    /// The commonest first. `played` gives the moves of a position, with their numbers of games.
    pub fn gaps<E>(
        &self,
        mut played: impl FnMut(&Position) -> Result<Vec<(Move, u64)>, E>,
        most: usize,
    ) -> Result<Vec<Gap>, E> {
        let mut found = Vec::new();
        for at in (0..self.entries.len()).filter(|&at| !self.is_own_turn(at)) {
            let side = self.entries[at].side;
            let moves = played(self.position(at))?;
            let all: u64 = moves.iter().map(|it| it.1).sum();
            for (mv, games) in moves {
                let after = self
                    .position(at)
                    .play(mv)
                    .ok()
                    .and_then(|it| self.by_key.get(&(side, it.key())));
                if !after.is_some_and(|&it| self.is_question(it)) {
                    found.push((at, mv, games, (games * 100 + all / 2) / all.max(1)));
                }
            }
        }
        found.sort_by_key(|&(_, _, games, _)| Reverse(games));
        let gap = |(at, mv, games, per_cent): (usize, _, _, _)| Gap {
            line: self.line(at, mv),
            mv,
            side: self.entries[at].side,
            place: self.entries[at].first,
            games,
            per_cent,
        };
        Ok(found.into_iter().take(most).map(gap).collect())
    }

    /// For games with the person's side in each. The person's own moves come first, and then
    /// the commonest. A game that follows a line to its end has none.
    pub fn departures(&self, games: impl Iterator<Item = (Game, Color)>) -> Vec<Departure> {
        let (mut found, mut places) = (Vec::<Departure>::new(), HashMap::new());
        for (mut game, side) in games {
            let Some((at, node, mv)) = self.left_at(&game, side) else { continue };
            let place = *places.entry((at, mv)).or_insert(found.len());
            if let Some(known) = found.get_mut(place) {
                known.games += 1;
                continue;
            }
            game.go_to(node);
            let is_own = self.is_own_turn(at);
            let (line, expected) = (self.line(at, mv), self.names(at));
            found.push(Departure { line, side, is_own, expected, games: 1, example: game });
        }
        found.sort_by_key(|it| (!it.is_own, Reverse(it.games)));
        found
    }

    /// The entry at which a game leaves for good, with the node and the move that follow.
    fn left_at(&self, game: &Game, side: Color) -> Option<(usize, NodeId, Move)> {
        let exit = self.exit(game, side).filter(|it| it.cause != Cause::LineEnded)?;
        let (at, next) = (*self.by_key.get(&(side, game[exit.last].position().key()))?, exit.next?);
        Some((at, next, game[next].last_move()?))
    }
}
