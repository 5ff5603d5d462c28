//! `arbiter fetch`: a player's games, from a site into a file.

use std::path::PathBuf;

use serde_json::json;

use super::{
    Error, Exit, Output,
    online::{Own, failed},
    progress_bar,
};
use crate::{
    files::decoding::LegacyEncoding,
    online::{
        fetch::{Order, Provider, Tally, fetch},
        lichess::{Lichess, terms::Name},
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
    /// The player's name at that site
    name: Name,
    /// The PGN file to add to, which is made if there is none
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let own = Own::load();
    let (provider, lichess) = match args.site {
        Site::Lichess => (Provider::Lichess, own.lichess()?),
        Site::Chesscom => (Provider::Chesscom, Lichess { network: own.network(), token: None }),
    };
    let order = Order { provider, player: args.name, path: args.output, encoding };
    let bar = progress_bar::bar("{spinner} {msg}", None);
    let show = |tally: &Tally| {
        bar.set_message(tally.progress());
        bar.tick();
    };
    let cache = own.folders.as_ref().map(|it| it.cache.as_path());
    let (tally, ending) = fetch(&order, &lichess, cache, &|| false, &show);
    drop(bar);
    let file = order.path.to_string_lossy();
    match ending {
        Err(error) if tally.added == 0 => return Err(failed(error)),
        Err(error) => {
            return Err(Error::new(format!(
                "{error} {} The same command adds the rest.",
                tally.in_words(&file)
            )));
        }
        Ok(()) if args.json => {
            let Tally { added, held, variants, faulty, .. } = tally;
            let mut object = json!({"added": added, "games": held + added, "variants": variants, "faulty": faulty});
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
                out.note(&format!(
                    "For the weaknesses in them: arbiter report FILE --player {}",
                    order.player
                ))?;
            }
        }
    }
    Ok(if tally.problems().is_empty() { Exit::Done } else { Exit::No })
}
