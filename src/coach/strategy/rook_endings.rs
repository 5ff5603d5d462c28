//! What a teacher looks for in a rook ending.

use arbiter::engine::{Bitboard, Color, Position, Role, Square, attack_queries};

use super::facts::{passed_pawns, pawns, rank_for};
use crate::coach::{
    danger::{best_profit, officers},
    sentence::file_of,
};

/// A rook that the other side's king cannot get past, on its way to a passed pawn.
#[derive(Debug, Clone, Copy)]
pub struct CutOff {
    pub rook: Square,
    pub pawn: Square,
    /// The king's next square on the way.
    pub crossing: Square,
}

impl CutOff {
    /// "along the e-file from the pawn on h4"
    pub fn in_words(&self) -> String {
        let line = match self.crossing.file() == self.rook.file() {
            true => file_of(self.rook),
            false => format!("{} rank", RANKS[usize::from(self.rook.rank())]),
        };
        format!("from the pawn on {} along the {line}", self.pawn)
    }
}

const RANKS: [&str; 8] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// No side has more than a rook, and one has that.
pub fn is_rook_ending(position: &Position) -> bool {
    let all = officers(position, Color::White) | officers(position, Color::Black);
    let rooks = Color::ALL.map(|it| position.pieces(it, Role::Rook));
    !all.is_empty() && all == rooks[0] | rooks[1] && rooks.iter().all(|it| it.len() <= 1)
}

/// The side with the pawn and its square, in rook and pawn against rook.
pub fn only_pawn(position: &Position) -> Option<(Color, Square)> {
    let all =
        Color::ALL.into_iter().flat_map(|side| pawns(position, side).map(move |it| (side, it)));
    let has_rooks = Color::ALL.into_iter().all(|it| !position.pieces(it, Role::Rook).is_empty());
    match Vec::from_iter(all)[..] {
        [pawn] if has_rooks && is_rook_ending(position) => Some(pawn),
        _ => None,
    }
}

/// The pawn is a step from queening, with its own king in front of it.
pub fn is_lucena(position: &Position, side: Color, pawn: Square) -> bool {
    let king = position.king(side);
    rank_for(side, pawn) == 6
        && rank_for(side, king) == 7
        && king.file() == pawn.file()
        && (1..=6).contains(&pawn.file())
}

/// The defender's king stands at home in the pawn's way.
pub fn is_philidor(position: &Position, defender: Color, pawn: Square) -> bool {
    let king = position.king(defender);
    king.file().abs_diff(pawn.file()) <= 1
        && rank_for(defender, king) <= 1
        && rank_for(defender, pawn) >= 2
}

pub fn cut_off(position: &Position, side: Color) -> Option<CutOff> {
    let rook = position.pieces(side, Role::Rook).into_iter().next()?;
    let king = position.king(!side);
    if !is_rook_ending(position) || best_profit(position, !side, rook.into()) > 0 {
        return None;
    }
    let held = attack_queries::attacks(position, rook) | rook;
    let cut = |pawn: Square, line: fn(Square) -> u8| {
        let (own, other) = (line(king), line(pawn));
        let is_between = own.min(other) < line(rook) && line(rook) < own.max(other);
        let gate = Square::all()
            .filter(|&it| line(it) == line(rook) && it.distance(king) == own.abs_diff(line(rook)));
        let gate: Bitboard = gate.collect();
        let crossing =
            gate.into_iter().filter(|&it| it != rook).min_by_key(|&it| it.distance(rook))?;
        (is_between && (gate & !held).is_empty()).then_some(CutOff { rook, pawn, crossing })
    };
    // A rank counts only behind a pawn. In front of it the king waits anyway.
    let is_behind = |owner, pawn| rank_for(owner, king) < rank_for(owner, pawn);
    [side, !side].into_iter().find_map(|owner| {
        passed_pawns(position, owner).into_iter().find_map(|pawn| {
            let by_file = cut(pawn, Square::file).filter(|_| owner == side);
            by_file.or(cut(pawn, Square::rank).filter(|_| is_behind(owner, pawn)))
        })
    })
}
