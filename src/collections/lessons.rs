//! Lesson files.

use std::fmt::Display;

use arbiter::{
    engine::{
        Bitboard, Board, Color, Move, ParseSquareError, Piece, Position, Refusal, Role, Square,
    },
    game::Game,
    notation::{
        fen::{self, FenError},
        san::{self, MoveError, typing},
    },
};
use toml_edit::Item;

use super::error::OpenError;
use crate::{
    files::{
        input::Input,
        kind::{content, names_the_start},
        toml_file::{Entry, Mistake, TomlFile, UnknownChoice, quoted, without_lone_returns},
    },
    printable::printable,
    training::{
        endgame::Aim,
        lesson::{Escape, Goal, Lesson, Ply, Stage, Step, Trial, TryResult},
    },
};

const FORMAT: i64 = 1;
const SIZE_LIMIT: u64 = 1 << 20;
/// With more, the smallest screen has no room for the board.
pub const LONGEST_TEXT: usize = 300;
/// How many moves a draw must be held for, unless the step says.
const HOLD_MOVES: usize = 12;
const TEXT_KEYS: [&str; 4] = ["text", "pieces", "fen", "mark"];
const STEP_KEYS: [&str; 12] = [
    "text", "praise", "pieces", "fen", "goal", "within", "solution", "squares", "by", "moves",
    "points", "mark",
];
/// Each goal, with the key that only it takes.
const GOALS: [(&str, Option<&str>); 14] = [
    ("visit", Some("squares")),
    ("capture-all", None),
    ("check", None),
    ("escape", Some("by")),
    ("mate", None),
    ("stalemate", None),
    ("castle", None),
    ("en-passant", None),
    ("promote", None),
    ("play", Some("moves")),
    ("best", Some("moves")),
    ("win", Some("points")),
    ("win-ending", None),
    ("hold-draw", None),
];

/// Whether a file is meant for a lesson. One with a mistake counts, so that the mistake is named.
pub fn looks_like(input: &Input) -> bool {
    let lines = content(&input.head());
    let is_step = |line: &str| {
        let header = line.split('#').next().unwrap_or_default().replace(' ', "");
        ["[[step]]", "[step]", "[[steps]]"].iter().any(|it| header.eq_ignore_ascii_case(it))
    };
    let is_key = |line: &str| {
        let key = line.split_once('=').map(|it| it.0.trim());
        key.is_some_and(|it| ["lesson", "goal"].contains(&it))
    };
    let first = lines.iter().map(|it| &it.1).find(|it| !is_fence(it));
    let starts_like_toml = first.is_some_and(|it| it.contains('=') && !it.starts_with('['));
    // A comment in a game may hold any line.
    let mut before_any_comment = lines.iter().take_while(|it| !it.1.contains('{'));
    before_any_comment.any(|it| is_step(&it.1))
        || starts_like_toml && lines.iter().any(|it| is_step(&it.1) || is_key(&it.1))
}

/// Text that is copied from a chat or a web page often comes between two lines of backticks.
fn is_fence(line: &str) -> bool {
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

pub fn read(input: Input) -> Result<Lesson, OpenError> {
    let name = input.name.clone();
    parse(&name, &input.text(SIZE_LIMIT)?).map_err(OpenError::Lesson)
}

/// Reads a lesson, and plays each solution to see that it reaches its goal.
pub fn parse(name: &str, text: &str) -> Result<Lesson, Mistake> {
    let text = &without_fences(&without_lone_returns(text));
    let file = TomlFile::parse(name, text);
    if let Some(mistake) = file.mistakes.iter().min_by_key(|it| it.line) {
        return Err(mistake.clone());
    }
    let top = TomlTable { file: &file, entries: file.entries(), line: 1, name: "A lesson" };
    let format = top.need("format")?;
    match format.item.as_integer() {
        Some(FORMAT) => {}
        Some(newer @ 2..) => {
            let why = format!("This lesson is in format {newer}, which needs a newer Arbiter.");
            return Err(file.mistake(format, why));
        }
        _ => return Err(file.mistake(format, format!("Write format = {FORMAT}."))),
    }
    top.allow(&["format", "lesson", "step"])?;
    let title = top.read("lesson", prose)?;
    let Some(tables) = top.get("step").and_then(|it| it.item.as_array_of_tables()) else {
        return Err(Mistake::new(name, None, "A lesson needs at least one [[step]]."));
    };
    let steps = tables.iter().map(|table| {
        let entries = file.entries_of(table);
        let before = text.bytes().take(table.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        step(&TomlTable { file: &file, entries, line, name: "This step" })
    });
    Ok(Lesson { title, steps: steps.collect::<Result<_, _>>()?, source: text.to_owned() })
}

/// What is wrong with the text that a key is given.
#[derive(Debug, thiserror::Error)]
pub(super) enum ValueError {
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
}

struct TomlTable<'a> {
    file: &'a TomlFile,
    entries: Vec<Entry<'a>>,
    line: usize,
    name: &'static str,
}

impl TomlTable<'_> {
    fn get(&self, key: &str) -> Option<&Entry<'_>> {
        self.entries.iter().find(|it| it.name == key)
    }

    fn need(&self, key: &str) -> Result<&Entry<'_>, Mistake> {
        self.get(key).ok_or_else(|| self.fault(key, format!("{} needs \"{key}\".", self.name)))
    }

    /// A mistake on the key's line, or else on the table's.
    fn fault(&self, key: &str, cause: impl Display) -> Mistake {
        Mistake::new(&self.file.name, Some(self.get(key).map_or(self.line, |it| it.line)), cause)
    }

    fn allow(&self, keys: &[&str]) -> Result<(), Mistake> {
        match self.entries.iter().find(|it| !keys.contains(&it.name)) {
            Some(entry) => {
                Err(self.file.mistake(entry, UnknownChoice::new(entry.name, "a key here", keys)))
            }
            None => Ok(()),
        }
    }

    fn read<T>(
        &self,
        key: &str,
        how: impl Fn(&str) -> Result<T, ValueError>,
    ) -> Result<T, Mistake> {
        let text = self.need(key)?.item.as_str().filter(|it| !it.trim().is_empty());
        let text =
            text.ok_or_else(|| self.fault(key, format!("\"{key}\" takes text in quotes.")))?;
        how(text).map_err(|why| self.fault(key, why))
    }

    fn number(&self, key: &str) -> Result<u8, Mistake> {
        let item: &Item = self.need(key)?.item;
        let number = item.as_integer().filter(|it| (1..100).contains(it)).map(|it| it as u8);
        number.ok_or_else(|| self.fault(key, format!("\"{key}\" takes a number from 1 to 99.")))
    }
}

