//! What a move does for the side that plays it.

mod king;
mod pawns;
mod pieces;
mod rook_endings;
mod sequels;
mod threats;
mod trades;

use arbiter::{
    bot::exchange,
    engine::{Bitboard, Color, Move, Position, Role, attack_queries},
};

use super::Point;
use crate::coach::played_line::PlayedLine;

/// What the move at one half-move of a line does, the weightiest first.
pub fn merits(line: &PlayedLine, ply: usize) -> Vec<Point> {
    let Some(it) = Change::new(line, ply) else { return Vec::new() };
    let mut found = it.own_merits();
    found.extend([it.route(), it.preparation(), it.prevention()].into_iter().flatten());
    found.sort_by_cached_key(|it| -it.weight);
    found
}

/// The textbook method that the move is a step of. It says more than the material that follows.
pub fn method(line: &PlayedLine, ply: usize) -> Option<Point> {
    let it = Change::new(line, ply)?;
    it.greek_gift().or_else(|| it.bridge()).or_else(|| it.philidor())
}

struct Change<'a> {
    line: &'a PlayedLine,
    ply: usize,
    before: &'a Position,
    after: &'a Position,
    mv: Move,
    side: Color,
}

impl<'a> Change<'a> {
    fn new(line: &'a PlayedLine, ply: usize) -> Option<Change<'a>> {
        let mv = *line.moves.get(ply)?;
        let (before, after) = (&line.positions[ply], &line.positions[ply + 1]);
        Some(Change { line, ply, before, after, mv, side: before.turn() })
    }

    /// Those that do not rest on the merits of another move.
    fn own_merits(&self) -> Vec<Point> {
        let found = [
            self.greek_gift(),
            self.bridge(),
            self.philidor(),
            self.trap(),
            self.fork(),
            self.skewer(),
            self.discovery(),
            self.capture(),
            self.mate_threat(),
            self.king_hunt(),
            self.castling(),
            self.trade(),
            self.offer(),
            self.coming_trade(),
            self.pawn_trade(),
            self.threat(),
            self.pin(),
            self.pressure(),
            self.defence(),
            self.unpin(),
            self.development(),
            self.centre(),
            self.pawn_break(),
            self.minority_attack(),
            self.storm(),
            self.passed_pawn(),
            self.against_a_passed_pawn(),
            self.majority(),
            self.fixing(),
            self.space(),
            self.cut_off(),
            self.active_rook(),
            self.seventh_rank(),
            self.file(),
            self.diagonal(),
            self.outpost(),
            self.attack(),
            self.guard(),
            self.king_step(),
            self.active_king(),
            self.activity(),
            self.freeing(),
            self.support(),
        ];
        found.into_iter().flatten().collect()
    }

    /// The move so many half-moves later.
    fn later(&self, plies: usize) -> Option<Move> {
        self.line.moves.get(self.ply + plies).copied()
    }

    /// Whether the side takes on one of these squares within its next three moves.
    fn takes_later(&self, squares: Bitboard) -> bool {
        let mut captures = [2, 4, 6].into_iter().filter_map(|it| self.line.capture(self.ply + it));
        captures.any(|it| squares.contains(it.to()))
    }

    /// The squares that the piece attacks now, and did not before.
    fn newly_attacked(&self) -> Bitboard {
        attack_queries::attacks(self.after, self.mv.to())
            & !attack_queries::attacks(self.before, self.mv.from())
    }

    /// Whether taking the piece would win nothing by the count on its square.
    fn is_guarded(&self) -> bool {
        exchange(self.before, self.mv) >= 0
    }

    /// The same, or else the best reply leaves it alone.
    fn is_safe(&self) -> bool {
        self.is_guarded() || self.later(1).is_some_and(|it| it.to() != self.mv.to())
    }

    /// Whether the piece stays where it has gone, so that what it does from there counts.
    fn stays(&self) -> bool {
        let is_taken = self.later(1).is_some_and(|it| it.to() == self.mv.to());
        let is_even_trade = self.is_capture() && exchange(self.before, self.mv) == 0;
        self.is_safe() && !is_taken && !is_even_trade
    }

    fn is_capture(&self) -> bool {
        self.before.captured_by(self.mv).is_some()
    }

    fn is_quiet(&self, roles: &[Role]) -> bool {
        roles.contains(&self.mv.role()) && !self.is_capture() && self.mv.wing().is_none()
    }
}
