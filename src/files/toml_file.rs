//! A TOML file that people edit, read past its mistakes.

use std::{fmt, fs, io, ops::Range, path::Path};

use toml_edit::{Document, Item, TableLike};

use super::input::{Input, Problem};
use crate::printable::printable;

const SIZE_LIMIT: u64 = 1 << 20;
/// Finding broken lines takes repeated parsing, which must end soon whatever the file holds.
const MOST_PARSES: usize = 60;

/// Something wrong in a file. It displays as a sentence that is safe to print.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistake {
    pub file: String,
    pub line: Option<usize>,
    pub message: String,
    /// Whether a later release could have written this, and be right.
    pub may_be_newer: bool,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", printable(&self.file), printable(&self.message))
    }
}

impl Mistake {
    pub fn new(file: &str, line: Option<usize>, cause: impl fmt::Display) -> Mistake {
        Mistake { file: file.to_owned(), line, message: cause.to_string(), may_be_newer: false }
    }

    /// A name that is not known. Unless it is close to a known one, it may be a later release's.
    pub fn unknown(file: &str, line: usize, name: &str, kind: &str, known: &[&str]) -> Mistake {
        let near = nearest(name, known);
        let advice =
            near.map_or(", and is ignored.".into(), |it| format!(". Did you mean \"{it}\"?"));
        let message = format!("{} is not {kind}{advice}", quoted(name));
        Mistake { may_be_newer: near.is_none(), ..Mistake::new(file, Some(line), message) }
    }
}

/// The known word of which this one could be a slip.
pub fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let typos =
        known.iter().map(|&known| (strsim::osa_distance(&word, &known.to_lowercase()), known));
    typos.min().filter(|&(typos, known)| typos <= (known.len() / 3).clamp(1, 2)).map(|it| it.1)
}

/// A word that is none of the choices. It displays with what to write instead.
#[derive(Debug, thiserror::Error)]
#[error("{} is not {kind}. {}", quoted(.word), self.advice())]
pub struct UnknownChoice {
    word: String,
    /// What the word should have been: "a theme".
    kind: String,
    choices: Vec<String>,
}

impl UnknownChoice {
    pub fn new(word: &str, kind: &str, choices: &[impl ToString]) -> UnknownChoice {
        let choices = choices.iter().map(ToString::to_string).collect();
        UnknownChoice { word: word.to_owned(), kind: kind.to_owned(), choices }
    }

    fn advice(&self) -> String {
        let choices: Vec<&str> = self.choices.iter().map(String::as_str).collect();
        match nearest(&self.word, &choices) {
            Some(near) => format!("Did you mean \"{near}\"?"),
            None => format!("The choices are {}.", choices.join(", ")),
        }
    }
}

/// A word from a file in quotes, cut to a length that fits a message.
pub fn quoted(word: &str) -> String {
    match word.char_indices().nth(40) {
        Some((end, _)) => format!("\"{}...\"", &word[..end]),
        None => format!("\"{word}\""),
    }
}

pub struct Entry<'a> {
    pub name: &'a str,
    pub line: usize,
    pub item: &'a Item,
}

pub struct TomlFile {
    pub name: String,
    /// The file without its broken lines.
    pub document: Document<String>,
    /// Why those lines, or the whole file, could not be read.
    pub mistakes: Vec<Mistake>,
    line_starts: Vec<usize>,
}

impl TomlFile {
    /// A file that is missing reads as an empty one.
    pub fn open(path: &Path) -> TomlFile {
        let name = path.to_string_lossy();
        match read(path) {
            Ok(text) => TomlFile::parse(&name, &text),
            Err(error) => TomlFile {
                mistakes: vec![Mistake::new(&name, None, error)],
                ..TomlFile::parse(&name, "")
            },
        }
    }

    pub fn parse(name: &str, text: &str) -> TomlFile {
        let (document, mistakes) = parse_around_mistakes(name, &without_lone_returns(text));
        let ends = document.raw().match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = [0].into_iter().chain(ends).collect();
        TomlFile { name: name.to_owned(), document, mistakes, line_starts }
    }

    pub fn entries(&self) -> Vec<Entry<'_>> {
        self.entries_of(self.document.as_table())
    }

    /// Of its header.
    pub fn line_of(&self, table: &toml_edit::Table) -> usize {
        self.line_starts.partition_point(|&at| at <= table.span().map_or(0, |it| it.start))
    }

    pub fn entries_of<'a>(&self, table: &'a dyn TableLike) -> Vec<Entry<'a>> {
        let line = |span: Range<usize>| self.line_starts.partition_point(|&at| at <= span.start);
        let entry = |(name, item)| Entry {
            name,
            line: table.key(name).and_then(|key| key.span()).map_or(1, line),
            item,
        };
        table.iter().map(entry).collect()
    }

    pub fn mistake(&self, entry: &Entry, cause: impl fmt::Display) -> Mistake {
        Mistake::new(&self.name, Some(entry.line), cause)
    }
}

/// TOML ends a line with LF or CRLF. A CR alone, as old Macs wrote it, becomes LF.
pub fn without_lone_returns(text: &str) -> String {
    Vec::from_iter(text.split("\r\n").map(|part| part.replace('\r', "\n"))).join("\r\n")
}

/// Why none of a file can be read.
#[derive(Debug, thiserror::Error)]
enum OpenError {
    #[error("This is not a file.")]
    NotAFile,
    #[error("This file is not text.")]
    NotText,
    #[error(transparent)]
    Read(Problem),
}

fn read(path: &Path) -> Result<String, OpenError> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(String::new()),
        Err(error) => return Err(OpenError::Read(error.into())),
        Ok(kind) if !kind.is_file() => return Err(OpenError::NotAFile),
        Ok(_) => {}
    }
    Input::open_within(path, SIZE_LIMIT).and_then(|it| it.text(SIZE_LIMIT)).map_err(|error| {
        match error.problem {
            Problem::NotText => OpenError::NotText,
            problem => OpenError::Read(problem),
        }
    })
}

/// Blanks each line that TOML refuses, so that the other lines still count and keep their numbers.
fn parse_around_mistakes(name: &str, text: &str) -> (Document<String>, Vec<Mistake>) {
    let mut mistakes = Vec::new();
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    let (mut end, mut reason) = (lines.len(), String::new());
    for _ in 0..MOST_PARSES {
        let start = lines[..end].concat();
        match Document::parse(start.clone()) {
            Ok(document) if end == lines.len() => return (document, mistakes),
            Ok(_) => {
                mistakes.push(Mistake::new(name, Some(end + 1), broken_line(&reason)));
                lines[end] = "\n";
                end = lines.len();
            }
            // An open bracket is noticed lines later, so step back to where the text is whole.
            Err(error) => {
                let before = start.bytes().take(error.span().map_or(0, |span| span.start));
                end = before.filter(|&byte| byte == b'\n').count().min(end - 1);
                reason = error.message().to_owned();
            }
        }
    }
    let first = mistakes.iter().filter_map(|mistake| mistake.line).min();
    let message = "From here on there are too many mistakes, so none of this file is used.";
    let nothing = Document::parse(String::new()).expect("an empty text is TOML");
    (nothing, vec![Mistake::new(name, first, message)])
}

fn broken_line(reason: &str) -> String {
    let reason = reason.lines().next().unwrap_or_default().replace('`', "");
    format!("This line cannot be read: {reason}.")
}
