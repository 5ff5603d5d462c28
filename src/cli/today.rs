//! `arbiter today`: the day's workout.

use std::sync::atomic::AtomicBool;

use serde_json::json;

use super::{Error, Exit, Output, play, progress_bar, tablebases};
use crate::{
    coach::report::Analysis,
    counted::counted,
    files::decoding::LegacyEncoding,
    play::today,
    profile::{
        folders::Folders,
        recent_games::{CatchUp, LATEST},
        settings::{self, Minutes},
        workout::{self, Wanted},
    },
    ui::Start,
};

#[derive(clap::Args)]
pub struct Args {
    /// How long it is [default: your setting, or 15]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(i64::from(*Minutes::RANGE.start())..=i64::from(*Minutes::RANGE.end())))]
    minutes: Option<u16>,
    /// Print its parts, and do not start it
    #[arg(long)]
    list: bool,
    /// Print a JSON object for each part
    #[arg(long)]
    json: bool,
    /// Work line by line, in sentences
    #[arg(long)]
    plain: bool,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let wanted = args.minutes.map_or(Wanted::Todays, Wanted::OfLength);
    if !args.list && !args.json {
        return play::show(Start::Today(wanted), encoding, args.plain, false);
    }
    let (folders, stop, tables) =
        (Folders::from_environment(), AtomicBool::new(false), tablebases::from_settings());
    let (settings, mistakes) = folders.as_ref().map(settings::load).unwrap_or_default();
    let bar = progress_bar::bar("Going through your latest games: {pos}", None);
    let analysis =
        Analysis { tablebases: tables.as_ref(), tell: &|_| bar.inc(1), ..Analysis::new(&stop) };
    let (workout, mut problems) = workout::find(
        wanted,
        folders.as_ref(),
        &settings,
        today(),
        CatchUp { analysis: &analysis, most: LATEST },
    );
    bar.finish_and_clear();
    problems.extend(mistakes.iter().map(ToString::to_string));
    if !args.json {
        out.line(&format!("Today, {}", counted(workout.minutes, "minute")))?;
    }
    for part in &workout.parts {
        let (kind, count) = (part.task.kind(), part.task.count());
        if args.json {
            out.json(&json!({"kind": kind, "count": count, "minutes": part.minutes, "habit": part.habit, "why": part.why, "done": part.done}))?;
        } else {
            let done = if part.done > 0 { format!(" ({} done)", part.done) } else { String::new() };
            out.line(&format!("{:>3} min  {}{done}", part.minutes, part.contents()))?;
            out.line(&format!("         {}", part.why))?;
        }
    }
    problems.iter().try_for_each(|it| out.note(it))?;
    Ok(if problems.is_empty() { Exit::Done } else { Exit::No })
}
