//! `arbiter import`: a player's games, from files into My games.

use std::path::PathBuf;

use serde_json::json;

use super::{
    Error, Exit, Output,
    online::{Own, failed},
    pgn::{located, note_empty, note_encoding},
};
use crate::{
    files::{decoding::LegacyEncoding, input::Input},
    profile::my_games::Import,
};

#[derive(clap::Args)]
pub struct Args {
    /// PGN files, which may be packed, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Your name in the White or Black tag, or a part of it
    #[arg(long, value_name = "NAME")]
    player: String,

    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let (own, mut import) = (Own::load(), Import::of(&args.player));
    for path in &args.files {
        let input = Input::open(path)?;
        let name = input.name.clone();
        let (text, choice) = input.games(encoding);
        let read = import.read(&name, text, 1);
        if read.map_err(|error| Error::new(format!("{name}: {error}")))? == 0 {
            note_empty(&name, out)?;
        }
        note_encoding(&name, &choice, out)?;
    }
    let done = import.finish(own.folders.as_ref(), &own.settings.name).map_err(failed)?;
    done.faulty.iter().try_for_each(|it| out.note(&located(&it.file, it.number, &it.fault)))?;
    match args.json {
        true => {
            let mut object = json!({
            "added": done.added,
            "games": done.games,
            "player": done.player,
            "known": done.known,
            "faulty": done.faulty.len(),
            });
            if done.empty > 0 {
                object["empty"] = done.empty.into();
            }
            out.json(&object)?
        }
        false => out.line(&done.in_words())?,
    }
    Ok(if done.faulty.is_empty() { Exit::Done } else { Exit::No })
}
