//! The command line. A subcommand is a module, a variant of [`Command`] and an arm of its `run`.

mod assign;
mod check;
mod class;
mod completions;
mod destination;
mod diagram;
mod engine;
mod exit;
mod explain;
mod fetch;
mod guess;
mod hand_in;
mod import;
mod judged;
mod lichess;
mod local_network;
mod lone;
mod man;
mod me;
mod moves;
mod one_game;
mod online;
mod options;
mod output;
mod overlap;
mod perft;
mod pgn;
mod plan;
mod play;
mod prepare;
mod progress;
mod progress_bar;
mod puzzles;
mod refusal;
mod repertoire;
mod report;
mod review;
mod run;
mod table;
mod tablebases;
mod text_board;
mod today;
mod tree;
mod uci;
mod usage;
mod worksheet;

use std::{env, ffi::OsString, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser};

use self::{
    exit::{Error, Exit},
    output::Output,
};
use crate::{
    debug_log,
    files::{decoding::LegacyEncoding, input::fault},
    profile::name::Profile,
};

const EXAMPLES: &str = "\
Examples:
  arbiter                        Play a game
  arbiter today                  Practise for fifteen minutes
  arbiter --level 3              Play the computer
  arbiter exercise.txt           Open a setup file on the board
  arbiter --plain                Play line by line, with a screen reader
  arbiter moves knight g1        Where can a knight go from g1?
  arbiter check bishop c1 c4     Why is that not a bishop's move?
  arbiter check e4 e5 Ke3        Play moves until one is refused
  arbiter explain e4 e5 Ke2      Why is that a bad move?
  arbiter run exercise.txt       Judge every line of a setup file
  arbiter pgn check games.pgn    Replay every game of a file

Exit codes: 0 done, or yes; 1 no, or the input had faults; 2 could not be done.";

/// Terminal chess that explains itself. With no command, it opens the board.
#[derive(Parser)]
#[command(name = "arbiter", bin_name = "arbiter", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
    /// The encoding of a PGN that is not in Unicode, like windows-1251 [default: a guess]
    #[arg(long, global = true, value_name = "NAME", value_parser = options::encoding)]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// Run as this person, with their own games, progress and settings [or: ARBITER_PROFILE]
    #[arg(long, global = true, value_name = "NAME")]
    profile: Option<Profile>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Do today's workout: what is due, and practice for what your games show
    Today(today::Args),
    /// Set or show your name and rating
    Me(me::Args),
    /// List where a lone piece can go, or the legal moves of a position
    Moves(moves::Args),
    /// Say whether moves are legal, and if not, why
    Check(check::Args),
    /// Run a setup file: place its pieces and attempt its moves
    Run(run::Args),
    /// Say how good a move is, and why
    Explain(explain::Args),
    /// Explain a position: its pawn structure, and each side's plans
    Plan(plan::Args),
    /// Find a player's strengths and weaknesses in a file of games
    Report(report::Args),
    /// Grade and explain every move, and write the games as annotated PGN
    Review(review::Args),
    /// Draw a position as SVG or PNG, or a game as an animated GIF
    Diagram(diagram::Args),
    /// List the moves that were played from a position, with their results
    Tree(tree::Args),
    /// Drill an opening repertoire, spar from it, check it, or have one made
    Repertoire(repertoire::Args),
    /// Find out what an opponent plays, and where they go wrong
    Prepare(prepare::Args),
    /// Write a page of diagrams to print, with the answers
    Worksheet(worksheet::Args),
    /// Write an assignment: one file that a pupil opens
    Assign(assign::Args),
    /// Write what you did on an assignment, for your teacher
    HandIn(hand_in::Args),
    /// Mark a class's hand-ins, and make the follow-up
    Class(class::Args),
    /// Say what this person, or everyone, has done
    Progress(progress::Args),
    /// Count the move tree of a position
    Perft(perft::Args),
    /// Solve puzzles, or find them in games
    Puzzles(puzzles::Args),
    /// Guess the moves of a master's game
    Guess(guess::Args),
    /// Play at Lichess, watch there, or log in
    Lichess(lichess::Args),
    /// Wait for a guest at another computer, and play
    Host(local_network::HostArgs),
    /// Join a host's game
    Join(local_network::JoinArgs),
    /// Add a player's games at Lichess or Chess.com to My games, or to a file
    Fetch(fetch::Args),
    /// Add your games in files to My games
    Import(import::Args),
    /// Be a UCI engine, for any chess program
    Uci(uci::Args),
    /// Write a completion script for a shell
    Completions(completions::Args),
    /// Write the man page
    Man(man::Args),
    /// Check or export files of games
    #[command(subcommand)]
    Pgn(pgn::Command),
}

