//! `arbiter pgn export`.

use std::path::PathBuf;

use arbiter::notation::pgn::{self, Reader};

use super::{Error, Exit, Output, each_file, located, note_empty};
use crate::store::input::fault;

#[derive(clap::Args)]
pub struct Args {
    /// PGN files, which may be .gz or .zst, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit, Error> {
    each_file(&args.files, out, |name, text, bar, out| {
        let mut exit = Exit::Done;
        let mut records = Reader::new(text).peekable();
        if records.peek().is_none() {
            note_empty(name, out)?;
        }
        for record in records {
            let record = record.map_err(|error| fault(name, error))?;
            let is_left_out = record.fault.is_some() && record.game.main_line().next().is_none();
            if let Some(fault) = &record.fault {
                let fate = if is_left_out {
                    "is left out"
                } else {
                    "is written as far as it could be read"
                };
                bar.clear();
                out.note(&format!("{} The game {fate}.", located(name, record.number, fault)))?;
                exit = Exit::No;
            }
            if !is_left_out {
                bar.before_result();
                pgn::write(&record.game).lines().try_for_each(|line| out.line(line))?;
            }
            bar.update(out)?;
        }
        Ok(exit)
    })
}