fn step(table: &TomlTable) -> Result<Step, Mistake> {
    table.allow(&STEP_KEYS)?;
    let is_text = table.entries.iter().all(|it| TEXT_KEYS.contains(&it.name));
    let start = match (table.get("pieces"), table.get("fen")) {
        (Some(_), None) => Stage::Board(table.read("pieces", board)?),
        (None, Some(_)) => {
            let position = table.read("fen", |text| {
                Ok(if names_the_start(text) { Position::start() } else { fen::parse(text)? })
            })?;
            Stage::Game(Box::new(Game::for_exercise(position)))
        }
        (None, None) if is_text => Stage::Board(Board::new()),
        _ => return Err(table.fault("fen", "A step needs either \"pieces\" or \"fen\".")),
    };
    let goal = if is_text { Goal::Read } else { goal(table, &start)? };
    let marked = table.get("mark").map(|_| table.read("mark", squares)).transpose()?;
    if marked.is_some() && matches!(start, Stage::Board(_)) && !is_text {
        return Err(
            table.fault("mark", "With \"pieces\", only a step without a goal takes \"mark\".")
        );
    }
    let within = table.get("within").map(|_| table.number("within")).transpose()?;
    if within > Some(1) && matches!(goal, Goal::Play(_) | Goal::Best(_) | Goal::Escape(_)) {
        return Err(table.fault("within", "This goal is about one move only."));
    }
    let praise = table.get("praise").map(|_| table.read("praise", prose)).transpose()?;
    let usual = match (&goal, &start) {
        (Goal::Ending(Aim::Draw), _) => Some(HOLD_MOVES),
        (Goal::Ending(Aim::Win) | Goal::Read, _) | (_, Stage::Board(_)) => None,
        (_, Stage::Game(_)) => Some(1),
    };
    let step = Step {
        text: table.read("text", prose)?,
        praise: praise.unwrap_or_default(),
        within: within.map(usize::from).or(usual),
        marked: marked.unwrap_or_default(),
        solution: Vec::new(),
        start,
        goal,
    };
    if matches!(step.goal, Goal::Ending(_) | Goal::Read) && table.get("solution").is_none() {
        return Ok(step);
    }
    Ok(Step { solution: table.read("solution", |text| solution(&step, text))?, ..step })
}

