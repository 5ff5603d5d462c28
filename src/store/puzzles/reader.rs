//! Reading puzzles one at a time from a CSV, an EPD or a PGN.

use std::io::{self, BufRead, Read};

use arbiter::{
    engine::Position,
    notation::{
        epd, pgn,
        puzzle::{self, Columns, Puzzle, PuzzleError, Row},
        text,
    },
};

use crate::store::{
    document::{is_content, looks_like_fen},
    input::Input,
};

/// In bytes. Far longer than any puzzle.
const LONGEST_LINE: u64 = 16 << 10;

type Text = Box<dyn BufRead + Send>;

pub enum Reader {
    /// With no columns, the lines are EPD.
    Lines(Lines, Option<Columns>),
    Games(Box<pgn::Reader<Text>>),
}

pub struct Lines {
    text: Text,
    number: u64,
    line: String,
}

pub enum Entry<'a> {
    /// Not yet checked, since most rows of a large file are never needed.
    Row(Row<'a>),
    Puzzle(Box<Puzzle>),
    Faulty(String),
    Blank,
}

impl From<Result<Puzzle, PuzzleError>> for Entry<'_> {
    fn from(read: Result<Puzzle, PuzzleError>) -> Self {
        read.map_or_else(|error| Entry::Faulty(error.to_string()), |it| Entry::Puzzle(it.into()))
    }
}

impl Reader {
    /// There is none for a file of any other kind.
    pub fn new(input: Input) -> Option<Reader> {
        let (head, is_pgn) =
            (text::decode(input.head()).into_owned(), pgn::looks_like(input.head()));
        let text: Text = Box::new(input.bytes());
        let columns = columns(&head);
        if columns.is_some() || content(&head).next().is_some_and(looks_like_fen) {
            return Some(Reader::Lines(Lines { text, number: 0, line: String::new() }, columns));
        }
        is_pgn.then(|| Reader::Games(Box::new(pgn::Reader::new(text))))
    }

    /// The next entry, with its place as it follows a file's name.
    pub fn next(&mut self) -> io::Result<Option<(Place, Entry<'_>)>> {
        match self {
            Reader::Games(games) => Ok(games.next().transpose()?.map(game)),
            Reader::Lines(lines, columns) => {
                let Some(is_whole) = lines.advance()? else { return Ok(None) };
                let line = lines.line.trim();
                let entry = match columns {
                    _ if !is_whole => Entry::Faulty("This line is too long for a puzzle.".into()),
                    _ if !is_content(line) => Entry::Blank,
                    // Files that were joined have a header each.
                    Some(columns) if !line.contains('/') => match Columns::from_header(line) {
                        Some(header) => {
                            *columns = header;
                            Entry::Blank
                        }
                        None => Entry::Row(columns.row(line)),
                    },
                    Some(columns) => Entry::Row(columns.row(line)),
                    None => position(line),
                };
                Ok(Some((Place::Line(lines.number), entry)))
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

impl Lines {
    /// Reads a line, and says whether all of it was kept.
    fn advance(&mut self) -> io::Result<Option<bool>> {
        let mut bytes = Vec::with_capacity(256);
        let length = self.text.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        let is_whole = (length as u64) < LONGEST_LINE || bytes.ends_with(b"\n");
        if !is_whole {
            self.text.skip_until(b'\n')?;
        }
        self.number += 1;
        self.line =
            String::from_utf8(bytes).unwrap_or_else(|it| text::decode(it.as_bytes()).into());
        Ok((length > 0).then_some(is_whole))
    }
}

fn position(line: &str) -> Entry<'static> {
    match epd::parse(line) {
        Ok(epd) if epd.operands("bm").is_none() => {
            Entry::Faulty("This position has no best move (bm).".into())
        }
        read => read.map_err(Into::into).and_then(|epd| Puzzle::from_epd(&epd)).into(),
    }
}

fn game(record: pgn::Record) -> (Place, Entry<'static>) {
    let entry = match &record.fault {
        Some(fault) => return (Place::Line(fault.line()), Entry::Faulty(fault.to_string())),
        None if record.game.tag("FEN").is_none() && is_from_the_start(&record.game) => {
            Entry::Faulty("This is a whole game, and a puzzle starts from a FEN tag.".into())
        }
        None => {
            let id = record.number.to_string();
            let named = |mut puzzle: Puzzle| {
                puzzle.id = id;
                puzzle
            };
            Puzzle::from_game(&record.game).map(named).into()
        }
    };
    (Place::Game(record.number), entry)
}

fn is_from_the_start(game: &arbiter::game::Game) -> bool {
    *game[arbiter::game::NodeId::START].position() == Position::start()
}

fn content(head: &str) -> impl Iterator<Item = &str> {
    head.lines().map(str::trim).filter(|line| is_content(line))
}

/// A file with no header is known by any of its first rows, since the very first may be faulty.
fn columns(head: &str) -> Option<Columns> {
    let header = content(head).next().and_then(Columns::from_header);
    header.or_else(|| content(head).take(3).any(puzzle::looks_like).then(Columns::default))
}

/// If a file is a CSV of puzzles, a position that stands for it.
pub fn first_of_csv(input: &Input) -> Option<Position> {
    let head = text::decode(input.head());
    let columns = columns(&head)?;
    let first = content(&head).find_map(|line| columns.row(line).puzzle().ok());
    Some(first.map(|puzzle| *puzzle.position()).unwrap_or_default())
}
