//! Assignment files. An exercise is a lesson's step, or has one of four goals of its own.

mod writing;

mod gathering;

mod follow_up;
mod order;
#[cfg(test)]
mod tests;

use arbiter::{
    engine::{Color, Square},
    game::Game,
    notation::{
        fen,
        puzzle::Puzzle,
        setup::{self, Statement, Table, Verdict},
    },
};
pub use follow_up::follow_up;
pub use gathering::title_of;
pub use order::Order;
pub use writing::text_of;

use super::{
    error::OpenError,
    lesson_file::{TomlTable, ValueError, content_id, parse_toml},
    lessons::{self, prose},
};
use crate::{
    files::{input::Input, kind::content, toml_file::Mistake},
    training::{
        drill::Case,
        homework::{Answers, Assignment, Attempted, Exercise, Question},
        lesson::Stage,
    },
};

const SIZE_LIMIT: u64 = 1 << 20;
pub const MOST_EXERCISES: usize = 600;
/// For an exercise that names none.
const NO_THEME: &str = "Other";

/// Whether a file is meant for an assignment. One with a mistake counts, so that the mistake is named.
pub fn looks_like(input: &Input) -> bool {
    let is_sign = |line: &str| {
        line.replace(' ', "").starts_with("[[exercise]]")
            || line.split_once('=').is_some_and(|it| it.0.trim() == "assignment")
    };
    // A comment in a game may hold any line.
    content(&input.head())
        .iter()
        .take_while(|it| !it.1.contains('{') || is_sign(&it.1))
        .any(|it| is_sign(&it.1))
}

pub fn read(input: Input) -> Result<Assignment, OpenError> {
    let name = input.name.clone();
    parse(&name, &input.text(SIZE_LIMIT)?).map_err(OpenError::Lesson)
}

pub fn parse(name: &str, text: &str) -> Result<Assignment, Mistake> {
    let file = parse_toml(name, text)?;
    let top = TomlTable::top(&file, "An assignment", "assignment")?;
    top.allow(&["format", "assignment", "test", "exercise"])?;
    let title = top.read("assignment", prose)?;
    let is_test = top.get("test").map_or(Some(false), |it| it.item.as_bool());
    let is_test = is_test
        .ok_or_else(|| top.fault("test", "\"test\" takes true or false, without quotes."))?;
    let tables = top.children("exercise", "This exercise");
    if tables.len() > MOST_EXERCISES {
        return Err(Mistake::new(
            name,
            None,
            format!("An assignment has up to {MOST_EXERCISES} exercises."),
        ));
    }
    let id = content_id(&tables, is_test);
    let exercises = tables.into_iter().map(exercise).collect::<Result<_, _>>()?;
    let assignment = Assignment { id, title, is_test, exercises };
    if assignment.size() == 0 {
        return Err(Mistake::new(
            name,
            None,
            "An assignment needs at least one [[exercise]] with a goal.",
        ));
    }
    Ok(assignment)
}

fn exercise(mut table: TomlTable) -> Result<Exercise, Mistake> {
    let source = table.lines();
    let theme = table.read_if_there("theme", prose)?.unwrap_or(NO_THEME.to_owned());
    let text = table.read_if_there("text", prose)?.unwrap_or_default();
    table.entries.retain(|it| it.name != "theme");
    let question = match table.get("goal").and_then(|it| it.item.as_str()) {
        Some("puzzle") => Question::Puzzle(puzzle(&table)?),
        Some("reach") => reach(&table)?,
        Some("legal") => Question::Attempted(legal(&table)?),
        Some("run") => {
            table.allow(&["text", "goal", "setup"])?;
            Question::Attempted(table.read("setup", last_move)?)
        }
        _ => Question::Step(lessons::step(&table)?),
    };
    Ok(Exercise { theme, text, question, source })
}

