//! The lasting differences between the two sides.

use arbiter::{
    bot::lead,
    engine::{Bitboard, Color, Position, Role},
};

use crate::coach::{
    sentence::{listed, some},
    strategy::facts::{
        has_bishop_pair, has_pawn_on_file, has_queen, is_backward, isolated_pawns, passed_pawns,
        pawns, rank_for,
    },
};

const MOST: usize = 3;

pub fn has_opposite_kings(position: &Position) -> bool {
    let [one, other] = Color::ALL.map(|it| position.king(it).file());
    one.min(other) <= 2
        && one.max(other) >= 5
        && Color::ALL.into_iter().all(|it| has_queen(position, it))
}

/// Those that no pawn can defend, on a file that the other side's rooks can use.
pub fn weak_pawns(position: &Position, side: Color) -> Bitboard {
    let is_weak =
        |&it: &_| isolated_pawns(position, side).contains(it) || is_backward(position, side, it);
    let weak =
        pawns(position, side).filter(is_weak).filter(|&it| !has_pawn_on_file(position, !side, it));
    weak.collect::<Bitboard>() & !passed_pawns(position, side)
}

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
    let room = |side| {
        pawns(position, side)
            .filter(|it| (2..=5).contains(&it.file()))
            .map(|it| rank_for(side, it).saturating_sub(2))
            .sum::<u8>()
    };
    let is_crowded = Color::ALL.into_iter().all(|it| position.pieces(it, Role::Pawn).len() >= 5);
    (is_crowded && room(side) >= room(!side) + 2)
        .then(|| format!("{side} has more room, so trades help {}.", !side))
}
