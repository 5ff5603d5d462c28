//! The openings of one player's games, with each colour.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    iter,
};

use arbiter::{
    bot::Situation,
    engine::{Color, Move, Position},
    game::{Game, NodeId},
};

use super::coverage::line_from;

const MOST_PLIES: usize = 24;

#[derive(Default)]
pub struct PlayerTree {
    /// In the order in which they were met.
    pub reached: Vec<Reached>,
    by_key: HashMap<(Color, u64), usize>,
}

/// One position, in the games with one colour.
pub struct Reached {
    /// The player's.
    pub side: Color,
    /// The first way there, from the usual start.
    pub way: Vec<Move>,
    pub position: Position,
    pub games: usize,
    /// The games that have a result, and the player's points in them.
    pub finished: usize,
    pub points: f32,
    /// With their games, the most played first.
    pub moves: Vec<(Move, usize)>,
}

impl Reached {
    pub fn situation(&self) -> Situation {
        line_from(Position::start(), &self.way)
    }

    pub fn is_own_turn(&self) -> bool {
        self.position.turn() == self.side
    }
}

impl PlayerTree {
    /// A game from a set position has no opening, and is left out.
    pub fn add(&mut self, game: &Game, side: Color) {
        if *game[NodeId::START].position() != Position::start() {
            return;
        }
        let points =
            game.result().map(|it| it.winner().map_or(0.5, |it| u8::from(it == side).into()));
        let (mut way, mut seen) = (Vec::new(), HashSet::new());
        for node in iter::once(NodeId::START).chain(game.main_line()).take(MOST_PLIES + 1) {
            let position = *game[node].position();
            let next = game[node].children().first().and_then(|&it| game[it].last_move());
            if seen.insert(position.key()) {
                let reached = self.reach(side, position, &way);
                reached.games += 1;
                reached.finished += usize::from(points.is_some());
                reached.points += points.unwrap_or(0.0);
                match reached.moves.iter_mut().find(|it| Some(it.0) == next) {
                    Some(known) => known.1 += 1,
                    None => reached.moves.extend(next.map(|mv| (mv, 1))),
                }
                reached.moves.sort_by_key(|it| Reverse(it.1));
            }
            let Some(mv) = next else { break };
            way.push(mv);
        }
    }

    fn reach(&mut self, side: Color, position: Position, way: &[Move]) -> &mut Reached {
        let at = *self.by_key.entry((side, position.key())).or_insert(self.reached.len());
        if at == self.reached.len() {
            let (games, finished, points, moves) = Default::default();
            self.reached.push(Reached {
                side,
                way: way.to_vec(),
                position,
                games,
                finished,
                points,
                moves,
            });
        }
        &mut self.reached[at]
    }

    pub fn get(&self, side: Color, position: &Position) -> Option<&Reached> {
        Some(&self.reached[*self.by_key.get(&(side, position.key()))?])
    }

    /// Either side's, with their games.
    pub fn moves(&self, side: Color, position: &Position) -> &[(Move, usize)] {
        self.get(side, position).map_or(&[], |it| &it.moves)
    }

    pub fn games(&self, side: Color) -> usize {
        self.get(side, &Position::start()).map_or(0, |it| it.games)
    }
}
