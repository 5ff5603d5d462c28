//! Lesson files.

use arbiter::{
    engine::{Bitboard, Board, Color, Move, Piece, Position, Role, Square},
    game::Game,
    notation::{
        fen,
        san::{self, typing},
    },
};

pub use super::lesson_file::LONGEST_TEXT;
use super::{
    error::OpenError,
    lesson_file::{TomlTable, ValueError, content_id, is_fence, parse_toml},
};
use crate::{
    files::{
        input::Input,
        kind::{content, names_the_start},
        toml_file::{Mistake, UnknownChoice},
    },
    printable::printable,
    training::{
        endgame::Aim,
        lesson::{Escape, Goal, Lesson, Ply, Stage, Step, Trial, TryResult},
    },
};

const SIZE_LIMIT: u64 = 1 << 20;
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

pub fn read(input: Input) -> Result<Lesson, OpenError> {
    let name = input.name.clone();
    parse(&name, &input.text(SIZE_LIMIT)?).map_err(OpenError::Lesson)
}

/// Reads a lesson, and plays each solution to see that it reaches its goal.
pub fn parse(name: &str, text: &str) -> Result<Lesson, Mistake> {
    let file = parse_toml(name, text)?;
    let top = TomlTable::top(&file, "A lesson", "lesson")?;
    top.allow(&["format", "lesson", "step"])?;
    let (title, tables) = (top.read("lesson", prose)?, top.children("step", "This step"));
    if tables.is_empty() {
        return Err(Mistake::new(name, None, "A lesson needs at least one [[step]]."));
    }
    let steps = tables.iter().map(step).collect::<Result<_, _>>()?;
    Ok(Lesson {
        id: content_id(&tables, false),
        title,
        steps,
        source: file.document.raw().to_owned(),
    })
}

pub(super) fn step(table: &TomlTable) -> Result<Step, Mistake> {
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
    let marked = table.read_if_there("mark", squares)?;
    if marked.is_some() && matches!(start, Stage::Board(_)) && !is_text {
        return Err(
            table.fault("mark", "With \"pieces\", only a step without a goal takes \"mark\".")
        );
    }
    let within = table.get("within").map(|_| table.number("within")).transpose()?;
    if within > Some(1) && matches!(goal, Goal::Play(_) | Goal::Best(_) | Goal::Escape(_)) {
        return Err(table.fault("within", "This goal is about one move only."));
    }
    let praise = table.read_if_there("praise", prose)?;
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
        ("escape", _) => Goal::Escape(table.read_if_there("by", way)?),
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

pub(super) fn prose(text: &str) -> Result<String, ValueError> {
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
