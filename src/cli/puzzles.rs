//! `arbiter puzzles`: solving them, and finding them in games.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use arbiter::notation::{pgn::Reader, puzzle::HEADER};

use super::{
    Error, Exit, Output,
    pgn::{each_file, located, note_empty},
    play,
};
use crate::{
    collections::{
        puzzles::{LICHESS_FILE, PoolReader, Selection, built_in_rows},
        source::Source,
    },
    files::{decoding::LegacyEncoding, input::fault},
    profile::folders::Folders,
    training::puzzle::{Filter, Finder, Ratings, RunKind},
    ui::Start,
};

/// Lichess's figure for a rating that no solver has tested.
const UNTESTED: u16 = 500;

#[derive(clap::Args)]
pub struct Args {
    /// A Lichess CSV, an EPD or a PGN, which may be packed [default: the built-in puzzles]
    file: Option<PathBuf>,
    /// Only puzzles with this theme, like fork or mateIn2
    #[arg(long)]
    theme: Option<String>,
    /// Only puzzles with these ratings, like 1200-1600
    #[arg(long, value_name = "MIN-MAX", allow_hyphen_values = true)]
    rating: Option<Ratings>,
    /// Solve ever harder puzzles, until one miss
    #[arg(long)]
    streak: bool,
    /// Solve as many as you can in this time
    #[arg(long, value_name = "MINUTES", conflicts_with = "streak", value_parser = clap::value_parser!(u8).range(1..=60))]
    timed: Option<u8>,
    /// Write the built-in puzzles that fit, as Lichess CSV
    #[arg(long, conflicts_with_all = ["file", "plain", "streak", "timed"])]
    export: bool,
    /// Solve line by line, in sentences
    #[arg(long)]
    plain: bool,
    /// Find puzzles in the games of a PGN, and write them as Lichess CSV
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "plain", "streak", "timed", "export"])]
    from_games: Option<PathBuf>,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let filter = Filter { theme: args.theme, ratings: args.rating };
    if let Some(path) = &args.from_games {
        return find(path, &filter, encoding, out);
    }
    let selection = Selection { source: args.file.map(Source::File), filter };
    // With nothing to solve, the board is not opened.
    let downloaded =
        Folders::from_environment().filter(|_| !args.export).map(|it| it.data.join(LICHESS_FILE));
    let mut pool_reader = PoolReader::start_with(&selection, downloaded.as_deref(), encoding)?;
    while pool_reader.is_empty() && !pool_reader.is_done() {
        pool_reader.read_more();
    }
    if let Some(why) = pool_reader.pool().lack(&selection.filter) {
        return Err(Error::new(why));
    }
    drop(pool_reader);
    if args.export {
        built_in_rows(&selection.filter).try_for_each(|row| out.line(row))?;
        return Ok(Exit::Done);
    }
    let run = args.timed.map(RunKind::Timed).or(args.streak.then_some(RunKind::Streak));
    play::show(Start::Puzzles(selection, run), encoding, args.plain, false)
}

fn find(
    path: &Path,
    filter: &Filter,
    encoding: LegacyEncoding,
    out: &mut Output,
) -> Result<Exit, Error> {
    each_file(&[path.to_owned()], encoding, out, |name, text, bar, out| {
        let (mut finder, mut seen, mut exit) = (Finder::new(), HashSet::new(), Exit::Done);
        let mut records = Reader::new(text).peekable();
        if records.peek().is_none() {
            note_empty(name, out)?;
        }
        out.line(HEADER)?;
        for record in records {
            let record = record.map_err(|error| fault(name, error))?;
            if let Some(fault) = &record.fault {
                bar.clear();
                out.note(&located(name, record.number, fault))?;
                exit = Exit::No;
            }
            let url = record.game.tag("Site").filter(|site| site.starts_with("http"));
            for puzzle in finder.puzzles(&record.game, &|it| filter.admits(it)) {
                if seen.insert(puzzle.id.clone()) {
                    bar.before_result();
                    out.line(&puzzle.row(UNTESTED, url.unwrap_or_default()))?;
                }
            }
            out.flush()?;
            bar.update(out)?;
        }
        Ok(exit)
    })
}
