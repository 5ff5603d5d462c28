//! A report as a JSON object.

use serde_json::{Value, json};

use super::MOST_EXAMPLES;
use crate::coach::{
    habit::Habit,
    report::{Division, Example, Group, Report},
};

fn rounded(value: f64, places: i32) -> f64 {
    (value * 10_f64.powi(places)).round() / 10_f64.powi(places)
}

fn examples_as_json(examples: &[&Example]) -> Value {
    let example = |it: &&Example| {
        json!({
            "game": it.number,
            "ply": it.ply,
            "move": it.name(),
            "message": it.message,
            "habit": it.habit,
        })
    };
    examples.iter().take(MOST_EXAMPLES).map(example).collect()
}

fn groups_as_json(report: &Report, division: Division) -> Value {
    let groups = report.groups(division).into_iter().map(|(group, it)| {
        json!({
            "name": group.name(),
            "games": it.games,
            "moves": it.moves,
            "accuracy": it.accuracy.map(|it| rounded(it.into(), 1)),
            "mistakes": it.mistakes,
            "blunders": it.blunders,
            "wins": it.wins,
            "draws": it.draws,
            "losses": it.losses,
            "score": it.score().map(|it| rounded(it, 1)),
        })
    });
    groups.collect()
}

/// `total` is the number of games from which the newest were taken.
pub fn as_json(player: &str, total: usize, report: &Report) -> Value {
    let rate = |value: f64| rounded(value, 2);
    let reasons = report.reasons().into_iter().map(|it| {
        json!({
            "reason": it.theme.code(),
            "missed": it.is_missed,
            "count": it.examples.len(),
            "examples": examples_as_json(&it.examples),
        })
    });
    let habits = Habit::ALL.map(|habit| report.figures(habit)).map(|it| {
        json!({
            "habit": it.habit,
            "count": it.count,
            "per_100": rate(it.per_100),
            "peers_per_100": it.peers_per_100.map(rate),
            "points": rate(it.points),
            "examples": examples_as_json(&report.examples(it.habit)),
        })
    });
    let trend = Habit::ALL.map(|habit| {
        let trend = report.trend(habit, None);
        json!({
            "habit": habit,
            "earlier": trend.earlier.map(rate),
            "recent": trend.recent.map(rate),
            "change": trend.change,
        })
    });
    let (all, won) = (report.tally(Group::All), report.won_positions());
    json!({
        "player": player,
        "games": all.games,
        "left_out": total.saturating_sub(all.games),
        "analysed": report.analysed,
        "wins": all.wins,
        "draws": all.draws,
        "losses": all.losses,
        "moves": all.moves,
        "accuracy": all.accuracy.map(|it| rounded(it.into(), 1)),
        "mistakes": all.mistakes,
        "blunders": all.blunders,
        "rating": report.rating(),
        "habits": habits,
        "costliest": report.costliest(),
        "weakness": report.weakness(),
        "trend": trend,
        "won_positions": won.games,
        "thrown_away": won.thrown_away,
        "lost_on_time": report.lost_on_time(),
        "phases": groups_as_json(report, Division::Phase),
        "colors": groups_as_json(report, Division::Color),
        "openings": groups_as_json(report, Division::Opening),
        "time_left": groups_as_json(report, Division::TimeLeft),
        "reasons": Value::from_iter(reasons),
    })
}
