//! Finding puzzles in games: a move throws away a lot, and only one line punishes it, or only one
//! move would have held.

use arbiter::{
    bot::{Bot, Limits, Line, Score, Situation, exchange, lead},
    engine::{Color, Move, Position},
    game::{Game, NodeId},
    notation::puzzle::Puzzle,
};

use super::describe::describe;
use crate::coach::{chances::winning, danger::officers};

const SCAN_NODES: u64 = 800;
/// A candidate must pass each in turn, so most are dropped cheaply.
const PROOF_NODES: [u64; 2] = [3_000, 20_000];
/// In centipawns: the least that the mistake loses, and the least that the solver ends up ahead.
const SWING: i32 = 170;
const WINNING: i32 = 180;
/// With this much before the mistake, the game was won anyway.
const ALREADY_WON: i32 = 300;
/// A defence holds if it leaves the solver no further behind than this.
const HOLDS: i32 = 80;
/// With a larger lead in material, even a mate is only mopping up.
const MOST_LEAD: i32 = 600;
/// The points of winning chances that the second-best move must give up.
const GAP: f32 = 17.0;
const GAP_IN_DEFENCE: f32 = 22.0;
const LEAST_GAIN: i32 = 200;
const MOST_MOVES: usize = 5;
const MOST_MOVES_IN_DEFENCE: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Win,
    Hold,
}

pub struct Finder(Bot);

impl Finder {
    pub fn new() -> Finder {
        Finder(Bot::new(1))
    }

    /// The wanted puzzles of a game's main line. They do not depend on the games before it.
    pub fn puzzles(&mut self, game: &Game, is_wanted: &dyn Fn(&Puzzle) -> bool) -> Vec<Puzzle> {
        self.0.new_game();
        let nodes: Vec<NodeId> = [NodeId::START].into_iter().chain(game.main_line()).collect();
        // From the end, so that the search knows where the game's own combinations lead.
        let mut scores =
            Vec::from_iter(nodes.iter().rev().map(|&it| self.scan(game[it].position())));
        scores.reverse();
        let mut puzzles: Vec<Puzzle> = Vec::new();
        for (ply, scores) in scores.windows(2).enumerate() {
            let &[Some(before), Some(after)] = scores else { continue };
            let is_mate = after >= Score::Mate(MOST_MOVES as i32).value();
            let was_mate = before <= Score::Mate(-100).value();
            let is_blunder = -before < ALREADY_WON && after >= WINNING && after + before >= SWING;
            let could_hold = is_blunder && before.abs() <= WINNING && ply > 0;
            let aims = [
                could_hold.then(|| (Aim::Hold, ply - 1)),
                (is_blunder || is_mate && !was_mate).then_some((Aim::Win, ply)),
            ];
            for (aim, ply) in aims.into_iter().flatten() {
                let Some(lead_in) = game[nodes[ply + 1]].last_move() else { continue };
                // A chance that stays on the board for several moves is one puzzle.
                let is_new = |new: &Puzzle| {
                    puzzles.iter().all(|old| !old.solution().contains(&new.solution()[0]))
                };
                let fits = |it: &Puzzle| is_new(it) && is_wanted(it);
                let found = self.proved(game[nodes[ply]].position(), lead_in, aim, &fits);
                puzzles.extend(found);
            }
        }
        puzzles
    }

    fn scan(&mut self, position: &Position) -> Option<i32> {
        if balance(position, Color::White).abs() > MOST_LEAD {
            return None;
        }
        let report = self.0.choose(&Situation::new(*position), &Limits::nodes(SCAN_NODES));
        report.score().map(Score::value)
    }

