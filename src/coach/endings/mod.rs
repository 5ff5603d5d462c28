//! The ideas of pawn endings: the opposition, key squares and the rule of the square.

pub mod king_and_pawn;
pub mod tables;
mod trade;

use arbiter::engine::{Bitboard, Color, Move, Position, Role, Square};

pub use self::trade::into_pawn_ending;
pub use super::strategy::rank_for;

use self::king_and_pawn::lone_pawn;
use super::{
    danger::{officers, passed},
    sentence::takes,
    strategy::{Point, is_pawn_ending, passed_pawns, point},
    theme::Theme,
};

/// In centipawns.
const WEIGHT: i32 = 150;

/// What a move does in a pawn ending, with the move as its subject.
pub fn merit(before: &Position, mv: Move) -> Option<Point> {
    let (after, side) = (&before.play(mv).ok()?, before.turn());

    let [own, other] = [side, !side].map(|it| after.king(it));
    if let Some(pawn) = runner(after, side).filter(|_| mv.role() == Role::Pawn) {
        let text = format!(
            "leaves the king outside the square of the pawn on {pawn}, too far away to catch it"
        );
        return point(Theme::RuleOfTheSquare, WEIGHT, text, Bitboard::from(pawn) | other);
    }
    if !is_pawn_ending(after) || mv.role() != Role::King {
        return None;
    }
    let if_it_waits = passed(before);
    if let Some(pawn) =
        if_it_waits.and_then(|it| runner(&it, !side)).filter(|_| runner(after, !side).is_none())
    {
        return point(
            Theme::RuleOfTheSquare,
            WEIGHT,
            format!("steps into the square of the pawn on {pawn}, in time to catch it"),
            Bitboard::from(pawn) | own,
        );
    }
    if let Some((_, pawn)) = lone_pawn(after).filter(|&(owner, pawn)| {
        owner == side && is_key_square(side, pawn, own) && !is_key_square(side, pawn, mv.from())
    }) {
        return point(
            Theme::KeySquare,
            WEIGHT,
            format!("reaches a key square of the pawn on {pawn}"),
            Bitboard::from(pawn) | own,
        );
    }
    match (own.file().abs_diff(other.file()), own.rank().abs_diff(other.rank())) {
        (0, 2) | (2, 0) => {
            point(Theme::Opposition, WEIGHT, takes("the opposition"), Bitboard::from(own) | other)
        }
        (0, 4 | 6) => point(
            Theme::Opposition,
            WEIGHT,
            takes("the distant opposition"),
            Bitboard::from(own) | other,
        ),
        _ => {
            let (owner, pawn) = lone_pawn(after)?;
            let is_in_front =
                own.file() == pawn.file() && rank_for(owner, own) > rank_for(owner, pawn);
            point(
                Theme::KeySquare,
                WEIGHT,
                format!("gets in front of the pawn on {pawn}"),
                Bitboard::from(pawn) | own,
            )
            .filter(|_| is_in_front)
        }
    }
}

/// A passed pawn with a clear way, which the other side has only its king to stop, and cannot.
fn runner(position: &Position, side: Color) -> Option<Square> {
    let king = position.king(!side);
    let gets_home = |&pawn: &Square| {
        let steps = (7 - rank_for(side, pawn)).min(5);
        let distance = king.file().abs_diff(pawn.file()).max(7 - rank_for(side, king));
        let is_ahead =
            |it: Square| it.file() == pawn.file() && rank_for(side, it) > rank_for(side, pawn);
        let is_clear = Square::all().all(|it| !is_ahead(it) || position.piece_at(it).is_none());
        is_clear && distance > steps + u8::from(position.turn() != side)
    };
    passed_pawns(position, side)
        .into_iter()
        .find(gets_home)
        .filter(|_| officers(position, !side).is_empty())
}

/// A square from which the king can force its pawn's promotion, whoever is to move.
pub fn is_key_square(side: Color, pawn: Square, square: Square) -> bool {
    let (rank, files) = (rank_for(side, square), square.file().abs_diff(pawn.file()));
    match rank_for(side, pawn) {
        _ if matches!(pawn.file(), 0 | 7) => files == 1 && rank >= 6,
        own @ ..=3 => files <= 1 && rank == own + 2,
        own => files <= 1 && (own + 1..=own + 2).contains(&rank),
    }
}
