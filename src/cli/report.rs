//! `arbiter report`: one player's strengths and weaknesses.

use std::{path::PathBuf, sync::atomic::AtomicBool};

use serde_json::{Value, json};

use super::{
    Error, Exit, Output,
    pgn::{located, note_encoding},
    progress_bar, tablebases,
};
use crate::{
    coach::{
        analyst::Analyst,
        habit::Habit,
        report::{Analysis, Division, Example, Group, Report, gather, newest_first},
        searcher::{SearchError, Searcher},
        sentence::capitalized,
    },
    collections::players::games_of,
    files::{decoding::LegacyEncoding, input::Input},
    profile::{folders::Folders, reviews::Reviews},
};

const MOST_ROWS: usize = 8;
const MOST_EXAMPLES: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, which may be packed, or - for standard input
    file: PathBuf,
    /// The name in the White or Black tag, or a part of it
    #[arg(long, value_name = "NAME")]
    player: String,
    /// Print the player's mistakes as puzzles, in EPD
    #[arg(long, conflicts_with = "json")]
    puzzles: bool,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let input = Input::open(&args.file)?;
    let (name, stop, mut faults) = (input.name.clone(), AtomicBool::new(false), Vec::new());
    let (text, choice) = input.games(encoding);
    let found = games_of(text, &args.player, |record| {
        faults.extend(record.fault.as_ref().map(|it| located(&name, record.number, it)))
    });
    let (player, entries) = found.map_err(|error| Error::new(format!("{name}: {error}")))?;
    note_encoding(&name, &choice, out)?;
    faults.iter().try_for_each(|fault| out.note(fault))?;
    out.flush()?;

    let bar = progress_bar::bar(
        "Game {pos} of {len} [{wide_bar}] {eta} left",
        Some(entries.len() as u64),
    );
    bar.tick();
    let (cache, failed) =
        (Reviews::new(Folders::from_environment().as_ref()), |it: SearchError| {
            Error::new(it.to_string())
        });
    let tables = tablebases::from_settings();
    let tell = |report: &Report| bar.set_position(report.games() as u64);
    let analysis = Analysis { tablebases: tables.as_ref(), tell: &tell, ..Analysis::new(&stop) };
    let report = gather(newest_first(entries), &cache, None, &analysis).map_err(failed)?;
    drop(bar);
    tablebases::note_faults(tables.as_ref(), out)?;
    if args.puzzles {
        let puzzles = report.puzzles(&mut Analyst::new(&mut Searcher::for_the_coach(), &stop));
        let puzzles = puzzles.map_err(failed)?;
        if puzzles.is_empty() {
            out.note("No mistake has a clear answer to make a puzzle of.")?;
        }
        puzzles.lines().try_for_each(|line| out.line(line))?;
    } else if args.json {
        out.json(&as_json(&player, &report))?;
    } else {
        as_text(&player, &report).iter().try_for_each(|line| out.line(line))?;
    }
    Ok(if faults.is_empty() { Exit::Done } else { Exit::No })
}

fn as_text(player: &str, report: &Report) -> Vec<String> {
    let mut lines = vec![player.to_owned(), report.results_in_words()];
    lines.extend(report.findings());
    let mut section = |title: &str, rows: Vec<String>| {
        if !rows.is_empty() {
            lines.extend([String::new(), title.to_owned()]);
            lines.extend(rows.into_iter().map(|row| format!("  {row}")));
        }
    };
    let with_examples = |row: String, examples: Vec<&Example>| {
        let examples = examples.into_iter().take(MOST_EXAMPLES);
        Vec::from_iter([row].into_iter().chain(examples.map(|it| format!("  {}", it.in_words()))))
    };
    let habit = |habit: Habit| {
        let change = report.change_in_words(habit).map(|it| format!("; {it}")).unwrap_or_default();
        let row = format!("{}: {}{change}", habit.title(), report.figures(habit).in_words());
        with_examples(row, report.examples(habit))
    };
    section("Habits", Habit::ALL.into_iter().flat_map(habit).collect());
    let thrown_away =
        report.thrown_away_in_words().map(|row| with_examples(row, report.examples_thrown_away()));
    section("Won games thrown away", thrown_away.unwrap_or_default());
    let clock =
        report.clock_in_words().map(|row| with_examples(row, report.examples_short_of_time()));
    section("The clock", clock.unwrap_or_default());
    for division in [Division::Opening, Division::Color, Division::Phase, Division::TimeLeft] {
        let rows = report.groups(division).into_iter().take(MOST_ROWS).map(|(group, tally)| {
            let score = match division {
                Division::Opening | Division::Color => tally.score_in_words() + ". ",
                Division::Phase | Division::TimeLeft => String::new(),
            };
            format!("{}: {score}{}", capitalized(&group.name()), tally.in_words())
        });
        section(division.title(), rows.collect());
    }
    lines
}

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

fn as_json(player: &str, report: &Report) -> Value {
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
