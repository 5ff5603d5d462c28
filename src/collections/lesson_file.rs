//! The TOML that lessons and assignments are written in.

use std::fmt::Display;

use arbiter::{
    engine::{ParseSquareError, Refusal},
    notation::{fen::FenError, puzzle::PuzzleError, san::MoveError},
};
use ring::digest::{SHA256, digest};
use toml_edit::Value;

use crate::files::toml_file::{
    Entry, Mistake, TomlFile, UnknownChoice, quoted, without_lone_returns,
};

pub const FORMAT: i64 = 1;
/// With more, the smallest screen has no room for the board.
pub const LONGEST_TEXT: usize = 300;

/// Text that is copied from a chat or a web page often comes between two lines of backticks.
pub fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// Keeps the numbers of the lines.
fn without_fences(text: &str) -> String {
    let mut lines = Vec::from_iter(text.split_inclusive('\n'));
    let is_filled = |line: &&str| !line.trim().is_empty();
    let ends = [lines.iter().position(is_filled), lines.iter().rposition(is_filled)];
    for end in ends.into_iter().flatten() {
        if is_fence(lines[end]) {
            lines[end] = "\n";
        }
    }
    lines.concat()
}

pub fn parse_toml(name: &str, text: &str) -> Result<TomlFile, Mistake> {
    let file = TomlFile::parse(name, &without_fences(&without_lone_returns(text)));
    file.mistakes.iter().min_by_key(|it| it.line).cloned().map_or(Ok(file), Err)
}

/// The same for the same keys and values, in any order and spacing. It is stored, so it must not change.
pub fn content_id(tables: &[TomlTable], is_test: bool) -> String {
    let mut text = if is_test { "test" } else { "" }.to_owned();
    for table in tables {
        let line = |it: &Entry| {
            let value = it.item.as_integer().map(|it| it.to_string());
            let words =
                it.item.as_str().or(value.as_deref()).unwrap_or_default().split_whitespace();
            format!("{}={}\n", it.name, Vec::from_iter(words).join(" "))
        };
        let mut lines = Vec::from_iter(table.entries.iter().map(line));
        lines.sort();
        text = text + "\n" + &lines.concat();
    }
    short_digest(text.as_bytes())
}

pub fn short_digest(bytes: &[u8]) -> String {
    digest(&SHA256, bytes).as_ref()[..8].iter().map(|it| format!("{it:02x}")).collect()
}

/// What is wrong with the text that a key is given.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("This text has {0} characters, and {LONGEST_TEXT} fit.")]
    TooLong(usize),
    #[error(transparent)]
    Choice(#[from] UnknownChoice),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("{}: {}", quoted(.0), .1)]
    Square(String, ParseSquareError),
    #[error("{}: Write a piece like Ra1 for White or pe5 for Black.", quoted(.0))]
    Piece(String),
    #[error("{}: {}", quoted(.0), .1)]
    Placement(String, Refusal),
    #[error("{}: {}", quoted(.0), .1)]
    Move(String, MoveError),
    #[error("{}: The goal is reached before this move.", quoted(.0))]
    MoveAfterGoal(String),
    #[error("This solution misses the goal. {reason}")]
    MissesGoal { reason: String },
    #[error("This solution ends before the goal is reached.")]
    EndsBeforeGoal,
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("This setup has a fault. {0}")]
    Setup(String),
    #[error("This setup must end with the move that is asked about.")]
    NoLastMove,
}

pub struct TomlTable<'a> {
    file: &'a TomlFile,
    pub entries: Vec<Entry<'a>>,
    line: usize,
    /// What a message calls it: "This step".
    name: &'static str,
}

impl<'a> TomlTable<'a> {
    /// Of a file in a format that this release reads. `name` starts a sentence, and `kind` is its noun.
    pub fn top(
        file: &'a TomlFile,
        name: &'static str,
        kind: &str,
    ) -> Result<TomlTable<'a>, Mistake> {
        let top = TomlTable { file, entries: file.entries(), line: 1, name };
        match top.need("format")?.item.as_integer() {
            Some(FORMAT) => Ok(top),
            Some(newer @ 2..) => Err(top.fault(
                "format",
                format!("This {kind} is in format {newer}, which needs a newer Arbiter."),
            )),
            _ => Err(top.fault("format", format!("Write format = {FORMAT}."))),
        }
    }

    /// The tables under `[[key]]`.
    pub fn children(&self, key: &str, name: &'static str) -> Vec<TomlTable<'a>> {
        let tables =
            self.get(key).and_then(|it| it.item.as_array_of_tables()).into_iter().flatten();
        let child = |table: &'a toml_edit::Table| TomlTable {
            file: self.file,
            entries: self.file.entries_of(table),
            line: self.file.line_of(table),
            name,
        };
        tables.map(child).collect()
    }

    /// Its keys and values, as TOML with nothing else.
    pub fn lines(&self) -> String {
        let line = |it: &Entry| {
            let text = it.item.as_str().map(|it| Value::from(it.replace("\r\n", "\n")));
            Some(format!("{} = {}\n", it.name, text.or(it.item.as_integer().map(Value::from))?))
        };
        self.entries.iter().filter_map(line).collect()
    }

    pub fn get(&self, key: &str) -> Option<&Entry<'a>> {
        self.entries.iter().find(|it| it.name == key)
    }

    fn need(&self, key: &str) -> Result<&Entry<'a>, Mistake> {
        self.get(key).ok_or_else(|| self.fault(key, format!("{} needs \"{key}\".", self.name)))
    }

    /// A mistake on the key's line, or else on the table's.
    pub fn fault(&self, key: &str, cause: impl Display) -> Mistake {
        Mistake::new(&self.file.name, Some(self.get(key).map_or(self.line, |it| it.line)), cause)
    }

    pub fn allow(&self, keys: &[&str]) -> Result<(), Mistake> {
        match self.entries.iter().find(|it| !keys.contains(&it.name)) {
            Some(entry) => {
                Err(self.file.mistake(entry, UnknownChoice::new(entry.name, "a key here", keys)))
            }
            None => Ok(()),
        }
    }

    pub fn read<T>(
        &self,
        key: &str,
        how: impl Fn(&str) -> Result<T, ValueError>,
    ) -> Result<T, Mistake> {
        let text = self.need(key)?.item.as_str().filter(|it| !it.trim().is_empty());
        let text =
            text.ok_or_else(|| self.fault(key, format!("\"{key}\" takes text in quotes.")))?;
        how(text).map_err(|why| self.fault(key, why))
    }

    pub fn read_if_there<T>(
        &self,
        key: &str,
        how: impl Fn(&str) -> Result<T, ValueError>,
    ) -> Result<Option<T>, Mistake> {
        self.get(key).map(|_| self.read(key, how)).transpose()
    }

    pub fn number(&self, key: &str) -> Result<u8, Mistake> {
        let number =
            self.need(key)?.item.as_integer().filter(|it| (1..100).contains(it)).map(|it| it as u8);
        number.ok_or_else(|| self.fault(key, format!("\"{key}\" takes a number from 1 to 99.")))
    }
}
