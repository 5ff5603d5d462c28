//! Opening a chess file of any kind, which is told from its content.

use std::sync::{Arc, atomic::AtomicBool};

use arbiter::{
    engine::Position,
    notation::{
        loose_fen::{self, Reading, Rules},
        pgn,
        setup::{Entry, Reader},
    },
};

use super::{
    assignment,
    collection::{Collection, Indexer, Kind, Row, State},
    error::{MOST_STATEMENTS, OpenError},
    in_file::GameInFile,
    lessons,
    puzzles::first_of_csv,
    source::Source,
};
use crate::{
    files::{
        decoding::LegacyEncoding,
        input::{Input, Problem, SETUP_LIMIT, fault},
        kind::positions,
    },
    training::{homework::Assignment, lesson::Lesson},
};

/// In bytes of text. A preview is not worth unpacking more.
const LARGEST_PREVIEW: u64 = 4 << 20;

pub enum Document {
    Setup(Vec<Entry>),
    /// With what had to be guessed.
    Position(Position, Vec<String>),
    Game(Box<pgn::Record>, Vec<String>, Option<Box<GameInFile>>),
    /// With the work of indexing the rest, if it is large.
    Collection(Collection, Option<Box<Indexer>>),
    Lesson(Box<Lesson>),
    Assignment(Box<Assignment>),
    /// A CSV of puzzles, which is read when they are solved, and the position of its first.
    Puzzles(Position),
}

impl From<Row> for Document {
    /// A finished game is there to be replayed, and any other to be played on.
    fn from(row: Row) -> Document {
        match row {
            Row::Position(reading) => Document::from(*reading),
            Row::Game(mut record, in_file) => {
                if record.game.result().is_none() {
                    record.game.go_to_end();
                }
                let located = |it: &pgn::Warning| format!("Line {}: {it}", it.line());
                let warnings = record.warnings.iter().map(located).collect();
                Document::Game(record, warnings, in_file)
            }
        }
    }
}

impl From<Reading> for Document {
    fn from(Reading { epd, guesses }: Reading) -> Document {
        Document::Position(epd.position, guesses.iter().map(ToString::to_string).collect())
    }
}

impl Document {
    /// Reads a file, a pipe or standard input.
    pub fn open(source: &Source, encoding: LegacyEncoding) -> Result<Document, OpenError> {
        read(source, encoding, source.input()?)
    }

    /// Gives up once `stop` is set, and refuses a pipe, which could keep it waiting past that.
    pub fn open_until(
        source: &Source,
        encoding: LegacyEncoding,
        stop: Arc<AtomicBool>,
    ) -> Result<Document, OpenError> {
        read(source, encoding, source.input_without_waiting()?.bounded(stop, u64::MAX))
    }

    /// One board that stands for the document: of a collection, the first.
    pub fn preview(
        source: &Source,
        encoding: LegacyEncoding,
        stop: Arc<AtomicBool>,
    ) -> Result<Document, OpenError> {
        Ok(
            match read(
                source,
                encoding,
                source.input_without_waiting()?.bounded(stop, LARGEST_PREVIEW),
            )? {
                Document::Collection(collection, _) => {
                    Document::from(collection.preview(0)?).at_end()
                }
                Document::Puzzles(first) => Document::Position(first, Vec::new()),
                single => single.at_end(),
            },
        )
    }

    /// With a game at its last position, which says more about it than its first.
    pub fn at_end(mut self) -> Document {
        if let Document::Game(record, ..) = &mut self {
            record.game.go_to_end();
        }
        self
    }

    /// What kept a game from being read to its end.
    pub fn fault(&self) -> Option<String> {
        let Document::Game(record, ..) = self else { return None };
        let fault = record.fault.as_ref()?;
        Some(format!("Game {}, line {}: {fault}", record.number, fault.line()))
    }

    /// Where its reading is a guess.
    pub fn warnings(&self) -> &[String] {
        match self {
            Document::Position(_, warnings) | Document::Game(_, warnings, _) => warnings,
            _ => &[],
        }
    }

    /// One game or position of a collection, counted from 0.
    pub fn of_row(collection: &Collection, row: usize) -> Result<Document, OpenError> {
        let mut document = Document::from(collection.read(row)?);
        if let Document::Game(_, warnings, _) = &mut document {
            warnings.extend(collection.warning());
        }
        Ok(document)
    }
}

fn read(source: &Source, encoding: LegacyEncoding, input: Input) -> Result<Document, OpenError> {
    if assignment::looks_like(&input) {
        return assignment::read(input).map(Box::new).map(Document::Assignment);
    }
    if lessons::looks_like(&input) {
        return lessons::read(input).map(Box::new).map(Document::Lesson);
    }
    if let Some(first) = first_of_csv(&input) {
        return Ok(Document::Puzzles(first));
    }
    let positions = positions(&input.head());
    if let [(line, text)] = &positions[..] {
        return loose_fen::read(text, Rules::Unstated)
            .map(Document::from)
            .map_err(|error| OpenError::Fen { name: input.name, line: *line, error });
    }
    if !positions.is_empty() || pgn::looks_like(input.head().as_bytes()) {
        let kind = if positions.is_empty() { Kind::Games } else { Kind::Positions };
        let path = if let Source::File(path) = source { Some(path.as_path()) } else { None };
        let name = input.name.clone();
        let (collection, indexer) = Collection::open(input, encoding, path, kind);
        return match (collection.index.len(), &collection.index.state) {
            (0, State::Stopped(why)) => Err(OpenError::Unreadable(name, why.clone())),
            (0 | 1, State::Whole) => Document::of_row(&collection, 0),
            _ => Ok(Document::Collection(collection, indexer)),
        };
    }
    read_setup(input).map(Document::Setup)
}

pub(super) fn read_setup(input: Input) -> Result<Vec<Entry>, OpenError> {
    let name = input.name.clone();
    let mut chars = input.chars(SETUP_LIMIT)?;
    let entries: Vec<Entry> = Reader::new(chars.by_ref()).take(MOST_STATEMENTS + 1).collect();
    chars.finish()?;
    if !entries.iter().any(|entry| entry.statement.has_squares()) {
        return Err(fault(&name, Problem::NoChess).into());
    }
    if entries.len() > MOST_STATEMENTS {
        return Err(OpenError::TooManyStatements(name));
    }
    Ok(entries)
}
