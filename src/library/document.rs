//! Opening a chess file of any kind, which is told from its content.

use std::{
    borrow::Cow,
    fs,
    path::{Path, PathBuf},
};

use arbiter::{
    engine::Position,
    notation::{
        epd,
        fen::{self, FenError},
        pgn,
        setup::{Entry, Reader},
        text,
    },
};
use percent_encoding::percent_decode_str;

use super::{
    collection::{Collection, Kind, State},
    lessons,
    puzzles::first_of_csv,
    samples::Sample,
};
use crate::{
    files::{
        input::{Input, Problem, ReadError, SETUP_LIMIT, fault},
        places::{Places, unquote},
        toml_file::Mistake,
    },
    printable::printable,
    training::lesson::Lesson,
};

/// The screen keeps every statement, to step back through them.
const MOST_STATEMENTS: usize = 100_000;

/// Reading more than this would make a list of files lag behind the keys.
const LARGEST_PREVIEW: u64 = 256 << 10;

const LESSON_LIMIT: u64 = 1 << 20;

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
    Game(Box<pgn::Record>),
    Collection(Collection),
    Lesson(Box<Lesson>),
    /// A CSV of puzzles, which is read when they are solved, and the position of its first.
    Puzzles(Position),
}

impl Document {
    /// A finished game is there to be replayed, and any other to be played on.
    pub(super) fn game(mut record: pgn::Record) -> Document {
        if record.game.result().is_none() {
            record.game.go_to_end();
        }
        Document::Game(Box::new(record))
    }

    /// With a game at its last position, which says more about it than its first.
    pub fn at_end(mut self) -> Document {
        if let Document::Game(record) = &mut self {
            record.game.go_to_end();
        }
        self
    }

    /// What kept a game from being read to its end.
    pub fn fault(&self) -> Option<String> {
        let Document::Game(record) = self else { return None };
        let fault = record.fault.as_ref()?;
        Some(format!("Game {}, line {}: {fault}", record.number, fault.line()))
    }

    /// Itself, or the first of a collection.
    pub fn first(self) -> Result<Document, OpenError> {
        match self {
            Document::Collection(collection) => collection.read(0),
            single => Ok(single),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{name}:{line}: {}", printable(&error.to_string()))]
    Fen { name: String, line: u64, error: FenError },
    #[error("{0}: This is a device or a pipe, not a file.")]
    NotAFile(String),
    #[error(
        "{0}: The screen shows up to {MOST_STATEMENTS} statements, and this file has more. \
         \"arbiter run\" takes them all."
    )]
    TooManyStatements(String),
    #[error("{0}")]
    Lesson(Mistake),
    #[error("{0}: This file has no games.")]
    NoGames(String),
    #[error("{0}: {1}")]
    Unreadable(String, String),
    #[error("{0}: This file has changed since it was listed. Open it again.")]
    Changed(String),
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
        self.read(self.input_without_waiting()?)
    }

    pub(super) fn input_without_waiting(&self) -> Result<Input, OpenError> {
        match self {
            Source::File(path) if could_block(path) => {
                Err(OpenError::NotAFile(self.name().into_owned()))
            }
            _ => Ok(self.input()?),
        }
    }

    pub fn open(&self) -> Result<Document, OpenError> {
        self.read(self.input()?)
    }

    /// One board that stands for the document, unless finding it would take long.
    pub fn preview(&self) -> Option<Result<Document, OpenError>> {
        let is_large = |input: Input| {
            input.size.is_some_and(|size| size > LARGEST_PREVIEW) && list_kind(&input).is_none()
        };
        if matches!(self, Source::File(path) if !could_block(path))
            && self.input().is_ok_and(is_large)
        {
            return None;
        }
        Some(self.open_without_waiting().and_then(Document::first).map(Document::at_end))
    }

    fn input(&self) -> Result<Input, ReadError> {
        match self {
            Source::File(path) => Input::open(path),
            Source::Sample(sample) => Input::from_text(sample.title(), sample.text),
            Source::Pasted(text) => Input::from_text(&self.name(), text),
        }
    }

    fn read(&self, input: Input) -> Result<Document, OpenError> {
        if is_lesson(&input) {
            return read_lesson(input);
        }
        if let Some(first) = first_of_csv(&input) {
            return Ok(Document::Puzzles(first));
        }
        if let Some(kind) = list_kind(&input) {
            let path = if let Source::File(path) = self { Some(path.as_path()) } else { None };
            let name = input.name.clone();
            let collection = Collection::open(input, path, kind);
            let (count, state) = {
                let index = collection.index();
                (index.len(), index.state.clone())
            };
            return match (count, state) {
                (0, State::Stopped(why)) => Err(OpenError::Unreadable(name, why)),
                (0 | 1, State::Whole) => collection.read(0),
                _ => Ok(Document::Collection(collection)),
            };
        }
        match content(&input).first() {
            Some((line, text)) if looks_like_fen(text) => read_position(text)
                .map(Document::Position)
                .map_err(|error| OpenError::Fen { name: input.name, line: *line, error }),
            _ => read_setup(input).map(Document::Setup),
        }
    }
}

fn could_block(path: &Path) -> bool {
    path == Path::new("-") || fs::metadata(path).is_ok_and(|kind| !kind.is_file() && !kind.is_dir())
}

/// What the input holds, if it is of a kind that can hold many.
fn list_kind(input: &Input) -> Option<Kind> {
    let lines = content(input);
    match lines.first() {
        Some((_, first)) if looks_like_fen(first) => {
            lines[1..].iter().any(|(_, line)| looks_like_fen(line)).then_some(Kind::Positions)
        }
        _ => pgn::looks_like(input.head()).then_some(Kind::Games),
    }
}

/// The first lines that are neither blank nor comments, with their numbers.
fn content(input: &Input) -> Vec<(u64, String)> {
    let head = text::decode(input.head()).replace("\r\n", "\n");
    let lines = (1..).zip(head.split(['\n', '\r']).map(str::trim));
    lines.filter(|(_, line)| is_content(line)).map(|(at, line)| (at, line.to_owned())).collect()
}

pub fn is_content(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#') && !line.starts_with("//")
}

/// Only a semicolon makes a line EPD: without one, words after a FEN are a mistake in it.
fn read_position(line: &str) -> Result<Position, FenError> {
    if line.contains(';') { epd::parse(line).map(|epd| epd.position) } else { fen::parse(line) }
}

/// A FEN with a mistake still counts, so that the mistake is named. A date does not.
pub fn looks_like_fen(line: &str) -> bool {
    let board = line.split_whitespace().next().unwrap_or_default();
    let is_rank =
        |rank: &&str| !rank.is_empty() && rank.chars().all(|c| "12345678pnbrqkPNBRQK".contains(c));
    board.split('/').filter(is_rank).count() >= 4
}

/// A comment in a game may hold any line, so a lesson also has to begin like TOML.
fn is_lesson(input: &Input) -> bool {
    let lines = content(input);
    lines
        .first()
        .is_some_and(|(_, line)| line.contains('=') && !line.starts_with('[') || line == "[[step]]")
        && lines.iter().any(|(_, line)| lessons::is_telltale(line))
}

fn read_lesson(input: Input) -> Result<Document, OpenError> {
    let name = input.name.clone();
    let mut chars = input.chars(LESSON_LIMIT)?;
    let text: String = chars.by_ref().collect();
    chars.finish()?;
    lessons::parse(&name, &text).map(Box::new).map(Document::Lesson).map_err(OpenError::Lesson)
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
