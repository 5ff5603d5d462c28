//! `arbiter lichess`: playing there, and logging in and out.

use std::{
    io::{self, BufRead, Read},
    path::PathBuf,
    sync::{Arc, OnceLock},
    thread,
};

use arbiter::{engine::Color, game::TimeControl};

use super::{
    Error, Exit, Output,
    destination::{Destination, Force, Proof},
    online::{Own, failed},
    options::{StartOptions, color_parser},
    play, progress_bar,
};
use crate::{
    collections::puzzles::LICHESS_FILE,
    files::decoding::LegacyEncoding,
    online::{
        error::NetError,
        lichess::{
            Lichess,
            address::Address,
            login::{Login, LoginError, token_page},
            terms::{Against, Name, Pace, Terms},
        },
        token::{LONGEST_TOKEN, Token},
    },
    profile::login,
    ui::{Purpose, Start},
};

const NOT_STORED: &str = "A named profile keeps its login only while the board is open. To store it, for \
                          anyone who opens that profile, add --remember.";

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
#[command(group = clap::ArgGroup::new("game").multiple(true).args(["clock", "days", "challenge", "ai"]))]
#[command(group = clap::ArgGroup::new("terms").multiple(true).args(["color", "rated", "fen", "chess960"]).requires("game"))]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Seek a game: minutes, plus seconds for each move. Rapid or slower; a challenge may be blitz.
    #[arg(long, value_name = "10+5")]
    clock: Option<TimeControl>,
    /// Seek a correspondence game, with this many days for each move
    #[arg(long, value_name = "N", conflicts_with = "clock")]
    days: Option<u8>,
    /// Challenge this player instead [default clock: 10+5]
    #[arg(long, value_name = "NAME")]
    challenge: Option<Name>,
    /// Play the Lichess AI instead, at level 1 to 8
    #[arg(long, value_name = "LEVEL", conflicts_with = "challenge", value_parser = clap::value_parser!(u8).range(1..=8))]
    ai: Option<u8>,
    /// Your side [default: by lot]
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = color_parser())]
    color: Option<Color>,
    /// Play for rating points
    #[arg(long)]
    rated: bool,
    #[command(flatten)]
    start: StartOptions,
    /// Play line by line, in sentences
    #[arg(long, global = true)]
    plain: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Log in with the browser, or with a token on standard input
    Login {
        /// Store a named profile's login, which otherwise ends with the program. Anyone who opens
        /// that profile can then play as you.
        #[arg(long)]
        remember: bool,
    },
    /// Revoke the login, and forget it
    Logout,
    /// Watch Lichess TV
    Tv,
    /// Solve the daily puzzle
    Daily,
    /// Download the puzzle database, about 300 MB
    Puzzles {
        /// Where to put it [default: where the board finds it]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        force: Force,
    },
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let own = Own::load();
    // Such a login ends with the program, so it is asked for on the board.
    let is_unstored = own.folders.as_ref().is_some_and(|it| !login::is_stored_unasked(it));
    let start = match &args.command {
        Some(Command::Login { remember: false }) if is_unstored => {
            play::check_terminal(args.plain, false).map_err(|_| Error::new(NOT_STORED))?;
            Start::LichessLogin(Box::new(Purpose::Lobby))
        }
        Some(Command::Login { .. }) => return log_in(&own, out),
        Some(Command::Logout) => return log_out(&own, out),
        Some(Command::Puzzles { output, force }) => {
            return download(&own, output.clone(), *force, out);
        }
        Some(Command::Tv) => Start::Address(Address::Tv),
        Some(Command::Daily) => Start::Address(Address::Puzzle(None)),
        None => {
            let purpose = terms(&args)?.map_or(Purpose::Return, Purpose::Ask);
            play::check_terminal(args.plain, false)?;
            match own.lichess()?.sign_in() {
                Err(NetError::NoLogin | NetError::LoginRefused) if is_unstored => {
                    Start::LichessLogin(Box::new(purpose))
                }
                session => Start::Lichess(Box::new((session.map_err(failed)?, purpose))),
            }
        }
    };
    play::show(start, encoding, args.plain, false)
}

