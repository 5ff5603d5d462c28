//! Whether another move than a puzzle's mates as soon.

use std::collections::HashMap;

use arbiter::{
    bot::{Bot, Limits, Score, Situation},
    engine::{Color, Move, Position},
    notation::puzzle::Puzzle,
};

/// The positions that trying every move may take: under a second's work.
const POSITIONS: u32 = 3_000_000;
/// Less for a worksheet, which may have hundreds of puzzles.
const POSITIONS_FOR_PAPER: u32 = 300_000;
/// In moves. It bounds the depth of the recursion.
const LONGEST: u32 = 30;
const ENGINE_NODES: u64 = 500_000;

/// In how many moves of the solver a puzzle mates, if it is a mate.
pub fn length(puzzle: &Puzzle) -> Option<u32> {
    let end = puzzle.solution().iter().try_fold(*puzzle.position(), |at, &mv| at.play(mv).ok())?;
    let named = || puzzle.themes.iter().find_map(|it| it.strip_prefix("mateIn")?.parse().ok());
    let length = end.is_checkmate().then_some(puzzle.solution().len().div_ceil(2) as u32);
    length.or_else(named).map(|it| it.min(LONGEST))
}

/// The longest defence and the mate against it, if the side that has just moved mates within so many
/// more moves. An engine can overlook a quiet mate, so it is asked only where there are too many
/// moves to try them all.
pub fn after(position: &Position, moves: u32) -> Option<Vec<Move>> {
    Prover::new(POSITIONS)
        .line(position, moves)
        .unwrap_or_else(|TooMuch| by_engine(position, !position.turn(), Vec::new(), moves))
}

/// Whether the side to move mates within so many moves, unless there are too many to try.
pub fn is_forced(position: &Position, moves: u32) -> Option<bool> {
    Prover::new(POSITIONS_FOR_PAPER).quickest(position, moves).ok().map(|it| it.is_some())
}

/// Those that mate as soon as the solution and are not in the puzzle, as far as they are quickly proved.
pub fn other_first_moves(puzzle: &Puzzle) -> Vec<Move> {
    let Some(more) = length(puzzle).and_then(|it| it.checked_sub(1)) else { return Vec::new() };
    let lines = puzzle.variations.iter().map(Vec::as_slice).chain([puzzle.solution()]);
    let known = Vec::from_iter(lines.flat_map(|it| it.first()).chain(puzzle.alternatives()));
    let mut prover = Prover::new(POSITIONS_FOR_PAPER);
    let others =
        most_forcing_first(puzzle.position()).into_iter().filter(|it| !known.contains(&&it.0));
    others.filter(|(_, after)| prover.is_lost(after, more) == Ok(true)).map(|it| it.0).collect()
}

/// Completes the start of a line to a mate by `winner`, who has so many moves in all.
pub fn by_engine(
    start: &Position,
    winner: Color,
    mut line: Vec<Move>,
    moves: u32,
) -> Option<Vec<Move>> {
    // The search may give only the start of its line.
    loop {
        let position = line.iter().try_fold(*start, |at, &mv| at.play(mv).ok())?;
        if position.is_checkmate() {
            return (position.turn() != winner).then_some(line);
        }
        let made = (line.len() as u32 + u32::from(start.turn() == winner)) / 2;
        let left = moves.checked_sub(made).filter(|&it| it > 0)?;
        let limits = Limits { mate: Some(left), ..Limits::nodes(ENGINE_NODES) };
        let found = Bot::new(4).choose(&Situation::new(position), &limits).lines.pop()?;
        let is_in_time = matches!(found.score, Score::Mate(it) if it.unsigned_abs() <= left);
        if !is_in_time || found.moves.is_empty() {
            return None;
        }
        line.extend(found.moves);
    }
}

#[derive(PartialEq)]
struct TooMuch;

/// Tries every move of both sides.
struct Prover {
    positions_left: u32,
    /// By a position's key and the number of moves allowed.
    known: HashMap<(u64, u32), Option<Move>>,
}

impl Prover {
    fn new(positions_left: u32) -> Prover {
        Prover { positions_left, known: HashMap::new() }
    }

    /// Whether the side to move is mated within so many moves of the other.
    fn is_lost(&mut self, position: &Position, moves: u32) -> Result<bool, TooMuch> {
        if moves == 0 || position.legal_moves().is_empty() {
            return Ok(position.is_checkmate());
        }
        for (_, after) in self.visit(position)? {
            if self.mating_move(&after, moves)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn mating_move(&mut self, position: &Position, moves: u32) -> Result<Option<Move>, TooMuch> {
        if let Some(&known) = self.known.get(&(position.key(), moves)) {
            return Ok(known);
        }
        let mut found = None;
        for (mv, after) in self.visit(position)? {
            if (moves > 1 || after.is_check()) && self.is_lost(&after, moves - 1)? {
                found = Some(mv);
                break;
            }
        }
        self.known.insert((position.key(), moves), found);
        Ok(found)
    }

    fn visit(&mut self, position: &Position) -> Result<Vec<(Move, Position)>, TooMuch> {
        let moves = most_forcing_first(position);
        self.positions_left = self.positions_left.checked_sub(moves.len() as u32).ok_or(TooMuch)?;
        Ok(moves)
    }

    /// The fewest moves, up to `most`, in which the side to move mates, and the first of them.
    fn quickest(&mut self, position: &Position, most: u32) -> Result<Option<(u32, Move)>, TooMuch> {
        for moves in 1..=most {
            if let Some(mv) = self.mating_move(position, moves)? {
                return Ok(Some((moves, mv)));
            }
        }
        Ok(None)
    }

    fn line(&mut self, start: &Position, most: u32) -> Result<Option<Vec<Move>>, TooMuch> {
        let (mut position, mut line) = (*start, Vec::new());
        while !position.is_checkmate() {
            let mut defences = Vec::new();
            for (reply, after) in self.visit(&position)? {
                let Some((moves, answer)) = self.quickest(&after, most)? else { return Ok(None) };
                defences.extend(after.play(answer).map(|next| (moves, [reply, answer], next)));
            }
            let Some((_, moves, next)) = defences.into_iter().max_by_key(|it| it.0) else {
                return Ok(None);
            };
            line.extend(moves);
            position = next;
        }
        Ok(Some(line))
    }
}

/// Each legal move with where it leads: checks, then captures, then the rest.
fn most_forcing_first(position: &Position) -> Vec<(Move, Position)> {
    let play = |mv| Some((mv, position.play(mv).ok()?));
    let mut moves = Vec::from_iter(position.legal_moves().into_iter().filter_map(play));
    moves.sort_by_key(|(mv, after)| (!after.is_check(), position.captured_by(*mv).is_none()));
    moves
}
