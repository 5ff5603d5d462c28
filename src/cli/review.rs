//! `arbiter review`.

use std::{path::PathBuf, sync::atomic::AtomicBool, time::Duration};

use arbiter::notation::pgn::{self, Reader};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{
    Error, Exit, Output,
    engine::EngineArgs,
    pgn::{note_empty, note_encoding, note_fault},
};
use crate::{
    coach::review::review,
    files::input::{Input, fault},
};

#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, which may be packed, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    engine: EngineArgs,
    /// Milliseconds for each position; a suspected mistake gets a longer second look
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    movetime: Option<u32>,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit, Error> {
    let input = Input::open(&args.file)?;
    let (name, stop) = (input.name.clone(), AtomicBool::new(false));
    let mut searcher = args.engine.judge()?;
    let movetime = args.movetime.map(|millis| Duration::from_millis(millis.into()));

    let mut exit = Exit::Done;
    let (text, choice) = input.games();
    let mut records = Reader::new(text).peekable();
    if records.peek().is_none() {
        note_empty(&name, out)?;
    }
    for record in records {
        let mut record = record.map_err(|error| fault(&name, error))?;
        if record.fault.is_some() {
            exit = Exit::No;
        }
        if !note_fault(&name, &record, out)? {
            continue;
        }
        let bar = bar(record.number);
        let mut progress = |done: usize, all: usize| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        };
        let review = review(&record.game, &mut searcher, movetime, &stop, &mut progress)
            .map_err(|why| Error::new(format!("{name}: game {}: {why}", record.number)))?;
        drop(bar);
        review.annotate(&mut record.game);
        pgn::write(&record.game).lines().try_for_each(|line| out.line(line))?;
        // A game takes seconds, and an interrupted run should keep those that are done.
        out.flush()?;
    }
    note_encoding(&name, &choice, out)?;
    Ok(exit)
}

/// It is drawn only if standard error is a terminal.
fn bar(game: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent}%, {eta} left");
    ProgressBar::no_length()
        .with_style(style.expect("the template is valid").progress_chars("=> "))
        .with_message(format!("Game {game}"))
        .with_finish(ProgressFinish::AndClear)
}
