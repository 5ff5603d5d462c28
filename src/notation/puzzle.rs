//! Puzzles: the Lichess CSV format, and the puzzles that an EPD line or a game stands for.

use std::{borrow::Cow, cell::RefCell};

use csv_core::ReadFieldResult;

use super::{
    epd::Epd,
    fen::{self, FenError},
    san::{self, MoveError},
    text::excerpt,
    uci,
};
use crate::{
    engine::{Move, Position, material::lead},
    game::{Game, NodeId},
};

/// The first line of a Lichess file.
pub const HEADER: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";

/// How many columns [`HEADER`] names.
const USUAL_FIELDS: usize = 10;

/// A position and the line that solves it. Its moves are legal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    /// Its name in its file, which may be empty.
    pub id: String,
    /// How hard it is.
    pub rating: Option<u16>,
    /// What it is about, in Lichess's words: `fork`, `mateIn2`.
    pub themes: Vec<String>,
    /// What a teacher calls it.
    pub title: String,
    /// What a teacher says in each position.
    pub comments: Vec<(Position, String)>,
    /// Other whole solutions, which part from the first at a move of the solver. Their moves are legal.
    pub variations: Vec<Vec<Move>>,
    start: Position,
    lead_in: Option<Move>,
    position: Position,
    solution: Vec<Move>,
    alternatives: Vec<Move>,
}

/// Why some text is not a puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The row is too short.
    #[error("This row has no {0}.")]
    Missing(&'static str),
    /// The position cannot be read.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// A move cannot be played.
    #[error("The move \"{0}\" cannot be played. {1}")]
    Move(String, MoveError),
    /// The rating is not a number.
    #[error("The rating \"{0}\" is not a number from 0 to 65535.")]
    Rating(String),
    /// There is nothing to find.
    #[error("There is no move for the solver to find.")]
    NoSolution,
}

impl Puzzle {
    /// `lead_in` is the opponent's move from `start`. A last reply to the solution is dropped.
    pub fn new(
        start: Position,
        lead_in: Option<Move>,
        mut solution: Vec<Move>,
    ) -> Result<Puzzle, PuzzleError> {
        // As a game, since a line that runs on after a draw could never be played to its end.
        let mut game = Game::for_exercise(start);
        let mut play = |mv: Move| match game.play(mv) {
            Ok(()) => Ok(*game.position()),
            Err(refusal) => Err(PuzzleError::Move(uci::write(mv), MoveError::Refused(refusal))),
        };
        let position = lead_in.map_or(Ok(start), &mut play)?;
        for &mv in &solution {
            play(mv)?;
        }
        if solution.len().is_multiple_of(2) {
            solution.pop().ok_or(PuzzleError::NoSolution)?;
        }
        let (id, themes, alternatives, title, comments, variations) = Default::default();
        Ok(Puzzle {
            id,
            rating: None,
            themes,
            title,
            comments,
            variations,
            start,
            lead_in,
            position,
            solution,
            alternatives,
        })
    }

    /// From moves as text, in coordinates or SAN.
    pub fn from_text(fen: &str, moves: &str, has_lead_in: bool) -> Result<Puzzle, PuzzleError> {
        let start = fen::parse(fen)?;
        let (mut position, mut line) = (start, Vec::new());
        for word in moves.split_whitespace() {
            let mv = read_move(&position, word)?;
            position = position.play(mv).unwrap_or(position);
            line.push(mv);
        }
        let lead_in = (has_lead_in && !line.is_empty()).then(|| line.remove(0));
        Puzzle::new(start, lead_in, line)
    }

    /// Any move of `bm` solves it.
    pub fn from_epd(epd: &Epd) -> Result<Puzzle, PuzzleError> {
        let written = || excerpt(&epd.operands("bm").unwrap_or_default().join(" "));
        let mut moves = epd.best_moves().map_err(|error| PuzzleError::Move(written(), error))?;
        let alternatives = moves.split_off(moves.len().min(1));
        let id = epd.id().unwrap_or_default().to_owned();
        Ok(Puzzle { id, alternatives, ..Puzzle::new(epd.position, None, moves)? })
    }