impl Command {
    fn run(self, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
        match self {
            Command::Today(args) => today::run(args, encoding, out),
            Command::Me(args) => me::run(args, out),
            Command::Moves(args) => moves::run(args, out),
            Command::Check(args) => check::run(args, out),
            Command::Run(args) => run::run(args, out),
            Command::Explain(args) => explain::run(args, out),
            Command::Plan(args) => plan::run(args, out),
            Command::Report(args) => report::run(args, encoding, out),
            Command::Review(args) => review::run(args, encoding, out),
            Command::Diagram(args) => diagram::run(args, encoding, out),
            Command::Tree(args) => tree::run(args, encoding, out),
            Command::Repertoire(args) => repertoire::run(args, encoding, out),
            Command::Prepare(args) => prepare::run(args, encoding, out),
            Command::Worksheet(args) => worksheet::run(args, encoding, out),
            Command::Assign(args) => assign::run(args, encoding, out),
            Command::HandIn(args) => hand_in::run(args, out),
            Command::Class(args) => class::run(args, out),
            Command::Progress(args) => progress::run(args, out),
            Command::Perft(args) => perft::run(args, out),
            Command::Puzzles(args) => puzzles::run(args, encoding, out),
            Command::Guess(args) => guess::run(args, encoding, out),
            Command::Lichess(args) => lichess::run(args, encoding, out),
            Command::Host(args) => local_network::host(args, encoding),
            Command::Join(args) => local_network::join(args, encoding),
            Command::Fetch(args) => fetch::run(args, encoding, out),
            Command::Import(args) => import::run(args, encoding, out),
            Command::Uci(args) => uci::run(args),
            Command::Completions(args) => completions::run(args, out),
            Command::Man(args) => man::run(args, out),
            Command::Pgn(command) => command.run(encoding, out),
        }
    }
}

/// After any option, clap would take a command for FILE. So a leading `--profile` is taken off here.
fn split_profile(mut arguments: Vec<OsString>) -> (Option<OsString>, Vec<OsString>) {
    let first = arguments.get(1).and_then(|it| it.to_str()).unwrap_or_default();
    let (name, length) = match (first.strip_prefix("--profile="), arguments.get(2)) {
        (Some(name), _) => (Some(name.into()), 1),
        (None, Some(name)) if first == "--profile" && !name.to_string_lossy().starts_with("--") => {
            (Some(name.clone()), 2)
        }
        _ => return (None, arguments),
    };
    arguments.drain(1..=length);
    (name, arguments)
}

fn start_as(named: Option<OsString>) -> Result<(), Error> {
    let source = if named.is_some() { "--profile" } else { "ARBITER_PROFILE" };
    let Some(name) = named.or(env::var_os(source).filter(|it| !it.is_empty())) else {
        return Ok(());
    };
    let profile = name.to_str().unwrap_or_default().parse::<Profile>();
    profile.map(Profile::start_as).map_err(|why| Error::new(format!("{source}: {why}")))
}

pub fn main() -> ExitCode {
    if let Err(error) = debug_log::start() {
        return exit::finish(Err(fault(debug_log::VARIABLE, error).into()));
    }
    // Setting up the parser of every command is a good part of the way to the first frame.
    let (named, arguments) = split_profile(env::args_os().collect());
    if arguments.len() == 1 {
        return exit::finish(
            start_as(named).and_then(|()| play::run(play::Args::default(), LegacyEncoding::Guess)),
        );
    }
    let (cli, matches) = (Cli::command().try_get_matches_from(&arguments))
        .and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)))
        .unwrap_or_else(|error| usage::clearer(error, &arguments).exit());
    if let Some(error) = usage::lone_mistyped_command(&arguments) {
        error.exit();
    }
    let named = cli.profile.map(|it| it.to_string().into()).or(named);
    if let Err(error) = overlap::check(&matches).and_then(|()| start_as(named)) {
        return exit::finish(Err(error));
    }
    let encoding = cli.encoding.map_or(LegacyEncoding::Guess, LegacyEncoding::Named);
    exit::finish(match cli.command {
        Some(command) => Output::with(|out| command.run(encoding, out)),
        None => play::run(cli.play, encoding),
    })
}
