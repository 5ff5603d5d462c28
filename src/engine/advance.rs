//! How a move changes a position.

use super::{
    Bitboard, Color, Move, Piece, Position, Role, Square, movement::pawn_attacks, moves::Kind,
    position::Passed, siege::Siege, zobrist,
};

impl Position {
    /// The position after a move that this position generated.
    #[inline]
    pub(crate) fn after(&self, mv: Move) -> Position {
        self.after_move_by(self.turn, mv)
    }

    /// As [`after`](Position::after), for a caller that knows the turn at compile time.
    #[inline(always)]
    pub(super) fn after_move_by(&self, us: Color, mv: Move) -> Position {
        let mut next = self.turned_from(us);
        if let Some(castling) = mv.castling() {
            next.toggle(us, Role::King, castling.king);
            next.toggle(us, Role::Rook, castling.rook);
            next.toggle(us, Role::King, castling.king_to());
            next.toggle(us, Role::Rook, castling.rook_to());
        } else {
            if mv.kind == Kind::EnPassant {
                next.toggle(!us, Role::Pawn, mv.target.shifted(-us.forward()));
            } else if self.placement.color(!us).contains(mv.target) {
                let victim = next.placement.take(!us, mv.target);
                next.key ^= zobrist::piece(!us, victim, mv.target);
                next.halfmoves = 0;
            }
            next.toggle(us, mv.role, mv.from);
            next.toggle(us, mv.promotion().unwrap_or(mv.role), mv.target);
        }

        let home = if mv.role == Role::King { Bitboard::rank(us.rank(0)) } else { mv.from.into() };
        let lost_rights = self.castling & (home | mv.target);
        next.castling ^= lost_rights;
        next.key ^= zobrist::castling(lost_rights);
        next.siege = Siege::of(&next.placement, !us);

        if mv.role == Role::Pawn {
            next.halfmoves = 0;
            if mv.from.index() ^ mv.target.index() == 16 {
                next.note_passed(mv.from.shifted(us.forward()));
            }
        }
        next
    }

    /// The position with the other side to move and no piece moved. Not legal when in check.
    #[inline]
    pub(crate) fn handed_over(&self) -> Position {
        Position { siege: Siege::of(&self.placement, !self.turn), ..self.turned_from(self.turn) }
    }

    #[inline(always)]
    fn turned_from(&self, us: Color) -> Position {
        let expired = self.en_passant().map_or(0, zobrist::en_passant);
        Position {
            key: self.key ^ zobrist::BLACK_TO_MOVE ^ expired,
            halfmoves: self.halfmoves.saturating_add(1),
            fullmoves: self.fullmoves.saturating_add(us.pick(0, 1)),
            passed: Passed::Nothing,
            turn: !us,
            ..*self
        }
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
