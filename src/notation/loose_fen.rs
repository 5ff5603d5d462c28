//! A FEN or EPD line as people pass it on: labelled, quoted, in an address, or cut short. This only
//! repairs the text: `fen` and `epd` parse it.

use std::{borrow::Cow, ops::Range};

use super::{
    epd::{self, Epd},
    fen::{self, FenError},
    text::is_dash,
};
use crate::engine::{Bitboard, Color, Position, Setup, Wing};

/// What is known of the rules of castling from outside the FEN.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// Only the usual squares castle.
    Standard,
    /// Any squares of the back rank may.
    Chess960,
    /// The FEN decides.
    Unstated,
}

/// What had to be assumed. It displays as a sentence.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Guess {
    #[error("The FEN does not say whose turn it is. It is taken to be {0}'s.")]
    Turn(Color),
    #[error("The FEN has no castling field. Kings and rooks on their first squares may castle.")]
    Castling,
    #[error(
        "The FEN gives a castling right to a king or rook that has moved. That right is dropped."
    )]
    StaleCastling,
    #[error("The FEN gives a castling right from unusual squares, so it is taken for Chess960.")]
    Chess960,
}

/// A line that has been read.
#[derive(Debug, Clone)]
pub struct Reading {
    /// The position, with any operations.
    pub epd: Epd,
    /// Empty if the line was complete.
    pub guesses: Vec<Guess>,
}

/// Whether a line is meant for a FEN. One with a mistake counts, so that the mistake is named. A
/// date does not.
pub fn looks_like(line: &str) -> bool {
    let is_rank = |rank: &&str| !rank.is_empty() && rank.chars().all(is_board_letter);
    let is_board = |word: &str| word.split('/').filter(is_rank).count() >= 4;
    unescaped(line).split_whitespace().any(is_board)
}

/// Only a semicolon makes a line EPD: without one, words after a FEN are a mistake in it.
pub fn read(line: &str, rules: Rules) -> Result<Reading, FenError> {
    read_with(line, rules, |text| match text.contains(';') {
        true => epd::parse(text),
        false => fen::parse(text).map(|position| Epd { position, operations: Vec::new() }),
    })
}

/// For a line of a list, where any words may follow the FEN.
pub fn read_epd(line: &str) -> Result<Reading, FenError> {
    read_with(line, Rules::Unstated, epd::parse)
}

fn read_with(
    line: &str,
    rules: Rules,
    parse: fn(&str) -> Result<Epd, FenError>,
) -> Result<Reading, FenError> {
    let bare = undecorated(line);
    let Fields { board, turn, castling, rest } = Fields::of(&bare);
    let attempt =
        |turn: &str| parse(&format!("{board} {turn} {} {rest}", castling.unwrap_or("KQkq")));
    let mut guesses = Vec::new();
    let mut epd = match turn {
        Some(turn) => attempt(turn)?,
        None => {
            let epd = attempt("w").or_else(|error| attempt("b").or(Err(error)))?;
            guesses.push(Guess::Turn(epd.position.turn()));
            epd
        }
    };
    let position = &mut epd.position;
    let unusual = unusual_rooks(position);
    match castling {
        None => {
            drop_rights(position, unusual);
            guesses.extend(Setup::from(&*position).castling.any().then_some(Guess::Castling));
        }
        // A rook's file, in place of K or Q, is never left over from standard chess.
        Some(letters) if unusual.is_empty() || letters.contains(is_file_letter) => {}
        Some(_) if rules == Rules::Chess960 => {}
        Some(letters) if rules == Rules::Standard || has_stale_letter(position, letters) => {
            drop_rights(position, unusual);
            guesses.push(Guess::StaleCastling);
        }
        Some(_) => guesses.push(Guess::Chess960),
    }
    Ok(Reading { epd, guesses })
}

fn is_board_letter(c: char) -> bool {
    "12345678pnbrqkPNBRQK".contains(c)
}

fn is_file_letter(c: char) -> bool {
    matches!(c.to_ascii_lowercase(), 'a'..='h')
}

fn unescaped(line: &str) -> Cow<'_, str> {
    if line.contains("%2") {
        percent_encoding::percent_decode_str(line).decode_utf8_lossy()
    } else {
        line.into()
    }
}

