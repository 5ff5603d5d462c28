//! `arbiter review`.

use std::{path::PathBuf, sync::atomic::AtomicBool};

use arbiter::notation::pgn::{self, Reader, Record};
use serde::Serialize;

use super::{
    Error, Exit, Output,
    engine::{EngineArgs, MoveTime},
    judged::JudgedOutput,
    pgn::{note_empty, note_encoding, note_fault},
    progress_bar, tablebases,
};
use crate::{
    coach::review::{Plan, Review, review},
    files::{
        decoding::LegacyEncoding,
        input::{Input, fault},
    },
};

#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, which may be packed, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    time: MoveTime,
    /// Print JSON Lines, one object for each move
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    game: u64,
    ply: usize,
    #[serde(flatten)]
    judged: JudgedOutput,
    decisive: bool,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let input = Input::open(&args.file)?;
    let (name, stop) = (input.name.clone(), AtomicBool::new(false));
    let tables = tablebases::from_settings();
    let mut searcher = args.engine.judge(tables.as_ref())?;

    let mut exit = Exit::Done;
    let (text, choice) = input.games(encoding);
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
        let bar = progress_bar::of_share(format!("Game {}", record.number));
        let progress = |share| bar.set(share);
        let plan = Plan {
            movetime: args.time.get(),
            progress: &progress,
            ..Plan::new(&record.game, &stop)
        };
        let review = review(&record.game, &mut searcher, &plan)
            .map_err(|why| Error::new(format!("{name}: game {}: {why}", record.number)))?;
        drop(bar);
        tablebases::note_faults(tables.as_ref(), out)?;
        if args.json {
            write_json(&record, &review, out)?;
        } else {
            review.annotate(&mut record.game);
            pgn::write(&record.game).lines().try_for_each(|line| out.line(line))?;
        }
        // A game takes seconds, and an interrupted run should keep those that are done.
        out.flush()?;
    }
    note_encoding(&name, &choice, out)?;
    Ok(exit)
}

fn write_json(record: &Record, review: &Review, out: &mut Output) -> Result<(), Error> {
    let (game, decisive) = (&record.game, review.decisive(&record.game));
    for (ply, it) in (1..).zip(&review.moves) {
        let (before, played) =
            (game[game[it.node].parent().unwrap_or(it.node)].position(), game[it.node].last_move());
        let reason = it.reason.clone().unwrap_or_default();
        let judged = JudgedOutput::new(
            before,
            played,
            it.quality,
            it.lost,
            it.findable,
            it.best.first().copied(),
            &reason,
        );
        let decisive = decisive.iter().any(|moment| moment.node == it.node);
        out.json(&Row { game: record.number, ply, judged, decisive })?;
    }
    Ok(())
}
