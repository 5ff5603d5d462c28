//! A step of a lesson on paper, in the teacher's words and with the teacher's solution.

use arbiter::{
    engine::{Move, Position},
    notation::san,
};

use super::{Exercise, shape, with_en_passant};
use crate::{
    coach::sentence::numbered,
    training::lesson::{Goal, Stage, Step},
};

impl Exercise {
    pub fn of_step(step: &Step) -> Exercise {
        let position =
            if let Stage::Game(game) = &step.start { Some(game.position()) } else { None };
        let (question, solution) = match position {
            _ if step.goal == Goal::Read => Default::default(),
            Some(position) => (with_en_passant(step.task(), position), in_game(step, position)),
            None => (step.task(), on_board(step)),
        };
        let answer = format!("{solution} {}", step.praise).trim().to_owned();
        let marked = if let Goal::Visit(squares) = step.goal { squares } else { step.marked };
        Exercise {
            text: step.text.clone(),
            shapes: marked.into_iter().map(|it| shape(it, it)).collect(),
            ..Exercise::new(step.start.board(), position.map(Position::turn), question, answer)
        }
    }
}

fn in_game(step: &Step, position: &Position) -> String {
    let moves: Vec<Move> = step.solution.iter().filter_map(|it| it.in_game()).collect();
    let Some(first) = moves.first() else {
        return "The lesson gives no moves: play it out on a board.".to_owned();
    };
    let line = numbered(position, &moves);
    match &step.goal {
        Goal::Play(right) | Goal::Best(right) if right.iter().any(|it| it != first) => {
            let others = right.iter().filter(|&it| it != first).map(|&it| san::write(position, it));
            format!("{line}. Also right: {}.", Vec::from_iter(others).join("; "))
        }
        _ => format!("{line}."),
    }
}

fn on_board(step: &Step) -> String {
    let moves =
        step.solution.iter().map(|it| it.squares()).map(|(from, to)| format!("{from} to {to}"));
    Vec::from_iter(moves).join(", ") + "."
}
