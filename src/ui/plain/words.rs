//! What a typed line means.

use arbiter::engine::{Color, Coords, Refusal, Role, Square};

use crate::{
    collections::samples::{SAMPLES, Sample},
    online::lichess::address::Address,
    ui::{
        activity::Offer,
        commands::{Action, Spec, entries},
        lobby::access::address_in,
        shell::app::App,
    },
};

#[derive(Debug, Clone)]
pub enum Phrase {
    Ask(Query),
    Act(Action),
    Open(String),
    Address(Address),
    Save(String),
    Sample(Sample),
    /// The games of the open file that match these words.
    List(String),
    /// One of them, counted from 1.
    Game(usize),
    /// Saves the games that the list shows.
    Export(String),
    Delete(usize),
    Undelete,
    /// Not a command, so it is tried as a move.
    Move(String),
}

/// A question that changes nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Query {
    Board,
    Pieces(Option<Color>, Option<Role>),
    /// Counted from 0, as is `File`.
    Rank(u8),
    File(u8),
    What(Square),
    Moves(Option<Square>),
    History,
    Fen,
    Status,
    Samples,
    Help,
}

/// The words that stand alone, and are no actions.
const BARE: [(&str, Phrase); 7] = [
    ("undelete", Phrase::Undelete),
    ("board", Phrase::Ask(Query::Board)),
    ("history", Phrase::Ask(Query::History)),
    ("fen", Phrase::Ask(Query::Fen)),
    ("status", Phrase::Ask(Query::Status)),
    ("samples", Phrase::Ask(Query::Samples)),
    ("help", Phrase::Ask(Query::Help)),
];

/// What was expected of a line.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Misheard {
    #[error("Type \"{0}\" by itself.")]
    NotAlone(String),
    #[error("Name {what}, like \"{example}\".")]
    Missing { what: &'static str, example: &'static str },
    #[error("Name a move, like \"e4\". \"moves\" lists them.")]
    NoMove,
    #[error("Name a sample from 1 to {}. \"samples\" lists them.", SAMPLES.len())]
    NoSample,
    #[error("{}", .0.message(*.1))]
    OffBoard(Refusal, Coords),
    #[error(transparent)]
    NoSquare(<Square as std::str::FromStr>::Err),
}

fn missing<T>(what: &'static str, example: &'static str) -> Result<T, Misheard> {
    Err(Misheard::Missing { what, example })
}

/// Every command that stands alone. A word that both starts an activity and acts in it does the
/// latter where it can.
fn bare(app: &App) -> Vec<(&'static str, Phrase)> {
    let alone = specs(app).filter(|it| it.argument.is_none() && it.action != Action::Line);
    let (known, foreign): (Vec<_>, Vec<_>) =
        alone.partition(|it| app.offers(it.action) != Offer::No);
    let acts =
        known.into_iter().chain(foreign).filter_map(|it| Some((it.word?, Phrase::Act(it.action))));
    BARE.into_iter().chain(acts).collect()
}

fn specs(app: &App) -> impl Iterator<Item = &'static Spec> {
    let scope = app.activity.scope();
    entries().filter(move |(it, _)| it.scope == scope || !it.scope.has_fixed_keys()).map(|it| it.1)
}

