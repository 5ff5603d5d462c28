//! What a file holds that saving over it would destroy.

use std::{
    collections::HashSet,
    fmt,
    io::{self, BufRead},
    path::Path,
};

use arbiter::{
    game::{Game, NodeId, Notes},
    notation::pgn::{self, Record},
};
use encoding_rs::{Encoding, UTF_8};

use crate::{
    counted::counted,
    files::{
        decoding::LegacyEncoding,
        input::{Input, Problem, ReadError, fault},
        kind::looks_like_fen,
        lines::{Lines, tidy},
    },
};

const LONGEST_LINE: usize = 64 << 10;
/// Tags that the writer sets from the game itself.
const DERIVED_TAGS: [&str; 6] = ["PlyCount", "Result", "Termination", "Variant", "SetUp", "FEN"];

pub struct Holding {
    pub games: usize,
    pub positions: usize,
    /// What the new text lacks of it.
    pub loss: Option<Loss>,
    /// The encoding in which text can be added to it, if any can.
    pub open_end: Option<&'static Encoding>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Loss {
    /// It is never replaced.
    Several,
    /// It is packed or binary, and is never replaced either.
    NotUnderstood,
    /// Pictures are not compared.
    Picture,
    Game(Box<GameLoss>),
    /// How many lines, and the first.
    Lines(usize, String),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct GameLoss {
    /// The line and the reason.
    unread: Option<(u64, String)>,
    moves: usize,
    notes: usize,
    tags: Vec<String>,
}

/// Reads as much of a file as it takes to tell.
pub fn holding(path: &Path, new_text: &str, legacy: LegacyEncoding) -> Result<Holding, ReadError> {
    let mut held =
        Holding { games: 0, positions: 0, loss: Some(Loss::NotUnderstood), open_end: None };
    let input = match Input::open(path) {
        Err(ReadError { problem: Problem::NotText | Problem::Archive(_), .. }) => return Ok(held),
        input => input?,
    };
    if input.is_packed {
        return Ok(held);
    }
    let (name, is_verbatim) = (input.name.clone(), input.is_verbatim());
    let failed = |error| fault(&name, error);
    let (text, choice) = input.games(legacy);
    let games = first_games(text).map_err(failed)?;
    let (positions, lost_lines) = match games.len() {
        0 | 1 => compare_lines(Input::open(path)?, new_text).map_err(failed)?,
        _ => (0, None),
    };
    // Whatever is not recoded is read as UTF-8 wherever it can be.
    let encoding = if choice.changes_bytes() { choice.encoding() } else { UTF_8 };
    held.open_end = is_verbatim.then_some(encoding);
    (held.games, held.positions) = (games.len(), if games.is_empty() { positions } else { 0 });
    let new_game = pgn::Reader::new(new_text.as_bytes()).flatten().find(is_game);
    held.loss = match (&games[..], new_game) {
        _ if held.games > 1 || held.positions > 1 => Some(Loss::Several),
        ([old], Some(new)) if old.number == 1 && is_alone(path, legacy)? => {
            compare_games(old, &new.game).map(|loss| Loss::Game(Box::new(loss)))
        }
        _ => lost_lines,
    };
    Ok(held)
}

fn is_game(record: &Record) -> bool {
    record.game.tags().next().is_some() || record.game.main_line().next().is_some()
}

/// Up to two, however far into the text they are.
fn first_games(text: impl BufRead) -> io::Result<Vec<Record>> {
    pgn::Reader::new(text).filter(|it| it.as_ref().map_or(true, is_game)).take(2).collect()
}

/// Whether nothing follows a file's first game, not even what is too faulty to count as another.
fn is_alone(path: &Path, legacy: LegacyEncoding) -> Result<bool, ReadError> {
    Ok(pgn::Checker::new(Input::open(path)?.games(legacy).0).nth(1).is_none())
}

/// How many lines hold a FEN, and the lines that the new text lacks.
fn compare_lines(input: Input, new_text: &str) -> io::Result<(usize, Option<Loss>)> {
    let mut lines = Lines::new(Box::new(input.bytes()), LONGEST_LINE);
    let kept: HashSet<&str> = new_text.lines().map(tidy).collect();
    let (mut positions, mut lost, mut first) = (0, 0, None);
    while let Some(line) = lines.next()? {
        let text = tidy(&line.text);
        positions += usize::from(looks_like_fen(text));
        if !text.is_empty() && !kept.contains(text) {
            lost += 1;
            first.get_or_insert_with(|| text.chars().take(40).collect());
        }
    }
    Ok((positions, first.map(|first| Loss::Lines(lost, first))))
}

fn compare_games(old: &Record, new: &Game) -> Option<GameLoss> {
    let fault = old.fault.as_ref().map(|fault| (fault.line(), fault.to_string()));
    let skipped = old.omissions.first();
    let unread = fault.or(skipped.map(|it| (it.line(), it.to_string())));
    let mut loss = GameLoss { unread, ..GameLoss::default() };
    let old = &old.game;
    for (name, value) in old.tags() {
        let is_derived = DERIVED_TAGS.iter().any(|it| it.eq_ignore_ascii_case(name));
        let is_blank = value.trim_matches(['?', '.', ' ']).is_empty();
        if !is_derived && !is_blank && new.tag(name) != Some(value) {
            loss.tags.push(name.to_owned());
        }
    }
    let score = |game: &Game| game.result().map(|it| it.score());
    if score(old).is_some() && score(old) != score(new) {
        loss.tags.push("Result".to_owned());
    }
    let is_same_start = old[NodeId::START].position() == new[NodeId::START].position();
    if !is_same_start && old.tag("FEN").is_some() {
        loss.tags.push("FEN".to_owned());
    }
    let mut pairs = vec![(NodeId::START, is_same_start.then_some(NodeId::START))];
    while let Some((id, twin)) = pairs.pop() {
        loss.moves += usize::from(twin.is_none() && id != NodeId::START);
        let blank = Notes::default();
        loss.notes +=
            usize::from(!is_within(old[id].notes(), twin.map_or(&blank, |it| new[it].notes())));
        for &child in old[id].children() {
            let mut twins = twin.into_iter().flat_map(|twin| new[twin].children().iter().copied());
            pairs.push((child, twins.find(|&it| new[it].last_move() == old[child].last_move())));
        }
    }
    (loss != GameLoss::default()).then_some(loss)
}

fn is_within(old: &Notes, new: &Notes) -> bool {
    new.comment.contains(&old.comment)
        && new.before.contains(&old.before)
        && new.after_variations.contains(&old.after_variations)
        && (old.review.is_none() || new.review.is_some())
        && old.nags.iter().all(|it| new.nags.contains(it))
        && old.shapes.iter().all(|it| new.shapes.contains(it))
        && old.commands.iter().all(|it| new.commands.contains(it))
        && old.clock.is_none_or(|_| old.clock == new.clock)
        && old.eval.is_none_or(|_| (old.eval, old.depth) == (new.eval, new.depth))
}

/// As it follows a file's name.
impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Loss::Several => f.write_str("holds several games or positions."),
            Loss::NotUnderstood => f.write_str("is packed, or is not text."),
            Loss::Picture => {
                f.write_str("exists already. If it is replaced, that picture will be lost.")
            }
            Loss::Lines(count, first) => write!(
                f,
                "holds other text. If it is replaced, {} will be lost, from \"{first}\" on.",
                counted(*count, "line")
            ),
            Loss::Game(loss) => loss.fmt(f),
        }
    }
}

impl fmt::Display for GameLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if let Some((line, _)) = &self.unread {
            parts.push(format!("the unread text from line {line}"));
        }
        if self.moves > 0 {
            parts.push(counted(self.moves, "half-move"));
        }
        if self.notes > 0 {
            parts.push(format!("the notes on {}", counted(self.notes, "move")));
        }
        match &self.tags[..] {
            [] => {}
            few @ ([_] | [_, _] | [_, _, _]) => parts.push(format!("its {}", few.join(", "))),
            many => parts.push(counted(many.len(), "tag")),
        }
        let state = match self.unread {
            Some(_) => "could not all be read",
            None => "holds another game, or has changed",
        };
        write!(f, "{state}. If it is replaced, this will be lost: {}.", parts.join("; "))?;
        self.unread.iter().try_for_each(|(_, why)| write!(f, " {why}"))
    }
}
