//! Fits how often players of each rating show each habit, and checks the report's claims.

mod check;
mod fit;
mod reporter;
mod seats;

use std::{error::Error, path::PathBuf};

use clap::{Parser, Subcommand};

use reporter::Reporter;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Args {
    /// Rated games from Lichess, as plain PGN
    games: PathBuf,
    #[arg(long, default_value = "arbiter")]
    arbiter: PathBuf,
    /// Where the reviews are kept, so that a second run searches nothing
    #[arg(long, default_value = "target/peers")]
    keep: PathBuf,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Print assets/peers.txt
    Fit {
        #[arg(long, default_value_t = 1200)]
        count: usize,
    },
    /// Count the weaknesses and trends found in held-out games by different people of one rating
    Strangers {
        #[arg(long, default_value_t = 1500)]
        rating: u16,
        /// How many games the sets are drawn from
        #[arg(long, default_value_t = 200)]
        pool: usize,
    },
    /// Count how often two halves of a real player's games agree
    Players {
        #[arg(long, default_value_t = 20)]
        count: usize,
    },
}

fn main() -> Fallible<()> {
    let args = Args::parse();
    let seats = seats::read(&args.games)?;
    let reporter = Reporter::new(args.arbiter, &args.keep)?;
    match args.task {
        Task::Fit { count } => fit::run(&seats, count, &reporter),
        Task::Strangers { rating, pool } => check::strangers(&seats, rating, pool, &reporter),
        Task::Players { count } => check::players(&seats, count, &reporter),
    }
}