    /// The main line is the solution, as far as any null move. In a drawn game the solver is the side
    /// to move. Otherwise it is the side that wins the game or material, or else that moves last. If the
    /// other side begins, its move is the lead-in.
    pub fn from_game(game: &Game) -> Result<Puzzle, PuzzleError> {
        let start = *game[NodeId::START].position();
        let mut moves: Vec<Move> = game.main_line().map_while(|id| game[id].last_move()).collect();
        let last_mover = if moves.len().is_multiple_of(2) { !start.turn() } else { start.turn() };
        let end = game[game.main_end()].position();
        let solver = match game.result().map(|result| result.winner()) {
            _ if end.is_checkmate() => last_mover,
            Some(winner) => winner.unwrap_or(start.turn()),
            None if lead(end, start.turn()) - lead(&start, start.turn()) > 1 => start.turn(),
            None => last_mover,
        };
        let lead_in = (solver != start.turn() && moves.len() > 1).then(|| moves.remove(0));
        Puzzle::new(start, lead_in, moves)
    }

    /// Adds a first move that solves it too.
    pub fn accept(&mut self, word: &str) -> Result<(), PuzzleError> {
        self.alternatives.push(read_move(&self.position, word)?);
        Ok(())
    }

    /// If a variation shares the solution's first `found` moves and goes on with `mv`, it becomes
    /// the solution.
    pub fn switch_to_variation(&mut self, found: usize, mv: Move) {
        let fits = |line: &&mut Vec<Move>| {
            line.get(found) == Some(&mv) && line[..found] == self.solution[..found]
        };
        if let Some(line) = self.variations.iter_mut().find(fits) {
            std::mem::swap(line, &mut self.solution);
        }
    }

    /// The position before the opponent's move, if there is one.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The opponent's move that sets the puzzle.
    pub fn lead_in(&self) -> Option<Move> {
        self.lead_in
    }

    /// The position with the solver to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The solver's moves and the replies between them: an odd number.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    /// Other first moves that solve it at once.
    pub fn alternatives(&self) -> &[Move] {
        &self.alternatives
    }

    /// The lead-in and the solution, in coordinates.
    pub fn moves_text(&self) -> String {
        let moves = self.lead_in.iter().chain(&self.solution);
        moves.map(|&mv| uci::write(mv)).collect::<Vec<_>>().join(" ")
    }

    /// A row under [`HEADER`], for a puzzle with a lead-in that nobody has played yet.
    pub fn row(&self, deviation: u16, url: &str) -> String {
        let rating = self.rating.map(|rating| rating.to_string()).unwrap_or_default();
        let (fen, moves) = (fen::write(&self.start), self.moves_text());
        let (deviation, themes) = (deviation.to_string(), self.themes.join(" "));
        let record = [&self.id, &fen, &moves, &rating, &deviation, "0", "0", &themes, url, ""];
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(record).expect("it writes to memory");
        let line = writer.into_inner().expect("it writes to memory");
        String::from_utf8_lossy(&line).trim_end_matches('\n').to_owned()
    }
}

fn read_move(position: &Position, word: &str) -> Result<Move, PuzzleError> {
    san::parse(position, word).map_err(|error| PuzzleError::Move(excerpt(word), error))
}

/// Where a file keeps each field. The default is the order of files with no header.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Columns {
    id: Option<usize>,
    fen: usize,
    moves: usize,
    rating: Option<usize>,
    themes: Option<usize>,
}

impl Default for Columns {
    fn default() -> Columns {
        Columns { id: Some(0), fen: 1, moves: 2, rating: Some(3), themes: Some(7) }
    }
}

/// A row whose position and moves have not been looked at, which makes it cheap to pass over.
#[derive(Debug)]
pub struct Row<'a> {
    columns: Columns,
    fields: Vec<Cow<'a, str>>,
}

impl Columns {
    /// From a line that names at least `FEN` and `Moves`.
    pub fn from_header(line: &str) -> Option<Columns> {
        let names = fields(line);
        let at = |name: &str| names.iter().position(|it| it.eq_ignore_ascii_case(name));
        let (id, rating, themes) = (at("PuzzleId"), at("Rating"), at("Themes"));
        Some(Columns { id, fen: at("FEN")?, moves: at("Moves")?, rating, themes })
    }

    /// Splits a line.
    pub fn row(self, line: &str) -> Row<'_> {
        Row { columns: self, fields: fields(line) }
    }
}

