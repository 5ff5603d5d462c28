//! A lesson that is being built, and the file that it becomes. Each goal follows from the solution.

use arbiter::{
    engine::{Board, Color, Piece, Position},
    game::Game,
    notation::{
        fen,
        san::{self, typing},
    },
};
use serde::{Deserialize, Serialize};
use toml_edit::{ArrayOfTables, DocumentMut, Table, value};

use super::lessons::{board, parse};
use crate::{
    files::toml_file::Mistake,
    training::lesson::{Ply, Stage},
};

/// No piece is worth more.
const MOST_POINTS: i64 = 9;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Draft {
    pub title: String,
    pub steps: Vec<DraftStep>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DraftStep {
    pub text: String,
    pub praise: String,
    start: Start,
    solution: Vec<String>,
}

/// As a lesson's file spells it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Start {
    Fen(String),
    Pieces(String),
}

/// Why a draft is not a lesson yet.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Lack {
    #[error("The lesson has no title yet.")]
    Title,
    #[error("Step {0} has no text yet.")]
    Text(usize),
    #[error("Step {0} ends with the other side's move, and must end with the learner's.")]
    LastMove(usize),
    #[error("Step {0}: {why}", why = .1.message)]
    Goal(usize, Mistake),
}

impl DraftStep {
    pub fn new(start: &Stage) -> DraftStep {
        let start = match start {
            Stage::Game(game) => Start::Fen(fen::write(game.position())),
            Stage::Board(board) => Start::Pieces(pieces(board)),
        };
        DraftStep { text: String::new(), praise: String::new(), start, solution: Vec::new() }
    }

    /// Its start, and then the board after each move of the solution.
    pub fn stages(&self) -> Vec<Stage> {
        let start = match &self.start {
            Start::Fen(text) => {
                Stage::Game(Box::new(Game::for_exercise(fen::parse(text).unwrap_or_default())))
            }
            Start::Pieces(text) => Stage::Board(board(text).unwrap_or_default()),
        };
        let mut words = self.solution.iter();
        let next = |stage: &Stage| {
            let (mut stage, word) = (stage.clone(), words.next()?);
            match &mut stage {
                Stage::Game(game) => game.play(san::parse_in_game(game, word).ok()?).ok()?,
                Stage::Board(board) => {
                    let (from, to) = typing::parse_on_board(board, word).ok()?;
                    board.move_piece(from, to).ok()?;
                }
            }
            Some(stage)
        };
        std::iter::successors(Some(start), next).collect()
    }

    pub fn solution(&self) -> &[String] {
        &self.solution
    }

    /// `stage` is where the solution has led so far.
    pub fn add_move(&mut self, stage: &Stage, ply: Ply) {
        self.solution.push(match (stage, ply) {
            (Stage::Game(game), Ply::Game(mv)) => san::write(game.position(), mv),
            _ => format!("{}{}", ply.squares().0, ply.squares().1),
        });
    }

    /// Says whether there was one.
    pub fn remove_move(&mut self) -> bool {
        self.solution.pop().is_some()
    }

    /// The solution goes with the old position.
    pub fn set_start(&mut self, start: &Stage) {
        let DraftStep { start, solution, .. } = DraftStep::new(start);
        (self.start, self.solution) = (start, solution);
    }

    fn table(&self, goal: &[(&str, toml_edit::Item)]) -> Table {
        let mut table = Table::new();
        table["text"] = value(&self.text);
        match &self.start {
            Start::Fen(text) => table["fen"] = value(text),
            Start::Pieces(text) if text.is_empty() => {}
            Start::Pieces(text) => table["pieces"] = value(text),
        }
        goal.iter().for_each(|(key, item)| table[key] = item.clone());
        if !goal.is_empty() {
            table["solution"] = value(self.solution.join(" "));
        }
        if !goal.is_empty() && !self.praise.is_empty() {
            table["praise"] = value(&self.praise);
        }
        table
    }

