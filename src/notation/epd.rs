//! Extended Position Description: a position and remarks about it, on one line.

use super::{
    fen::{self, FenError},
    san::{self, MoveError},
};
use crate::engine::{Move, Position};

/// One line of an EPD or FEN list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Epd {
    /// What the line's FEN gives.
    pub position: Position,
    /// Each opcode with its operands, which have lost their quotes.
    pub operations: Vec<(String, Vec<String>)>,
}

impl Epd {
    /// The operands of the first operation with this opcode.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        operands(&self.operations, opcode)
    }

    /// The position's name.
    pub fn id(&self) -> Option<&str> {
        self.operands("id")?.first().map(String::as_str)
    }

    /// The moves of the `bm` operation; none, if there is no such operation.
    pub fn best_moves(&self) -> Result<Vec<Move>, MoveError> {
        self.moves("bm")
    }

    /// The same for any operation.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, MoveError> {
        let words = self.operands(opcode).unwrap_or_default().iter();
        // Loose files part a check sign from its move, and moves by commas.
        let moves = words.flat_map(|word| word.split([',', ' ']));
        moves
            .filter(|text| text.contains(char::is_alphanumeric))
            .map(|text| san::parse_recorded(&self.position, text))
            .collect()
    }
}

/// Reads a FEN, with or without its counters, and any operations after it.
pub fn parse(line: &str) -> Result<Epd, FenError> {
    let mut fields = Vec::new();
    let mut rest = line.trim_start_matches('\u{FEFF}');
    while fields.len() < 6 {
        rest = rest.trim_start();
        let end = rest.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(rest.len());
        if end == 0 || fields.len() >= 4 && !rest.starts_with(|c: char| c.is_ascii_digit()) {
            break;
        }
        fields.push(&rest[..end]);
        rest = &rest[end..];
    }
    let operations = operations(rest);
    for (index, opcode, default) in [(4, "hmvc", "0"), (5, "fmvn", "1")] {
        if fields.len() == index {
            let given = operands(&operations, opcode).and_then(<[String]>::first);
            fields.push(given.map_or(default, String::as_str));
        }
    }
    Ok(Epd { position: fen::parse(&fields.join(" "))?, operations })
}

fn operands<'a>(operations: &'a [(String, Vec<String>)], opcode: &str) -> Option<&'a [String]> {
    operations.iter().find(|(known, _)| known == opcode).map(|(_, operands)| &operands[..])
}

fn operations(mut text: &str) -> Vec<(String, Vec<String>)> {
    let mut operations = Vec::new();
    let mut words: Vec<String> = Vec::new();
    loop {
        text = text.trim_start();
        if let Some(quoted) = text.strip_prefix('"') {
            let (word, rest) = quoted.split_once('"').unwrap_or((quoted, ""));
            words.push(word.to_owned());
            text = rest;
        } else if text.is_empty() || text.starts_with(';') {
            match &words[..] {
                [] => {}
                // A name is one operand, with or without quotes.
                [opcode, name @ ..] if opcode == "id" => {
                    operations.push((opcode.clone(), vec![name.join(" ")]));
                }
                [opcode, operands @ ..] => operations.push((opcode.clone(), operands.to_vec())),
            }
            words.clear();
            let Some(rest) = text.strip_prefix(';') else { return operations };
            text = rest;
        } else {
            let end = text.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(text.len());
            words.push(text[..end].to_owned());
            text = &text[end..];
        }
    }
}
