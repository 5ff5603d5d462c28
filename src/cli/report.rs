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
        report::{Division, Report, Tally, gather},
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
    let report =
        gather(entries, &cache, tables.as_ref(), &stop, &|_| bar.inc(1)).map_err(failed)?;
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
    let mut lines = vec![player.to_owned()];
    lines.extend(report.summary());
    for division in Division::ALL {
        let groups = report.groups(division);
        if !groups.is_empty() {
            lines.extend([String::new(), division.title().to_owned()]);
        }
        lines.extend(
            groups
                .into_iter()
                .take(MOST_ROWS)
                .map(|(name, tally)| format!("  {}: {}", capitalized(name), tally.in_words())),
        );
    }
    for (index, habit) in report.habits().iter().take(MOST_ROWS).enumerate() {
        if index == 0 {
            lines.extend([String::new(), "Reasons for mistakes and blunders".to_owned()]);
        }
        lines.push(format!("  {}", habit.in_words()));
        lines.extend(
            habit.examples.iter().take(MOST_EXAMPLES).map(|it| format!("    {}", it.in_words())),
        );
    }
    lines
}

fn as_json(player: &str, report: &Report) -> Value {
    let accuracy = |tally: &Tally| tally.accuracy().map(|it| (f64::from(it) * 10.0).round() / 10.0);
    let groups = |division| {
        let group = |(name, it): (&str, &Tally)| json!({"name": name, "games": it.games, "moves": it.moves(), "accuracy": accuracy(it), "mistakes": it.mistakes, "blunders": it.blunders});
        Value::from_iter(report.groups(division).into_iter().map(group))
    };
    let reasons = report.habits().into_iter().map(|habit| {
        let examples = habit.examples.iter().take(MOST_EXAMPLES).map(|it| json!({"game": it.number, "ply": it.ply, "move": it.name(), "message": it.message}));
        json!({"reason": habit.theme.code(), "missed": habit.is_missed, "count": habit.examples.len(), "examples": Value::from_iter(examples)})
    });
    let [won, drawn, lost] = report.results;
    json!({
        "player": player,
        "games": report.games,
        "analysed": report.analysed,
        "wins": won,
        "draws": drawn,
        "losses": lost,
        "moves": report.all.moves(),
        "accuracy": accuracy(&report.all),
        "mistakes": report.all.mistakes,
        "blunders": report.all.blunders,
        "phases": groups(Division::Phase),
        "colors": groups(Division::Color),
        "openings": groups(Division::Opening),
        "time_left": groups(Division::TimeLeft),
        "reasons": Value::from_iter(reasons),
    })
}
