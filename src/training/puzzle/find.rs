//! Finding puzzles in games: a move throws away a lot, and only one line punishes it.

use arbiter::{
    bot::{Bot, Limits, Line, Score, Situation, lead},
    engine::{Color, Move, Position},
    game::{Game, NodeId},
    notation::puzzle::Puzzle,
};

use super::describe::describe;
use crate::coach::chances::winning;

const SCAN_NODES: u64 = 1_000;
/// A candidate must pass each in turn, so most are dropped cheaply.
const PROOF_NODES: [u64; 2] = [4_000, 24_000];
/// In centipawns: the least that the mistake loses, and the least that the solver ends up ahead.
const SWING: i32 = 170;
const WINNING: i32 = 180;
/// With this much before the mistake, the game was won anyway.
const ALREADY_WON: i32 = 300;
/// With a larger lead in material, even a mate is only mopping up.
const MOST_LEAD: i32 = 600;
/// The points of winning chances that the second-best move must give up.
const GAP: f32 = 17.0;
const LEAST_GAIN: i32 = 200;
const MOST_MOVES: usize = 4;

pub struct Finder(Bot);

impl Finder {
    pub fn new() -> Finder {
        Finder(Bot::new(1))
    }

    /// The puzzles of a game's main line. They do not depend on the games before it.
    pub fn puzzles(&mut self, game: &Game) -> Vec<Puzzle> {
        self.0.new_game();
        let nodes: Vec<NodeId> = [NodeId::START].into_iter().chain(game.main_line()).collect();
        let mut scan = |&id: &NodeId| {
            let position = *game[id].position();
            if balance(&position, Color::White).abs() > MOST_LEAD {
                return None;
            }
            let report = self.0.choose(&Situation::new(position), &Limits::nodes(SCAN_NODES));
            report.score().map(Score::value)
        };
        let scores: Vec<Option<i32>> = nodes.iter().map(&mut scan).collect();
        let mut puzzles: Vec<Puzzle> = Vec::new();
        for (pair, scores) in nodes.windows(2).zip(scores.windows(2)) {
            let (Some(mistake), &[Some(before), Some(after)]) = (game[pair[1]].last_move(), scores)
            else {
                continue;
            };
            let is_mate = after >= Score::Mate(MOST_MOVES as i32).value();
            let was_mate = before <= Score::Mate(-100).value();
            let is_blunder = -before < ALREADY_WON && after >= WINNING && after + before >= SWING;
            if is_blunder || is_mate && !was_mate {
                // A chance that stays on the board for several moves is one puzzle.
                let is_new = |new: &Puzzle| {
                    puzzles.iter().all(|old| !old.solution().contains(&new.solution()[0]))
                };
                let found = self.punish(*game[pair[0]].position(), mistake).filter(is_new);
                if let Some(puzzle) = found {
                    puzzles.push(puzzle);
                }
            }
        }
        puzzles
    }

    fn punish(&mut self, start: Position, mistake: Move) -> Option<Puzzle> {
        let first = start.play(mistake).ok()?;
        let solver = first.turn();
        // Taking back what was just taken is no gain.
        let had = balance(&start, solver).max(balance(&first, solver));
        let mut situation = Situation::new(first);
        self.0.new_game();
        loop {
            let line = self.only_line(&situation)?;
            let (&mv, rest) = line.moves.split_first()?;
            situation.play(mv).ok()?;
            let is_over = match line.score {
                Score::Mate(_) => situation.position().is_checkmate(),
                Score::Centipawns(_) => {
                    balance_after_reply(situation.position(), rest) >= had + LEAST_GAIN
                }
            };
            if is_over {
                let is_recapture = start.captured_by(mistake).is_some() && mv.to() == mistake.to();
                let is_mate = situation.position().is_checkmate();
                if situation.moves().len() == 1 && is_recapture && !is_mate {
                    return None;
                }
                let puzzle = Puzzle::new(start, Some(mistake), situation.moves().to_vec()).ok()?;
                return Some(describe(&puzzle).ok()?.apply_to(puzzle));
            }
            if situation.moves().len() + 1 >= 2 * MOST_MOVES {
                return None;
            }
            situation.play(*rest.first()?).ok()?;
        }
    }

    /// The one clearly best line.
    fn only_line(&mut self, situation: &Situation) -> Option<Line> {
        let position = situation.position();
        let mates = |mv: &&Move| position.play(**mv).is_ok_and(|after| after.is_checkmate());
        if let Some(&mate) = position.legal_moves().iter().find(mates) {
            return Some(Line { score: Score::Mate(1), moves: vec![mate] });
        }
        let mut best = None;
        for nodes in PROOF_NODES {
            let limits = Limits { lines: 2, ..Limits::nodes(nodes) };
            let report = self.0.choose(situation, &limits);
            let [first, second] = &report.lines[..] else { return None };
            let is_clear = match (first.score, second.score) {
                (Score::Mate(moves @ 1..), Score::Centipawns(_)) => moves as usize <= MOST_MOVES,
                (best, other) => best.value() >= WINNING && winning(best) - winning(other) >= GAP,
            };
            if !is_clear {
                return None;
            }
            best = Some(first.clone());
        }
        best
    }
}

fn balance(position: &Position, side: Color) -> i32 {
    100 * lead(position, side)
}

/// The material that the side which has just moved still has after the reply.
fn balance_after_reply(position: &Position, line: &[Move]) -> i32 {
    let mover = !position.turn();
    let mut balances = line.iter().scan(*position, |position, &mv| {
        *position = position.play(mv).ok()?;
        Some(balance(position, mover))
    });
    let now = balance(position, mover);
    now.min(balances.next().unwrap_or(now))
}
