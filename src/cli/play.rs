//! `arbiter [FILE]`: the board.

use std::{
    env,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use arbiter::{engine::Color, game::TimeControl, notation::fen};

use super::{Error, Exit, options::color_parser};
use crate::{
    store::{document::Source, input::describe},
    ui::{self, Opening, Plan, Start},
};

#[derive(clap::Args)]
pub struct Args {
    /// A setup file or FEN file to open
    file: Option<PathBuf>,
    /// Start from this position
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,
    /// Start a game of Chess960, from position N (0 to 959) or a random one
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "fen"])]
    #[arg(value_parser = clap::value_parser!(u16).range(..960))]
    chess960: Option<Option<u16>>,
    /// Start a game with clocks: minutes, plus seconds for each move
    #[arg(long, value_name = "5+3", conflicts_with = "file")]
    clock: Option<TimeControl>,
    /// Start a game with this side as yours, at the bottom
    #[arg(long, value_name = "SIDE", ignore_case = true, conflicts_with = "file")]
    #[arg(value_parser = color_parser())]
    color: Option<Color>,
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
        (None, fen) => {
            let opening = match (fen, args.chess960) {
                (Some(text), _) => Opening::Position(fen::parse(&text)?),
                (None, Some(number)) => Opening::Chess960(number),
                (None, None) => Opening::Standard,
            };
            let plan =
                Plan { opening, side: args.color.or(Plan::default().side), clock: args.clock };
            let is_asked_for = plan != Plan::default() || args.color.is_some();
            if is_asked_for { Start::NewGame(plan) } else { Start::AsLeft }
        }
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
