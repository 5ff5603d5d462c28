//! What a search by position needs of a game, at a fraction of the cost of building it.

use super::walk::Listener;
use crate::engine::{Move, Position};

/// The positions of a game's main line, as [`Skimmer`](super::Skimmer) finds them.
#[derive(Debug, Default)]
pub struct MainLine {
    /// Each position's key, with the code of the move played from it, or 0.
    pub positions: Vec<(u64, u16)>,
    /// The material at the start, and after each change.
    pub materials: Vec<[[u8; 5]; 2]>,
    /// White's points, doubled.
    pub points: Option<u8>,
    /// Whether a fault ended the reading of the game.
    pub is_faulty: bool,
    pieces: usize,
    /// How many variations are open.
    depth: usize,
}

impl Listener for MainLine {
    const CHECKS_RESULT: bool = false;

    fn start(&mut self, position: &Position) {
        self.positions.clear();
        self.materials.clear();
        self.positions.push((position.key(), 0));
        self.materials.push(position.material());
        (self.pieces, self.depth) = (position.occupied().len(), 0);
    }

    #[inline(always)]
    fn play(&mut self, mv: Option<Move>, after: &Position) {
        if self.depth > 0 {
            return;
        }
        if let Some((_, code)) = self.positions.last_mut() {
            *code = mv.map_or(0, Move::code);
        }
        self.positions.push((after.key(), 0));
        let pieces = after.occupied().len();
        if pieces != self.pieces || mv.is_some_and(|it| it.promotion().is_some()) {
            self.materials.push(after.material());
            self.pieces = pieces;
        }
    }

    fn open(&mut self) {
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }
}
