//! The steps that make the built-in puzzles, before and after `arbiter puzzles --from-games`. Each
//! reads its standard input.

mod check;
mod choice;
mod stretches;

use std::{
    error::Error,
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use arbiter::{
    bot::uci::{Engine, Program},
    notation::{
        pgn,
        puzzle::{Columns, HEADER, Puzzle},
    },
};
use clap::Parser;

/// Lichess's deviation for a rating that no solver has tested.
const UNTESTED: u16 = 500;

#[derive(Parser)]
enum Step {
    /// Cut out the parts of games in which a puzzle is likely
    Stretches { kind: stretches::Kind },
    /// Keep the puzzles whose solution another engine plays
    Check {
        #[arg(long, default_value = "stockfish")]
        engine: PathBuf,
    },
    /// Keep enough of every theme and rating, and no puzzle twice
    Choose,
}

fn read_puzzles() -> Result<Vec<Puzzle>, Box<dyn Error>> {
    let mut puzzles = Vec::new();
    for line in io::stdin().lines() {
        let line = line?;
        if line != HEADER {
            puzzles.push(Columns::default().row(&line).puzzle()?);
        }
    }
    Ok(puzzles)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(io::stdout().lock());
    match Step::parse() {
        Step::Stretches { kind } => {
            for record in pgn::Reader::new(io::stdin().lock()) {
                for stretch in stretches::stretches(&record?.game, kind) {
                    writeln!(out, "{stretch}")?;
                }
            }
        }
        Step::Check { engine } => {
            let mut engine = Engine::start(&Program::new(&engine, Vec::new()))?;
            writeln!(out, "{HEADER}")?;
            for puzzle in read_puzzles()? {
                if check::agrees(&mut engine, &puzzle)? {
                    writeln!(out, "{}", puzzle.row(UNTESTED, ""))?;
                }
            }
        }
        Step::Choose => {
            writeln!(out, "{HEADER}")?;
            for puzzle in choice::choose(read_puzzles()?) {
                writeln!(out, "{}", puzzle.row(UNTESTED, ""))?;
            }
        }
    }
    Ok(out.flush()?)
}
