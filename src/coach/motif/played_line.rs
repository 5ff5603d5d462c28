//! A line played out on the board, and the material that it wins.

use arbiter::engine::{Bitboard, Move, Position};

use crate::coach::danger::{best_profit, material_won};

/// How many half-moves a gain has to last before it is believed.
const LASTING: usize = 4;

/// The side that starts is the attacker, and plays the even half-moves.
pub struct PlayedLine {
    pub moves: Vec<Move>,
    /// The position before each move, and the last.
    pub positions: Vec<Position>,
}

impl PlayedLine {
    /// As much of the line as is legal.
    pub fn new(start: &Position, line: &[Move]) -> PlayedLine {
        let mut positions = vec![*start];
        for &mv in line {
            let Ok(next) = positions[positions.len() - 1].play(mv) else { break };
            positions.push(next);
        }
        PlayedLine { moves: line[..positions.len() - 1].to_vec(), positions }
    }

    /// In how many moves the attacker mates.
    pub fn mate(&self) -> Option<usize> {
        let plies = self.moves.len();
        (plies % 2 == 1 && self.positions[plies].is_checkmate()).then_some(plies.div_ceil(2))
    }

    /// The move at `ply`, if it captures.
    pub fn capture(&self, ply: usize) -> Option<Move> {
        self.moves.get(ply).copied().filter(|&mv| self.positions[ply].captured_by(mv).is_some())
    }

    pub fn material_won(&self, ply: usize) -> i32 {
        self.moves.get(ply).map_or(0, |&mv| material_won(&self.positions[ply], mv))
    }

    /// The first number of half-moves, from `least` on, after which the fighting pauses.
    pub fn calm(&self, least: usize) -> usize {
        let is_calm = |&ply: &usize| {
            let (mine, next) = (&self.positions[ply], &self.positions[ply + 1]);
            self.material_won(ply) == 0 && !mine.is_check() && !next.is_check()
        };
        (least..self.moves.len()).find(is_calm).unwrap_or(self.moves.len())
    }

    /// What the attacker has won for good once the fighting that follows `plies` half-moves is over.
    pub fn gain(&self, plies: usize) -> i32 {
        let calm = self.calm(plies);
        self.balance(calm).min(self.balance(self.calm(calm + LASTING)))
    }

    /// A line may break off in the middle of an exchange, which is then finished against the attacker.
    fn balance(&self, plies: usize) -> i32 {
        let signed =
            |ply| if ply % 2 == 0 { self.material_won(ply) } else { -self.material_won(ply) };
        let (sum, end) = ((0..plies).map(signed).sum::<i32>(), &self.positions[plies]);
        if plies == self.moves.len() && plies % 2 == 1 {
            return sum - best_profit(end, end.turn(), !Bitboard::EMPTY);
        }
        sum
    }
}
