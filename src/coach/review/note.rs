//! A reason as a game keeps it: `[%why fork missed d4 a4,e5 d8d4,e5f3]`. The fields are its code,
//! `missed` or `allowed`, the squares of the actors and of the victims, and its line.

use arbiter::{
    engine::{Bitboard, Position, Square},
    game::Game,
    notation::{san, uci},
};

use super::Judged;
use crate::coach::{
    reason::Reason,
    sentence::{Sentence, listed, numbered},
    theme::Theme,
};

pub fn write(reason: &Reason) -> Option<String> {
    let code = reason.theme?.code();
    let list = |words: Vec<String>| if words.is_empty() { "-".to_owned() } else { words.join(",") };
    let squares = |set: Bitboard| list(set.into_iter().map(|it| it.to_string()).collect());
    let sense = if reason.is_missed { "missed" } else { "allowed" };
    let line = list(reason.line.iter().map(|&mv| uci::write_chess960(mv)).collect());
    Some(format!("{code} {sense} {} {} {line}", squares(reason.actors), squares(reason.victims)))
}

/// All but the text, for the move that led from `before` to `after`.
pub fn read(fields: &str, before: &Position, after: &Position) -> Option<Reason> {
    let fields = Vec::from_iter(fields.split(' '));
    let [code, sense, actors, victims, moves, ..] = fields[..] else { return None };
    let squares = |list: &str| {
        list.split(',').filter_map(|it| it.parse::<Square>().ok()).collect::<Bitboard>()
    };
    let is_missed = sense == "missed";
    let line = moves.split(',').scan(if is_missed { *before } else { *after }, |position, word| {
        let mv = san::parse(position, word).ok()?;
        *position = position.play(mv).ok()?;
        Some(mv)
    });
    let reason = Reason::new(Theme::from_code(code)?, String::new())
        .about(squares(actors), squares(victims));
    Some(Reason { is_missed, line: line.collect(), ..reason })
}

pub fn turning_points(game: &Game, moments: &[&Judged]) -> Option<Sentence> {
    let name = |judged: &&Judged| {
        let node = &game[judged.node];
        let mv = numbered(game[node.parent()?].position(), &[node.last_move()?]);
        Some(match judged.reason.as_ref().and_then(|it| Some((it.theme?, it.is_missed))) {
            Some((theme, true)) => format!("{mv} (missed: {})", theme.name()),
            Some((theme, false)) => format!("{mv} ({})", theme.name()),
            None => mv,
        })
    };
    (!moments.is_empty())
        .then(|| format!("The game turned on {}.", listed(moments.iter().filter_map(name))).into())
}
