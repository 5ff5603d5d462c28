//! How well a piece stands.

use arbiter::engine::{Color, Position, Role, Square};

use crate::coach::{
    danger::{officers, role_on},
    sentence::{file_of, the},
    strategy::facts::{
        ahead, has_pawn_on_file, pawn_can_guard, pawn_guards, pawns, rank_for, ring, scope,
    },
};

/// A square in or near the other side's half, which a pawn guards and no pawn can ever attack.
pub fn is_outpost(position: &Position, side: Color, square: Square) -> bool {
    (3..=5).contains(&rank_for(side, square))
        && (1..=6).contains(&square.file())
        && pawn_guards(position, side, square)
        && !pawn_can_guard(position, !side, square)
}

/// The pawns in the centre that cannot move and stand on a bishop's colour.
fn pawns_in_the_way(position: &Position, side: Color, bishop: Square) -> usize {
    let is_fixed =
        |pawn: &Square| ahead(side, *pawn).and_then(|it| role_on(position, it)) == Some(Role::Pawn);
    pawns(position, side)
        .filter(|it| it.is_light() == bishop.is_light() && (2..=5).contains(&it.file()))
        .filter(is_fixed)
        .count()
}

/// About nought for a piece that stands as such pieces usually do. A queen's place says little.
pub fn standing(position: &Position, side: Color, square: Square) -> Option<i32> {
    let (reach, is_home) = (scope(position, square), rank_for(side, square) == 0);
    let outpost = 3 * i32::from(is_outpost(position, side, square));
    Some(match role_on(position, square)? {
        Role::Knight => reach - 3 + outpost + 1 - i32::from(ring(square)) - i32::from(is_home),
        Role::Bishop => {
            reach * 2 / 3 - 3 + outpost / 2
                - pawns_in_the_way(position, side, square) as i32
                - i32::from(is_home)
        }
        Role::Rook => {
            let files = [side, !side].map(|it| !has_pawn_on_file(position, it, square));
            reach / 3 - 2
                + 2 * i32::from(files[0])
                + i32::from(files == [true; 2])
                + 2 * i32::from(rank_for(side, square) == 6)
        }
        _ => return None,
    })
}

/// The worst first.
pub fn ranked(position: &Position, side: Color) -> Vec<(i32, Square)> {
    let pieces = officers(position, side).in_reading_order();
    let mut ranked =
        Vec::from_iter(pieces.filter_map(|it| Some((standing(position, side, it)?, it))));
    ranked.sort_by_key(|it| it.0);
    ranked
}

/// A side's best and worst piece, as far as either stands out.
pub fn in_words(position: &Position, side: Color) -> Option<String> {
    let ranked = ranked(position, side);
    let (worst, best) = (*ranked.first()?, *ranked.last().filter(|_| ranked.len() > 1)?);
    let best = (best.0 > 0)
        .then(|| format!("{}, {}", the(position, best.1), merit(position, side, best.1)));
    let worst = (worst.0 < 0)
        .then(|| format!("{}, {}", the(position, worst.1), flaw(position, side, worst.1)));
    match (best, worst) {
        (Some(best), Some(worst)) => {
            Some(format!("{side}'s best piece is {best}. The worst is {worst}."))
        }
        (Some(best), None) => Some(format!("{side}'s best piece is {best}.")),
        (None, Some(worst)) => Some(format!("{side}'s worst piece is {worst}.")),
        (None, None) => None,
    }
}

fn merit(position: &Position, side: Color, square: Square) -> String {
    match role_on(position, square) {
        Some(Role::Rook) if rank_for(side, square) == 6 => "on the seventh rank".to_owned(),
        Some(Role::Rook) if !has_pawn_on_file(position, side, square) => {
            format!("which has the {}", file_of(square))
        }
        Some(Role::Knight | Role::Bishop) if is_outpost(position, side, square) => {
            "which no pawn can drive off".to_owned()
        }
        _ => format!("with {} squares to go to", scope(position, square)),
    }
}

fn flaw(position: &Position, side: Color, square: Square) -> &'static str {
    match role_on(position, square) {
        Some(Role::Rook) if has_pawn_on_file(position, side, square) => "which has no open file",
        Some(Role::Bishop) if pawns_in_the_way(position, side, square) > 1 => {
            "whose own pawns are fixed on its colour"
        }
        Some(Role::Knight | Role::Bishop) if rank_for(side, square) == 0 => {
            "still on the back rank"
        }
        Some(Role::Knight) if ring(square) == 3 => "on the edge of the board",
        _ => "which has few squares",
    }
}
