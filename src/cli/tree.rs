//! `arbiter tree`: what was played from a position.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use arbiter::{
    bot::{Situation, book::Players},
    engine::Position,
    notation::loose_fen::Rules,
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
    counted::counted,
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
    /// The built-in tree, of players near this rating
    #[arg(long, value_name = "N", value_parser = options::rating, conflicts_with_all = ["files", "filter"])]
    rating: Option<u16>,
    /// The built-in tree of masters
    #[arg(long, conflicts_with_all = ["files", "filter", "rating"])]
    masters: bool,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let (situation, query) = (situation(&args)?, args.filter.clone().unwrap_or_default());
    let players = args.rating.map(Players::Rated).or(args.masters.then_some(Players::Masters));
    let mut tree = players.map(|it| built_in(&situation, it, out)).transpose()?.unwrap_or_default();
    let (position, mut exit) = (*situation.position(), Exit::Done);
    let mine = (args.files.is_empty() && players.is_none()).then_some(None);
    for path in args.files.iter().map(|it| Some(it.as_path())).chain(mine) {
        let (in_file, found) = ask(path, encoding, out, |database| {
            database.tree(&position, &database.choose(&query)?)
        })?;
        tree.add(in_file);
        if found == Exit::No {
            exit = found;
        }
    }
    let headings = match players {
        None => ["Move", "Games", "White", "Draws", "Black", "Rating", "Last played"],
        Some(_) => ["Move", "Games", "White", "Draws", "Black", "Share", ""],
    };
    if tree.branches.is_empty() {
        let why = if tree.all.games == 0 { "reaches" } else { "goes on from" };
        let games = if query.is_empty() { "No game" } else { "No game that matches" };
        out.note(&format!("{games} {why} this position."))?;
        if mine.is_some() {
            out.note("For other people's games, add --rating 1500 or --masters.")?;
        }
    } else if !args.json {
        out.line(&row(headings.map(String::from)))?;
    }
    for Branch { san, tally, estimate, .. } in &tree.branches {
        let [white, draws, black] = tally.results();
        let mut object = json!({
            "san": san,
            "games": tally.games,
            "white": white,
            "draws": draws,
            "black": black,
            "rating": tally.rating(),
            "last_played": tally.last_played(),
        });
        let mut cells = cells(san, tally);
        if players.is_some() {
            object["estimate"] = json!(estimate);
            let share = || format!("{:.0}%", 100.0 * tally.games as f64 / tree.all.games as f64);
            (cells[5], cells[6]) =
                (estimate.map_or_else(share, |it| format!("~{it}%")), String::new());
        }
        if args.json { out.json(&object)? } else { out.line(&row(cells))? }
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

fn situation(args: &Args) -> Result<Situation, Error> {
    let position = match args.fen.as_deref() {
        None => Position::start(),
        Some(text) => options::position(text, Rules::Unstated)?,
    };
    options::line(Situation::new(position), args.moves.as_deref().unwrap_or_default())
}

fn built_in(situation: &Situation, players: Players, out: &mut Output) -> Result<Tree, Error> {
    let tree = Tree::built_in(situation, players);
    let estimate =
        if tree.is_estimate() { " That is few, so the shares are an estimate." } else { "" };
    out.note(&format!("{players}: {}.{estimate}", counted(tree.all.games, "game")))?;
    Ok(tree)
}

fn cells(san: &str, tally: &Tally) -> [String; 7] {
    let [white, draws, black] =
        tally.shares(100).map_or(["-"; 3].map(String::from), |it| it.map(|it| format!("{it}%")));
    let rating = tally.rating().map_or("-".to_owned(), |it| it.to_string());
    let last = tally.last_played().unwrap_or("-".to_owned());
    [san.to_owned(), tally.games.to_string(), white, draws, black, rating, last]
}

fn row([san, games, white, draws, black, rating, last]: [String; 7]) -> String {
    format!("{san:<7} {games:>8}  {white:>5}  {draws:>5}  {black:>5}  {rating:>6}  {last}")
        .trim_end()
        .to_owned()
}
