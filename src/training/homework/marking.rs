//! Marking a first try from its moves, with no search.

use arbiter::{
    engine::{Bitboard, Square},
    notation::{
        puzzle::Puzzle,
        san::{self, typing},
        uci,
    },
};

use super::Question;
use crate::training::{
    lesson::{Goal, Ply, Stage, Trial, TryResult},
    puzzle::mate,
};

/// An ending is over long before.
const MOST_PLIES: usize = 600;

/// One thing that is wrong in an answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Error {
    /// The moves of both sides, with the wrong one last.
    Move(Vec<Ply>),
    /// It was marked and should not be, or the reverse.
    Square(Square),
    Choice(usize),
}

#[derive(Debug, Clone, thiserror::Error)]
#[error("its answer does not fit the exercise")]
pub struct Unplayable;

impl Trial {
    /// As an answer has them.
    pub fn moves_text(&self) -> String {
        let word = |ply: &Ply| match *ply {
            Ply::Game(mv) => uci::write(mv),
            Ply::Board(from, to) => format!("{from}{to}"),
        };
        Vec::from_iter(self.played.iter().map(word)).join(" ")
    }
}

fn is_solved(puzzle: &Puzzle, trial: &Trial) -> bool {
    let played = Vec::from_iter(trial.played.iter().filter_map(|it| it.in_game()));
    let written =
        || [puzzle.solution()].into_iter().chain(puzzle.variations.iter().map(Vec::as_slice));
    let Some((last, before)) = played.split_last().filter(|it| it.1.len() % 2 == 0) else {
        return false;
    };
    let is_mate = matches!(&trial.stage, Stage::Game(game) if game.position().is_checkmate());
    let is_in_time = mate::length(puzzle).is_some_and(|moves| played.len() < 2 * moves as usize);
    written().any(|it| it == played || is_mate && it.starts_with(before))
        || is_mate && is_in_time
        || before.is_empty() && puzzle.alternatives().contains(last)
}

impl Question {
    /// The try that these moves make, and how it stands after the last.
    pub fn replay(&self, moves: &str) -> Result<(Trial, TryResult), Unplayable> {
        let (mut trial, mut result) = (self.trial(), TryResult::Open);
        for word in moves.split_whitespace() {
            let ply = match &trial.stage {
                _ if result != TryResult::Open || trial.played.len() == MOST_PLIES => None,
                Stage::Game(game) => san::parse_in_game(game, word).ok().map(Ply::Game),
                Stage::Board(board) => {
                    typing::parse_on_board(board, word).ok().map(|it| Ply::Board(it.0, it.1))
                }
            };
            result = self.advance(&mut trial, ply.ok_or(Unplayable)?);
        }
        Ok((trial, result))
    }

    /// Nothing if the answer is right. One that was given up may be wrong with no error.
    pub fn mark(&self, answer: &str) -> Result<Option<Vec<Error>>, Unplayable> {
        if answer.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let (is_right, errors) = match self {
            Question::Reach(stage, from) => {
                let marked: Option<Bitboard> = match answer {
                    "none" => Some(Bitboard::EMPTY),
                    _ => answer.split_whitespace().map(|it| it.parse::<Square>().ok()).collect(),
                };
                let wrong = marked.ok_or(Unplayable)? ^ stage.destinations(*from);
                (wrong.is_empty(), wrong.in_reading_order().map(Error::Square).collect())
            }
            Question::Attempted(attempted) => {
                let choice =
                    attempted.choices().iter().position(|it| it.0 == answer).ok_or(Unplayable)?;
                (attempted.accepts(choice), vec![Error::Choice(choice)])
            }
            Question::Step(_) | Question::Puzzle(_) => {
                let (trial, result) = self.replay(answer)?;
                (self.is_reached(&trial, &result), Vec::from_iter(self.wrong_move(&trial.played)))
            }
        };
        Ok((!is_right).then_some(errors))
    }

    fn is_reached(&self, trial: &Trial, result: &TryResult) -> bool {
        match (self, &trial.stage) {
            (Question::Puzzle(puzzle), _) => is_solved(puzzle, trial),
            (Question::Step(step), Stage::Game(game)) => match step.goal {
                Goal::Ending(aim) => {
                    aim.looks_reached(game, step.within.is_some_and(|it| trial.moves() >= it))
                }
                _ => *result == TryResult::Reached,
            },
            _ => *result == TryResult::Reached,
        }
    }

    /// In an ending the pupil's last move, and elsewhere the first that leaves the solution.
    fn wrong_move(&self, played: &[Ply]) -> Option<Error> {
        let solution = self.solution();
        let end = match self {
            Question::Step(step) if matches!(step.goal, Goal::Ending(_)) => {
                (played.len() - 1) / 2 * 2
            }
            _ => (0..played.len()).find(|&at| solution.get(at) != Some(&played[at]))?,
        };
        Some(Error::Move(played[..=end].to_vec()))
    }
}
