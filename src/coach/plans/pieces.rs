//! How well a piece stands.

use arbiter::engine::{Color, Position, Role, Square, attack_queries};

use crate::coach::{
    danger::{officers, role_on},
    sentence::{file_of, the},
    strategy::facts::{
        ahead, has_pawn_on_file, king_attackers, pawn_can_guard, pawn_guards, pawns, rank_for,
        ring, scope,
    },
};

/// A square in or near the other side's half, which a pawn guards and no pawn can ever attack.
pub fn is_outpost(position: &Position, side: Color, square: Square) -> bool {
    (3..=5).contains(&rank_for(side, square))
        && (1..=6).contains(&square.file())
        && pawn_guards(position, side, square)
        && !pawn_can_guard(position, !side, square)
}

/// The pawns in the centre that cannot move, and stand before a bishop on its colour.
fn pawns_in_the_way(position: &Position, side: Color, bishop: Square) -> usize {
    let is_fixed =
        |pawn: &Square| ahead(side, *pawn).and_then(|it| role_on(position, it)) == Some(Role::Pawn);
    pawns(position, side)
        .filter(|it| it.is_light() == bishop.is_light() && (2..=5).contains(&it.file()))
        .filter(|&it| rank_for(side, it) >= rank_for(side, bishop))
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
            // It works on the squares that it cannot go to as well.
            let sight = (attack_queries::attacks(position, square)
                & !position.pieces(side, Role::Pawn))
            .len() as i32;
            let is_attacking =
                king_attackers(position, !side).contains(square) || rank_for(side, square) >= 3;
            let hindrance = pawns_in_the_way(position, side, square) as i32 + i32::from(is_home);
            (reach + sight) / 3 - 3 + outpost / 2 + i32::from(is_attacking) - hindrance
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

/// A side's best piece, and its worst if something is plainly wrong with that.
pub fn in_words(position: &Position, side: Color) -> Option<String> {
    let ranked = ranked(position, side);
    let &(most, best) =
        ranked.last().filter(|_| ranked.iter().any(|it| rank_for(side, it.1) > 0))?;
    let why = merit(position, side, best).map(|it| format!(", {it}")).unwrap_or_default();
    let mut worse = ranked.iter().filter(|it| it.0 < most.min(0));
    let worst = worse.find_map(|it| {
        Some(format!(" The worst is {}, {}.", the(position, it.1), flaw(position, side, it.1)?))
    });
    (ranked.len() > 1).then(|| {
        format!("{side}'s best piece is {}{why}.{}", the(position, best), worst.unwrap_or_default())
    })
}

fn merit(position: &Position, side: Color, square: Square) -> Option<String> {
    Some(match role_on(position, square)? {
        Role::Rook if rank_for(side, square) == 6 => "on the seventh rank".to_owned(),
        Role::Rook if !has_pawn_on_file(position, side, square) => {
            format!("which has the {}", file_of(square))
        }
        Role::Knight | Role::Bishop if is_outpost(position, side, square) => {
            "which no pawn can drive off".to_owned()
        }
        Role::Knight if ring(square) == 0 => "in the centre".to_owned(),
        Role::Bishop if scope(position, square) >= 7 => "with long open diagonals".to_owned(),
        _ => return None,
    })
}

fn flaw(position: &Position, side: Color, square: Square) -> Option<&'static str> {
    Some(match role_on(position, square)? {
        Role::Rook if has_pawn_on_file(position, side, square) => "which has no open file",
        Role::Bishop if pawns_in_the_way(position, side, square) > 1 => {
            "whose own pawns are fixed on its colour"
        }
        Role::Knight | Role::Bishop if rank_for(side, square) == 0 => "on the back rank",
        Role::Knight if ring(square) == 3 => "on the edge of the board",
        _ if scope(position, square) <= 2 => "which has hardly a square",
        _ => return None,
    })
}
