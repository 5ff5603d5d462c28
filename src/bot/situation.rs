//! A position with the moves that led to it, which the draw rules need.

use std::collections::HashSet;

use crate::{
    engine::{Move, Position, Refusal},
    game::{Claim, Game, NodeId},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Situation {
    /// The start, and the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Situation {
    pub fn new(start: Position) -> Situation {
        Situation { positions: vec![start], moves: Vec::new() }
    }

    /// A game up to one of its nodes. It starts after the last null move, if there is one.
    pub fn of(game: &Game, id: NodeId) -> Situation {
        let back =
            std::iter::successors(Some(id), |&id| game[id].last_move().and(game[id].parent()));
        let mut nodes: Vec<_> = back.map(|id| &game[id]).collect();
        nodes.reverse();
        Situation {
            positions: nodes.iter().map(|node| *node.position()).collect(),
            moves: nodes.iter().filter_map(|node| node.last_move()).collect(),
        }
    }

    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        self.positions.push(self.position().play(mv)?);
        self.moves.push(mv);
        Ok(())
    }

    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The last move, with the position that it was played in.
    pub fn last(&self) -> Option<(&Position, Move)> {
        self.earlier(0)
    }

    /// The same for so many moves before the last.
    pub fn earlier(&self, back: usize) -> Option<(&Position, Move)> {
        let ply = self.moves.len().checked_sub(back + 1)?;
        Some((&self.positions[ply], self.moves[ply]))
    }

    /// A draw that may be claimed here.
    pub fn claim(&self) -> Option<Claim> {
        let now = self.position();
        if self.positions.iter().filter(|it| it.repeats(now)).count() >= 3 {
            return Some(Claim::ThreefoldRepetition);
        }
        (now.halfmoves >= 100 && !now.is_checkmate()).then_some(Claim::FiftyMoves)
    }

    /// Whether any position has occurred twice since the last capture or pawn move.
    pub(super) fn has_repetition(&self) -> bool {
        let first = self.moves.len().saturating_sub(self.position().halfmoves as usize);
        let mut seen = HashSet::new();
        !self.keys().skip(first).all(|key| seen.insert(key))
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = u64> + '_ {
        self.positions.iter().map(|position| position.key)
    }
}
