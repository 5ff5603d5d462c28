//! `arbiter [FILE]`: the board.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use arbiter::notation::fen;

use super::{Error, Exit};
use crate::{
    store::{document::Source, input::describe},
    ui::{self, Start},
};

#[derive(clap::Args)]
pub struct Args {
    /// A setup file or FEN file to open
    file: Option<PathBuf>,
    /// Start from this position
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let is_piped = args.file.as_deref() == Some(Path::new("-"));
    let start = match (args.file, args.fen) {
        (Some(path), _) => {
            let source = Source::File(path);
            let document = source.open().map_err(|error| Error::new(error.to_string()))?;
            Start::Document(source, document)
        }
        (None, Some(text)) => Start::Position(fen::parse(&text)?),
        (None, None) => Start::NewGame,
    };
    if !io::stdout().is_terminal() || !(is_piped || io::stdin().is_terminal()) {
        return Err(Error::new(
            "The board needs a terminal. Without one, use a command: moves, check, run or perft. \
             See \"arbiter --help\".",
        ));
    }
    ui::run(start)
        .map_err(|error| Error::new(format!("The terminal failed: {}", describe(&error))))?;
    Ok(Exit::Done)
}
