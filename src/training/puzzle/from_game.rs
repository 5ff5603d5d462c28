//! The puzzle of a teacher's game, with its title, its comments and its other solutions.

use std::sync::atomic::AtomicBool;

use arbiter::{
    bot::Situation,
    engine::Move,
    game::{Game, NodeId},
    notation::puzzle::{Puzzle, PuzzleError},
};

use super::describe::as_line;
use crate::coach::{
    analyst::Analyst,
    chances::{Grade, winning},
    searcher::Searcher,
};

/// The glyphs `?`, `??` and `?!`.
const BAD_MOVES: [u8; 3] = [2, 4, 6];
const MOST_VARIATIONS: usize = 16;
const MOST_COMMENTS: usize = 200;

pub fn from_game(game: &Game) -> Result<Puzzle, PuzzleError> {
    let mut puzzle = Puzzle::from_game(game)?;
    let known = |name| game.tag(name).filter(|it| !it.trim_matches(['?', ' ', '-']).is_empty());
    puzzle.title =
        known("ChapterName").or(known("Event")).or(known("White")).unwrap_or_default().to_owned();
    let mut nodes = vec![NodeId::START];
    while let Some(id) = nodes.pop().filter(|_| puzzle.comments.len() < MOST_COMMENTS) {
        let notes = game[id].notes();
        let text = Vec::from_iter(notes.comments()).join(" ");
        if !text.is_empty() {
            puzzle.comments.push((*game[id].position(), text));
        }
        nodes.extend(game[id].children());
    }
    puzzle.variations = variations(game, &puzzle);
    Ok(puzzle)
}

/// The solver's other moves that the teacher does not mark as bad, and that the engine finds as good.
fn variations(game: &Game, puzzle: &Puzzle) -> Vec<Vec<Move>> {
    let on_from = |id| {
        std::iter::successors(Some(id), |&it| game[it].children().first().copied())
            .map_while(|it| game[it].last_move())
    };
    let main = game
        .main_line()
        .skip(usize::from(puzzle.lead_in().is_some()))
        .take(puzzle.solution().len());
    let branches = main.enumerate().step_by(2).flat_map(|(ply, id)| {
        let from = game[id].parent().unwrap_or(id);
        game[from].children().iter().skip(1).map(move |&other| (ply, from, other))
    });
    let (mut searcher, stop, mut found) = (None, AtomicBool::new(false), Vec::new());
    for (ply, from, other) in branches
        .filter(|it| !game[it.2].notes().nags.iter().any(|nag| BAD_MOVES.contains(nag)))
        .take(MOST_VARIATIONS)
    {
        let mut analyst = Analyst::new(searcher.get_or_insert_with(Searcher::for_the_coach), &stop);
        let (situation, mut moves) = (Situation::of(game, from), Vec::from_iter(on_from(other)));
        // A solution ends with a move of the solver.
        moves.truncate(moves.len().saturating_sub(1) | 1);
        let mut chances = |moves: &[Move]| {
            as_line(&mut analyst, &situation, moves.get(..1)?).ok().map(|it| winning(it.score))
        };
        if let (Some(main), Some(this)) = (chances(&puzzle.solution()[ply..]), chances(&moves))
            && Grade::of(main - this).is_none()
        {
            found.push([&puzzle.solution()[..ply], &moves].concat());
        }
    }
    found
}
