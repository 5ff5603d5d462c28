//! How a move changes a position.

use std::hint::select_unpredictable;

use super::{
    Bitboard, Color, Move, Piece, Position, Role, Square, attacks, checks_and_pins::ChecksAndPins,
    movement::pawn_attacks, moves::Kind, position::Passed, zobrist,
};

impl Position {
    /// The position after a move that this position generated.
    pub(crate) fn after(&self, mv: Move) -> Position {
        let mut next = *self;
        match self.turn {
            Color::White => next.advance(Color::White, mv),
            Color::Black => next.advance(Color::Black, mv),
        }
        next
    }

    /// Whether a move that this position generated is a check. Most need not be played to see.
    #[inline]
    pub(crate) fn gives_check(&self, mv: Move) -> bool {
        let king = self.king(!self.turn);
        let in_line = attacks::diagonals(king) | attacks::straights(king) | attacks::knight(king);
        let may_check =
            mv.kind != Kind::Plain || (in_line & (Bitboard::of(mv.from) | mv.target)).any();
        may_check && self.after(mv).is_check()
    }

    /// Plays a generated move. `us` is the side to move, which callers give as a constant.
    #[inline(always)]
    pub(crate) fn advance(&mut self, us: Color, mv: Move) {
        self.end_turn(us);
        if let Some(castling) = mv.castling() {
            self.toggle(us, Role::King, castling.king);
            self.toggle(us, Role::Rook, castling.rook);
            self.toggle(us, Role::King, castling.king_to());
            self.toggle(us, Role::Rook, castling.rook_to());
        } else {
            if mv.kind == Kind::EnPassant {
                self.toggle(!us, Role::Pawn, mv.target.shifted(-us.forward()));
            } else if self.placement.color(!us).contains(mv.target) {
                let victim = self.placement.take(!us, mv.target);
                self.key ^= zobrist::piece(!us, victim, mv.target);
                self.halfmoves = 0;
            }
            self.toggle(us, mv.role, mv.from);
            self.toggle(us, mv.promotion().unwrap_or(mv.role), mv.target);
        }

        let home = if mv.role == Role::King { Bitboard::rank(us.rank(0)) } else { mv.from.into() };
        let lost_rights = self.castling & (home | mv.target);
        if lost_rights.any() {
            self.castling ^= lost_rights;
            self.key ^= zobrist::castling(lost_rights);
        }
        self.checks_and_pins = ChecksAndPins::of(&self.placement, !us);

        let is_pawn = mv.role == Role::Pawn;
        self.halfmoves = select_unpredictable(is_pawn, 0, self.halfmoves);
        if is_pawn & (mv.from.index() ^ mv.target.index() == 16) {
            self.note_passed(mv.from.shifted(us.forward()));
        }
    }

    /// The position with the other side to move and no piece moved. Not legal when in check.
    #[inline]
    pub(crate) fn with_turn_passed(&self) -> Position {
        let mut next =
            Position { checks_and_pins: ChecksAndPins::of(&self.placement, !self.turn), ..*self };
        next.end_turn(self.turn);
        next
    }

    #[inline(always)]
    fn end_turn(&mut self, us: Color) {
        self.key ^= zobrist::BLACK_TO_MOVE ^ self.en_passant().map_or(0, zobrist::en_passant);
        self.halfmoves = self.halfmoves.saturating_add(1);
        self.fullmoves = self.fullmoves.saturating_add(us.pick(0, 1));
        self.passed = Passed::Nothing;
        self.turn = !us;
    }

    #[inline(always)]
    pub(super) fn toggle(&mut self, color: Color, role: Role, square: Square) {
        self.placement.toggle(Piece::new(color, role), square);
        self.key ^= zobrist::piece(color, role, square);
    }

    /// Records that the other side's pawn has just passed `square`.
    #[inline(always)]
    pub(super) fn note_passed(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.passed = Passed::Capturable(square);
            self.key ^= zobrist::en_passant(square);
        } else {
            self.passed = Passed::Safe(square);
        }
    }

    /// The pawns that can capture en passant on `square` without leaving their king attacked.
    #[inline(always)]
    pub(super) fn en_passant_capturers(&self, square: Square) -> Bitboard {
        let us = self.turn;
        let victim = Bitboard::of(square.shifted(-us.forward()));
        let mut capturers = Bitboard::EMPTY;
        for pawn in pawn_attacks(square.into(), !us) & self.pieces(us, Role::Pawn) {
            let occupied = self.occupied() ^ pawn ^ victim | square;
            if (self.placement.attackers(self.king(us), !us, occupied) & !victim).is_empty() {
                capturers |= pawn;
            }
        }
        capturers
    }
}