fn puzzle(table: &TomlTable) -> Result<Puzzle, Mistake> {
    table.allow(&["text", "goal", "fen", "after", "solution", "also", "rating"])?;
    let start = table.read("fen", |text| Ok(fen::write(&fen::parse(text)?)))?;
    let after = table.read_if_there("after", |text| Ok(text.to_owned()))?;
    let read = |moves: &str| -> Result<Puzzle, ValueError> {
        Ok(Puzzle::from_text(
            &start,
            &format!("{} {moves}", after.as_deref().unwrap_or_default()),
            after.is_some(),
        )?)
    };
    let mut puzzle = table.read("solution", read)?;
    for other in table
        .read_if_there("also", |text| text.split(';').map(read).collect::<Result<Vec<_>, _>>())?
        .unwrap_or_default()
    {
        match other.solution() {
            [mv] => _ = puzzle.accept(&arbiter::notation::uci::write(*mv)),
            line => puzzle.variations.push(line.to_vec()),
        }
    }
    if let Some(rating) = table.get("rating") {
        let number = rating.item.as_integer().and_then(|it| it.try_into().ok());
        puzzle.rating = Some(
            number.ok_or_else(|| table.fault("rating", "\"rating\" takes a number like 1200."))?,
        );
    }
    Ok(puzzle)
}

fn run(entries: &[setup::Entry]) -> Result<Table, ValueError> {
    let mut table = Table::default();
    match entries.iter().filter_map(|it| table.follow(it)).find(Verdict::is_fault) {
        Some(fault) => Err(ValueError::Setup(fault.message().unwrap_or_default())),
        None => Ok(table),
    }
}

fn square(text: &str) -> Result<Square, ValueError> {
    text.trim().parse().map_err(|why| ValueError::Square(text.into(), why))
}

fn reach(table: &TomlTable) -> Result<Question, Mistake> {
    table.allow(&["text", "goal", "fen", "setup", "from"])?;
    let stage = match (table.get("fen"), table.get("setup")) {
        (None, Some(_)) => table.read("setup", |text| {
            Ok(Stage::of_table(&run(&Vec::from_iter(setup::Reader::new(text.chars())))?))
        })?,
        (Some(_), None) => table
            .read("fen", |text| Ok(Stage::Game(Box::new(Game::for_exercise(fen::parse(text)?)))))?,
        _ => return Err(table.fault("fen", "This exercise needs either \"fen\" or \"setup\".")),
    };
    let from = table.read("from", square)?;
    match stage
        .board()
        .piece_at(from)
        .filter(|it| stage.turn().is_none_or(|turn| it.color() == Some(turn)))
    {
        Some(_) => Ok(Question::Reach(stage, from)),
        None => Err(table.fault("from", format!("No piece that may move stands on {from}."))),
    }
}

fn legal(table: &TomlTable) -> Result<Attempted, Mistake> {
    table.allow(&["text", "goal", "fen", "from", "to"])?;
    let position = table.read("fen", |text| Ok(fen::parse(text)?))?;
    let case = Case { position, from: table.read("from", square)?, to: table.read("to", square)? };
    let is_own =
        position.piece_at(case.from).and_then(|it| it.color()) == Some::<Color>(position.turn());
    if !is_own || !case.has_ruling() {
        return Err(table
            .fault("to", "None of the five answers fits this move. The goal \"run\" takes any."));
    }
    Ok(Attempted {
        stage: Stage::Game(Box::new(Game::for_exercise(position))),
        name: format!("{} to {}", case.from, case.to),
        squares: Some((case.from, case.to)),
        refusal: case.attempt().err(),
        answers: Answers::Rulings(case),
    })
}

/// The question is about the move with which a setup ends.
fn last_move(text: &str) -> Result<Attempted, ValueError> {
    let entries = Vec::from_iter(setup::Reader::new(text.chars()));
    let Some((last @ setup::Entry { statement: Statement::Move { from, to, .. }, .. }, before)) =
        entries.split_last()
    else {
        return Err(ValueError::NoLastMove);
    };
    let mut table = run(before)?;
    let stage = Stage::of_table(&table);
    match table.follow(last) {
        Some(verdict @ (Verdict::Moved | Verdict::Refused(..))) => {
            Ok(Attempted::of_setup(stage, [from, to], verdict))
        }
        _ => Err(ValueError::NoLastMove),
    }
}
