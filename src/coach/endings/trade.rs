//! A trade of the last pieces, after which the pawn ending decides.

use arbiter::{
    bot::{Score, lead},
    engine::{Bitboard, Color, Position},
};

use crate::coach::{
    played_line::PlayedLine,
    sentence::{sentence, variation},
    strategy::{
        Point,
        facts::{is_pawn_ending, outside_passed_pawn, passed_pawns, rank_for, ring},
        point,
    },
    theme::Theme,
};

/// In centipawns: the least that decides a pawn ending, and the most that is level.
const DECIDED: i32 = 250;
const LEVEL: i32 = 60;

/// With the line's first move as its subject. The score is that line's.
pub fn into_pawn_ending(line: &PlayedLine, score: Score) -> Option<Point> {
    let (side, value) = (line.attacker(), score.value());
    let plies = line.positions.iter().position(is_pawn_ending).filter(|it| (1..=4).contains(it))?;
    let is_by_force = (1..plies).all(|it| line.capture(it).is_some() || line.is_check(it));
    let end = line.calm_after(plies);
    // A piece that is won is the reason itself.
    if !is_by_force
        || !is_pawn_ending(end)
        || (lead(end, side) - lead(&line.positions[0], side)).abs() > 1
    {
        return None;
    }
    let winner = if value > 0 { side } else { !side };
    let (verdict, cause) = match value.abs() {
        DECIDED.. => (format!("that {winner} wins"), advantage(end, winner)),
        ..=LEVEL => ("that is level".to_owned(), None),
        _ => (format!("that favours {winner}"), advantage(end, winner)),
    };
    let (why, squares) =
        cause.map(|(why, squares)| (format!(", with {why}"), squares)).unwrap_or_default();
    let start = match line.capture(0) {
        Some(_) => "trades into".into(),
        None => {
            sentence!["leads after ", variation(&line.positions[1], &line.moves[1..plies]), " to"]
        }
    };
    point(
        Theme::PawnEnding,
        150,
        sentence![start, format!(" a pawn ending {verdict}{why}")],
        squares,
    )
}

/// What a side has in a pawn ending.
fn advantage(position: &Position, side: Color) -> Option<(String, Bitboard)> {
    let furthest =
        |side| passed_pawns(position, side).into_iter().max_by_key(|&it| rank_for(side, it));
    let [own, other] = [side, !side].map(|it| position.king(it));
    Some(match (outside_passed_pawn(position, side), furthest(side)) {
        (Some(pawn), _) => (format!("the outside passed pawn on {pawn}"), pawn.into()),
        _ if lead(position, side) > 0 => ("more pawns".to_owned(), Bitboard::EMPTY),
        (_, Some(pawn)) => (format!("the passed pawn on {pawn}"), pawn.into()),
        _ if ring(own) < ring(other) || rank_for(side, own) > rank_for(!side, other) => {
            ("the more active king".to_owned(), own.into())
        }
        _ => return None,
    })
}
