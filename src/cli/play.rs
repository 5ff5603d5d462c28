//! `arbiter [FILE]`: the board.

use std::{
    env,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use arbiter::{
    bot::{Level, Rating},
    engine::Color,
    game::TimeControl,
    notation::loose_fen::Rules,
};

use super::{
    Error, Exit,
    engine::EngineArgs,
    options::{color_parser, position},
};
use crate::{
    collections::{document::Document, source::Source},
    files::{decoding::LegacyEncoding, input::describe},
    online::{lichess::address::Address, site::Network},
    play::{Plan, Seat, StartPosition},
    ui::{self, RunError, Start},
};

#[derive(clap::Args, Default)]
pub struct Args {
    /// A file to open: a setup, a PGN, FEN or EPD positions, a CSV of puzzles or a lesson. Or
    /// the address of a game or a study at Lichess
    file: Option<PathBuf>,
    /// Start from this position: a FEN in quotes, or "startpos"
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,
    /// Play the computer, from 1 (a beginner can beat it) to 10
    #[arg(long, value_name = "N", conflicts_with = "engine")]
    level: Option<Level>,
    /// Play the computer as a person of this Lichess rating would play, from 600 to 2400
    #[arg(long, value_name = "RATING", conflicts_with_all = ["engine", "level"])]
    elo: Option<Rating>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Start a game of Chess960, from position N (0 to 959) or a random one
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "fen"])]
    #[arg(value_parser = clap::value_parser!(u16).range(..960))]
    chess960: Option<Option<u16>>,
    /// Start a game with clocks: minutes, plus seconds for each move
    #[arg(long, value_name = "5+3")]
    clock: Option<TimeControl>,
    /// Start a game with this side as yours, at the bottom
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    #[arg(value_parser = color_parser())]
    color: Option<Color>,
    /// Play line by line, in sentences: for screen readers, dumb terminals and pipes
    #[arg(long)]
    plain: bool,
}

pub fn run(args: Args, encoding: LegacyEncoding) -> Result<Exit, Error> {
    let is_piped = args.file.as_deref() == Some(Path::new("-"));
    show(start(&args, encoding)?, encoding, args.plain, is_piped)
}

/// Opens the board, or plain mode. With `is_piped`, standard input has been read as a file.
pub(super) fn show(
    start: Start,
    encoding: LegacyEncoding,
    is_plain: bool,
    is_piped: bool,
) -> Result<Exit, Error> {
    check_terminal(is_plain, is_piped)?;
    if is_plain || env::var_os("TERM").is_some_and(|term| term == "dumb") {
        return match ui::run_plain(start, encoding) {
            Err(RunError::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Exit::Done),
            ran => finish(ran, "Input or output"),
        };
    }
    finish(ui::run(start, encoding), "The terminal")
}

pub(super) fn check_terminal(is_plain: bool, is_piped: bool) -> Result<(), Error> {
    let has_terminal = io::stdout().is_terminal() && (is_piped || io::stdin().is_terminal());
    if !is_plain && !has_terminal {
        return Err(Error::new(
            "The board needs a terminal. Without one, use --plain or a command: moves, check, run \
             or perft. See \"arbiter --help\".",
        ));
    }
    Ok(())
}

fn finish(ran: Result<(), RunError>, device: &str) -> Result<Exit, Error> {
    match ran {
        Ok(()) => Ok(Exit::Done),
        Err(RunError::Io(error)) => {
            Err(Error::new(format!("{device} failed: {}", describe(&error))))
        }
        Err(not_saved) => Err(Error::new(not_saved.to_string())),
    }
}

fn start(args: &Args, encoding: LegacyEncoding) -> Result<Start, Error> {
    let typed = args.file.as_ref().filter(|it| !it.exists()).and_then(|it| it.to_str());
    let site = || Network::from_environment("").lichess.url("").ok();
    if let Some(address) = typed.and_then(|it| Address::parse(it, site().as_ref())) {
        return Ok(Start::Address(address));
    }
    let opponent = match (args.engine.opponent()?, args.level) {
        (Some(program), _) => Seat::Engine(program),
        (None, Some(level)) => Seat::Level(level),
        (None, None) => args.elo.map_or(Seat::Person, Seat::Rated),
    };
    let asks_for_a_game = !opponent.is_person() || args.color.is_some() || args.clock.is_some();
    let opening = match (&args.file, &args.fen, args.chess960) {
        (Some(path), ..) => {
            let source = Source::file(path);
            let document = Document::open(&source, encoding)?;
            if !asks_for_a_game {
                return Ok(Start::Document(source, Box::new(document)));
            }
            let why =
                "A game can start only from a file with one game, one FEN, or a setup with a turn.";
            Start::last_position(document)
                .map(StartPosition::Position)
                .ok_or_else(|| Error::new(format!("{}: {why}", source.name())))?
        }
        (_, Some(text), _) => StartPosition::Position(position(text, Rules::Unstated)?),
        (.., Some(number)) => StartPosition::Chess960(number),
        _ if asks_for_a_game => StartPosition::Standard,
        _ => return Ok(Start::AsLeft),
    };
    let side = match opening {
        StartPosition::Position(position) if !opponent.is_person() => position.turn(),
        _ => Color::White,
    };
    let plan = Plan {
        start: opening,
        side: args.color.or(Some(side)),
        clock: args.clock,
        opponent,
        own: Seat::Person,
    };
    Ok(Start::NewGame(Box::new(plan)))
}
