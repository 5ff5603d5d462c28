//! Counts the positions of an EPD file in which the engine finds a best move.

use std::{error::Error, fs, path::PathBuf, time::Duration};

use arbiter::{
    bot::{Bot, Limits, Situation},
    notation::{epd, san},
};
use clap::Parser;

#[derive(Parser)]
struct Args {
    file: PathBuf,
    /// Milliseconds for each position
    #[arg(long, default_value_t = 1000)]
    movetime: u64,
    /// Nodes for each position, instead of a time
    #[arg(long)]
    nodes: Option<u64>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let limits =
        args.nodes.map_or(Limits::move_time(Duration::from_millis(args.movetime)), Limits::nodes);
    let mut bot = Bot::new(16);
    let (mut solved, mut total, mut nodes, mut time) = (0, 0, 0, Duration::ZERO);
    for line in fs::read_to_string(&args.file)?.lines().filter(|line| !line.trim().is_empty()) {
        let problem = epd::parse(line)?;
        bot.new_game();
        let report = bot.choose(&Situation::new(problem.position), &limits);
        let chosen = report.best_move().ok_or("a position has no move")?;
        if problem.best_moves()?.contains(&chosen) {
            solved += 1;
        } else {
            println!(
                "{}: played {}",
                problem.id().unwrap_or(line),
                san::write(&problem.position, chosen)
            );
        }
        (total, nodes, time) = (total + 1, nodes + report.nodes, time + report.time);
    }
    println!(
        "Solved {solved} of {total}: {nodes} nodes, {:.0} a second",
        nodes as f64 / time.as_secs_f64()
    );
    Ok(())
}
