//! An assignment's exercise on paper.

use super::Exercise;
use crate::training::homework::{self, Question};

impl Exercise {
    pub fn of_homework(exercise: &homework::Exercise) -> Option<Exercise> {
        let on_paper = match &exercise.question {
            Question::Step(step) => return Some(Exercise::of_step(step)),
            Question::Puzzle(puzzle) => Exercise::of_puzzle(puzzle),
            Question::Reach(stage, from) => {
                Exercise::of_reach(stage.board(), stage.turn(), *from, stage.destinations(*from))?
            }
            Question::Attempted(it) => Exercise::of_attempt(it),
        };
        Some(Exercise { text: exercise.text.clone(), ..on_paper })
    }
}