fn terms(args: &Args) -> Result<Option<Terms>, Error> {
    let against = args.challenge.clone().map(Against::Friend).or(args.ai.map(Against::Ai));
    let usual = against.as_ref().and_then(|_| "10+5".parse().ok());
    let Some(pace) = args.days.map(Pace::Days).or(args.clock.or(usual).map(Pace::Clock)) else {
        return Ok(None);
    };
    let against = against.unwrap_or(Against::Anyone);
    let terms = Terms {
        against,
        pace,
        side: args.color,
        start: args.start.position()?,
        is_rated: args.rated,
    };
    terms.check().map_err(failed)?;
    Ok(Some(terms))
}

fn log_in(own: &Own, out: &mut Output) -> Result<Exit, Error> {
    let folders =
        own.folders.as_ref().ok_or(Error::new("There is no home folder to keep the login in."))?;
    let network = own.network();
    let login = Login::begin(network.clone()).map_err(failed)?;
    out.line("To log in, visit:")?;
    out.line(login.page.as_str())?;
    let page = token_page(&network).map_err(failed)?;
    out.note(&format!("With no browser here, make a token at {page} and paste it."))?;
    out.flush()?;
    login.open_browser();

    let pasted = Arc::new(OnceLock::new());
    let slot = pasted.clone();
    thread::spawn(move || {
        let lines = io::stdin().lock().take(2 * LONGEST_TOKEN as u64).lines().map_while(Result::ok);
        lines.filter(|it| !it.trim().is_empty()).take(1).for_each(|line| _ = slot.set(line));
    });
    let session = match (login.finish(|| pasted.get().is_some()), pasted.get()) {
        (Err(LoginError::Net(NetError::Stopped)), Some(text)) => {
            Lichess { network, token: Some(Token::new(text).map_err(failed)?) }
                .sign_in()
                .map_err(failed)?
        }
        (session, _) => session.map_err(failed)?,
    };
    session
        .lichess
        .token
        .iter()
        .try_for_each(|token| login::save(folders, token))
        .map_err(failed)?;
    out.line(&format!("Logged in as {}.", session.account.username.0))?;
    Ok(Exit::Done)
}

fn log_out(own: &Own, out: &mut Output) -> Result<Exit, Error> {
    let had_one = login::revoke(own.network(), own.folders.as_ref()).map_err(failed)?;
    out.line(if had_one {
        "You are logged out, and the token is revoked."
    } else {
        "You are not logged in."
    })?;
    Ok(Exit::Done)
}

fn download(
    own: &Own,
    path: Option<PathBuf>,
    force: Force,
    out: &mut Output,
) -> Result<Exit, Error> {
    let proof = Proof::Receipt(own.folders.as_ref().map(|it| it.cache.as_path()));
    let (path, force) = match (path, &own.folders) {
        (Some(path), _) => (path, force),
        (None, Some(folders)) => (folders.data.join(LICHESS_FILE), Force::OWN_FOLDER),
        (None, None) => (LICHESS_FILE.into(), force),
    };
    let destination = Destination::claim(&path, proof, force)?;
    let bar = progress_bar::bar("{bytes} of {total_bytes} [{wide_bar}] {eta} left", None);
    let show = |done, all: Option<u64>| {
        bar.set_length(all.unwrap_or(done));
        bar.set_position(done);
    };
    let lichess = Lichess { network: own.network(), token: None };
    let downloaded = lichess.download_puzzles(&path, || destination.confirm().is_err(), show);
    drop(bar);
    if let Err(error) = downloaded {
        destination.confirm()?;
        return Err(failed(error));
    }
    destination.note_written();
    out.line(&format!("The puzzles are in {}", path.display()))?;
    Ok(Exit::Done)
}
