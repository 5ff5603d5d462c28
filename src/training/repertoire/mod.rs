//! An opening repertoire: the lines of a PGN, joined wherever they transpose.

mod memory;

pub mod compare;
mod session;
#[cfg(test)]
mod tests;

use std::{collections::HashMap, iter};

use arbiter::{
    engine::{Color, Move, Position},
    game::{Game, NodeId, Notes},
    notation::san,
};
pub use memory::{Cards, Day, Recall, today};
pub use session::{Phase, Session};

use crate::coach::sentence::numbered;

pub struct Repertoire {
    pub side: Color,
    pub games: Vec<Game>,
    /// In the order of the file, with a line's main continuation before its variations.
    entries: Vec<Entry>,
    by_key: HashMap<u64, usize>,
}

/// One position, however many lines reach it.
struct Entry {
    moves: Vec<Choice>,
    /// The entry and the move that first led here.
    from: Option<(usize, Move)>,
    first: Place,
}

/// A node of one of the games.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub game: usize,
    pub node: NodeId,
}

struct Choice {
    mv: Move,
    to: usize,
    /// Where the file has it, with a comment if it has one anywhere.
    place: Place,
}

impl Repertoire {
    /// Without a side, it is the one that a Lichess study faces, or else White.
    pub fn new(games: Vec<Game>, side: Option<Color>) -> Repertoire {
        let faces_black = |game: &Game| {
            game.tag("Orientation").is_some_and(|it| it.eq_ignore_ascii_case("black"))
        };
        let side = side.unwrap_or(if games.first().is_some_and(faces_black) {
            Color::Black
        } else {
            Color::White
        });
        let mut repertoire =
            Repertoire { side, games, entries: Vec::new(), by_key: HashMap::new() };
        for game in 0..repertoire.games.len() {
            let mut pending = vec![(NodeId::START, None)];
            while let Some((node, from)) = pending.pop() {
                let at = repertoire.add(Place { game, node }, from);
                let game = &repertoire.games[game];
                // What follows a null move is a threat or a plan, and no line.
                let step = |&id: &NodeId| Some((id, Some((at, game[id].last_move()?))));
                pending.extend(game[node].children().iter().rev().filter_map(step));
            }
        }
        repertoire
    }

    fn add(&mut self, place: Place, from: Option<(usize, Move)>) -> usize {
        let node = &self.games[place.game][place.node];
        let to = *self.by_key.entry(node.position().key()).or_insert(self.entries.len());
        if to == self.entries.len() {
            self.entries.push(Entry { moves: Vec::new(), from, first: place });
        }
        if let Some((before, mv)) = from {
            let moves = &mut self.entries[before].moves;
            match moves.iter_mut().find(|it| it.mv == mv) {
                None => moves.push(Choice { mv, to, place }),
                Some(known)
                    if self.games[known.place.game][known.place.node]
                        .notes()
                        .comment
                        .is_empty() =>
                {
                    known.place = place
                }
                Some(_) => {}
            }
        }
        to
    }

    /// How many positions have a move to learn.
    pub fn questions(&self) -> usize {
        (0..self.entries.len()).filter(|&at| self.is_question(at)).count()
    }

    fn is_question(&self, at: usize) -> bool {
        self.position(at).turn() == self.side && !self.entries[at].moves.is_empty()
    }

    fn position(&self, at: usize) -> &Position {
        let Place { game, node } = self.entries[at].first;
        self.games[game][node].position()
    }

    fn notes(&self, choice: &Choice) -> &Notes {
        self.games[choice.place.game][choice.place.node].notes()
    }

    /// The first way to an entry: where it starts, and its moves.
    fn way_to(&self, at: usize) -> (Position, Vec<Move>) {
        let steps =
            Vec::from_iter(iter::successors(self.entries[at].from, |it| self.entries[it.0].from));
        (
            *self.position(steps.last().map_or(at, |it| it.0)),
            steps.iter().rev().map(|it| it.1).collect(),
        )
    }

    /// `1. e4 c5 2. Nf3`, for the way to an entry and one move more.
    fn line(&self, at: usize, last: Move) -> String {
        let (start, mut moves) = self.way_to(at);
        moves.push(last);
        numbered(&start, &moves)
    }

    fn names(&self, at: usize) -> Vec<String> {
        self.entries[at].moves.iter().map(|it| san::write(self.position(at), it.mv)).collect()
    }
}
