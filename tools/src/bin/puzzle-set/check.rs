//! Another engine's opinion of a solution.

use std::{error::Error, sync::atomic::AtomicBool};

use arbiter::{
    bot::{Limits, Situation, uci::Engine},
    notation::puzzle::Puzzle,
};

/// For the first move, and for the solver's later ones.
const DEPTHS: [u8; 2] = [14, 10];
/// In centipawns: the least that a win is worth, and the most that a defence is behind.
const WINNING: i32 = 150;
const HOLDS: i32 = 150;

/// Whether the engine plays each of the solver's moves, and finds that they win or hold.
pub fn agrees(engine: &mut Engine, puzzle: &Puzzle) -> Result<bool, Box<dyn Error>> {
    let is_defence = puzzle.themes.iter().any(|it| it == "defensiveMove");
    let (mut position, stop) = (*puzzle.position(), AtomicBool::new(false));
    engine.new_game();
    for (ply, &mv) in puzzle.solution().iter().enumerate() {
        let next = position.play(mv)?;
        if ply % 2 == 0 && !next.is_checkmate() {
            let limits = Limits { depth: Some(DEPTHS[ply.min(1)]), ..Limits::default() };
            let report =
                engine.think(&Situation::new(position), &limits, false, &stop, &mut |_| {})?;
            let least = if is_defence { -HOLDS } else { WINNING };
            let is_enough = ply > 0 || report.score().is_some_and(|it| it.value() >= least);
            if report.best_move() != Some(mv) || !is_enough {
                return Ok(false);
            }
        }
        position = next;
    }
    Ok(true)
}
