//! The puzzle of an EPD line, whose solution may have to be searched for.

use arbiter::{
    bot::{Bot, Limits, Score, Situation},
    engine::Move,
    notation::{
        epd::Epd,
        puzzle::{Puzzle, PuzzleError},
        san,
    },
};

use crate::coach::chances::{Grade, winning};

/// A longer mate is a puzzle only if the line gives its moves.
const LONGEST_SEARCHED_MATE: u32 = 6;
const NODES_FOR_A_MATE: u64 = 500_000;
const NODES_FOR_EVERY_MOVE: u64 = 60_000;

#[derive(Debug, thiserror::Error)]
pub enum EpdError {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("This position has no best move (bm), move to avoid (am) or mate (dm).")]
    NoTask,
    #[error("No mate in {0} was found. A pv operation can give its moves.")]
    NoMate(u32),
}

pub fn from_epd(epd: &Epd) -> Result<Puzzle, EpdError> {
    let first = |opcode| epd.operands(opcode)?.first();
    let named_mate = first("bm").and_then(|it| it.strip_prefix(['#', 'M'])?.parse().ok());
    let mut puzzle = match named_mate.or_else(|| first("dm")?.parse().ok()) {
        _ if named_mate.is_none() && first("bm").is_some() => Puzzle::from_epd(epd)?,
        Some(moves) => mate(epd, moves)?,
        None if first("am").is_some() => avoidance(epd)?,
        None => return Err(EpdError::NoTask),
    };
    puzzle.id = epd.id().unwrap_or_default().to_owned();
    Ok(puzzle)
}

fn mate(epd: &Epd, moves: u32) -> Result<Puzzle, EpdError> {
    let (mut position, mut line) = (epd.position, Vec::new());
    for word in epd.operands("pv").unwrap_or_default() {
        let Ok(mv) = san::parse(&position, word) else { break };
        position = position.play(mv).unwrap_or(position);
        line.push(mv);
    }
    // The search may give only the start of its line.
    while !position.is_checkmate() {
        let left = moves.saturating_sub(line.len() as u32 / 2);
        let limits = Limits { mate: Some(left), ..Limits::nodes(NODES_FOR_A_MATE) };
        let search = || Bot::new(4).choose(&Situation::new(position), &limits).lines.pop();
        let found = (1..=LONGEST_SEARCHED_MATE).contains(&left).then(search).flatten();
        let is_in_time = |score| matches!(score, Score::Mate(it) if it.unsigned_abs() <= left);
        let found = found.filter(|it| is_in_time(it.score)).ok_or(EpdError::NoMate(moves))?;
        for mv in found.moves {
            position = position.play(mv).unwrap_or(position);
            line.push(mv);
        }
    }
    if position.turn() == epd.position.turn() {
        return Err(EpdError::NoMate(moves));
    }
    let themes = vec!["mate".to_owned(), format!("mateIn{}", line.len().div_ceil(2))];
    let mut puzzle = Puzzle::new(epd.position, None, line)?;
    puzzle.themes = themes;
    Ok(puzzle)
}

/// Any other move solves it, unless it is a mistake of its own.
fn avoidance(epd: &Epd) -> Result<Puzzle, PuzzleError> {
    let written = || epd.operands("am").unwrap_or_default().join(" ");
    let avoided = epd.moves("am").map_err(|error| PuzzleError::Move(written(), error))?;
    let only: Vec<Move> =
        epd.position.legal_moves().into_iter().filter(|it| !avoided.contains(it)).collect();
    if only.is_empty() {
        return Err(PuzzleError::NoSolution);
    }
    let limits = Limits { lines: only.len(), only, ..Limits::nodes(NODES_FOR_EVERY_MOVE) };
    let lines = Bot::new(1).choose(&Situation::new(epd.position), &limits).lines;
    let (best, others) = lines.split_first().ok_or(PuzzleError::NoSolution)?;
    let mut puzzle = Puzzle::new(epd.position, None, best.moves[..1].to_vec())?;
    for line in others {
        if Grade::of(winning(best.score) - winning(line.score)) < Some(Grade::Mistake) {
            puzzle.accept(&san::write(&epd.position, line.moves[0]))?;
        }
    }
    Ok(puzzle)
}
