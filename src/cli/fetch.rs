//! `arbiter fetch`: a player's games, from a site into My games or a file.

use std::{num::NonZeroUsize, path::PathBuf};

use jiff::civil::Date;
use serde_json::json;

use super::{
    Error, Exit, Output,
    online::{Own, failed},
    progress_bar,
};
use crate::{
    files::decoding::LegacyEncoding,
    online::{
        fetch::{Limits, Order, Provider, Tally, fetch_to_file},
        lichess::{Lichess, terms::Name},
    },
    profile::{
        accounts,
        my_games::{Extent, MY_GAMES, fetch_mine},
    },
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Site {
    Lichess,
    #[value(alias = "chess.com")]
    Chesscom,
}

#[derive(clap::Args)]
pub struct Args {
    #[arg(ignore_case = true)]
    site: Site,
    /// The player's name at that site [default: yours, from the last fetch into My games]
    name: Option<Name>,

    /// Only the latest games, up to so many
    #[arg(long, value_name = "N")]
    last: Option<NonZeroUsize>,

    /// Only the games from this day on, like 2024-01-31, 2024-01 or 2024
    #[arg(long, value_name = "DATE", value_parser = first_day)]
    since: Option<Date>,

    /// Add to this PGN file, which is made if there is none, and not to My games
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

fn first_day(text: &str) -> Result<Date, &'static str> {
    let parts: Option<Vec<i16>> = text.split(['-', '.', '/']).map(|it| it.parse().ok()).collect();
    let date =
        |year, month, day| Date::new(year, i8::try_from(month).ok()?, i8::try_from(day).ok()?).ok();
    let found = match parts.as_deref() {
        Some(&[year]) => date(year, 1, 1),
        Some(&[year, month]) => date(year, month, 1),
        Some(&[year, month, day]) => date(year, month, day),
        _ => None,
    };
    found.filter(|it| it.year() >= 1000).ok_or("write a day like 2024-01-31, or a month or a year")
}

fn remembered(provider: Provider, own: &Own) -> Result<Name, Error> {
    let accounts = own.folders.as_ref().map(accounts::load).transpose().map_err(failed)?;
    let name = accounts.and_then(|mut it| it.remove(&provider)).map(|it| it.name);
    let site = provider.name();
    name.ok_or(Error::new(format!(
        "No name at {site} is remembered yet. Give yours after the site."
    )))
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let own = Own::load();
    let (provider, lichess) = match args.site {
        Site::Lichess => (Provider::Lichess, own.lichess()?),
        Site::Chesscom => (Provider::Chesscom, Lichess { network: own.network(), token: None }),
    };
    let player = args.name.map_or_else(|| remembered(provider, &own), Ok)?;
    let bar = progress_bar::bar("{spinner} {msg}", None);
    let show = |tally: &Tally| {
        bar.set_message(tally.progress());
        bar.tick();
    };
    let limits = Limits { last: args.last.map(NonZeroUsize::get), since: args.since };
    let order = Order {
        provider,
        player: &player,
        limits,
        lichess: &lichess,
        is_stopped: &|| false,
        progress: &show,
    };
    let (tally, ending) = match (&args.output, &own.folders) {
        (Some(path), folders) => {
            fetch_to_file(order, path, encoding, folders.as_ref().map(|it| &*it.cache))
        }
        (None, Some(folders)) => fetch_mine(order, Extent::All, folders, &own.settings.name),
        (None, None) => {
            return Err(Error::new("There is no home folder to keep My games in. Use -o."));
        }
    };
    drop(bar);
    let file = args.output.as_ref().map_or(MY_GAMES.into(), |it| it.to_string_lossy());
    match ending {
        Err(error) if tally.added == 0 => return Err(failed(error)),
        Err(error) => {
            return Err(Error::new(format!(
                "{error} {} The same command adds the rest.",
                tally.in_words(&file)
            )));
        }
        Ok(()) if args.json => {
            let Tally { added, games, variants, faulty, .. } = tally;
            let mut object =
                json!({"added": added, "games": games, "variants": variants, "faulty": faulty});
            if !tally.missed_months.is_empty() {
                object["missed_months"] =
                    tally.missed_months.iter().map(|it| it.0.to_string()).collect();
            }
            out.json(&object)?;
            tally.problems().iter().try_for_each(|it| out.note(it))?;
        }
        Ok(()) => {
            out.line(&tally.in_words(&file))?;
            if tally.added > 0 {
                let of_file = args.output.as_ref().map(|_| format!(" FILE --player {player}"));
                let arguments = of_file.unwrap_or_default();
                out.note(&format!("For the weaknesses in them: arbiter report{arguments}"))?;
            }
        }
    }
    Ok(if tally.problems().is_empty() { Exit::Done } else { Exit::No })
}
