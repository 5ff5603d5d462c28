//! `arbiter [FILE]`: the board.

use std::path::PathBuf;

use super::{Error, Exit};

#[derive(clap::Args)]
pub struct Args {
    /// A setup file or FEN file to open
    file: Option<PathBuf>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
}

pub fn run(_args: Args) -> Result<Exit, Error> {
    Err(Error::new(
        "The board needs a terminal. Without one, use a command: moves, check, run or perft. \
         See \"arbiter --help\".",
    ))
}
