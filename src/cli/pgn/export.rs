//! `arbiter pgn export`.

use std::path::PathBuf;

use arbiter::notation::pgn::{self, Reader};

use super::{Error, Exit, Output, each_file, note_empty, note_fault};
use crate::files::input::fault;

#[derive(clap::Args)]
pub struct Args {
    /// PGN files, which may be packed, or - for standard input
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
            if record.fault.is_some() {
                exit = Exit::No;
            }
            if record.fault.is_some() || !record.warnings.is_empty() {
                bar.clear();
            }
            if note_fault(name, &record, out)? {
                bar.before_result();
                for line in pgn::write(&record.game).lines() {
                    out.line(line)?;
                }
            }
            bar.update(out)?;
        }
        Ok(exit)
    })
}
