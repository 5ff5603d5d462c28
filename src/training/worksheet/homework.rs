//! An assignment's exercise on paper.

use arbiter::engine::Coords;

use super::Exercise;
use crate::training::homework::{self, Question};

impl Exercise {
    pub fn of_homework(exercise: &homework::Exercise) -> Option<Exercise> {
        let stage = exercise.question.stage();
        let (board, turn) = (stage.board(), stage.turn());
        let on_paper = match &exercise.question {
            Question::Step(step) => return Some(Exercise::of_step(step)),
            Question::Puzzle(puzzle) => Exercise::of_puzzle(puzzle),
            Question::Reach(_, from) => {
                Exercise::of_reach(board, turn, *from, stage.destinations(*from))?
            }
            Question::Attempted(it) => {
                let refusal =
                    it.refusal.as_ref().map(|it| format!("No. {}", it.message(Coords::Names)));
                Exercise::of_attempt(
                    board,
                    turn,
                    it.squares,
                    &it.name,
                    refusal.unwrap_or("Yes.".to_owned()),
                )
            }
        };
        Some(Exercise { text: exercise.text.clone(), ..on_paper })
    }
}
