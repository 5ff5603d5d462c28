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
    /// List the commonest replies in this file of games to which the repertoire has no answer
    #[arg(long, value_name = "GAMES", group = "list")]
    gaps: Option<PathBuf>,
    /// Only the games that match, like 'rating:1400-1800'
    #[arg(long, value_name = "WORDS", value_parser = Query::for_games, requires = "gaps", allow_hyphen_values = true)]
    filter: Option<Query>,
    /// List where a player's games in this file left the repertoire
    #[arg(long, value_name = "GAMES", group = "list", requires = "player")]
    left: Option<PathBuf>,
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
    let exit = match (&args.gaps, args.left.as_ref().zip(args.player.as_ref())) {
        (Some(games), _) => gaps(&file, games, encoding, &args, out)?,
        (_, Some((games, player))) => departures(&file, games, encoding, player, args.json, out)?,
        _ => return play::show(Start::Repertoire(Box::new(file)), encoding, args.plain, false),
    };
    file.faults.iter().try_for_each(|fault| out.note(fault))?;
    Ok(if file.faults.is_empty() { exit } else { Exit::No })
}

fn gaps(
    file: &RepertoireFile,
    games: &Path,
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
    games: &Path,
    encoding: LegacyEncoding,
    player: &str,
    is_json: bool,
    out: &mut Output,
) -> Result<Exit, Error> {
    let input = Input::open(games)?;
    let name = input.name.clone();
    let (_, entries) = games_of(input.games(encoding).0, player, |_| {})
        .map_err(|error| Error::new(format!("{name}: {error}")))?;
    let departures = file.repertoire.departures(entries.into_iter().map(|it| (it.game, it.side)));
    if departures.is_empty() {
        out.note(&format!("No game as {} left the repertoire.", file.repertoire.sides))?;
    }
    for it in departures {
        match is_json {
            true => out.json(&json!({"line": it.line, "games": it.games, "own": it.is_own, "expected": it.expected}))?,
            false => out.line(&format!("{}: {}.", it.line, it.in_words()))?,
        }
    }
    Ok(Exit::Done)
}