/// From the board on, without a label, an address or quotes.
fn undecorated(line: &str) -> String {
    let line = unescaped(line);
    let Some(board) = find_board(&line) else {
        // The mistake is named best if the board comes first.
        let start = line.split_inclusive(char::is_whitespace).take_while(|it| !it.contains('/'));
        let start: usize = start.map(str::len).sum();
        return line[if start < line.len() { start } else { 0 }..].to_owned();
    };
    let (before, mut after) = (&line[..board.start], &line[board.end..]);
    const MARKS: [char; 12] = ['"', '\'', '`', '“', '”', '‘', '’', '*', '[', ']', '(', ')'];
    if before.trim_end().ends_with(MARKS) {
        after = after.split(MARKS).next().unwrap_or(after);
    }
    if after.starts_with(['_', '+']) || before.contains("://") {
        let fields = after.split(['?', '&', '#']).next().unwrap_or(after);
        return format!("{}{}", &line[board], fields.replace(['_', '+'], " "));
    }
    let after = after.trim_end();
    format!("{}{}", &line[board], after.strip_suffix(['.', ',']).unwrap_or(after))
}

/// Eight ranks with nothing joined to them that could be a mistake in them.
fn find_board(line: &str) -> Option<Range<usize>> {
    let is_part = |c: char| c == '/' || is_board_letter(c);
    let mut start = 0;
    for run in line.split_inclusive(|c| !is_part(c)) {
        let (before, ranks) = (&line[..start], run.trim_end_matches(|c| !is_part(c)));
        let end = start + ranks.len();
        let slashes = ranks.matches('/').count();
        start += run.len();
        if line[end..].starts_with(char::is_alphanumeric) || slashes < 7 {
            continue;
        }
        if before.contains("://") {
            let length: usize = ranks.rsplit('/').take(8).map(str::len).sum();
            return Some(end - length - 7..end);
        }
        return (!before.ends_with(char::is_alphanumeric)).then_some(before.len()..end);
    }
    None
}

/// The fields of a FEN. One that is there and wrong stays, to be named by the parser.
struct Fields<'a> {
    board: &'a str,
    turn: Option<&'a str>,
    castling: Option<&'a str>,
    /// From the en passant square on.
    rest: String,
}

impl Fields<'_> {
    fn of(mut text: &str) -> Fields<'_> {
        let mut take = |fits: fn(&str) -> bool| {
            let rest = text.trim_start();
            let end = rest.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(rest.len());
            let is_there = end > 0 && fits(&rest[..end]);
            if is_there {
                text = &rest[end..];
            }
            is_there.then_some(&rest[..end])
        };
        let is_number = |word: &str| word.chars().all(|c| c.is_ascii_digit());
        let is_field = |word: &str| {
            !word.chars().all(|c| c.is_ascii_digit()) && !["bm", "am", "dm", "id"].contains(&word)
        };
        let is_counter = |word: &str| word.chars().all(|c| c.is_ascii_digit() || is_dash(c));
        let board = take(|_| true).unwrap_or_default();
        let turn = take(is_field).map(|turn| match turn.to_lowercase().as_str() {
            "white" => "w",
            "black" => "b",
            _ => turn,
        });
        let (castling, en_passant) = (take(is_field), take(is_field));
        let mut rest = en_passant.unwrap_or("-").to_owned();
        for default in ["0", "1"] {
            if let Some(counter) = take(is_counter) {
                let is_blank = !is_number(counter) && counter.chars().all(is_dash);
                rest = format!("{rest} {}", if is_blank { default } else { counter });
            }
        }
        Fields { board, turn, castling, rest: rest + text }
    }
}

/// The rooks that may castle, and could not in standard chess.
fn unusual_rooks(position: &Position) -> Bitboard {
    let castlings = Color::ALL.into_iter().flat_map(|color| position.castlings(color));
    castlings.filter(|castling| !castling.is_classical()).map(|castling| castling.rook).collect()
}

/// Whether a letter names a wing on which there is no rook at all.
fn has_stale_letter(position: &Position, letters: &str) -> bool {
    letters.chars().filter(|&letter| !is_dash(letter)).any(|letter| {
        let wing = if letter.eq_ignore_ascii_case(&'k') { Wing::King } else { Wing::Queen };
        position.castling_rook(fen::color_of(letter), wing).is_none()
    })
}

fn drop_rights(position: &mut Position, rooks: Bitboard) {
    let mut setup = Setup::from(&*position);
    setup.castling &= !rooks;
    *position = setup.validate().unwrap_or(*position);
}
