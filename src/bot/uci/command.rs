//! The lines that a chess program sends to its engine.

use std::{num::IntErrorKind, time::Duration};

use super::{
    settings::Setting,
    text::{MoveWordError, quoted, read_move},
};
use crate::{
    bot::{Limits, Situation, TimeLeft},
    engine::{Color, Position},
    notation::fen::{self, FenError},
};

const NODES_FOR_MATE_IN_ONE: u64 = 250_000;
/// For a search whose limits could not be read.
const WITHOUT_A_LIMIT: Duration = Duration::from_millis(100);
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

/// Why a line is not acted on.
#[derive(Debug, thiserror::Error)]
pub(super) enum CommandError {
    #[error("There is no such command.")]
    UnknownCommand,
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("{name} needs a whole number.")]
    NotANumber { name: String },
    #[error("Expected name NAME value VALUE.")]
    NoOptionName,
    #[error("There is no such option.")]
    UnknownOption,
    #[error("{name} needs true or false.")]
    NotABoolean { name: &'static str },
}

#[derive(Debug, thiserror::Error)]
pub(super) enum PositionError {
    #[error("Expected startpos or fen FEN, and then moves.")]
    NoStart,
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("Move {number}, {}: {source}", quoted(.word))]
    Move { number: usize, word: String, source: MoveWordError },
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

/// Skips unknown words before a command, as the protocol asks. What is skipped or clamped
/// within a command is added to `notes`.
pub(super) fn read(
    line: &str,
    current: &Position,
    notes: &mut Vec<String>,
) -> Result<Command, CommandError> {
    let words: Vec<&str> = line.split_whitespace().collect();
    for (index, &word) in words.iter().enumerate() {
        let rest = &words[index + 1..];
        return Ok(match word {
            "uci" => Command::Uci,
            "isready" => Command::IsReady,
            "setoption" => Command::Set(Setting::read(rest, notes)?),
            "ucinewgame" => Command::NewGame,
            "position" => Command::Position(position(rest)?),
            "go" => Command::Go(go(rest, current, notes)),
            "stop" => Command::Stop,
            "ponderhit" => Command::PonderHit,
            "quit" => Command::Quit,
            "debug" | "register" => Command::Nothing,
            _ => continue,
        });
    }
    if words.is_empty() { Ok(Command::Nothing) } else { Err(CommandError::UnknownCommand) }
}

fn position(words: &[&str]) -> Result<Situation, PositionError> {
    let moves = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
    let mut situation = Situation::new(match &words[..moves] {
        ["startpos"] => Position::start(),
        ["fen", fields @ ..] => fen::parse(&fields.join(" "))?,
        _ => return Err(PositionError::NoStart),
    });
    for (number, &word) in words[moves..].iter().enumerate().skip(1) {
        read_move(situation.position(), word)
            .and_then(|mv| Ok(situation.play(mv)?))
            .map_err(|source| PositionError::Move { number, word: word.into(), source })?;
    }
    Ok(situation)
}

/// A number too large for any purpose is read as the largest, and a fraction is dropped.
pub(super) fn whole_number(name: &str, word: &str) -> Result<i128, CommandError> {
    let decimal = word.parse::<f64>().ok().filter(|number| number.is_finite());
    word.parse::<i128>().or_else(|error| match error.kind() {
        IntErrorKind::PosOverflow => Ok(i128::MAX),
        IntErrorKind::NegOverflow => Ok(i128::MIN),
        _ => decimal.map(|it| it as i128).ok_or(CommandError::NotANumber { name: name.into() }),
    })
}

/// Whatever is wrong in it is skipped, since the other program waits for a move.
fn go(words: &[&str], position: &Position, notes: &mut Vec<String>) -> Go {
    let (mut go, mut words) = (Go::default(), words.iter().copied().peekable());
    let (mut times, mut increments, mut moves_to_go) = ([None; 2], [None; 2], None);
    let mut is_garbled = false;
    while let Some(word) = words.next() {
        // A clock that has run out is sent as a negative time.
        let mut number = |most: u64| {
            let number =
                whole_number(word, words.next_if(|it| !GO_WORDS.contains(it)).unwrap_or_default());
            if let Err(why) = &number {
                notes.push(format!("Skipped a limit: {why}"));
                is_garbled = true;
            }
            number.ok().map(|number| number.clamp(0, most.into()) as u64)
        };
        let most = u32::MAX.into();
        let side = usize::from(word.starts_with('w') != (position.turn() == Color::White));
        match word {
            "infinite" => go.infinite = true,
            "ponder" => go.ponder = true,
            "wtime" | "btime" => times[side] = number(most).map(Duration::from_millis),
            "winc" | "binc" => increments[side] = number(most).map(Duration::from_millis),
            "movestogo" => moves_to_go = number(most).map(|it| it as u32).filter(|&it| it > 0),
            "depth" => go.limits.depth = number(u8::MAX.into()).map(|it| it as u8),
            "nodes" => go.limits.nodes = number(u64::MAX),
            "mate" => go.limits.mate = number(most).map(|it| it as u32),
            "movetime" => go.limits.move_time = number(most).map(Duration::from_millis),
            "searchmoves" => {
                while let Some(word) = words.next_if(|word| !GO_WORDS.contains(word)) {
                    match read_move(position, word) {
                        Ok(mv) => go.limits.only.push(mv),
                        Err(why) => notes.push(format!("Skipped {}: {why}", quoted(word))),
                    }
                }
                if go.limits.only.is_empty() {
                    notes.push("searchmoves has no legal move, so every move is searched.".into());
                }
            }
            _ if is_garbled => {}
            _ => {
                notes.push(format!("Skipped {}: It is no limit.", quoted(word)));
                is_garbled = true;
            }
        }
    }
    let ([own, other], increment) = (times, increments[0].unwrap_or_default());
    go.limits.clock =
        own.map(|time| TimeLeft { time, other: other.unwrap_or(time), increment, moves_to_go });
    // There may be no mate. No depth rules one out, since the search prunes.
    if let Some(moves) = go.limits.mate
        && !go.is_bounded()
    {
        go.limits.nodes = Some(u64::from(moves).pow(2).saturating_mul(NODES_FOR_MATE_IN_ONE));
    }
    // A mistyped limit, or the other side's clock alone, must not become a search without end.
    if (is_garbled || other.is_some()) && !go.is_bounded() && !go.infinite {
        go.limits.move_time = Some(WITHOUT_A_LIMIT);
    }
    go
}
