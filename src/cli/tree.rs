//! `arbiter tree`: what was played from a position.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use arbiter::{
    engine::Position,
    notation::{loose_fen::Rules, san},
};
use serde_json::json;

use super::{Error, Exit, Output, online::Own, options, pgn::note_empty, progress_bar};
use crate::{
    collections::{
        collection::{
            Query,
            database::{Branch, Database, Tally, Tree, again_if_damaged},
        },
        error::OpenError,
        source::Source,
    },
    files::decoding::LegacyEncoding,
    profile::{folders::Folders, my_games::MyGames},
};

#[derive(clap::Args)]
pub struct Args {
    /// PGN files, which may be packed, or - for standard input [default: My games]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The position: a FEN in quotes, or "startpos"
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play first, like 'e4 c5'
    #[arg(long)]
    moves: Option<String>,
    /// Only the games that match, like 'black:tal rating:2200+'
    #[arg(long, value_name = "WORDS", value_parser = Query::for_games, allow_hyphen_values = true)]
    filter: Option<Query>,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let (position, query) = (position(&args)?, args.filter.clone().unwrap_or_default());
    let (mut tree, mut exit) = (Tree::default(), Exit::Done);
    let mine = args.files.is_empty().then_some(None);
    for path in args.files.iter().map(|it| Some(it.as_path())).chain(mine) {
        let (in_file, found) = ask(path, encoding, out, |database| {
            database.tree(&position, &database.choose(&query)?)
        })?;
        tree.add(in_file);
        if found == Exit::No {
            exit = found;
        }
    }
    if tree.branches.is_empty() {
        let why = if tree.all.games == 0 { "reaches" } else { "goes on from" };
        let games = if query.is_empty() { "No game" } else { "No game that matches" };
        out.note(&format!("{games} {why} this position."))?;
    } else if !args.json {
        out.line(&row(
            ["Move", "Games", "White", "Draws", "Black", "Rating", "Last played"].map(String::from)
        ))?;
    }
    for Branch { san, tally, .. } in &tree.branches {
        let [white, draws, black] = tally.results();
        match args.json {
            true => out.json(&json!({
                "san": san,
                "games": tally.games,
                "white": white,
                "draws": draws,
                "black": black,
                "rating": tally.rating(),
                "last_played": tally.last_played(),
            }))?,
            false => out.line(&as_text(san, tally))?,
        }
    }
    Ok(exit)
}

/// Puts a question to a file's games, or to My games. It reports what is wrong with the file, and says
/// whether any game has a fault.
pub fn ask<T>(
    path: Option<&Path>,
    encoding: LegacyEncoding,
    out: &mut Output,
    question: impl Fn(&Database) -> Result<T, OpenError>,
) -> Result<(T, Exit), Error> {
    let bar = progress_bar::bar("Indexing [{wide_bar}] {pos}%", Some(100));
    let Some(path) = path else {
        let (games, exit) = my_games(out)?;
        let open = || games.open_database(&Arc::default(), &|share| bar.set_position(share));
        return Ok((again_if_damaged(|| question(&open()?))?, exit));
    };
    let (source, cache) = (Source::file(path), Folders::from_environment().map(|it| it.cache));
    let (answer, database) = again_if_damaged(|| {
        let progress = |share| bar.set_position(share);
        let database =
            Database::open(&source, encoding, cache.as_deref(), &Arc::default(), &progress)?;
        Ok((question(&database)?, database))
    })?;
    drop(bar);
    let name = path.display().to_string();
    if database.len() == 0 {
        note_empty(&name, out)?;
    }
    if let Some(warning) = database.encoding_warning() {
        out.note(&format!("{name}: warning: {warning}"))?;
    }
    let Some(faults) = database.faults() else { return Ok((answer, Exit::Done)) };
    out.note(&format!("{name}: {faults} \"arbiter pgn check\" says more."))?;
    Ok((answer, Exit::No))
}

/// It reports what cannot be read, and says whether anything could not.
pub fn my_games(out: &mut Output) -> Result<(MyGames, Exit), Error> {
    let games = Own::load().my_games();
    games.problems().iter().try_for_each(|it| out.note(it))?;
    if games.count() == 0 {
        out.note(
            "My games has no game yet. Play one, or use \"arbiter fetch\" or \"arbiter import\".",
        )?;
    }
    let exit = if games.problems().is_empty() { Exit::Done } else { Exit::No };
    Ok((games, exit))
}

fn position(args: &Args) -> Result<Position, Error> {
    let mut position = match args.fen.as_deref() {
        None => Position::start(),
        Some(text) => options::position(text, Rules::Unstated)?,
    };
    let words = args.moves.iter().flat_map(|it| it.split([' ', '\t', '\n', ',']));
    // "1.e4" and "1. e4" are both e4.
    for word in words.filter_map(|it| it.rsplit('.').next()).filter(|it| !it.is_empty()) {
        let refused =
            |error: &dyn std::fmt::Display| Error::new(format!("--moves: {word}: {error}"));
        let mv = san::parse(&position, word).map_err(|error| refused(&error))?;
        position = position.play(mv).map_err(|error| refused(&error))?;
    }
    Ok(position)
}

fn as_text(san: &str, tally: &Tally) -> String {
    let [white, draws, black] =
        tally.shares(100).map_or(["-"; 3].map(String::from), |it| it.map(|it| format!("{it}%")));
    let rating = tally.rating().map_or("-".to_owned(), |it| it.to_string());
    let last = tally.last_played().unwrap_or("-".to_owned());
    row([san.to_owned(), tally.games.to_string(), white, draws, black, rating, last])
}

fn row([san, games, white, draws, black, rating, last]: [String; 7]) -> String {
    format!("{san:<7} {games:>8}  {white:>5}  {draws:>5}  {black:>5}  {rating:>6}  {last}")
}
