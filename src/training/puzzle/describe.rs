//! A puzzle's themes, which the coach names, and an estimate of its rating.

use std::sync::{LazyLock, atomic::AtomicBool};

use arbiter::{
    bot::{Bot, Limits, Line, Report, Score, Situation, exchange, lead},
    engine::{Color, Move, Position, Role, attack_queries},
    notation::puzzle::Puzzle,
};

use crate::coach::{
    analyst::{Analyst, GLANCE, preceded_by},
    chances::winning,
    danger::officers,
    phase::Phase,
    played_line::PlayedLine,
    searcher::{SearchError, Searcher},
    theme::Theme,
    verdict::purpose::themes,
};

/// Each line is a feature's name and its weight, from `puzzle-fit`.
const WEIGHTS: &str = include_str!("../../../assets/puzzle-rating.txt");
const RATINGS: (f64, f64) = (500.0, 2600.0);

/// The themes that Lichess's puzzles have too.
const NAMED: [Theme; 15] = {
    use Theme::*;
    [
        HangingPiece,
        Fork,
        Pin,
        Skewer,
        DiscoveredAttack,
        DoubleCheck,
        TrappedPiece,
        CapturingDefender,
        Deflection,
        Attraction,
        Intermezzo,
        Promotion,
        BackRankMate,
        SmotheredMate,
        Zugzwang,
    ]
};

pub struct Description {
    pub themes: Vec<String>,
    /// What makes it hard or easy, by name.
    pub features: Vec<(String, f64)>,
}

/// The position with the solver to move, after the move that led to it.
pub fn situation(puzzle: &Puzzle) -> Situation {
    let mut situation = Situation::new(*puzzle.start());
    if let Some(mv) = puzzle.lead_in() {
        situation.play(mv).ok();
    }
    situation
}

/// Some moves of a solution, with what the engine expects after them.
pub fn as_line(
    analyst: &mut Analyst,
    situation: &Situation,
    moves: &[Move],
) -> Result<Line, SearchError> {
    let mut end = situation.clone();
    moves.iter().try_for_each(|&mv| end.play(mv)).map_err(|_| SearchError::NoLine)?;
    Ok(moves.iter().rfold(analyst.line(&end, GLANCE / 2)?, |line, &mv| preceded_by(mv, line)))
}

pub fn describe(puzzle: &Puzzle) -> Result<Description, SearchError> {
    let (mut searcher, stop, situation) =
        (Searcher::for_the_coach(), AtomicBool::new(false), situation(puzzle));
    let mut analyst = Analyst::new(&mut searcher, &stop);
    let line = as_line(&mut analyst, &situation, puzzle.solution())?;
    let tactics = themes(&mut analyst, &situation, &line)?;
    let solution = PlayedLine::new(puzzle.position(), puzzle.solution());
    let moves = solution.moves.len().div_ceil(2);

    let mut themes =
        Vec::from_iter(NAMED.iter().filter(|it| tactics.contains(it)).map(|it| it.in_camel_case()));
    let mut features = Vec::from_iter(themes.iter().map(|it| (it.clone(), 1.0)));
    features.extend(
        measure(puzzle, &solution, &line).into_iter().map(|(name, value)| (name.to_owned(), value)),
    );
    match solution.mate() {
        Some(moves) => themes.extend(["mate".to_owned(), format!("mateIn{moves}")]),
        None => {
            themes.push(if line.score.value() >= 600 { "crushing" } else { "advantage" }.to_owned())
        }
    }
    let length = ["oneMove", "short", "long", "veryLong"][moves.min(4) - 1];
    themes.extend([length, Phase::of(puzzle.position()).code()].map(str::to_owned));
    themes.sort_unstable();
    Ok(Description { themes, features })
}

