//! The lines that a chess program sends to its engine.

use std::{num::IntErrorKind, time::Duration};

use super::{
    settings::Setting,
    text::{quoted, read_move},
};
use crate::{
    bot::{Limits, Situation, TimeLeft},
    engine::{Color, Position},
    notation::fen,
};

const NODES_FOR_MATE_IN_ONE: u64 = 250_000;
const GO_WORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
];

pub(super) enum Command {
    Uci,
    IsReady,
    Set(Setting),
    NewGame,
    Position(Situation),
    Go(Go),
    Stop,
    PonderHit,
    Quit,
    Nothing,
}

#[derive(Default)]
pub(super) struct Go {
    pub limits: Limits,
    pub infinite: bool,
    pub ponder: bool,
}

impl Go {
    /// Whether it ends with no further command.
    pub fn is_bounded(&self) -> bool {
        let Limits { depth, nodes, .. } = self.limits;
        let has_limit = depth.is_some() || nodes.is_some() || self.limits.longest_time().is_some();
        has_limit && !self.infinite
    }
}

/// Skips unknown words before a command, as the protocol asks. `notes` hears of what was bent.
pub(super) fn read(
    line: &str,
    current: &Position,
    notes: &mut Vec<String>,
) -> Result<Command, String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    for (index, &word) in words.iter().enumerate() {
        let rest = &words[index + 1..];
        return Ok(match word {
            "uci" => Command::Uci,
            "isready" => Command::IsReady,
            "setoption" => Command::Set(Setting::read(rest, notes)?),
            "ucinewgame" => Command::NewGame,
            "position" => Command::Position(position(rest)?),
            "go" => Command::Go(go(rest, current, notes)?),
            "stop" => Command::Stop,
            "ponderhit" => Command::PonderHit,
            "quit" => Command::Quit,
            "debug" | "register" => Command::Nothing,
            _ => continue,
        });
    }
    if words.is_empty() { Ok(Command::Nothing) } else { Err("There is no such command.".into()) }
}

fn position(words: &[&str]) -> Result<Situation, String> {
    let moves = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
    let mut situation = Situation::new(match &words[..moves] {
        ["startpos"] => Position::start(),
        ["fen", fields @ ..] => fen::parse(&fields.join(" ")).map_err(|it| it.to_string())?,
        _ => return Err("Expected startpos or fen FEN, and then moves.".into()),
    });
    for (number, word) in words[moves..].iter().enumerate().skip(1) {
        read_move(situation.position(), word)
            .and_then(|mv| situation.play(mv).map_err(|refusal| refusal.to_string()))
            .map_err(|why| format!("Move {number}, {}: {why}", quoted(word)))?;
    }
    Ok(situation)
}

/// A number too large for any purpose is read as the largest.
pub(super) fn whole_number(name: &str, word: &str) -> Result<i128, String> {
    word.parse::<i128>().or_else(|error| match error.kind() {
        IntErrorKind::PosOverflow => Ok(i128::MAX),
        IntErrorKind::NegOverflow => Ok(i128::MIN),
        _ => Err(format!("{name} needs a whole number.")),
    })
}

fn go(words: &[&str], position: &Position, notes: &mut Vec<String>) -> Result<Go, String> {
    let (mut go, mut words) = (Go::default(), words.iter().copied().peekable());
    let is_white = position.turn() == Color::White;
    let (mut time, mut increment, mut moves_to_go, mut unknown) = (None, None, None, None);
    while let Some(word) = words.next() {
        // A clock that has run out is sent as a negative time.
        let mut number = |most: u64| {
            let number = whole_number(word, words.next().unwrap_or_default());
            number.map(|number| number.clamp(0, most.into()) as u64)
        };
        let most = u32::MAX.into();
        match word {
            "infinite" => go.infinite = true,
            "ponder" => go.ponder = true,
            "wtime" | "btime" | "winc" | "binc" => {
                let value = Duration::from_millis(number(most)?);
                if word.starts_with('w') == is_white {
                    *if word.ends_with("time") { &mut time } else { &mut increment } = Some(value);
                }
            }
            "movestogo" => moves_to_go = Some(number(most)? as u32).filter(|&moves| moves > 0),
            "depth" => go.limits.depth = Some(number(u8::MAX.into())? as u8),
            "nodes" => go.limits.nodes = Some(number(u64::MAX)?),
            "mate" => go.limits.mate = Some(number(most)? as u32),
            "movetime" => go.limits.move_time = Some(Duration::from_millis(number(most)?)),
            "searchmoves" => {
                while let Some(word) = words.next_if(|word| !GO_WORDS.contains(word)) {
                    match read_move(position, word) {
                        Ok(mv) => go.limits.only.push(mv),
                        Err(why) => notes.push(format!("Skipped {}: {why}", quoted(word))),
                    }
                }
                if go.limits.only.is_empty() {
                    return Err("searchmoves needs a legal move.".into());
                }
            }
            _ => unknown = unknown.or(Some(quoted(word))),
        }
    }
    let increment = increment.unwrap_or_default();
    go.limits.clock = time.map(|time| TimeLeft { time, increment, moves_to_go });
    // There may be no mate. No depth rules one out, since the search prunes.
    if let Some(moves) = go.limits.mate.filter(|_| !go.is_bounded()) {
        go.limits.nodes = Some(u64::from(moves).pow(2).saturating_mul(NODES_FOR_MATE_IN_ONE));
    }
    match unknown {
        // A mistyped limit must not become a search without end.
        Some(word) if !go.is_bounded() && !go.infinite => {
            return Err(format!("{word} is no limit."));
        }
        Some(word) => notes.push(format!("Skipped {word}: It is no limit.")),
        None => {}
    }
    Ok(go)
}
