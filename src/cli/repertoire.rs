//! `arbiter repertoire`: drilling a file's lines, and holding them against games.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
};

use arbiter::engine::Color;
use serde_json::json;

use super::{Error, Exit, Output, options::color_parser, play, tree};
use crate::{
    collections::{
        collection::Query, players::games_of, repertoire::RepertoireFile, source::Source,
    },
    files::{decoding::LegacyEncoding, input::Input},
    ui::Start,
};

const MOST_GAPS: usize = 30;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("list").conflicts_with("plain"))]
pub struct Args {
    /// A PGN with variations, such as a Lichess study
    file: PathBuf,
    /// Your side [default: the side that each chapter faces, or else white]
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = color_parser())]
    color: Option<Color>,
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
    /// Print either list as JSON Lines
    #[arg(long, requires = "list")]
    json: bool,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let file =
        RepertoireFile::read(Source::file(&args.file), encoding, args.color, Arc::default())?;
    let exit = match (&args.gaps, &args.left) {
        (Some(games), _) => gaps(&file, games.as_deref(), encoding, &args, out)?,
        (_, Some(games)) => departures(&file, games.as_deref(), encoding, &args, out)?,
        _ => return play::show(Start::Repertoire(Box::new(file)), encoding, args.plain, false),
    };
    file.faults.iter().try_for_each(|fault| out.note(fault))?;
    Ok(if file.faults.is_empty() { exit } else { Exit::No })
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