    fn proved(
        &mut self,
        start: &Position,
        lead_in: Move,
        aim: Aim,
        fits: &dyn Fn(&Puzzle) -> bool,
    ) -> Option<Puzzle> {
        let mut found: Option<Puzzle> = None;
        for nodes in PROOF_NODES {
            let solution = match aim {
                Aim::Win => self.punishment(start, lead_in, nodes)?,
                Aim::Hold => self.defence(start, lead_in, nodes)?,
            };
            if found.as_ref().is_none_or(|it| it.solution() != solution) {
                let puzzle = Puzzle::new(*start, Some(lead_in), solution).ok()?;
                let mut description = describe(&puzzle).ok()?;
                if aim == Aim::Hold {
                    description.mark_as_defence();
                }
                found = Some(Some(description.apply_to(puzzle)).filter(fits)?);
            }
        }
        found
    }

    fn punishment(&mut self, start: &Position, mistake: Move, nodes: u64) -> Option<Vec<Move>> {
        let first = start.play(mistake).ok()?;
        let solver = first.turn();
        // Taking back what was just taken is no gain.
        let had = balance(start, solver).max(balance(&first, solver));
        let mut situation = Situation::new(first);
        for _ in 0..MOST_MOVES {
            let Some(line) = self.only_line(&situation, Aim::Win, nodes) else { break };
            let (&mv, rest) = line.moves.split_first()?;
            situation.play(mv).ok()?;
            let is_mate = situation.position().is_checkmate();
            let is_won = matches!(line.score, Score::Centipawns(_))
                && balance_after_reply(situation.position(), rest) >= had + LEAST_GAIN;
            if is_mate || is_won {
                let is_recapture = start.captured_by(mistake).is_some() && mv.to() == mistake.to();
                let is_dull = situation.moves().len() == 1 && is_recapture && !is_mate;
                return (!is_dull).then(|| situation.moves().to_vec());
            }
            situation.play(*rest.first()?).ok()?;
        }
        // An ending is won by a few exact moves, long before anything is taken.
        let (_, exact) = situation.moves().split_last()?;
        let is_ending = Color::ALL.into_iter().all(|side| officers(&first, side).len() <= 1);
        let has_quiet_key = first.captured_by(*exact.first()?).is_none();
        (is_ending && has_quiet_key && exact.len() >= 3).then(|| exact.to_vec())
    }

    fn defence(&mut self, start: &Position, lead_in: Move, nodes: u64) -> Option<Vec<Move>> {
        let first = start.play(lead_in).ok()?;
        // Taking back is no puzzle.
        if start.captured_by(lead_in).is_some() || first.legal_moves().len() < 3 {
            return None;
        }
        let mut situation = Situation::new(first);
        for _ in 0..MOST_MOVES_IN_DEFENCE {
            let Some(line) = self.only_line(&situation, Aim::Hold, nodes) else { break };
            let [mv, reply, ..] = line.moves[..] else { break };
            let position = situation.position();
            if position.captured_by(mv).is_some() && exchange(position, mv) >= 0 {
                break;
            }
            situation.play(mv).and_then(|_| situation.play(reply)).ok()?;
        }
        situation.moves().split_last().map(|(_, exact)| exact.to_vec())
    }

    /// The one clearly best line.
    fn only_line(&mut self, situation: &Situation, aim: Aim, nodes: u64) -> Option<Line> {
        let position = situation.position();
        let mates = |mv: &&Move| position.play(**mv).is_ok_and(|after| after.is_checkmate());
        if let Some(&mate) = position.legal_moves().iter().find(mates) {
            return (aim == Aim::Win).then(|| Line { score: Score::Mate(1), moves: vec![mate] });
        }
        let report = self.0.choose(situation, &Limits { lines: 2, ..Limits::nodes(nodes) });
        let [first, second] = &report.lines[..] else { return None };
        let (value, gap) = (first.score.value(), winning(first.score) - winning(second.score));
        let is_clear = match (aim, first.score, second.score) {
            (Aim::Win, Score::Mate(moves @ 1..), Score::Centipawns(_)) => {
                moves as usize <= MOST_MOVES
            }
            (Aim::Win, ..) => value >= WINNING && gap >= GAP,
            (Aim::Hold, ..) => (-HOLDS..WINNING).contains(&value) && gap >= GAP_IN_DEFENCE,
        };
        is_clear.then(|| first.clone())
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
