//! King and pawn against king, played perfectly as far as the promotion.

use std::sync::{Mutex, PoisonError};

use arbiter::{
    bot::{Line, Score},
    engine::{Color, Move, Position, Role, Square, attack_queries},
};

use super::tables::{Covered, Tables};

/// The score of a win that is a move from a safe promotion. Each half-move more costs a little.
const WON: i32 = 1200;
const LONGEST_LINE: usize = 24;
const DRAWN: u8 = u8::MAX;

static TABLES: Mutex<Tables> = Mutex::new(Tables::to_promotion());

/// The side with the pawn, and its square, if this is that ending.
pub fn lone_pawn(position: &Position) -> Option<(Color, Square)> {
    let men: usize =
        Color::ALL.into_iter().map(|it| attack_queries::side(position, it).len()).sum();
    let pawn = |side| Some((side, position.pieces(side, Role::Pawn).into_iter().next()?));
    Color::ALL.into_iter().find_map(pawn).filter(|_| men == 3)
}

/// The half-moves to a promotion that wins.
fn plies_to_win(position: &Position, side: Color) -> u8 {
    let mut tables = TABLES.lock().unwrap_or_else(PoisonError::into_inner);
    let moves = Covered::new(position).and_then(|it| tables.mate_in(&it, side));
    moves.map_or(DRAWN, |moves| 2 * moves - u8::from(position.turn() == side))
}

/// The same after a move, which may promote or take the pawn.
fn plies_after(position: &Position, mv: Move) -> u8 {
    let Ok(after) = position.play(mv) else { return DRAWN };
    let is_safe = after.legal_moves().iter().all(|it| it.to() != mv.to()) && !after.is_stalemate();
    match (lone_pawn(&after), mv.promotion()) {
        (Some((side, _)), _) => plies_to_win(&after, side).saturating_add(1),
        (None, Some(Role::Queen)) if is_safe => 0,
        (None, Some(Role::Rook)) if is_safe => 1,
        _ => DRAWN,
    }
}

/// Perfect play, if this is that ending. Among equal moves, the kings keep to the pawn's path.
pub fn line(start: &Position) -> Option<Line> {
    let (side, _) = lone_pawn(start)?;
    let value = match plies_to_win(start, side) {
        DRAWN => 0,
        plies => WON - 5 * i32::from(plies),
    };
    let (mut position, mut moves) = (*start, Vec::new());
    while let Some((_, pawn)) = lone_pawn(&position).filter(|_| moves.len() < LONGEST_LINE) {
        let rank = |mv: &Move| {
            let plies = i32::from(plies_after(&position, *mv));
            let other = position.king(!position.turn());
            let faces =
                mv.to().file() == other.file() && mv.to().rank().abs_diff(other.rank()) == 2;
            let tidiness = (
                position.captured_by(*mv).is_none(),
                !faces,
                mv.to().file().abs_diff(pawn.file()),
                mv.to().rank().abs_diff(other.rank()),
            );
            (if position.turn() == side { plies } else { -plies }, tidiness)
        };
        let Some(mv) = position.legal_moves().into_iter().min_by_key(rank) else { break };
        position = position.play(mv).ok()?;
        moves.push(mv);
    }
    Some(Line {
        score: Score::Centipawns(if start.turn() == side { value } else { -value }),
        moves,
    })
}
