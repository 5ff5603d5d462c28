//! `arbiter report`: one player's habits.

mod json;
mod text;

use std::{
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use clap::builder::RangedU64ValueParser;

use super::{
    Error, Exit, Output,
    online::{Own, failed},
    pgn::{located, note_encoding},
    progress_bar, tablebases, tree,
};
use crate::{
    coach::{
        analyst::Analyst,
        report::{Analysis, Entry, MOST_GAMES, Report, USUAL_GAMES, gather, puzzles, worst_first},
        searcher::Searcher,
    },
    collections::{collection::Query, players::newest_games_of},
    files::{decoding::LegacyEncoding, input::Input},
    profile::{my_games::MY_GAMES, reviews::Reviews},
};

const MOST_EXAMPLES: usize = 3;
const NO_MATCH: &str = "No game matches the filter.";

#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, which may be packed, or - for standard input. With none, My games
    #[arg(requires = "player")]
    file: Option<PathBuf>,
    /// The name in the file's White or Black tag, or a part of it
    #[arg(long, value_name = "NAME", requires = "file")]
    player: Option<String>,
    /// Only the games that match, like 'sicilian date:2026'
    #[arg(long, value_name = "WORDS", value_parser = Query::for_games, allow_hyphen_values = true)]
    filter: Option<Query>,
    /// Only the newest N games [default: 200 of My games, 5000 of a file]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_GAMES as u64))]
    last: Option<usize>,
    /// Print the player's mistakes as puzzles, in EPD
    #[arg(long, conflicts_with = "json")]
    puzzles: bool,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

struct Chosen {
    player: String,
    entries: Vec<Entry>,
    total: usize,
    /// For games whose tags give none.
    rating: Option<u16>,
    exit: Exit,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let (own, query) = (Own::load(), args.filter.unwrap_or_default());
    let Chosen { player, entries, total, rating, exit } = match args.file.zip(args.player) {
        Some((path, player)) => {
            let most = args.last.unwrap_or(MOST_GAMES);
            from_file((&path, encoding), &player, &query, most, &own, out)?
        }
        None => from_my_games(&query, args.last.unwrap_or(USUAL_GAMES), &own, out)?,
    };
    out.flush()?;

    let template = "Game {pos} of {len} [{wide_bar}] {eta} left";
    let bar = progress_bar::bar(template, Some(entries.len() as u64));
    bar.tick();
    let (tables, stop) = (tablebases::from_settings(), AtomicBool::new(false));
    let tell = |report: &Report| bar.set_position(report.games() as u64);
    let analysis = Analysis { tablebases: tables.as_ref(), tell: &tell, ..Analysis::new(&stop) };
    let cache = Reviews::new(own.folders.as_ref());
    let report = gather(entries, &cache, rating, &analysis).map_err(failed)?;
    drop(bar);
    tablebases::note_faults(tables.as_ref(), out)?;
    if args.puzzles {
        let mut searcher = Searcher::for_the_coach();
        let mut analyst = Analyst::new(&mut searcher, &stop);
        let puzzles = puzzles(worst_first(report.mistakes()), &mut analyst).map_err(failed)?;
        if puzzles.is_empty() {
            out.note("No mistake has a clear answer to make a puzzle of.")?;
        }
        puzzles.lines().try_for_each(|line| out.line(line))?;
    } else if args.json {
        out.json(&json::as_json(&player, total, &report))?;
    } else if report.games() > 0 {
        text::as_text(&player, total, &report).iter().try_for_each(|line| out.line(line))?;
    }
    Ok(exit)
}

fn from_file(
    (path, encoding): (&Path, LegacyEncoding),
    player: &str,
    query: &Query,
    most: usize,
    own: &Own,
    out: &mut Output,
) -> Result<Chosen, Error> {
    let input = Input::open(path)?;
    let name = input.name.clone();
    let (text, choice) = input.games(encoding);
    let found = newest_games_of(text, player, most, |row, game| query.accepts_game(row, game))
        .map_err(|error| Error::new(format!("{name}: {error}")))?;
    note_encoding(&name, &choice, out)?;
    found
        .faults
        .iter()
        .try_for_each(|(number, fault)| out.note(&located(&name, *number, fault)))?;
    if found.total == 0 && !query.is_empty() {
        out.note(NO_MATCH)?;
    }
    Ok(Chosen {
        rating: own.settings.experience.rating().filter(|_| found.is_of(&own.settings.name)),
        exit: if found.faults.is_empty() { Exit::Done } else { Exit::No },
        player: found.player,
        entries: found.entries,
        total: found.total,
    })
}

fn from_my_games(query: &Query, most: usize, own: &Own, out: &mut Output) -> Result<Chosen, Error> {
    let (games, mut exit) = tree::my_games(out)?;
    let matching = games.matching(query)?;
    // That there is no game at all has been said.
    if matching.is_empty() && games.count() > 0 {
        out.note(NO_MATCH)?;
    }
    let mut entries = Vec::new();
    for game in matching.iter().take(most) {
        match game.entry() {
            Ok(entry) => entries.push(entry),
            Err(error) => {
                out.note(&format!("{MY_GAMES}: game {}: {error}", game.number))?;
                exit = Exit::No;
            }
        }
    }
    let name = Some(own.settings.name.as_str()).filter(|it| !it.is_empty());
    Ok(Chosen {
        player: name.unwrap_or(MY_GAMES).to_owned(),
        entries,
        total: matching.len(),
        rating: own.settings.experience.rating(),
        exit,
    })
}
