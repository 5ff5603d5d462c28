//! Reading puzzles one at a time from a CSV, an EPD or a PGN.

use std::io;

use arbiter::{
    engine::Position,
    notation::{
        loose_fen, pgn,
        puzzle::{self, Columns, Puzzle, PuzzleError, Row},
    },
};

use crate::{
    collections::lessons,
    files::{
        decoding::LegacyEncoding,
        input::Input,
        kind::{is_content, looks_like_fen, positions},
        lines::{Bytes, Lines, tidy},
    },
    training::puzzle::{EpdError, from_epd, from_game},
};

/// In bytes. Far longer than any puzzle.
const LONGEST_LINE: usize = 16 << 10;

pub enum Reader {
    /// With no columns, the lines are EPD. The text is the current line's.
    Lines(Lines, Option<Columns>, String),
    Games(Box<pgn::Reader<Bytes>>),
}

pub enum Entry<'a> {
    /// Not yet checked, since most rows of a large file are never needed.
    Row(Row<'a>),
    Puzzle(Box<Puzzle>),
    Faulty(Unusable),
    Blank,
}

/// Why an entry is skipped.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(transparent)]
    Epd(#[from] EpdError),
    #[error(transparent)]
    Game(pgn::Fault),
    #[error("This line is too long for a puzzle.")]
    TooLong,
    #[error("This is a whole game, and a puzzle starts from a FEN tag.")]
    WholeGame,
}

impl From<Result<Puzzle, Unusable>> for Entry<'_> {
    fn from(read: Result<Puzzle, Unusable>) -> Self {
        read.map_or_else(Entry::Faulty, |it| Entry::Puzzle(it.into()))
    }
}

impl Reader {
    /// A file of any other kind is given back.
    pub fn new(input: Input, encoding: LegacyEncoding) -> Result<Reader, Box<Input>> {
        if lessons::looks_like(&input) {
            return Err(Box::new(input));
        }
        let columns = columns(&input.head());
        if columns.is_some() || !positions(&input.head()).is_empty() {
            let lines = Lines::new(Box::new(input.bytes()), LONGEST_LINE);
            return Ok(Reader::Lines(lines, columns, String::new()));
        }
        if !pgn::looks_like(input.head().as_bytes()) {
            return Err(Box::new(input));
        }
        Ok(Reader::Games(Box::new(pgn::Reader::new(Box::new(input.games(encoding).0)))))
    }

    /// The last line that was read, in a file of positions.
    pub fn line(&self) -> Option<&str> {
        if let Reader::Lines(_, None, line) = self { Some(tidy(line)) } else { None }
    }

    /// The next entry, with its place as it follows a file's name.
    pub fn next(&mut self) -> io::Result<Option<(Place, Entry<'_>)>> {
        match self {
            Reader::Games(games) => Ok(games.next().transpose()?.map(game)),
            Reader::Lines(lines, columns, decoded) => {
                let Some(read) = lines.next()? else { return Ok(None) };
                decoded.replace_range(.., &read.text);
                let line = tidy(decoded);
                let entry = match columns {
                    _ if read.length == LONGEST_LINE => Entry::Faulty(Unusable::TooLong),
                    _ if !is_content(line) => Entry::Blank,
                    Some(_) if is_padding(line) => Entry::Blank,
                    // Files that were joined have a header each.
                    Some(columns) if !line.contains('/') => match Columns::from_header(line) {
                        Some(header) => {
                            *columns = header;
                            Entry::Blank
                        }
                        None => Entry::Row(columns.row(line)),
                    },
                    Some(columns) => Entry::Row(columns.row(line)),
                    None if !looks_like_fen(line) && line.matches('/').count() < 3 => Entry::Blank,
                    None => position(line),
                };
                Ok(Some((Place::Line(read.number), entry)))
            }
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Place {
    Line(u64),
    Game(u64),
}

impl Place {
    pub fn in_file(self, name: &str) -> String {
        match self {
            Place::Line(line) => format!("{name}:{line}"),
            Place::Game(number) => format!("{name}: game {number}"),
        }
    }
}

/// What a spreadsheet or a web page leaves around a table.
fn is_padding(line: &str) -> bool {
    line.trim_matches([',', ';', '\t']).is_empty()
        || line.starts_with("sep=")
        || line.starts_with("```")
}

fn position(line: &str) -> Entry<'static> {
    match loose_fen::read_epd(line) {
        Ok(reading) => from_epd(&reading.epd).map_err(Unusable::from).into(),
        Err(error) => Entry::Faulty(PuzzleError::from(error).into()),
    }
}

fn game(record: pgn::Record) -> (Place, Entry<'static>) {
    let entry = match &record.fault {
        Some(fault) => {
            return (Place::Line(fault.line()), Entry::Faulty(Unusable::Game(fault.clone())));
        }
        None if record.game.tag("FEN").is_none() && is_from_the_start(&record.game) => {
            Entry::Faulty(Unusable::WholeGame)
        }
        None => {
            let id = record.number.to_string();
            let named = |mut puzzle: Puzzle| {
                puzzle.id = id;
                puzzle
            };
            from_game(&record.game).map(named).map_err(Unusable::from).into()
        }
    };
    (Place::Game(record.number), entry)
}

fn is_from_the_start(game: &arbiter::game::Game) -> bool {
    *game[arbiter::game::NodeId::START].position() == Position::start()
}

fn content(head: &str) -> impl Iterator<Item = &str> {
    head.split(['\r', '\n']).map(tidy).filter(|line| is_content(line))
}

/// A file with no header is known by any of its first rows, since the very first may be faulty.
fn columns(head: &str) -> Option<Columns> {
    let header = content(head).next().and_then(Columns::from_header);
    header.or_else(|| content(head).take(3).any(puzzle::looks_like).then(Columns::default))
}

/// If a file is a CSV of puzzles, a position that stands for it.
pub fn first_of_csv(input: &Input) -> Option<Position> {
    let head = input.head();
    let columns = columns(&head)?;
    let first = content(&head).find_map(|line| columns.row(line).puzzle().ok());
    Some(first.map(|puzzle| *puzzle.position()).unwrap_or_default())
}
