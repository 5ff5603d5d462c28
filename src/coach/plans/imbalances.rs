//! The lasting differences between the two sides.

use arbiter::{
    bot::lead,
    engine::{Bitboard, Color, Position, Role},
};

use crate::coach::{
    sentence::{listed, some},
    strategy::facts::{
        has_bishop_pair, has_more_room, has_opposite_kings, passed_pawns, weak_pawns,
    },
};

const MOST: usize = 3;

/// The weightiest few.
pub fn in_words(position: &Position) -> Vec<String> {
    let each =
        |say: fn(&Position, Color) -> Option<String>| Color::ALL.map(|side| say(position, side));
    let race = has_opposite_kings(position).then(|| "The kings are on opposite wings, so both sides can attack with pawns, and speed decides.".to_owned());
    let all =
        [each(material), [race, None], each(passers), each(bishops), each(space), each(weaknesses)];
    all.into_iter().flatten().flatten().take(MOST).collect()
}

fn material(position: &Position, side: Color) -> Option<String> {
    let pawns = usize::try_from(lead(position, side)).ok().filter(|&it| it > 0)?;
    Some(format!("{side} is ahead in material, by the worth of {}.", some(pawns, "pawn")))
}

fn on(squares: Bitboard, kind: &str) -> Option<String> {
    let names = listed(squares.in_reading_order().map(|it| it.to_string()));
    match squares.len() {
        0 => None,
        1 => Some(format!("a {kind} pawn on {names}")),
        _ => Some(format!("{kind} pawns on {names}")),
    }
}

fn passers(position: &Position, side: Color) -> Option<String> {
    Some(format!("{side} has {}.", on(passed_pawns(position, side), "passed")?))
}

fn weaknesses(position: &Position, side: Color) -> Option<String> {
    Some(format!(
        "{side} has {}, which no pawn can defend.",
        on(weak_pawns(position, side), "weak")?
    ))
}

fn bishops(position: &Position, side: Color) -> Option<String> {
    let [own, other] = [side, !side]
        .map(|it| [Role::Bishop, Role::Knight].map(|role| position.pieces(it, role).len()));
    let is_light = |side| position.pieces(side, Role::Bishop).into_iter().any(|it| it.is_light());
    match (own, other) {
        _ if has_bishop_pair(position, side) && !has_bishop_pair(position, !side) => {
            Some(format!("{side} has the bishop pair, which gains as the position opens."))
        }
        ([1, 0], [0, 1]) => Some(format!(
            "{side}'s bishop wants an open board, and {}'s knight a closed one.",
            !side
        )),
        ([1, 0], [1, 0]) if is_light(side) && !is_light(!side) => Some(
            "The bishops are on opposite colours, which helps an attack but draws many endings."
                .to_owned(),
        ),
        _ => None,
    }
}

fn space(position: &Position, side: Color) -> Option<String> {
    has_more_room(position, side)
        .then(|| format!("{side} has more room, so trades help {}.", !side))
}
