//! `arbiter prepare`: one opponent's openings.

use std::{
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
};

use arbiter::engine::Color;
use serde_json::json;

use super::{Error, Exit, Output, online::failed, options::color_parser, play, progress_bar};
use crate::{
    collections::{preparation::prepare, repertoire::RepertoireFile, source::Source},
    files::{decoding::LegacyEncoding, input::Input},
    profile::{folders::Folders, repertoires},
    ui::Start,
};

#[derive(clap::Args)]
pub struct Args {
    /// A PGN with the opponent's games, which may be packed, or - for standard input
    file: PathBuf,
    /// The opponent's name, or a part of it
    #[arg(long, value_name = "NAME")]
    player: String,
    /// Your lines [default: the repertoires that you build or drill]
    #[arg(long, value_name = "FILE")]
    repertoire: Option<PathBuf>,
    /// Your side, in a repertoire that names none and in a sparring game [default: white]
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = color_parser())]
    color: Option<Color>,
    /// Play against their openings, at their rating
    #[arg(long, conflicts_with = "json")]
    spar: bool,
    /// Play line by line, in sentences
    #[arg(long, requires = "spar")]
    plain: bool,
    /// Print one JSON object for each finding
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let files = match &args.repertoire {
        Some(path) => {
            vec![RepertoireFile::read(Source::file(path), encoding, args.color, Arc::default())?]
        }
        None => Folders::from_environment().as_ref().map(repertoires::known).unwrap_or_default(),
    };
    let (input, stop) = (Input::open(&args.file)?, AtomicBool::new(false));
    let (name, bar) = (input.name.clone(), progress_bar::of_share("Searching"));
    let (prepared, faults) =
        prepare(input, encoding, &args.player, &files, &stop, &|it| bar.set(it)).map_err(failed)?;
    drop(bar);
    let faults =
        faults.iter().map(|(number, it)| format!("{name}:{}: game {number}: {it}", it.line()));
    let faults = Vec::from_iter(faults.chain(files.iter().flat_map(|it| it.faults.clone())));
    faults.iter().try_for_each(|it| out.note(it))?;
    if args.spar {
        out.flush()?;
        let start = Start::SparringAgainst(Box::new(prepared), args.color.unwrap_or(Color::White));
        play::show(start, encoding, args.plain, args.file.as_os_str() == "-")?;
    } else if args.json {
        for it in &prepared.findings {
            out.json(&json!({
                "kind": it.topic,
                "color": it.side.name(),
                "line": it.moves(),
                "games": it.games,
                "score": it.score,
                "message": it.message(),
            }))?;
        }
    } else {
        prepared.lines().iter().try_for_each(|it| out.line(it))?;
    }
    Ok(if faults.is_empty() { Exit::Done } else { Exit::No })
}
