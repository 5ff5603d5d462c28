//! `arbiter perft`: the size of the move tree.

use std::{
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    thread,
};

use arbiter::engine::{Position, perft};
use serde_json::json;

use super::{Error, Exit, Output, options::PositionOptions};

/// Deeper than any published count; a typo such as 66 would otherwise seem to hang.
const DEEPEST: u8 = 20;

const EXAMPLES: &str = "\
Examples:
  arbiter perft 5
  arbiter perft 2 --divide --fen \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// How many half-moves deep to count
    #[arg(value_parser = depth)]
    depth: u8,
    #[command(flatten)]
    position: PositionOptions,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
    /// Share the first moves among this many threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("expected a whole number from 0 to {DEEPEST}")]
struct InvalidDepth;

fn depth(text: &str) -> Result<u8, InvalidDepth> {
    text.parse().ok().filter(|&depth| depth <= DEEPEST).ok_or(InvalidDepth)
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit, Error> {
    let position = args.position.position()?;
    let nodes = match args.depth.checked_sub(1) {
        Some(below) => by_first_move(&args, &position, below, out)?,
        None => perft(&position, 0),
    };
    if args.json {
        out.json(&json!({"depth": args.depth, "nodes": nodes}))?;
    } else {
        out.line(&nodes.to_string())?;
    }
    Ok(Exit::Done)
}

fn by_first_move(
    args: &Args,
    position: &Position,
    below: u8,
    out: &mut Output,
) -> Result<u64, Error> {
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_cached_key(|&mv| args.position.uci(mv));
    let play = |&mv| position.play(mv).expect("a position plays the moves it generates");
    let counts = count_each(&moves.iter().map(play).collect::<Vec<_>>(), below, args.threads);
    if args.divide {
        for (&mv, nodes) in moves.iter().zip(&counts) {
            let uci = args.position.uci(mv);
            if args.json {
                out.json(&json!({"uci": uci, "nodes": nodes}))?;
            } else {
                out.line(&format!("{uci}: {nodes}"))?;
            }
        }
    }
    Ok(counts.iter().sum())
}

fn count_each(positions: &[Position], depth: u8, threads: u16) -> Vec<u64> {
    let counts: Vec<_> = positions.iter().map(|_| AtomicU64::new(0)).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(position) = positions.get(index) else { break };
            counts[index].store(perft(position, depth), Relaxed);
        }
    };
    thread::scope(|scope| {
        for _ in 1..positions.len().min(threads.into()) {
            // If the system has no thread to spare, the others take its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    counts.into_iter().map(AtomicU64::into_inner).collect()
}