impl Row<'_> {
    fn field(&self, at: Option<usize>) -> &str {
        at.and_then(|at| self.fields.get(at)).map_or("", |field| field)
    }

    /// Its rating, if it has one.
    pub fn rating(&self) -> Result<Option<u16>, PuzzleError> {
        match self.field(self.columns.rating) {
            "" => Ok(None),
            text => match text.parse().ok().or_else(|| formatted_number(text)) {
                None => Err(PuzzleError::Rating(excerpt(text))),
                rating => Ok(rating),
            },
        }
    }

    /// Its themes.
    pub fn themes(&self) -> impl Iterator<Item = &str> {
        self.field(self.columns.themes).split_whitespace()
    }

    /// Reads it all. The first move is the opponent's.
    pub fn puzzle(&self) -> Result<Puzzle, PuzzleError> {
        let needed = |at, name| match self.field(Some(at)) {
            "" => Err(PuzzleError::Missing(name)),
            field => Ok(field),
        };
        let (fen, moves) = (needed(self.columns.fen, "FEN")?, needed(self.columns.moves, "moves")?);
        Ok(Puzzle {
            id: self.field(self.columns.id).to_owned(),
            rating: self.rating()?,
            themes: self.themes().map(str::to_owned).collect(),
            ..Puzzle::from_text(fen, moves, true)?
        })
    }
}

/// A rating as spreadsheets save it: `1,200`, `1.200`, `1 200` or `1'200`, with any decimals, or `1.2E+03`.
fn formatted_number(text: &str) -> Option<u16> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let whole = |text: &str| match text.split_once([',', '.', '\'', '’', ' ', '\u{A0}', '\u{202F}'])
    {
        Some((thousands, rest)) if is_digits(thousands) && is_digits(rest) && rest.len() == 3 => {
            format!("{thousands}{rest}").parse().ok()
        }
        _ => text.parse::<u16>().ok(),
    };
    if text.contains(['E', 'e']) {
        let number = text.replace(',', ".").parse::<f64>().ok()?;
        return u16::try_from(number.round() as i64).ok();
    }
    whole(text).or_else(|| {
        let (number, decimals) = text.rsplit_once(['.', ',']).filter(|it| is_digits(it.1))?;
        // "1,20" is a slip, and not a rating of 1.
        whole(number).filter(|&it| it >= 100 || decimals == "0")
    })
}

/// Whether a file's first line is a header, or a row in the order of files with none.
pub fn looks_like(line: &str) -> bool {
    let is_row = |fields: Vec<Cow<str>>| fields.len() > 2 && fen::parse(&fields[1]).is_ok();
    Columns::from_header(line).is_some() || is_row(fields(line))
}

/// Spreadsheets part fields by any of these. The first one in a line is that line's.
const SEPARATORS: [u8; 3] = *b",;\t";

thread_local! {
    /// One for each separator. Building a parser takes far longer than reading a line.
    static PARSERS: RefCell<[csv_core::Reader; 3]> =
        RefCell::new(SEPARATORS.map(|it| csv_core::ReaderBuilder::new().delimiter(it).build()));
}

/// The fields of one line, without their quotes and the spaces around them.
fn fields(line: &str) -> Vec<Cow<'_, str>> {
    let separator = |byte| SEPARATORS.iter().position(|&it| it == byte);
    let index = line.bytes().find_map(separator).unwrap_or(0);
    let is_padding = |c: char| c.is_whitespace() && c != char::from(SEPARATORS[index]);
    PARSERS.with_borrow_mut(|parsers| {
        let parser = &mut parsers[index];
        parser.reset();
        let mut fields = Vec::with_capacity(USUAL_FIELDS);
        let (mut rest, mut buffer) = (line, vec![0; line.len()]);
        loop {
            // To the parser, a quote after a space is an ordinary character.
            rest = rest.trim_start_matches(is_padding);
            let (result, read, written) = parser.read_field(rest.as_bytes(), &mut buffer);
            let unquoted = &buffer[..written];
            fields.push(match rest.get(..written) {
                Some(verbatim) if verbatim.as_bytes() == unquoted => verbatim.trim_end().into(),
                _ => String::from_utf8_lossy(unquoted).trim_end().to_owned().into(),
            });
            if result != (ReadFieldResult::Field { record_end: false }) {
                return fields;
            }
            rest = &rest[read..];
        }
    })
}
