//! What a move spoils for the side that plays it, and a better move does not.

mod king;
mod pawns;
mod pieces;

use arbiter::{
    bot::lead,
    engine::{Bitboard, Color, Move, Position, Role, Square},
};

use super::{Point, facts::*};
use crate::coach::{
    danger::{officers, role_on},
    played_line::PlayedLine,
    sentence::{Sentence, sentence, this, variation},
};

/// Two lines from one position. Each has a move.
pub struct Comparison<'a> {
    pub played: &'a PlayedLine,
    pub best: &'a PlayedLine,
}

pub fn flaws(lines: &Comparison) -> Vec<Point> {
    let found = [
        lines.lost_castling(),
        lines.loosened_king(),
        lines.hook(),
        lines.broken_shelter(),
        lines.helpful_check(),
        lines.released_king(),
        lines.lost_philidor(),
        lines.lost_time(),
        lines.needless_prod(),
        lines.neglected_development(),
        lines.weak_square(),
        lines.spoilt_pawns(),
        lines.passed_pawn(),
        lines.worsened_bishop(),
        lines.freed_piece(),
        lines.shut_in(),
        lines.bad_trade(),
        lines.lost_post(),
        lines.passive_move(),
    ];
    found.into_iter().flatten().collect()
}

impl Comparison<'_> {
    fn side(&self) -> Color {
        self.played.attacker()
    }

    fn mv(&self) -> Move {
        self.played.moves[0]
    }

    fn before(&self) -> &Position {
        &self.played.positions[0]
    }

    fn after(&self) -> &Position {
        &self.played.positions[1]
    }

    /// The positions once any exchange that each move begins or allows is over.
    fn ends(&self) -> [&Position; 2] {
        [self.played, self.best].map(|line| line.calm_after(1))
    }

    /// "This ...", or "After 12... Bxf3 13. gxf3, this ..." if it takes those moves to show.
    fn this_once(&self, has_happened: impl Fn(&Position) -> bool, deed: String) -> Sentence {
        match self.played.positions.iter().position(has_happened).unwrap_or(1) {
            ..=1 => this(deed),
            plies => {
                let moves = variation(self.after(), &self.played.moves[1..plies]);
                this(deed).with_subject(sentence!["After ", moves, ", this"])
            }
        }
    }

    /// The pieces whose way the move blocks, so that they have hardly a square left.
    fn blocked(&self) -> Bitboard {
        let pieces = officers(self.before(), self.side()) & officers(self.after(), self.side());
        let is_blocked = |&it: &Square| {
            let [old, new] = [self.before(), self.after()].map(|position| scope(position, it));
            role_on(self.after(), it) != Some(Role::Knight) && new <= 2 && old >= new + 3
        };
        pieces.into_iter().filter(is_blocked).collect()
    }

    /// A change that comes of losing material is not what is wrong with it.
    fn is_even(&self, position: &Position) -> bool {
        lead(position, self.side()) >= lead(self.before(), self.side())
    }

    /// The positions of the better line's first few moves, in which the same fault may come.
    fn otherwise(&self) -> impl Iterator<Item = &Position> {
        [1, 3, 5].into_iter().map(|it| self.best.calm_after(it))
    }

    /// The other side's first few moves after this one.
    fn replies(&self) -> impl Iterator<Item = Move> {
        self.played.moves.iter().copied().skip(1).step_by(2).take(4)
    }
}
