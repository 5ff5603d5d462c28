//! Opening a chess file of any kind, which is told from its content.

use std::{
    borrow::Cow,
    fs,
    path::{Path, PathBuf},
};

use arbiter::{
    engine::Position,
    notation::{
        fen::{self, FenError},
        setup::{Entry, Reader},
        text,
    },
};

use percent_encoding::percent_decode_str;

use super::{
    folder::{Places, unquote},
    input::{Input, Problem, ReadError, SETUP_LIMIT, fault},
    printable::printable,
    samples::Sample,
};

/// The screen keeps every statement, to step back through them.
const MOST_STATEMENTS: usize = 100_000;

/// Where a document comes from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    Sample(Sample),
    Pasted(String),
}

#[derive(Debug, Clone)]
pub enum Document {
    Setup(Vec<Entry>),
    Position(Position),
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{name}:{line}: {}", printable(&error.to_string()))]
    Fen { name: String, line: usize, error: FenError },
    #[error("{0}: This is a device or a pipe, not a file.")]
    NotAFile(String),
    #[error(
        "{0}: The screen shows up to {MOST_STATEMENTS} statements, and this file has more. \
         \"arbiter run\" takes them all."
    )]
    TooManyStatements(String),
}

impl Source {
    /// What a paste means: the file that it names, or else the text itself.
    pub fn from_paste(text: String, places: &Places) -> Source {
        let line = unquote(&text);
        if line.is_empty() || line.contains(['\n', '\r']) {
            return Source::Pasted(text);
        }
        // Dropping a file on a terminal pastes its path, escaped for a shell or as a URL.
        let from_url =
            line.strip_prefix("file://").map(|path| percent_decode_str(path).decode_utf8_lossy());
        let spellings = [from_url.unwrap_or(line.into()), line.replace('\\', "").into()];
        let paths = spellings.map(|path| places.resolve(&path));
        let is_path =
            ["/", "~/", "./", "../", "file://"].iter().any(|start| line.starts_with(start));
        let named = paths.iter().find(|path| path.exists()).or(paths.first().filter(|_| is_path));
        named.cloned().map_or(Source::Pasted(text), Source::File)
    }

    /// A short name, safe to print.
    pub fn name(&self) -> Cow<'_, str> {
        match self {
            Source::File(path) => {
                let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
                printable(&name).into_owned().into()
            }
            Source::Sample(sample) => sample.title().into(),
            Source::Pasted(_) => "Pasted text".into(),
        }
    }

    /// Like [`open`](Source::open), and refuses what could keep a reader waiting.
    pub fn open_without_waiting(&self) -> Result<Document, OpenError> {
        match self {
            Source::File(path) if could_block(path) => {
                Err(OpenError::NotAFile(self.name().into_owned()))
            }
            _ => self.open(),
        }
    }

    pub fn open(&self) -> Result<Document, OpenError> {
        let input = match self {
            Source::File(path) => Input::open_within(path, SETUP_LIMIT)?,
            Source::Sample(sample) => Input::from_text(sample.title(), sample.text)?,
            Source::Pasted(text) => Input::from_text(&self.name(), text)?,
        };
        let head = text::decode(input.head()).replace("\r\n", "\n");
        match first_content(&head) {
            Some((line, text)) if looks_like_fen(text) => fen::parse(text)
                .map(Document::Position)
                .map_err(|error| OpenError::Fen { name: input.name, line, error }),
            _ => read_setup(input).map(Document::Setup),
        }
    }
}

fn could_block(path: &Path) -> bool {
    path == Path::new("-") || fs::metadata(path).is_ok_and(|kind| !kind.is_file() && !kind.is_dir())
}

/// The first line that is neither blank nor a comment, with its number.
fn first_content(head: &str) -> Option<(usize, &str)> {
    let is_content =
        |line: &str| !line.is_empty() && !line.starts_with('#') && !line.starts_with("//");
    (1..).zip(head.split(['\n', '\r']).map(str::trim)).find(|(_, line)| is_content(line))
}

/// A FEN with a mistake still counts, so that the mistake is named. A date does not.
pub fn looks_like_fen(line: &str) -> bool {
    let board = line.split_whitespace().next().unwrap_or_default();
    let is_rank =
        |rank: &&str| !rank.is_empty() && rank.chars().all(|c| "12345678pnbrqkPNBRQK".contains(c));
    board.split('/').filter(is_rank).count() >= 4
}

fn read_setup(input: Input) -> Result<Vec<Entry>, OpenError> {
    let name = input.name.clone();
    let mut chars = input.chars(SETUP_LIMIT)?;
    let entries: Vec<Entry> = Reader::new(chars.by_ref()).take(MOST_STATEMENTS + 1).collect();
    chars.finish()?;
    if !entries.iter().any(|entry| entry.statement.has_squares()) {
        return Err(fault(&name, Problem::NotASetup).into());
    }
    if entries.len() > MOST_STATEMENTS {
        return Err(OpenError::TooManyStatements(name));
    }
    Ok(entries)
}
