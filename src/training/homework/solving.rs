//! Playing through a question whose answer is moves. All of this may search.

use arbiter::{engine::Bitboard, notation::puzzle::Puzzle};

use super::Question;
use crate::training::{
    endgame::Judge,
    lesson::{Goal, Ply, Stage, Trial, TryResult},
    puzzle::{self, Attempt, Hint},
};

fn attempt(puzzle: &Puzzle, played: &[Ply]) -> Attempt {
    let mut attempt = Attempt::new(puzzle.clone());
    for mv in played.iter().step_by(2).filter_map(|it| it.in_game()) {
        attempt.play(mv);
        if attempt.needs_judgement() {
            attempt.apply(attempt.judgement(mv));
        }
    }
    attempt
}

impl Question {
    pub fn trial(&self) -> Trial {
        match self {
            Question::Step(step) => Trial::new(step),
            _ => Trial { stage: self.stage(), played: Vec::new(), targets: Bitboard::EMPTY },
        }
    }

    /// Plays one move of either side, with no search.
    pub(super) fn advance(&self, trial: &mut Trial, ply: Ply) -> TryResult {
        if let Question::Step(step) = self {
            return trial.advance(step, ply);
        }
        if let (Stage::Game(game), Ply::Game(mv)) = (&mut trial.stage, ply) {
            game.play(mv).ok();
        }
        trial.played.push(ply);
        TryResult::Open
    }

    /// Plays the pupil's move and the answer to it. A try is right only if its moves show that
    /// without a search, since a whole class is marked at once.
    pub fn play(&self, trial: &mut Trial, ply: Ply, judge: &Judge) -> TryResult {
        match self {
            Question::Step(step) => {
                match (trial.play(step, ply, judge), &step.goal, &trial.stage) {
                    (TryResult::Reached, Goal::Best(_), _) if !trial.is_as_written(step) => {
                        TryResult::Beside(
                            "That is good too, but this exercise asks for another move.".to_owned(),
                        )
                    }
                    // With a reply after it, a slip on the last move cannot be taken for the goal.
                    (TryResult::Slipped(slip), _, Stage::Game(game)) => {
                        let reply = slip.reply.or(game.position().legal_moves().first().copied());
                        reply
                            .filter(|_| game.outcome().is_none())
                            .map(|mv| trial.advance(step, Ply::Game(mv)));
                        TryResult::Missed(slip.text)
                    }
                    (result, ..) => result,
                }
            }
            Question::Puzzle(puzzle) => {
                self.advance(trial, ply);
                let attempt = attempt(puzzle, &trial.played);
                match (attempt.stage(), attempt.game[attempt.game.current()].last_move()) {
                    (puzzle::Stage::Wrong(why), _) => {
                        TryResult::Missed(why.clone().unwrap_or_default().to_string())
                    }
                    (puzzle::Stage::Solving, Some(reply)) => self.advance(trial, Ply::Game(reply)),
                    _ => TryResult::Reached,
                }
            }
            Question::Reach(..) | Question::Attempted(_) => TryResult::Open,
        }
    }

    pub fn hint(&self, trial: &Trial, judge: &Judge) -> Option<Ply> {
        match self {
            Question::Step(step) => trial.hint(step, judge),
            Question::Puzzle(puzzle) => {
                let mut attempt = attempt(puzzle, &trial.played);
                std::iter::repeat_with(|| attempt.hint())
                    .find_map(|it| if let Hint::Move(mv) = it { Some(Ply::Game(mv)) } else { None })
            }
            Question::Reach(..) | Question::Attempted(_) => None,
        }
    }
}