pub fn parse(line: &str, app: &App) -> Result<Phrase, Misheard> {
    let labels = app.cx.labels;
    if let Some(address) = address_in(line.strip_prefix("open ").unwrap_or(line), &app.cx) {
        return Ok(Phrase::Address(address));
    }
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (word, rest) = (word.to_lowercase(), rest.trim());
    let word = match word.as_str() {
        "" => "status",
        "?" => "help",
        "drill" | "drills" if rest.is_empty() => "learn",
        "q" | "exit" => "quit",
        word => word,
    };
    let whole = format!("{word} {}", rest.to_lowercase());
    match bare(app).into_iter().find(|(name, _)| [word, &whole].contains(name)) {
        Some((_, Phrase::Act(Action::Why))) if !rest.is_empty() => {
            return Ok(Phrase::Move(line.to_owned()));
        }
        Some((name, _)) if name == word && !rest.is_empty() => {
            return Err(Misheard::NotAlone(word.to_owned()));
        }
        Some((_, phrase)) => return Ok(phrase),
        None => {}
    }
    Ok(Phrase::Ask(match (word, rest.to_ascii_lowercase().as_bytes()) {
        ("moves", []) => Query::Moves(None),
        ("moves", _) => Query::Moves(Some(square(rest, labels)?)),
        ("what", []) => return missing("a square", "what e4"),
        ("what", _) => Query::What(square(rest, labels)?),
        ("rank", [rank @ b'1'..=b'8']) => Query::Rank(rank - b'1'),
        ("rank", _) => return missing("a rank from 1 to 8", "rank 4"),
        ("file", [file @ b'a'..=b'h']) => Query::File(file - b'a'),
        ("file", _) => return missing("a file from a to h", "file e"),
        ("open", []) => return missing("a file", "open exercise.txt"),
        ("open", _) => return Ok(Phrase::Open(rest.to_owned())),
        ("export", []) => return missing("a file", "export found.pgn"),
        ("export", _) => return Ok(Phrase::Export(rest.to_owned())),
        ("delete", _) => {
            return rest.parse().map(Phrase::Delete).or(missing("a game of the list", "delete 3"));
        }
        ("save", _) => return Ok(Phrase::Save(rest.to_owned())),
        ("list", _) => return Ok(Phrase::List(rest.to_owned())),
        ("game", _) => {
            return rest.parse().map(Phrase::Game).or(missing("a game", "game 1"));
        }
        ("sample", _) => return sample(rest).map(Phrase::Sample),
        ("move", []) => return Err(Misheard::NoMove),
        ("move", _) => return typed_move(rest, labels),
        _ => match pieces(&line.to_lowercase()) {
            Some(query) => query,
            None => return typed_move(line, labels),
        },
    }))
}

/// Says that a line is neither a move nor a command, and names the nearest command.
pub fn unknown(line: &str, app: &App) -> String {
    let word = line.split_whitespace().next().unwrap_or_default().to_lowercase();
    let commands = specs(app).filter_map(|it| it.word).chain(["help", "move"]);
    let known = commands.chain(Color::ALL.map(Color::name)).map(str::to_owned);
    let nearest = known
        .chain(Role::ALL.map(|role| format!("{role}s")))
        .map(|name| (strsim::osa_distance(&word, &name), name))
        .min_by_key(|(distance, _)| *distance)
        .filter(|(distance, name)| (1..=2).contains(distance) && distance * 2 <= name.len());
    let advice = match nearest {
        Some((_, name)) if Role::from_name(&word).is_none() => format!("Did you mean \"{name}\"?"),
        _ => "Type a move like e4 or Nf3, or \"help\".".to_owned(),
    };
    let shown: String = line.chars().take(40).collect();
    format!("\"{shown}\" is neither a move nor a command. {advice}")
}

/// `white`, `knights` or `black pawn`.
fn pieces(text: &str) -> Option<Query> {
    let color = |word: &str| Color::ALL.into_iter().find(|color| color.name() == word);
    let role = |word: &str| Role::from_name(word.strip_suffix('s').unwrap_or(word));
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [word] if color(word).is_some() => Some(Query::Pieces(color(word), None)),
        [word] => Some(Query::Pieces(None, Some(role(word)?))),
        [side, word] => Some(Query::Pieces(Some(color(side)?), Some(role(word)?))),
        _ => None,
    }
}

fn sample(number: &str) -> Result<Sample, Misheard> {
    let sample = number.parse().ok().and_then(|n: usize| SAMPLES.get(n.checked_sub(1)?).copied());
    sample.ok_or(Misheard::NoSample)
}

fn square(text: &str, labels: Coords) -> Result<Square, Misheard> {
    match numbered(text, labels) {
        Some(squares) if squares.len() == 1 => squares[0].clone(),
        _ => text.parse::<Square>().map_err(Misheard::NoSquare),
    }
}

fn typed_move(text: &str, labels: Coords) -> Result<Phrase, Misheard> {
    Ok(Phrase::Move(match numbered(text, labels).as_deref() {
        Some([from, to]) => format!("{}{}", from.clone()?, to.clone()?),
        _ => text.to_owned(),
    }))
}

/// Squares as pairs of numbers, which are understood while they are spoken that way.
fn numbered(text: &str, labels: Coords) -> Option<Vec<Result<Square, Misheard>>> {
    let read = match labels {
        Coords::Xy0 => Square::from_xy0,
        Coords::Xy1 => Square::from_xy1,
        Coords::RowCol => Square::from_row_col,
        _ => return None,
    };
    let words = text.split([' ', '\t', ',', '(', ')']).filter(|it| !matches!(*it, "" | "to"));
    let numbers: Vec<i64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let square = |pair: &[i64]| {
        read(pair[0], pair[1]).map_err(|refusal| Misheard::OffBoard(refusal, labels))
    };
    numbers.len().is_multiple_of(2).then(|| numbers.chunks(2).map(square).collect())
}