fn goal(table: &TomlTable, start: &Stage) -> Result<Goal, Mistake> {
    let (name, own_key) = table.read("goal", |word| {
        let found = GOALS.into_iter().find(|it| it.0 == word);
        Ok(found.ok_or_else(|| UnknownChoice::new(word, "a goal", &GOALS.map(|it| it.0)))?)
    })?;
    let mut keys = GOALS.into_iter().filter_map(|it| it.1);
    if let Some(key) = keys.find(|&key| Some(key) != own_key && table.get(key).is_some()) {
        return Err(table.fault(key, format!("The goal \"{name}\" takes no \"{key}\".")));
    }
    let unfit = |need: &str| Err(table.fault("goal", format!("The goal \"{name}\" needs {need}.")));
    Ok(match (name, start) {
        ("visit", Stage::Board(_)) => Goal::Visit(table.read("squares", squares)?),
        ("capture-all", Stage::Board(_)) => Goal::CaptureAll,
        ("visit" | "capture-all", _) => return unfit("\"pieces\" in place of \"fen\""),
        (_, Stage::Board(_)) => return unfit("\"fen\" in place of \"pieces\""),
        ("escape", Stage::Game(game)) if !game.position().is_check() => {
            return unfit("a king in check");
        }
        ("escape", _) => Goal::Escape(table.get("by").map(|_| table.read("by", way)).transpose()?),
        ("play", Stage::Game(game)) => Goal::Play(table.read("moves", |it| moves(game, it))?),
        ("best", Stage::Game(game)) => Goal::Best(table.read("moves", |it| moves(game, it))?),
        ("win", _) => Goal::Win(table.number("points")?.into()),
        ("win-ending" | "hold-draw", Stage::Game(game)) if game.outcome().is_some() => {
            return unfit("a game that is not over");
        }
        ("win-ending", Stage::Game(game))
            if !game.position().has_mating_material(game.position().turn()) =>
        {
            return unfit("enough to mate with for the side to move");
        }
        ("win-ending", _) => Goal::Ending(Aim::Win),
        ("hold-draw", _) => Goal::Ending(Aim::Draw),
        ("check", _) => Goal::Check,
        ("mate", _) => Goal::Mate,
        ("stalemate", _) => Goal::Stalemate,
        ("castle", _) => Goal::Castle,
        ("en-passant", _) => Goal::EnPassant,
        _ => Goal::Promote,
    })
}

fn prose(text: &str) -> Result<String, ValueError> {
    let text = printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned();
    match text.chars().count() {
        ..=LONGEST_TEXT => Ok(text),
        length => Err(ValueError::TooLong(length)),
    }
}

fn way(word: &str) -> Result<Escape, ValueError> {
    match word {
        "move" => Ok(Escape::Move),
        "block" => Ok(Escape::Block),
        "capture" => Ok(Escape::Capture),
        _ => {
            Err(UnknownChoice::new(word, "a way out of check", &["move", "block", "capture"])
                .into())
        }
    }
}

fn moves(game: &Game, text: &str) -> Result<Vec<Move>, ValueError> {
    let read = |word: &str| {
        san::parse_in_game(game, word).map_err(|why| ValueError::Move(word.into(), why))
    };
    text.split_whitespace().map(read).collect()
}

fn squares(text: &str) -> Result<Bitboard, ValueError> {
    let square =
        |word: &str| word.parse::<Square>().map_err(|why| ValueError::Square(word.into(), why));
    text.split_whitespace().map(square).collect()
}

pub(super) fn board(text: &str) -> Result<Board, ValueError> {
    let mut board = Board::new();
    for word in text.split_whitespace() {
        let mut chars = word.chars();
        let letter = chars.next().unwrap_or_default();
        let role = Role::from_letter(letter.to_ascii_uppercase());
        let (Some(role), Ok(square)) = (role, chars.as_str().parse::<Square>()) else {
            return Err(ValueError::Piece(word.into()));
        };
        let (color, home) =
            if letter.is_uppercase() { (Color::White, 1) } else { (Color::Black, 6) };
        let place = match role == Role::Pawn && square.rank() != home {
            true => Board::place_moved,
            false => Board::place,
        };
        place(&mut board, Piece::new(color, role), square)
            .map_err(|why| ValueError::Placement(word.into(), why))?;
    }
    Ok(board)
}

fn solution(step: &Step, text: &str) -> Result<Vec<Ply>, ValueError> {
    let (mut trial, mut result) = (Trial::new(step), TryResult::Open);
    let start = match step.goal {
        Goal::Mate => text.trim_end().strip_suffix("..."),
        Goal::Ending(_) => text.trim_end().strip_suffix("...").or(Some(text)),
        _ => None,
    };
    for word in start.unwrap_or(text).split_whitespace() {
        if result == TryResult::Reached {
            return Err(ValueError::MoveAfterGoal(word.into()));
        }
        let ply = match &trial.stage {
            Stage::Board(board) => {
                typing::parse_on_board(board, word).map(|(from, to)| Ply::Board(from, to))
            }
            Stage::Game(game) => san::parse_in_game(game, word).map(Ply::Game),
        };
        result = trial.advance(step, ply.map_err(|why| ValueError::Move(word.into(), why))?);
        if let TryResult::Missed(why) = &result {
            return Err(ValueError::MissesGoal { reason: why.to_string() });
        }
    }
    if result == TryResult::Open && (start.is_none() || trial.played.is_empty()) {
        return Err(ValueError::EndsBeforeGoal);
    }
    Ok(trial.played)
}
