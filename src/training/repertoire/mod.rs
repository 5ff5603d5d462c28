//! An opening repertoire: the lines of a PGN, joined wherever they transpose.

mod memory;

mod sides;

pub mod building;
#[cfg(test)]
mod building_tests;
mod candidates;
mod check;
pub mod compare;
mod coverage;
mod edit;
mod exit;
mod player_tree;
mod session;
mod sparring;
mod suggest;
#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, HashSet},
    iter,
};

use arbiter::{
    engine::{Color, Move, Position},
    game::{Game, NodeId, Notes},
    notation::san,
};
pub use candidates::purpose_of;
pub use check::fault;
pub use coverage::{MOVES_COUNTED, followed_by, line_from};
pub use edit::{Edit, game_of, new_chapter};
pub use exit::{Cause, Exit};
pub use memory::{Cards, MoveName, Recall};
pub use player_tree::{PlayerTree, Reached};
pub use session::{Phase, Session};
pub use sides::Sides;
pub use sparring::{Sparring, afterword};
pub use suggest::Draft;

use crate::coach::sentence::numbered;

pub struct Repertoire {
    pub sides: Sides,
    /// The side that was asked for, if any.
    pub asked: Option<Color>,
    pub games: Vec<Game>,
    /// In the order of the file, with a line's main continuation before its variations.
    entries: Vec<Entry>,
    by_key: HashMap<(Color, u64), usize>,
}

/// One position, however many lines of one side reach it.
struct Entry {
    /// The person's.
    side: Color,
    moves: Vec<Choice>,
    /// The person's moves that the file marks as bad.
    warnings: Vec<(Move, Place)>,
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

impl Place {
    fn notes(self, games: &[Game]) -> &Notes {
        games[self.game][self.node].notes()
    }

    /// The other place of the same move, if this one has no comment.
    fn or_commented(self, other: Place, games: &[Game]) -> Place {
        if self.notes(games).comment.is_empty() { other } else { self }
    }
}

struct Choice {
    mv: Move,
    to: usize,
    /// Where the file has it, with a comment if it has one anywhere.
    place: Place,
}

impl Repertoire {
    pub fn new(games: Vec<Game>, asked: Option<Color>) -> Repertoire {
        let (sides, chapters) = Sides::of(&games, asked);
        let bad_moves = bad_moves(&games, &chapters);
        let mut repertoire =
            Repertoire { sides, asked, games, entries: Vec::new(), by_key: HashMap::new() };
        for (game, side) in chapters {
            let mut pending = vec![(NodeId::START, None::<(usize, Move)>)];
            while let Some((node, from)) = pending.pop() {
                let place = Place { game, node };
                if let Some((at, mv)) = from
                    && bad_moves.contains(&(side, repertoire.position(at).key(), mv))
                {
                    repertoire.add_warning(at, mv, place);
                    continue;
                }
                let at = repertoire.add(side, place, from);
                let game = &repertoire.games[game];
                // What follows a null move is a threat or a plan, and no line.
                let step = |&id: &NodeId| Some((id, Some((at, game[id].last_move()?))));
                pending.extend(game[node].children().iter().rev().filter_map(step));
            }
        }
        repertoire
    }

    fn add(&mut self, side: Color, place: Place, from: Option<(usize, Move)>) -> usize {
        let key = self.games[place.game][place.node].position().key();
        let to = *self.by_key.entry((side, key)).or_insert(self.entries.len());
        if to == self.entries.len() {
            let (moves, warnings) = Default::default();
            self.entries.push(Entry { side, moves, warnings, from, first: place });
        }
        if let Some((before, mv)) = from {
            let moves = &mut self.entries[before].moves;
            match moves.iter_mut().find(|it| it.mv == mv) {
                None => moves.push(Choice { mv, to, place }),
                Some(known) => known.place = known.place.or_commented(place, &self.games),
            }
        }
        to
    }

    fn add_warning(&mut self, at: usize, mv: Move, place: Place) {
        let warnings = &mut self.entries[at].warnings;
        match warnings.iter_mut().find(|it| it.0 == mv) {
            None => warnings.push((mv, place)),
            Some((_, known)) => *known = known.or_commented(place, &self.games),
        }
    }

    /// What the file says of a move that it marks as bad.
    fn warning(&self, at: usize, mv: Move) -> Option<&Notes> {
        Some(self.entries[at].warnings.iter().find(|it| it.0 == mv)?.1.notes(&self.games))
    }

    /// How many positions have a move to learn.
    pub fn questions(&self) -> usize {
        (0..self.entries.len()).filter(|&at| self.is_question(at)).count()
    }

    /// The same for one side.
    pub fn questions_as(&self, side: Color) -> usize {
        (0..self.entries.len())
            .filter(|&at| self.entries[at].side == side && self.is_question(at))
            .count()
    }

    /// Either side's moves in a position, in the lines in which the person has this side.
    pub fn moves(&self, side: Color, position: &Position) -> Vec<Move> {
        let entry = self.by_key.get(&(side, position.key())).map(|&at| &self.entries[at]);
        entry.into_iter().flat_map(|it| &it.moves).map(|it| it.mv).collect()
    }

    /// Whether any of its games branches, or names a side, as a plain game does not.
    pub fn has_variations(&self) -> bool {
        let branches = |game: &Game| {
            game.main_line().chain([NodeId::START]).any(|it| game[it].children().len() > 1)
        };
        self.games.iter().any(|it| branches(it) || sides::faced(it).is_some())
    }

    fn is_question(&self, at: usize) -> bool {
        self.is_own_turn(at) && !self.entries[at].moves.is_empty()
    }

    fn is_own_turn(&self, at: usize) -> bool {
        self.position(at).turn() == self.entries[at].side
    }

    fn position(&self, at: usize) -> &Position {
        let Place { game, node } = self.entries[at].first;
        self.games[game][node].position()
    }

    fn notes(&self, choice: &Choice) -> &Notes {
        choice.place.notes(&self.games)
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

/// With `?` or `??`.
fn is_marked_bad(notes: &Notes) -> bool {
    notes.nags.iter().any(|it| [2, 4].contains(it))
}

/// The person's moves that are marked as bad anywhere, each with its side and its position's key.
fn bad_moves(games: &[Game], chapters: &[(usize, Color)]) -> HashSet<(Color, u64, Move)> {
    let mut found = HashSet::new();
    for &(game, side) in chapters {
        let (game, mut pending) = (&games[game], vec![NodeId::START]);
        while let Some(node) = pending.pop() {
            let (position, next) = (game[node].position(), game[node].children());
            pending.extend(next);
            for child in next.iter().map(|&it| &game[it]).filter(|_| position.turn() == side) {
                if is_marked_bad(child.notes()) {
                    found.extend(child.last_move().map(|mv| (side, position.key(), mv)));
                }
            }
        }
    }
    found
}
