//! How well a piece stands.

use arbiter::engine::{Color, Position, Role, Square, attack_queries};

use super::facts::*;
use crate::coach::danger::role_on;

/// A square in or near the other side's half, which a pawn guards and no pawn can ever attack.
pub fn is_outpost(position: &Position, side: Color, square: Square) -> bool {
    (3..=5).contains(&rank_for(side, square))
        && (1..=6).contains(&square.file())
        && pawn_guards(position, side, square)
        && !pawn_can_guard(position, !side, square)
}

/// The pawns in the centre that cannot move, and stand before a bishop on its colour.
pub fn pawns_in_the_way(position: &Position, side: Color, bishop: Square) -> usize {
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

/// Its own pawns stand fixed on its colour, and leave it little room.
pub fn is_bad_bishop(position: &Position, side: Color, square: Square) -> bool {
    let on_its_colour = pawns(position, side).filter(|it| it.is_light() == square.is_light());
    let is_hindered = match pawns_in_the_way(position, side, square) {
        0 => false,
        1 => 3 * on_its_colour.count() >= 2 * pawns(position, side).count(),
        _ => true,
    };
    position.pieces(side, Role::Bishop).contains(square)
        && is_hindered
        && scope(position, square) <= 6
}
