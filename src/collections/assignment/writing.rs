//! The lines of an assignment's file, and of each kind of exercise in it.

use arbiter::{
    engine::{Board, Coords, Move, Position},
    notation::{
        fen,
        puzzle::Puzzle,
        san,
        setup::{Spot, Statement},
    },
};
use toml_edit::Value;

use crate::{
    collections::lesson_file::{FORMAT, LONGEST_TEXT},
    training::{
        drill::{Case, Reach},
        homework::Assignment,
    },
};

pub const REACH: &str = "Where can it go?";
pub const LEGAL: &str = "Is it legal?";

pub fn file(
    title: &str,
    is_test: bool,
    exercises: impl Iterator<Item = impl AsRef<str>>,
) -> String {
    let head = format!("format = {FORMAT}\n{}test = {is_test}\n", lines(&[("assignment", title)]));
    exercises.fold(head, |text, it| text + "\n[[exercise]]\n" + it.as_ref())
}

pub fn text_of(assignment: &Assignment) -> String {
    file(&assignment.title, assignment.is_test, assignment.exercises.iter().map(|it| &it.source))
}

/// A key with no value is left out.
pub fn lines(values: &[(&str, &str)]) -> String {
    let given = values.iter().filter(|it| !it.1.trim().is_empty());
    given.map(|(key, text)| format!("{key} = {}\n", Value::from(*text))).collect()
}

/// As much as an exercise can say.
pub fn shortened(text: &str) -> String {
    text.chars().take(LONGEST_TEXT).collect()
}

pub fn moves(start: &Position, moves: &[Move]) -> String {
    let name = |at: &mut Position, &mv: &Move| {
        let name = san::write(at, mv);
        *at = at.play(mv).ok()?;
        Some(name)
    };
    Vec::from_iter(moves.iter().scan(*start, name)).join(" ")
}

pub fn puzzle(theme: &str, puzzle: &Puzzle) -> String {
    let position = puzzle.position();
    let others = puzzle.alternatives().chunks(1).chain(puzzle.variations.iter().map(Vec::as_slice));
    let also = Vec::from_iter(others.map(|it| moves(position, it))).join("; ");
    let rating = puzzle.rating.map(|it| format!("rating = {it}\n")).unwrap_or_default();
    lines(&[
        ("theme", theme),
        ("text", &shortened(&puzzle.title)),
        ("goal", "puzzle"),
        ("fen", &fen::write(puzzle.start())),
        ("after", &moves(puzzle.start(), puzzle.lead_in().as_slice())),
        ("solution", &moves(position, puzzle.solution())),
        ("also", &also),
    ]) + &rating
}

pub fn reach(Reach { position, from }: Reach) -> String {
    lines(&[
        ("theme", REACH),
        ("goal", "reach"),
        ("fen", &fen::write(&position)),
        ("from", &from.to_string()),
    ])
}

pub fn legal(Case { position, from, to }: Case) -> String {
    let (fen, from, to) = (fen::write(&position), from.to_string(), to.to_string());
    lines(&[("theme", LEGAL), ("goal", "legal"), ("fen", &fen), ("from", &from), ("to", &to)])
}

/// The statements that put these pieces on an empty board.
pub fn placements(board: &Board) -> String {
    let place = |(square, piece)| Statement::Place {
        piece,
        at: Spot::new(square, Coords::Names),
        moved: board.has_moved(square),
    };
    board.pieces().map(|it| format!("{}\n", place(it))).collect()
}
