//! `arbiter pgn`: checking and exporting files of games.

mod check;
mod export;
mod progress_bar;

use std::{
    io::BufRead,
    path::{Path, PathBuf},
};

use arbiter::notation::pgn::{Fault, Record, Warning};

use self::progress_bar::FileProgressBar;
use super::{Error, Exit, Output};
use crate::files::{
    decoding::{Choice, LegacyEncoding},
    input::Input,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Replay every game and variation, and report each faulty game
    Check(check::Args),
    /// Write the games as standard PGN
    Export(export::Args),
}

impl Command {
    pub fn run(self, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
        match self {
            Command::Check(args) => check::run(args, encoding, out),
            Command::Export(args) => export::run(args, encoding, out),
        }
    }
}

/// Does a job on each file. One that cannot be read is reported, and does not stop the next.
pub fn each_file(
    paths: &[PathBuf],
    encoding: LegacyEncoding,
    out: &mut Output,
    mut job: impl FnMut(
        &str,
        &mut dyn BufRead,
        &mut FileProgressBar,
        &mut Output,
    ) -> Result<Exit, Error>,
) -> Result<Exit, Error> {
    each_path(paths, out, |path, out| {
        let input = Input::open(path)?;
        let (name, mut bar) = (input.name.clone(), FileProgressBar::new(&input));
        let (mut text, choice) = input.games(encoding);
        let exit = job(&name, &mut text, &mut bar, out)?;
        bar.clear();
        note_encoding(&name, &choice, out)?;
        Ok(exit)
    })
}

/// The same, for a job that opens the file itself.
pub fn each_path(
    paths: &[PathBuf],
    out: &mut Output,
    mut job: impl FnMut(&Path, &mut Output) -> Result<Exit, Error>,
) -> Result<Exit, Error> {
    let mut exit = Exit::Done;
    let mut unread = 0;
    for path in paths {
        match job(path, out) {
            Ok(Exit::Done) => {}
            Ok(Exit::No) => exit = Exit::No,
            Err(Error::Read(error)) if paths.len() > 1 => {
                out.note(&format!("error: {error}"))?;
                unread += 1;
            }
            Err(error) => return Err(error),
        }
    }
    if unread > 0 {
        return Err(Error::new(format!("{unread} of {} files could not be read.", paths.len())));
    }
    Ok(exit)
}

/// An empty file is valid PGN, and usually a download that failed.
pub fn note_empty(name: &str, out: &mut Output) -> Result<(), Error> {
    out.note(&format!("{name}: There is no game in this file."))
}

pub fn note_encoding(name: &str, choice: &Choice, out: &mut Output) -> Result<(), Error> {
    choice.warning().map_or(Ok(()), |warning| out.note(&format!("{name}: warning: {warning}")))
}

pub fn note_warnings(
    name: &str,
    game: u64,
    warnings: &[Warning],
    out: &mut Output,
) -> Result<(), Error> {
    for warning in warnings {
        out.note(&format!("{name}:{}: game {game}: warning: {warning}", warning.line()))?;
    }
    Ok(())
}

/// Reports a game's warnings and its fault, and says whether there is anything of it to write.
pub fn note_fault(name: &str, record: &Record, out: &mut Output) -> Result<bool, Error> {
    note_warnings(name, record.number, &record.warnings, out)?;
    let Some(fault) = &record.fault else { return Ok(true) };
    let has_moves = record.game.main_line().next().is_some();
    let fate = if has_moves { "is written as far as it could be read" } else { "is left out" };
    out.note(&format!("{} The game {fate}.", located(name, record.number, fault)))?;
    Ok(has_moves)
}

/// A fault's reason, after its file, line and game.
pub fn located(name: &str, game: u64, fault: &Fault) -> String {
    format!("{name}:{}: game {game}: {fault}", fault.line())
}
