//! What makes a puzzle hard or easy, and the rating that a small network makes of it.

use std::{
    collections::HashMap,
    sync::{LazyLock, atomic::AtomicBool},
};

use arbiter::{
    bot::{
        Bot, Limits, Report, Score, Situation, exchange,
        human::{self, Rating},
        lead,
    },
    engine::{Color, Move, Position, Role, attack_queries},
};

use crate::coach::{chances::winning, danger::officers, played_line::PlayedLine};

/// From `puzzle-fit`. Each line is a feature's name and its weight in each hidden unit. The line
/// `output` has the weight of each unit in the rating.
const WEIGHTS: &str = include_str!("../../../assets/puzzle-rating.txt");
const RATINGS: (f64, f64) = (400.0, 2900.0);
const SEARCH_NODES: u64 = 1_500;
/// The ratings at which the human-like network is asked.
const SOLVERS: [u16; 2] = [1100, 2100];

pub type Features = Vec<(String, f64)>;

static TABLE: LazyLock<HashMap<&str, Vec<f64>>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let (name, weights) = line.split_once(' ')?;
        Some((name, weights.split(' ').map(str::parse).collect::<Result<_, _>>().ok()?))
    };
    WEIGHTS.lines().filter_map(entry).collect()
});

pub fn rating(features: &Features) -> u16 {
    let weights = |name: &str| TABLE.get(name).map_or(&[][..], Vec::as_slice);
    let mut units = vec![0.0; weights("output").len()];
    for (name, value) in features {
        units.iter_mut().zip(weights(name)).for_each(|(unit, weight)| *unit += weight * value);
    }
    let sum: f64 = units.iter().zip(weights("output")).map(|(unit, it)| unit.max(0.0) * it).sum();
    sum.clamp(RATINGS.0, RATINGS.1).round() as u16
}

/// `end` is the solver's score once the solution is played.
pub fn features(situation: &Situation, solution: &PlayedLine, end: Score) -> Features {
    let (doubted, best, rival) = effort_to_find(situation.position(), solution.moves[0]);
    let searched = [
        ("margin", f64::from(winning(end)) / 100.0),
        ("first-sight", f64::from(winning(best)) / 100.0),
        ("second-best", f64::from(winning(rival)) / 100.0),
        ("nodes-to-find", (doubted as f64).ln_1p()),
    ];
    let seen = on_the_board(situation, solution).into_iter().chain(searched);
    let mut features = Vec::from_iter(seen.map(|(name, value)| (name.to_owned(), value)));
    for rating in SOLVERS {
        let odds = for_people(situation, solution, Rating::near(rating));
        features.extend(odds.map(|(name, value)| (format!("{name}-{rating}"), value)));
    }
    features
}

