//! The kinds of question that homework has.

use arbiter::{
    engine::{Bitboard, Color, Coords, Refusal, Square},
    game::Game,
    notation::{
        puzzle::Puzzle,
        setup::{Spot, Table, Verdict},
    },
};

use crate::{
    coach::sentence::{listed, numbered},
    training::{
        drill::{Case, Ruling},
        lesson::{Goal, Ply, Stage, Step},
        puzzle::{game_of, mate},
    },
};

#[derive(Debug, Clone)]
pub enum Question {
    Step(Step),
    Puzzle(Puzzle),
    /// Where can the piece on this square go?
    Reach(Stage, Square),
    Attempted(Attempted),
}

/// A move to rule on.
#[derive(Debug, Clone)]
pub struct Attempted {
    pub stage: Stage,
    /// Like `c1 to c4`. A square of it may be off the board, and then it has no `squares`.
    pub name: String,
    pub squares: Option<(Square, Square)>,
    pub refusal: Option<Refusal>,
    pub answers: Answers,
}

/// What may be said of a move.
#[derive(Debug, Clone, Copy)]
pub enum Answers {
    /// Those of the drill.
    Rulings(Case),
    /// Those of a setup file's run.
    Verdicts,
}

/// Each has its code in a hand-in, and its words.
const VERDICTS: [(&str, &str); 4] = [
    ("moved", "Yes, it moves"),
    ("out-of-board", "No: out of board"),
    ("illegal-move", "No: illegal move"),
    ("blocked-path", "No: blocked path"),
];
const RULINGS: [&str; Ruling::ALL.len()] = ["legal", "shape", "blocked", "pinned", "king-attacked"];

impl Attempted {
    /// A setup file's move, from the stage before it and its verdict.
    pub fn of_setup(stage: Stage, [from, to]: [&Spot; 2], verdict: Verdict) -> Attempted {
        let [start, end] =
            [from, to].map(|it| it.square().map_or(it.label(it.coords()), |it| it.to_string()));
        Attempted {
            stage,
            name: format!("{start} to {end}"),
            squares: from.square().ok().zip(to.square().ok()),
            refusal: if let Verdict::Refused(refusal, _) = verdict { Some(refusal) } else { None },
            answers: Answers::Verdicts,
        }
    }

    /// Each with its code.
    pub fn choices(&self) -> Vec<(&'static str, &'static str)> {
        match self.answers {
            Answers::Rulings(_) => {
                RULINGS.into_iter().zip(Ruling::ALL.map(|it| it.words()[1])).collect()
            }
            Answers::Verdicts => VERDICTS.into(),
        }
    }

    pub fn accepts(&self, choice: usize) -> bool {
        match self.answers {
            Answers::Rulings(case) => case.accepts(Ruling::ALL[choice]),
            Answers::Verdicts => {
                VERDICTS[choice].0 == self.refusal.as_ref().map_or(VERDICTS[0].0, Refusal::verdict)
            }
        }
    }
}

impl Stage {
    pub fn of_table(table: &Table) -> Stage {
        let in_game = |it: &Game| Stage::Game(Box::new(Game::for_exercise(*it.position())));
        table.game().map_or(Stage::Board(table.board()), in_game)
    }

    /// The side to move, if the board has turns.
    pub fn turn(&self) -> Option<Color> {
        if let Stage::Game(game) = self { Some(game.position().turn()) } else { None }
    }

    pub fn destinations(&self, from: Square) -> Bitboard {
        match self {
            Stage::Board(board) => board.destinations(from),
            Stage::Game(game) => {
                game.position().moves_from(from).iter().map(|it| it.to()).collect()
            }
        }
    }

    pub fn refusal(&self, from: Square, to: Square) -> Option<Refusal> {
        match self {
            Stage::Board(board) => board.check_move(from, to).err(),
            Stage::Game(game) => Case { position: *game.position(), from, to }.attempt().err(),
        }
    }
}

impl Question {
    pub fn stage(&self) -> Stage {
        match self {
            Question::Step(step) => step.start.clone(),
            Question::Puzzle(puzzle) => Stage::Game(Box::new(game_of(puzzle, 0))),
            Question::Reach(stage, _) | Question::Attempted(Attempted { stage, .. }) => {
                stage.clone()
            }
        }
    }

    pub fn task(&self) -> String {
        match self {
            Question::Step(step) => step.task(),
            Question::Puzzle(puzzle) => match mate::length(puzzle) {
                Some(moves) => format!("{} mates in {moves}.", puzzle.position().turn()),
                None => format!("Find the best move for {}.", puzzle.position().turn()),
            },
            Question::Reach(stage, from) => {
                let role = stage.board().piece_at(*from).map_or("piece", |it| it.role().name());
                format!("Mark every square that the {role} on {from} can go to.")
            }
            Question::Attempted(it) => format!("Is {} allowed?", it.name),
        }
    }

    /// The written solution's moves, if the answer is a move.
    pub fn solution(&self) -> Vec<Ply> {
        match self {
            Question::Step(step) => step.solution.clone(),
            Question::Puzzle(puzzle) => puzzle.solution().iter().copied().map(Ply::Game).collect(),
            Question::Reach(..) | Question::Attempted(_) => Vec::new(),
        }
    }

    /// The right answer, in sentences.
    pub fn answer(&self) -> String {
        let plies = self.solution();
        match (self, self.stage()) {
            (Question::Reach(stage, from), _) => match stage.destinations(*from) {
                squares if squares.is_empty() => "It has no move.".to_owned(),
                squares => format!(
                    "It can go to {}.",
                    listed(squares.in_reading_order().map(|it| it.to_string()))
                ),
            },
            (Question::Attempted(it), _) => match &it.refusal {
                Some(refusal) => refusal.message(Coords::Names),
                None => "The move is allowed.".to_owned(),
            },
            (Question::Step(Step { goal: Goal::Ending(_), .. }), _) if plies.is_empty() => {
                "This ending has no written solution.".to_owned()
            }
            (_, Stage::Game(game)) => {
                let moves = Vec::from_iter(plies.iter().filter_map(|it| it.in_game()));
                format!("The solution is {}.", numbered(game.position(), &moves))
            }
            (_, Stage::Board(_)) => {
                let moves =
                    plies.iter().map(|it| it.squares()).map(|(from, to)| format!("{from} to {to}"));
                format!("The solution is {}.", Vec::from_iter(moves).join(", "))
            }
        }
    }
}
