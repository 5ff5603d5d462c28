//! Each side's best and worst piece.

use arbiter::engine::{Color, Position, Role, Square};

use crate::coach::{
    danger::{officers, role_on},
    sentence::{file_of, the},
    strategy::{
        facts::{has_pawn_on_file, rank_for, ring, scope},
        standing::{is_outpost, pawns_in_the_way, standing},
    },
};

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