fn measure(puzzle: &Puzzle, solution: &PlayedLine, line: &Line) -> Vec<(&'static str, f64)> {
    let (position, key) = (puzzle.position(), solution.moves[0]);
    let (side, moves, is_mate) =
        (position.turn(), solution.moves.len().div_ceil(2), solution.mate().is_some());
    let is_quiet = |&ply: &usize| solution.material_won(ply) == 0 && !solution.is_check(ply);
    let gives = |&ply: &usize| exchange(&solution.positions[ply], solution.moves[ply]) < 0;
    let later = || (2..solution.moves.len()).step_by(2);
    let choices = |position: &Position| {
        let is_forcing = |mv: &&Move| {
            position.captured_by(**mv).is_some()
                || position.play(**mv).is_ok_and(|it| it.is_check())
        };
        position.legal_moves().iter().filter(is_forcing).count()
    };
    let goes_back = |ply: &usize| {
        let mv = solution.moves[*ply];
        if side == Color::White {
            mv.to().rank() < mv.from().rank()
        } else {
            mv.to().rank() > mv.from().rank()
        }
    };
    let (nodes, rival) = effort_to_find(position, key);
    let replies = (1..solution.moves.len())
        .step_by(2)
        .map(|it| (solution.positions[it].legal_moves().len() as f64).ln());
    let movers = Vec::from_iter(solution.moves.iter().step_by(2))
        .windows(2)
        .filter(|pair| pair[1].from() != pair[0].to())
        .count();
    let best_capture =
        attack_queries::captures(position, side, attack_queries::side(position, !side))
            .iter()
            .filter(|(mv, _)| *mv != key)
            .map(|(mv, _)| exchange(position, *mv))
            .max();
    let flag = |holds: bool| f64::from(u8::from(holds));
    vec![
        ("base", 1.0),
        ("two-moves", flag(moves >= 2)),
        ("three-moves", flag(moves >= 3)),
        ("further-moves", moves.saturating_sub(3).min(3) as f64),
        ("mate", flag(is_mate)),
        ("mate-in-one", flag(is_mate && moves == 1)),
        ("quiet-key", flag(is_quiet(&0))),
        ("checking-key", flag(solution.is_check(0))),
        ("capturing-key", flag(solution.capture(0).is_some())),
        ("sacrificing-key", flag(gives(&0))),
        ("pawn-key", flag(key.role() == Role::Pawn)),
        ("king-key", flag(key.role() == Role::King)),
        ("key-takes-last-mover", flag(puzzle.lead_in().is_some_and(|it| it.to() == key.to()))),
        ("later-quiet-moves", later().filter(is_quiet).count().min(2) as f64),
        ("later-sacrifices", later().filter(gives).count().min(2) as f64),
        (
            "backward-moves",
            (0..solution.moves.len()).step_by(2).filter(goes_back).count().min(2) as f64,
        ),
        ("changes-of-piece", movers.min(3) as f64),
        ("forcing-choices", (1.0 + choices(position) as f64).ln()),
        (
            "later-forcing-choices",
            later()
                .map(|it| (1.0 + choices(&solution.positions[it]) as f64).ln())
                .sum::<f64>()
                .min(6.0),
        ),
        ("defences", replies.sum::<f64>().min(8.0)),
        ("tempting-capture", flag(best_capture.is_some_and(|it| it > 0))),
        ("in-check", flag(position.is_check())),
        ("officers", (officers(position, side).len() + officers(position, !side).len()) as f64),
        ("lead", f64::from(lead(position, side).clamp(-6, 6))),
        (
            "gain",
            if is_mate {
                0.0
            } else {
                f64::from((lead(solution.end(), side) - lead(position, side)).clamp(-3, 9))
            },
        ),
        ("margin", if is_mate { 0.0 } else { f64::from(winning(line.score)) / 100.0 }),
        ("second-best", f64::from(winning(rival)) / 100.0),
        ("nodes-to-find", (nodes as f64).ln_1p()),
    ]
}

/// The nodes from which the search stays with the key, and the score of the best other move.
fn effort_to_find(position: &Position, key: Move) -> (u64, Score) {
    let (mut doubted, limits) = (0, Limits { lines: 2, ..Limits::nodes(20_000) });
    let mut note = |report: &Report| {
        doubted = if report.best_move() == Some(key) { doubted } else { report.nodes }
    };
    let report =
        Bot::new(1).think(&Situation::new(*position), &limits, &AtomicBool::new(false), &mut note);
    let rival = report.lines.iter().find(|it| it.moves.first() != Some(&key));
    (doubted, rival.map_or(Score::Centipawns(0), |it| it.score))
}

impl Description {
    pub fn rating(&self) -> u16 {
        static TABLE: LazyLock<Vec<(&str, f64)>> = LazyLock::new(|| {
            let entry = |line: &'static str| {
                line.split_once(' ').and_then(|(name, weight)| Some((name, weight.parse().ok()?)))
            };
            WEIGHTS.lines().filter_map(entry).collect()
        });
        let weight = |name: &str| TABLE.iter().find(|it| it.0 == name).map_or(0.0, |it| it.1);
        let sum: f64 = self.features.iter().map(|(name, value)| weight(name) * value).sum();
        sum.clamp(RATINGS.0, RATINGS.1).round() as u16
    }

    /// Gives a puzzle its name, its themes and its rating.
    pub fn apply_to(self, mut puzzle: Puzzle) -> Puzzle {
        puzzle.id = format!("{:08x}", super::key(&puzzle));
        (puzzle.rating, puzzle.themes) = (Some(self.rating()), self.themes);
        puzzle
    }
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use arbiter::notation::puzzle::Columns;
    use serde_json::{Map, json};

    use super::*;

    /// With `PUZZLE_SAMPLE` naming a Lichess CSV, it also writes what `puzzle-fit` reads.
    #[test]
    fn every_feature_has_a_weight() {
        let sample = env::var("PUZZLE_SAMPLE").ok();
        let (csv, most) = match &sample {
            Some(path) => (fs::read_to_string(path).unwrap(), usize::MAX),
            None => (include_str!("../../../assets/puzzles.csv").to_owned(), 1),
        };
        let puzzles = csv.lines().filter_map(|line| Columns::default().row(line).puzzle().ok());
        let rows = Vec::from_iter(puzzles.take(most).map(|puzzle| {
            let features = describe(&puzzle).unwrap().features.into_iter();
            let features = Map::from_iter(features.map(|(name, value)| (name, json!(value))));
            json!({"rating": puzzle.rating, "features": features})
        }));
        if let Some(path) = sample {
            let lines = Vec::from_iter(rows.iter().map(ToString::to_string));
            fs::write(path + ".jsonl", lines.join("\n")).unwrap();
        }
        for name in rows[0]["features"].as_object().unwrap().keys() {
            assert!(WEIGHTS.lines().any(|line| line.starts_with(&format!("{name} "))), "{name}");
        }
    }
}
