//! The puzzle of an EPD line, whose solution may have to be searched for.

use arbiter::{
    bot::{Bot, Limits, Situation},
    engine::Move,
    notation::{
        epd::Epd,
        puzzle::{Puzzle, PuzzleError},
        san,
    },
};

use super::mate;
use crate::coach::chances::{Grade, winning};

/// A longer mate is a puzzle only if the line gives its moves.
const LONGEST_SEARCHED_MATE: u32 = 6;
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
        moves if named_mate.is_none() && first("bm").is_some() => {
            let mut puzzle = Puzzle::from_epd(epd)?;
            puzzle.themes = moves.map(mate_themes).unwrap_or_default();
            puzzle
        }
        Some(moves) => mate(epd, moves)?,
        None if first("am").is_some() => avoidance(epd)?,
        None => return Err(EpdError::NoTask),
    };
    puzzle.id = epd.id().unwrap_or_default().to_owned();
    Ok(puzzle)
}

fn mate_themes(moves: u32) -> Vec<String> {
    vec!["mate".to_owned(), format!("mateIn{moves}")]
}

fn mate(epd: &Epd, moves: u32) -> Result<Puzzle, EpdError> {
    let (mut position, mut line) = (epd.position, Vec::new());
    for word in epd.operands("pv").unwrap_or_default() {
        let Ok(mv) = san::parse(&position, word) else { break };
        position = position.play(mv).unwrap_or(position);
        line.push(mv);
    }
    let is_searchable = moves.saturating_sub(line.len() as u32 / 2) <= LONGEST_SEARCHED_MATE;
    let search = || mate::by_engine(&epd.position, epd.position.turn(), line, moves);
    let line = (position.is_checkmate() || is_searchable).then(search).flatten();
    let line = line.ok_or(EpdError::NoMate(moves))?;
    let themes = mate_themes(line.len().div_ceil(2) as u32);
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
