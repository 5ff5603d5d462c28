//! Holds the themes that `arbiter explain` names against those of a Lichess puzzle file.
//!
//! The coach is given the position alone, with a move that is not the solution, so it has to find
//! the solution itself.

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use arbiter::{
    bot::{Bot, Limits, Situation},
    engine::{Move, Position},
    notation::{fen, puzzle::Columns, san},
};
use clap::Parser;
use serde_json::Value;

const THEMES: [&str; 14] = [
    "hanging-piece",
    "fork",
    "pin",
    "skewer",
    "discovered-attack",
    "double-check",
    "trapped-piece",
    "capturing-defender",
    "deflection",
    "attraction",
    "intermezzo",
    "back-rank-mate",
    "promotion",
    "zugzwang",
];

#[derive(Parser)]
struct Args {
    file: PathBuf,
    #[arg(long, default_value = "arbiter")]
    program: PathBuf,
}

/// The best of the other moves, as a player who misses the tactic might choose.
fn other_move(position: &Position, key: Move) -> Option<Move> {
    let limits = Limits { lines: 2, ..Limits::nodes(5_000) };
    let report = Bot::new(1).choose(&Situation::new(*position), &limits);
    report.lines.iter().filter_map(|it| it.moves.first().copied()).find(|&it| it != key)
}

fn named(program: &Path, position: &Position, mv: Move) -> Result<Vec<Value>, Box<dyn Error>> {
    let (fen, mv) = (fen::write(position), san::write(position, mv));
    let output = Command::new(program).args(["explain", "--json", "--fen", &fen, &mv]).output()?;
    let judged: Value = serde_json::from_slice(&output.stdout)?;
    Ok(judged["themes"].as_array().ok_or("the answer has no themes")?.clone())
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    // For each theme: both name it, Lichess alone does, the coach alone does, and neither does.
    let mut counts = [[0_u32; 4]; THEMES.len()];
    for row in fs::read_to_string(&args.file)?.lines() {
        let Ok(puzzle) = Columns::default().row(row).puzzle() else { continue };
        let Some(mv) = other_move(puzzle.position(), puzzle.solution()[0]) else { continue };
        let named = named(&args.program, puzzle.position(), mv)?;
        for (theme, counts) in THEMES.iter().zip(&mut counts) {
            let is_tagged =
                puzzle.themes.iter().any(|it| it.eq_ignore_ascii_case(&theme.replace('-', "")));
            let is_named = named.iter().any(|it| it == theme);
            counts[usize::from(!is_tagged) * 2 + usize::from(!is_named)] += 1;
            if is_tagged && !is_named {
                eprintln!(
                    "{theme}\t{}\t{}",
                    fen::write(puzzle.position()),
                    san::write(puzzle.position(), mv)
                );
            }
        }
    }
    for (theme, [both, missed, extra, neither]) in THEMES.iter().zip(counts) {
        let share = |part, rest| 100.0 * f64::from(part) / f64::from(part + rest);
        println!(
            "{theme}: named in {both} of {} ({:.0}%), and in {:.1}% of the others",
            both + missed,
            share(both, missed),
            share(extra, neither)
        );
    }
    Ok(())
}
