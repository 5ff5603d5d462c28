//! `arbiter repertoire`: drilling a file's lines, sparring from them, and holding them against games.

mod suggest;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
};

use arbiter::{bot::Rating, engine::Color};
use serde_json::json;

use super::{
    Error, Exit, Output,
    online::{Own, failed},
    options::{color_parser, rating},
    play, progress_bar, tree,
};
use crate::{
    coach::{analyst::Analyst, searcher::Searcher},
    collections::{
        collection::Query, players::games_of, repertoire::RepertoireFile, source::Source,
    },
    files::{decoding::LegacyEncoding, input::Input},
    profile::repertoires,
    ui::Start,
};

const MOST_GAPS: usize = 30;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("list").conflicts_with("plain"))]
#[command(group = clap::ArgGroup::new("other").conflicts_with("list"))]
pub struct Args {
    /// A PGN with variations, such as a Lichess study [default: the repertoire that you build]
    file: Option<PathBuf>,
    /// Your side [default: the side that each chapter faces, or else white]
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = color_parser())]
    color: Option<Color>,
    /// Choose its moves on the board
    #[arg(long, group = "other")]
    build: bool,
    /// Play one of its lines, and then on against the human-like opponent
    #[arg(long, group = "other")]
    spar: bool,
    /// Have a repertoire made, and written to the file that -o names
    #[arg(long, group = "other", conflicts_with_all = ["file", "plain"], requires_all = ["color", "output"])]
    suggest: bool,
    #[command(flatten)]
    suggestion: suggest::Args,
    /// The rating of the opponents, for --suggest and --spar [default: yours]
    #[arg(long, value_name = "N", value_parser = rating, requires = "other", conflicts_with = "build")]
    rating: Option<u16>,
    /// List your moves in it that lose
    #[arg(long, group = "list", conflicts_with = "filter")]
    check: bool,
    /// Drill line by line, in sentences
    #[arg(long)]
    plain: bool,
    /// List the commonest replies to which the repertoire has no answer, in this file or in My games
    #[arg(long, value_name = "GAMES", group = "list")]
    gaps: Option<Option<PathBuf>>,
    /// Only the games that match, like 'rating:1400-1800'
    #[arg(long, value_name = "WORDS", value_parser = Query::for_games, requires = "list", conflicts_with = "player", allow_hyphen_values = true)]
    filter: Option<Query>,
    /// List where games left the repertoire: a player's in this file, or My games
    #[arg(long, value_name = "GAMES", group = "list")]
    left: Option<Option<PathBuf>>,
    /// That player's name, or a part of it
    #[arg(long, value_name = "NAME", requires = "left")]
    player: Option<String>,
    /// Print a list as JSON Lines
    #[arg(long, requires = "list")]
    json: bool,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let (own, side) = (Own::load(), args.color.unwrap_or(Color::White));
    if args.suggest {
        let rating =
            args.rating.or(own.settings.experience.rating()).unwrap_or(Rating::USUAL.number());
        return suggest::run(&args.suggestion, side, rating, out);
    }
    let own = own.folders.as_ref().map(repertoires::own_path);
    let path = args.file.clone().or(own.filter(|it| it.exists() && !args.build));
    let Some(path) = path else {
        if args.spar || args.check || args.gaps.is_some() || args.left.is_some() {
            return Err(Error::new(
                "You have no repertoire yet. Name a file, or build one with --build.",
            ));
        }
        return play::show(Start::Building(None, side), encoding, args.plain, false);
    };
    let file = RepertoireFile::read(Source::file(&path), encoding, args.color, Arc::default())?;
    let exit = match (&args.gaps, &args.left) {
        (Some(games), _) => gaps(&file, games.as_deref(), encoding, &args, out)?,
        (_, Some(games)) => departures(&file, games.as_deref(), encoding, &args, out)?,
        _ if args.check => check(&file, args.json, out)?,
        _ => {
            let sides = file.repertoire.sides;
            let start = match file.path() {
                Some(path) if args.build => {
                    Start::Building(Some((path.into(), sides)), sides.only().unwrap_or(side))
                }
                _ if args.spar => Start::Sparring(Box::new(file), args.rating),
                _ => Start::Repertoire(Box::new(file)),
            };
            return play::show(start, encoding, args.plain, false);
        }
    };
    file.faults.iter().try_for_each(|fault| out.note(fault))?;
    Ok(if file.faults.is_empty() { exit } else { Exit::No })
}

fn check(file: &RepertoireFile, is_json: bool, out: &mut Output) -> Result<Exit, Error> {
    let (mut searcher, stop) = (Searcher::for_the_coach(), AtomicBool::new(false));
    let (analyst, bar) =
        (&mut Analyst::new(&mut searcher, &stop), progress_bar::of_share("Checking"));
    let found = file.repertoire.losing_moves(analyst, &|it| bar.set(it)).map_err(failed)?;
    drop(bar);
    for it in &found {
        let message = it.verdict.whole().text.to_string();
        match is_json {
            true => out.json(
                &json!({"line": it.moves(), "lost": it.verdict.lost as u8, "message": message}),
            )?,
            false => out.line(&it.in_words())?,
        }
    }
    if found.is_empty() {
        out.note("None of your moves in it loses.")?;
    }
    Ok(if found.is_empty() { Exit::Done } else { Exit::No })
}

fn gaps(
    file: &RepertoireFile,
    games: Option<&Path>,
    encoding: LegacyEncoding,
    args: &Args,
    out: &mut Output,
) -> Result<Exit, Error> {
    let query = args.filter.clone().unwrap_or_default();
    let (gaps, exit) = tree::ask(games, encoding, out, |database| {
        file.gaps(database, &query, MOST_GAPS, &AtomicBool::new(false))
    })?;
    if gaps.is_empty() {
        out.note("These games have no reply that the repertoire does not answer.")?;
    }
    for gap in gaps {
        match args.json {
            true => {
                out.json(&json!({"line": gap.line, "games": gap.games, "per_cent": gap.per_cent}))?
            }
            false => out.line(&format!("{}: {}.", gap.line, gap.in_words()))?,
        }
    }
    Ok(exit)
}

fn departures(
    file: &RepertoireFile,
    games: Option<&Path>,
    encoding: LegacyEncoding,
    args: &Args,
    out: &mut Output,
) -> Result<Exit, Error> {
    let (departures, exit) = match (games, &args.player) {
        (Some(games), Some(player)) => {
            let input = Input::open(games)?;
            let name = input.name.clone();
            let entries = games_of(input.games(encoding).0, player)
                .map_err(|error| Error::new(format!("{name}: {error}")))?;
            (
                file.repertoire.departures(entries.into_iter().map(|it| (it.game, it.side))),
                Exit::Done,
            )
        }
        (None, None) => {
            let (games, exit) = tree::my_games(out)?;
            let mine = games.matching(&args.filter.clone().unwrap_or_default())?.into_iter();
            let mine = mine.filter(|it| file.repertoire.sides.has(it.side));
            (
                file.repertoire.departures(mine.filter_map(|it| Some((it.load().ok()?, it.side)))),
                exit,
            )
        }
        _ => {
            return Err(Error::new(
                "--left takes a file of games with --player, or neither for My games.",
            ));
        }
    };
    if departures.is_empty() {
        out.note(&format!("No game as {} left the repertoire.", file.repertoire.sides))?;
    }
    for it in departures {
        match args.json {
            true => out.json(&json!({"line": it.line, "games": it.games, "own": it.is_own, "expected": it.expected}))?,
            false => out.line(&format!("{}: {}.", it.line, it.in_words()))?,
        }
    }
    Ok(exit)
}