/// How surprising the moves are to a person: the negative logarithms of their chances.
fn for_people(
    start: &Situation,
    solution: &PlayedLine,
    rating: Rating,
) -> [(&'static str, f64); 7] {
    let (mut situation, mut surprises, mut lures) = (start.clone(), Vec::new(), Vec::new());
    for (ply, &mv) in solution.moves.iter().enumerate() {
        let (position, mut found, mut lure) = (*situation.position(), 0.002, 0.0_f32);
        let is_mate = solution.positions[ply + 1].is_checkmate();
        for (other, chance) in human::chances(&situation, rating) {
            if other == mv || is_mate && position.play(other).is_ok_and(|it| it.is_checkmate()) {
                found += chance;
            } else {
                lure = lure.max(chance);
            }
        }
        surprises.push(-f64::from(found).ln());
        lures.push(f64::from(lure));
        situation.play(mv).ok();
    }
    let from = |ply: usize| surprises.iter().copied().skip(ply).step_by(2);
    [
        ("key-surprise", surprises[0]),
        ("second-surprise", from(2).next().unwrap_or(0.0)),
        ("most-surprise", from(0).fold(0.0, f64::max)),
        ("all-surprise", from(0).sum::<f64>().min(16.0)),
        ("reply-surprise", from(1).sum::<f64>().min(8.0)),
        ("lure", lures[0]),
        ("later-lure", lures.iter().copied().skip(2).step_by(2).fold(0.0, f64::max)),
    ]
}

fn on_the_board(situation: &Situation, solution: &PlayedLine) -> Vec<(&'static str, f64)> {
    let (position, key, plies) = (situation.position(), solution.moves[0], solution.moves.len());
    let (side, moves, is_mate) = (position.turn(), plies.div_ceil(2), solution.mate().is_some());
    let is_quiet = |&ply: &usize| solution.material_won(ply) == 0 && !solution.is_check(ply);
    let stake = |ply: usize| exchange(&solution.positions[ply], solution.moves[ply]);
    let (own, later) = (|| (0..plies).step_by(2), || (2..plies).step_by(2));
    let choices = |ply: usize, counts: &dyn Fn(&Position, Move) -> bool| {
        let position = &solution.positions[ply];
        (position.legal_moves().iter().filter(|&&it| counts(position, it)).count() as f64).ln_1p()
    };
    let checks = |position: &Position, mv| position.play(mv).is_ok_and(|it| it.is_check());
    let is_forcing =
        |position: &Position, mv| position.captured_by(mv).is_some() || checks(position, mv);
    let goes_back = |&ply: &usize| {
        let (from, to) = (solution.moves[ply].from().rank(), solution.moves[ply].to().rank());
        if side == Color::White { to < from } else { to > from }
    };
    let defences = |ply: usize| choices(ply, &|_, _| true);
    let changes_piece = |&ply: &usize| solution.moves[ply].from() != solution.moves[ply - 2].to();
    let captures = attack_queries::captures(position, side, attack_queries::side(position, !side));
    let others = captures.iter().filter(|(mv, _)| *mv != key);
    let best_capture = others.map(|(mv, _)| exchange(position, *mv)).fold(0, i32::max);
    let pawns = Color::ALL.map(|it| position.pieces(it, Role::Pawn).len());
    let gain = if is_mate { 0 } else { lead(solution.end(), side) - lead(position, side) };
    let flag = |holds: bool| f64::from(u8::from(holds));
    vec![
        ("base", 1.0),
        ("two-moves", flag(moves >= 2)),
        ("three-moves", flag(moves >= 3)),
        ("further-moves", moves.saturating_sub(3).min(3) as f64),
        ("mate", flag(is_mate)),
        ("quiet-key", flag(is_quiet(&0))),
        ("checking-key", flag(solution.is_check(0))),
        ("key-takes", f64::from(solution.material_won(0)) / 100.0),
        ("key-gives", f64::from((-stake(0)).max(0)) / 100.0),
        ("pawn-key", flag(key.role() == Role::Pawn)),
        ("knight-key", flag(key.role() == Role::Knight)),
        ("rook-key", flag(key.role() == Role::Rook)),
        ("queen-key", flag(key.role() == Role::Queen)),
        ("king-key", flag(key.role() == Role::King)),
        ("key-takes-last-mover", flag(situation.last().is_some_and(|it| it.1.to() == key.to()))),
        (
            "follows-capture",
            flag(situation.last().is_some_and(|(before, it)| before.captured_by(it).is_some())),
        ),
        ("later-quiet-moves", later().filter(is_quiet).count().min(2) as f64),
        ("later-sacrifices", later().filter(|&it| stake(it) < 0).count().min(2) as f64),
        ("checks", own().filter(|&it| solution.is_check(it)).count().min(4) as f64),
        ("last-move-takes", f64::from(solution.material_won(plies - 1)) / 100.0),
        ("backward-moves", own().filter(goes_back).count().min(2) as f64),
        ("changes-of-piece", later().filter(changes_piece).count().min(3) as f64),
        ("choices", choices(0, &|_, _| true)),
        ("checking-choices", choices(0, &checks)),
        ("forcing-choices", choices(0, &is_forcing)),
        ("later-forcing-choices", later().map(|it| choices(it, &is_forcing)).sum::<f64>().min(6.0)),
        ("first-defences", if plies > 1 { defences(1) } else { 0.0 }),
        ("defences", (1..plies).step_by(2).map(defences).sum::<f64>().min(10.0)),
        (
            "counterplay",
            (1..plies).step_by(2).map(|it| choices(it, &is_forcing)).sum::<f64>().min(5.0),
        ),
        ("tempting-capture", f64::from(best_capture) / 100.0),
        ("in-check", flag(position.is_check())),
        ("officers", (officers(position, side).len() + officers(position, !side).len()) as f64),
        ("pawns", (pawns[0] + pawns[1]) as f64),
        ("lead", f64::from(lead(position, side).clamp(-9, 9))),
        ("gain", f64::from(gain.clamp(-3, 9))),
    ]
}

/// The nodes from which the search stays with the key, its best score, and that of another move.
fn effort_to_find(position: &Position, key: Move) -> (u64, Score, Score) {
    let (mut doubted, limits) = (0, Limits { lines: 2, ..Limits::nodes(SEARCH_NODES) });
    let mut note = |report: &Report| {
        doubted = if report.best_move() == Some(key) { doubted } else { report.nodes }
    };
    let report =
        Bot::new(1).think(&Situation::new(*position), &limits, &AtomicBool::new(false), &mut note);
    let score = |is_key: bool| {
        let line = report.lines.iter().find(|it| (it.moves.first() == Some(&key)) == is_key);
        line.or(report.lines.last()).map_or(Score::Centipawns(0), |it| it.score)
    };
    (doubted, score(true), score(false))
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use arbiter::notation::puzzle::Columns;
    use serde_json::{Map, json};

    use super::*;
    use crate::training::puzzle::describe::describe;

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
            assert_eq!(
                TABLE.get(name.as_str()).map(Vec::len),
                Some(TABLE["output"].len()),
                "{name}"
            );
        }
    }
}