    /// The first goal that the solution reaches with its last move. Where there is none, each of the
    /// learner's moves becomes a step.
    fn tables(&self) -> Vec<Table> {
        let (count, stages) = (self.solution.len(), self.stages());
        let goal = |name: &str| ("goal", value(name));
        let within = ("within", value(count.div_ceil(2) as i64));
        let goals = match &self.start {
            _ if count == 0 => return vec![self.table(&[])],
            Start::Pieces(_) => {
                let squares =
                    Vec::from_iter(self.solution.iter().filter_map(|it| it.get(2..))).join(" ");
                let visit = self.table(&[goal("visit"), ("squares", value(squares))]);
                return vec![
                    Some(self.table(&[goal("capture-all")])).filter(is_sound).unwrap_or(visit),
                ];
            }
            Start::Fen(_) if count == 1 => vec![vec![goal("mate")]],
            Start::Fen(_) => {
                let wins = (1..=MOST_POINTS)
                    .rev()
                    .map(|it| vec![goal("win"), ("points", value(it)), within.clone()]);
                [vec![goal("mate"), within.clone()]].into_iter().chain(wins).collect()
            }
        };
        if let Some(table) = goals.iter().map(|it| self.table(it)).find(is_sound) {
            return vec![table];
        }
        let single = |(at, (stage, word)): (usize, (&Stage, &String))| {
            let step = DraftStep {
                text: at.checked_sub(1).map_or(self.text.clone(), |it| {
                    format!("The answer is {}. Go on.", self.solution[it])
                }),
                praise: if at + 1 == count { self.praise.clone() } else { String::new() },
                solution: vec![word.clone()],
                ..DraftStep::new(stage)
            };
            step.table(&[goal("play"), ("moves", value(word))])
        };
        stages.iter().zip(&self.solution).enumerate().step_by(2).map(single).collect()
    }

    /// What the learner will be asked, or why nothing can be.
    pub fn task(&self) -> Result<String, Mistake> {
        let tables = DraftStep { text: "Text".to_owned(), ..self.clone() }.tables();
        let lesson = parse("", &file("Title", tables))?;
        Ok(match &lesson.steps[..] {
            [step] => step.task(),
            steps => format!("Find {} moves, one at a time.", steps.len()),
        })
    }

    pub fn ends_with_reply(&self) -> bool {
        matches!(self.start, Start::Fen(_))
            && !self.solution.is_empty()
            && self.solution.len().is_multiple_of(2)
    }
}

/// A piece with no colour is the learner's.
fn pieces(board: &Board) -> String {
    let word = |(square, piece): (_, Piece)| match piece.color() {
        Some(Color::Black) => format!("{}{square}", piece.role().letter().to_ascii_lowercase()),
        _ => format!("{}{square}", piece.role().letter()),
    };
    Vec::from_iter(board.pieces().map(word)).join(" ")
}

fn file(title: &str, steps: Vec<Table>) -> String {
    let mut file = DocumentMut::new();
    (file["format"], file["lesson"]) = (value(1), value(title));
    file["step"] = ArrayOfTables::from_iter(steps).into();
    file.to_string()
}

fn is_sound(step: &Table) -> bool {
    parse("", &file("Title", vec![step.clone()])).is_ok()
}

impl Draft {
    pub fn new(start: Option<Position>) -> Draft {
        let start = Stage::Game(Box::new(Game::for_exercise(start.unwrap_or_default())));
        Draft { title: String::new(), steps: vec![DraftStep::new(&start)] }
    }

    /// The text of a lesson's file, which is known to open.
    pub fn lesson(&self) -> Result<String, Lack> {
        for (number, step) in (1..).zip(&self.steps) {
            if step.text.is_empty() {
                return Err(Lack::Text(number));
            }
            if step.ends_with_reply() {
                return Err(Lack::LastMove(number));
            }
            step.task().map_err(|why| Lack::Goal(number, why))?;
        }
        if self.title.is_empty() {
            return Err(Lack::Title);
        }
        Ok(file(&self.title, self.steps.iter().flat_map(DraftStep::tables).collect()))
    }
}
