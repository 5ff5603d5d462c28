//! `arbiter pgn export`.

use std::path::PathBuf;

use arbiter::notation::{
    loose_fen::Rules,
    pgn::{self, Reader, Record, Skimmer},
};

use super::{Error, Exit, FileProgressBar, Output, each_file, note_empty, note_fault};
use crate::{
    cli::options,
    collections::collection::Query,
    files::{decoding::LegacyEncoding, input::fault},
};

#[derive(clap::Args)]
pub struct Args {
    /// PGN files, which may be packed, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Only the games that match, like 'black:tal rating:2200+'
    #[arg(long, value_name = "WORDS", value_parser = Query::for_games, allow_hyphen_values = true)]
    filter: Option<Query>,
    /// Only the games whose main line reaches this position
    #[arg(long, value_name = "FEN")]
    position: Option<String>,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let query = args.filter.unwrap_or_default();
    if query.sort.is_some() {
        return Err(Error::new(
            "--filter: Games are written in the file's order, so leave out \"sort:\".",
        ));
    }
    let key = match args.position.as_deref() {
        None => None,
        Some(text) => Some(options::position(text, Rules::Unstated)?.key()),
    };
    each_file(&args.files, encoding, out, |name, text, bar, out| {
        let failed = |error| fault(name, error);
        let (mut games, mut written, mut exit) = (0, 0, Exit::Done);
        let mut write = |record: Record, bar: &mut FileProgressBar, out: &mut Output| {
            written += 1;
            if record.fault.is_some() {
                exit = Exit::No;
            }
            write_game(name, &record, bar, out)
        };
        if query.is_empty() && key.is_none() {
            for record in Reader::new(text) {
                write(record.map_err(failed)?, bar, out)?;
                games += 1;
                bar.update(out)?;
            }
        } else {
            // Only the games that match are built.
            let mut skimmer = Skimmer::new(text);
            while skimmer.next_with_moves().map_err(failed)?.is_some() {
                let (game, text) = skimmer.current();
                let reaches = |key| game.main_line.positions.iter().any(|it| it.0 == key);
                if key.is_none_or(reaches) && query.accepts_game(games, game) {
                    match Reader::starting_at(text, games as u64 + 1, game.line).next() {
                        Some(record) => write(record.map_err(failed)?, bar, out)?,
                        None => out.note(&format!(
                            "{name}:{}: This game is too large to read.",
                            game.line
                        ))?,
                    }
                }
                games += 1;
                bar.update(out)?;
            }
        }
        bar.clear();
        match (games, written) {
            (0, _) => note_empty(name, out)?,
            (_, 0) => out.note(&format!("{name}: No game matches."))?,
            _ => {}
        }
        Ok(exit)
    })
}

fn write_game(
    name: &str,
    record: &Record,
    bar: &mut FileProgressBar,
    out: &mut Output,
) -> Result<(), Error> {
    if record.fault.is_some() || !record.warnings.is_empty() {
        bar.clear();
    }
    if note_fault(name, record, out)? {
        bar.before_result();
        for line in pgn::write(&record.game).lines() {
            out.line(line)?;
        }
    }
    Ok(())
}
