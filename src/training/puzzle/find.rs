//! Finding puzzles in games: a move throws away a lot, and only one line punishes it.

use arbiter::{
    bot::{Bot, Limits, Line, Report, Score, Situation, worth},
    engine::{Color, Move, Position, Role},
    game::{Game, NodeId},
    notation::puzzle::Puzzle,
};

use crate::coach::{chances::winning, motif};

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
        let (mut situation, mut depth) = (Situation::new(first), None);
        self.0.new_game();
        loop {
            let (line, found_at) = self.only_line(&situation)?;
            let depth = *depth.get_or_insert(found_at);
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
                return Some(described(puzzle, rest, line.score, depth));
            }
            if situation.moves().len() + 1 >= 2 * MOST_MOVES {
                return None;
            }
            situation.play(*rest.first()?).ok()?;
        }
    }

    /// The one clearly best line, and the depth from which the search preferred its first move.
    fn only_line(&mut self, situation: &Situation) -> Option<(Line, u8)> {
        let position = situation.position();
        let mates = |mv: &&Move| position.play(**mv).is_ok_and(|after| after.is_checkmate());
        if let Some(&mate) = position.legal_moves().iter().find(mates) {
            return Some((Line { score: Score::Mate(1), moves: vec![mate] }, 1));
        }
        let (mut best, mut history) = (None, Vec::new());
        for nodes in PROOF_NODES {
            let limits = Limits { lines: 2, ..Limits::nodes(nodes) };
            let is_first = best.is_none();
            let mut note = |report: &Report| {
                if is_first {
                    history.push((report.depth, report.best_move()));
                }
            };
            let report = self.0.think(situation, &limits, &false.into(), &mut note);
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
        let best = best?;
        let doubted = history.iter().rfind(|(_, mv)| *mv != best.moves.first().copied());
        Some((best, doubted.map_or(1, |(depth, _)| depth + 1)))
    }
}

fn balance(position: &Position, side: Color) -> i32 {
    let count = |side, role| position.pieces(side, role).len() as i32;
    Role::ALL.into_iter().map(|role| worth(role) * (count(side, role) - count(!side, role))).sum()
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

/// Adds the name, the themes and the rating. `sequel` is what the engine expects afterwards.
fn described(mut puzzle: Puzzle, sequel: &[Move], score: Score, depth: u8) -> Puzzle {
    let (position, solution) = (puzzle.position(), puzzle.solution());
    let moves = solution.len().div_ceil(2);
    let findings = motif::find(position, &[solution, sequel].concat());
    let own = findings.iter().filter(|it| it.ply < solution.len()).map(|it| it.theme());
    let motifs = own.filter(|&theme| !theme.starts_with("mate") && theme != "advantage");
    let mut themes: Vec<String> = motifs.map(str::to_owned).collect();
    match score {
        Score::Mate(_) => {
            themes.extend(["mate".to_owned(), format!("mateIn{moves}")]);
        }
        _ if score.value() >= 600 => themes.push("crushing".to_owned()),
        _ => themes.push("advantage".to_owned()),
    }
    if solution.iter().step_by(2).any(|mv| mv.promotion().is_some()) {
        themes.push("promotion".to_owned());
    }
    let length = ["oneMove", "short", "long", "veryLong"][moves.min(4) - 1];
    themes.extend([length, phase(position)].map(str::to_owned));
    themes.sort();
    themes.dedup();

    let key = solution[0];
    let is_quiet = position.captured_by(key).is_none()
        && !position.play(key).is_ok_and(|after| after.is_check());
    let gives_up = arbiter::bot::exchange(position, key) < 0 && moves > 1;
    let rating = 500
        + 300 * (moves - 1)
        + 90 * usize::from(depth.clamp(1, 7) - 1)
        + 200 * (usize::from(is_quiet) + usize::from(gives_up))
        + 5 * position.legal_moves().len();
    puzzle.id = format!("{:08x}", super::key(&puzzle));
    (puzzle.rating, puzzle.themes) = (Some(rating as u16), themes);
    puzzle
}

fn phase(position: &Position) -> &'static str {
    let officers = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
    let count =
        |side| officers.iter().map(|&role| position.pieces(side, role).len()).sum::<usize>();
    match count(Color::White) + count(Color::Black) {
        ..=6 => "endgame",
        11.. if position.move_number() <= 12 => "opening",
        _ => "middlegame",
    }
}
