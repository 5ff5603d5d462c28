//! Moves in the order most likely to end the search of a position, generated as late as possible.

use arrayvec::ArrayVec;

use super::history::{Circumstances, History};
use crate::{
    bot::{exchange::is_worth, worth},
    engine::{
        Bitboard, Move, Position, Role, attacks,
        generate::{Sink, generate},
        movement::pawn_attacks,
        sliders,
    },
};

/// Real positions have at most 218 moves. Those of a composed one beyond this are not searched.
const MOST_MOVES: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Hashed,
    ListNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

/// A capture or a promotion.
#[inline]
pub(super) fn is_noisy(position: &Position, mv: Move) -> bool {
    position.placement.color(!position.turn).contains(mv.target)
        || mv.is_en_passant()
        || mv.promotion().is_some()
}

/// For each kind of piece, the squares from which it would give check.
#[inline]
fn checking_squares(position: &Position) -> [Bitboard; 6] {
    let (king, occupied) = (position.king(!position.turn), position.occupied());
    let (diagonal, straight) = (sliders::bishop(king, occupied), sliders::rook(king, occupied));
    let pawn = pawn_attacks(king.into(), !position.turn);
    [pawn, attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}

/// The moves before `losing` are captures that were put off; those from `next` on are still to come.
pub(super) struct Picker {
    moves: ArrayVec<(Move, i32), MOST_MOVES>,
    next: usize,
    losing: usize,
    hashed: Option<Move>,
    killer: Option<Move>,
    given: Circumstances,
    pub stage: Stage,
    pub skips_quiets: bool,
}

impl Sink for ArrayVec<(Move, i32), MOST_MOVES> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.try_push((mv, 0)).ok();
    }
}

impl Picker {
    #[inline]
    pub fn new(hashed: Option<Move>, killer: Option<Move>, given: Circumstances) -> Picker {
        let moves = ArrayVec::new();
        Picker {
            moves,
            next: 0,
            losing: 0,
            hashed,
            killer,
            given,
            stage: Stage::Hashed,
            skips_quiets: false,
        }
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.stage == Stage::Hashed {
            self.stage = Stage::ListNoisy;
            if self.hashed.is_some() {
                return self.hashed;
            }
        }
        if let Some(mv) = self.next_good_noisy(position, history) {
            return Some(mv);
        }
        if self.stage == Stage::GoodNoisy {
            self.stage = Stage::Quiet;
            if !self.skips_quiets {
                self.list_quiet(position, history);
            }
        }
        if self.stage == Stage::Quiet {
            if !self.skips_quiets
                && let Some(mv) = self.take_best()
            {
                return Some(mv);
            }
            (self.stage, self.next) = (Stage::BadNoisy, 0);
        }
        self.next += 1;
        self.moves[..self.losing].get(self.next - 1).map(|&(mv, _)| mv)
    }

    #[inline(always)]
    fn next_good_noisy(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.stage == Stage::ListNoisy {
            self.list_noisy(position, history);
        }
        while self.stage == Stage::GoodNoisy {
            let mv = self.take_best()?;
            let least = -60 - history.capture(position, mv) / 24;
            if is_worth(position, mv, least) && mv.promotion().is_none_or(|it| it == Role::Queen) {
                return Some(mv);
            }
            self.moves[self.losing].0 = mv;
            self.losing += 1;
        }
        None
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        loop {
            let rest = &mut self.moves[self.next..];
            // The index rides in the low bits, so that the search for the best has no branch.
            let best = rest
                .iter()
                .enumerate()
                .map(|(index, (_, score))| score << 8 | index as i32)
                .max()?;
            rest.swap(0, best as usize & 255);
            self.next += 1;
            if Some(rest[0].0) != self.hashed {
                return Some(rest[0].0);
            }
        }
    }

    #[inline(never)]
    fn list_noisy(&mut self, position: &Position, history: &History) {
        let us = position.turn;
        generate(position, Bitboard::ALL, position.placement.color(!us), &mut self.moves);
        let pawns = position.pieces(us, Role::Pawn);
        let promoting =
            (pawns & Bitboard::rank(us.rank(6))).shifted(us.forward()) & !position.occupied();
        let special = position.en_passant().map_or(promoting, |square| promoting | square);
        if special.any() {
            generate(position, pawns, special, &mut self.moves);
        }
        for (mv, score) in &mut self.moves {
            let gain = position.captured_by(*mv).map_or(0, worth) + mv.promotion().map_or(0, worth);
            *score = 16 * gain - 16 * mv.role as i32 + history.capture(position, *mv) / 2;
        }
        self.stage = Stage::GoodNoisy;
    }

    /// Inlined, the start of its work would be done for every move that is asked for.
    #[inline(never)]
    fn list_quiet(&mut self, position: &Position, history: &History) {
        let us = position.turn;
        generate(position, Bitboard::ALL, !position.placement.color(!us), &mut self.moves);
        let checks = checking_squares(position);
        let mut kept = self.next;
        for index in self.next..self.moves.len() {
            let mv = self.moves[index].0;
            if mv.promotion().is_some() || mv.is_en_passant() {
                continue;
            }
            let harassed = self.given.threats.to(mv.role);
            let escapes =
                i32::from(harassed.contains(mv.from)) - i32::from(harassed.contains(mv.target));
            let bonus = 12_000 * escapes
                + 6500 * i32::from(checks[mv.role as usize].contains(mv.target))
                + 7000 * i32::from(Some(mv) == self.killer);
            self.moves[kept] = (mv, bonus + history.quiet(us, mv, &self.given));
            kept += 1;
        }
        self.moves.truncate(kept);
    }
}
