//! `arbiter pgn check`.

use std::path::PathBuf;

use arbiter::notation::{fen, pgn::Checker};
use serde::Serialize;

use super::{Error, Exit, Output, each_file, located, note_empty, note_warnings};
use crate::{
    counted::counted,
    files::{decoding::LegacyEncoding, input::fault},
};

#[derive(clap::Args)]
pub struct Args {
    /// PGN files, which may be packed, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print JSON Lines, one object for each game
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    game: u64,
    plies: usize,
    fen: String,
    error: Option<String>,
    file: &'a str,
    /// Of the fault, or else of the game's start.
    line: u64,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    each_file(&args.files, encoding, out, |name, text, bar, out| {
        let (mut games, mut plies, mut faulty) = (0, 0, 0);
        for game in Checker::new(text) {
            let game = game.map_err(|error| fault(name, error))?;
            games += 1;
            plies += game.plies as u64;
            faulty += u64::from(game.fault.is_some());
            if !game.warnings.is_empty() {
                bar.clear();
                note_warnings(name, game.number, &game.warnings, out)?;
            }
            if args.json {
                bar.before_result();
                out.json(&Row {
                    game: game.number,
                    plies: game.plies,
                    fen: fen::write(&game.position),
                    error: game.fault.as_ref().map(ToString::to_string),
                    file: name,
                    line: game.fault.as_ref().map_or(game.line, |fault| fault.line()),
                })?;
            } else if let Some(fault) = &game.fault {
                bar.before_result();
                out.line(&located(name, game.number, fault))?;
            }
            bar.update(out)?;
        }
        if !args.json {
            let faults = if faulty == 0 { "no faults".into() } else { format!("{faulty} faulty") };
            let (games, plies) = (counted(games, "game"), counted(plies, "half-move"));
            bar.before_result();
            out.line(&format!("{name}: {games}, {plies}, {faults}"))?;
        } else if games == 0 {
            note_empty(name, out)?;
        }
        Ok(if faulty == 0 { Exit::Done } else { Exit::No })
    })
}
