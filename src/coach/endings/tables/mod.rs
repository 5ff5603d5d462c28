//! Endings of up to four men, solved in memory when they are first asked about.
//!
//! Rook and pawn against rook is solved too, once the pawn is past the middle, but only as far as the
//! promotion: there a rule takes over, that a queen wins unless a capture saves the defender at once.
//! The fifty-move rule is left out.

mod distances;
mod men;
mod solve;
mod squares;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use arbiter::engine::{Color, Move, Position, Role, Square, Wing, attack_queries};

use self::{
    distances::Distances,
    men::{Layout, Man, Men},
    solve::{EndingTable, best_conversion, longest_conversion, solve},
    squares::{MIRROR_RANKS, around},
};
use crate::coach::strategy::rank_for;

/// About how long queen and rook take to mate king and rook.
const AFTER_PROMOTION: u8 = 8;

#[derive(Default)]
pub struct Tables {
    solved: BTreeMap<u64, (Layout, EndingTable)>,
    goal: Goal,
}

/// What the tables count the moves to.
#[derive(Default, PartialEq, Eq)]
enum Goal {
    #[default]
    Mate,
    SafePromotion,
}

/// A position that the tables can judge. So they can any that follows from it.
#[derive(Clone, Copy)]
pub struct Covered(Position);

impl Covered {
    pub fn new(position: &Position) -> Option<Covered> {
        let count = |side, role| position.pieces(side, role).len();
        let pawns = |side| position.pieces(side, Role::Pawn).into_iter();
        let men = Color::ALL.map(|side| attack_queries::side(position, side).len());
        let is_rook_ending = |side| {
            count(side, Role::Rook) == 1
                && count(!side, Role::Rook) == 1
                && pawns(side).any(|pawn| rank_for(side, pawn) >= 4)
        };
        let is_small = match men[0] + men[1] {
            ..=4 => true,
            5 => Color::ALL.into_iter().any(is_rook_ending),
            _ => false,
        };
        // The tables know neither castling nor en passant.
        let has_special_move = |side| {
            let may_pass = |own: Square| {
                let is_beside = |it: Square| it.file().abs_diff(own.file()) == 1;
                rank_for(side, own) == 1 && pawns(!side).any(is_beside)
            };
            let may_castle = |wing| position.castling_rook(side, wing).is_some();
            pawns(side).any(may_pass) || may_castle(Wing::King) || may_castle(Wing::Queen)
        };
        let is_plain =
            position.en_passant().is_none() && !Color::ALL.into_iter().any(has_special_move);
        (is_small && is_plain).then_some(Covered(*position))
    }

    pub fn position(&self) -> &Position {
        &self.0
    }

    /// Each legal move, with where it leads.
    pub fn moves(&self) -> Vec<(Move, Covered)> {
        let play = |mv| Some((mv, Covered(self.0.play(mv).ok()?)));
        self.0.legal_moves().into_iter().filter_map(play).collect()
    }
}

impl Tables {
    /// For king and pawn against king. A promotion that cannot be taken counts as the mate.
    pub const fn to_promotion() -> Tables {
        Tables { solved: BTreeMap::new(), goal: Goal::SafePromotion }
    }

    /// In how many moves of its own a side mates against the best defence, if it can.
    pub fn mate_in(&mut self, Covered(position): &Covered, attacker: Color) -> Option<u8> {
        let mirror = if attacker == Color::White { 0 } else { MIRROR_RANKS };
        let number = |square: Square| (square.rank() * 8 + square.file()) ^ mirror;
        let (king, own) = (position.king(!attacker), attack_queries::side(position, attacker));
        let others = (own | attack_queries::side(position, !attacker)).into_iter();
        let men = Men::new(others.filter(|&it| it != king).filter_map(|square| {
            let role = position.piece_at(square)?.role();
            Some(Man { role, is_attacker: own.contains(square), square: number(square) })
        }));
        let is_to_move = position.turn() == attacker;
        Some(self.distances(&men, is_to_move).at(number(king))? + u8::from(is_to_move))
    }

    fn distances(&mut self, men: &Men, attacker_moves: bool) -> Distances {
        if !men.all()[1..].iter().any(|it| it.is_attacker) {
            return Distances::NEVER;
        }
        if let [king, piece] = men.all()
            && piece.role != Role::Pawn
            && self.goal == Goal::SafePromotion
        {
            // Stalemate is ignored, since a rook serves where a queen would stalemate.
            let takes_from = around(1 << piece.square & !around(1 << king.square));
            return Distances::all(0).only(men.legal_for_defender() & !takes_from);
        }
        if men.all().len() == 4 && men.all().iter().all(|it| it.role != Role::Pawn) {
            return self.by_rule(men, attacker_moves);
        }
        let read = |(layout, table): &(Layout, EndingTable)| {
            let (number, mirror) = layout.number(men);
            let all =
                if attacker_moves { &table.attacker_to_move } else { &table.defender_to_move };
            Distances(all[number]).mirrored(mirror)
        };
        self.solved.get(&men.key()).map(read).unwrap_or_else(|| {
            let layout = men.layout();
            let table = solve(&layout, &mut |men, moves| self.distances(men, moves));
            read(self.solved.entry(men.key()).or_insert((layout, table)))
        })
    }

    /// Five pieces are too many for a table, so only the captures are looked at.
    fn by_rule(&mut self, men: &Men, attacker_moves: bool) -> Distances {
        let lookup = &mut |men: &Men, moves| self.distances(men, moves);
        if attacker_moves {
            return best_conversion(men, lookup);
        }
        if !men.all().iter().any(|it| it.is_attacker && it.role == Role::Queen) {
            return Distances::NEVER;
        }
        let ((_, longest), usual) =
            (longest_conversion(men, lookup), Distances::all(AFTER_PROMOTION));
        longest.with(longest.sooner_than(&usual), &usual).only(men.legal_for_defender())
    }
}
