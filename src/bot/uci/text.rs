//! The lines and words that both ends of the protocol read and write.

use std::io::{self, BufRead, Read};

use crate::{
    engine::{Move, Position, Refusal},
    notation::{
        san::{self, MoveError},
        uci,
    },
};

/// Several times the longest game that the rules allow.
const LONGEST_LINE: u64 = 1 << 20;
const LONGEST_QUOTE: usize = 60;

pub(super) enum Input {
    Line(String),
    /// The rest of the line is still to be read.
    TooLong,
    End,
}

pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Input> {
    let mut bytes = Vec::new();
    Ok(match input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 {
        0 => Input::End,
        LONGEST_LINE if !bytes.ends_with(b"\n") => Input::TooLong,
        _ => Input::Line(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into()),
    })
}

/// Why a word is not a move that can be played.
#[derive(Debug, thiserror::Error)]
pub(super) enum MoveWordError {
    #[error("A move is written like e2e4 or e7e8q.")]
    NotCoordinates,
    #[error(transparent)]
    NoSuchMove(#[from] MoveError),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// Reads coordinates only, with castling in either form.
pub(super) fn read_move(position: &Position, word: &str) -> Result<Move, MoveWordError> {
    let word = word.to_ascii_lowercase();
    match word.as_bytes() {
        [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', ..] if word.len() <= 5 => {
            Ok(san::parse_recorded(position, &word)?)
        }
        _ => Err(MoveWordError::NotCoordinates),
    }
}

pub(super) fn write_moves(moves: &[Move], chess960: bool) -> String {
    let write = if chess960 { uci::write_chess960 } else { uci::write };
    moves.iter().copied().map(write).collect::<Vec<_>>().join(" ")
}

/// The other end's words, with nothing that a terminal would act on.
pub(super) fn plain(text: &str) -> String {
    let is_plain = |c: char| c == ' ' || c.is_ascii_graphic() || c.is_alphanumeric();
    text.chars().map(|c| if is_plain(c) { c } else { '?' }).collect()
}

/// Like [`plain`], and short.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => plain(&text[..end]) + "...",
        None => plain(text),
    }
}
