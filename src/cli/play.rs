//! `arbiter [FILE]`: the board.

use std::{
    env,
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
    /// Play line by line, in sentences: for screen readers, dumb terminals and pipes
    #[arg(long)]
    plain: bool,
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
    let has_terminal = io::stdout().is_terminal() && (is_piped || io::stdin().is_terminal());
    if args.plain || has_terminal && env::var_os("TERM").is_some_and(|term| term == "dumb") {
        return match ui::plain::run(start) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::new(format!("Input or output failed: {}", describe(&error))))
            }
            _ => Ok(Exit::Done),
        };
    }
    if !has_terminal {
        return Err(Error::new(
            "The board needs a terminal. Without one, use --plain or a command: moves, check, run \
             or perft. See \"arbiter --help\".",
        ));
    }
    ui::run(start)
        .map_err(|error| Error::new(format!("The terminal failed: {}", describe(&error))))?;
    Ok(Exit::Done)
}
