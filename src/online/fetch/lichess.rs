//! Lichess sends a player's games in one stream, by the time that they began.

use std::time::{Duration, Instant};

use jiff::tz::TimeZone;
use serde::Deserialize;

use super::{
    Provider,
    download::{Download, FetchError},
};
use crate::{
    online::{
        error::NetError,
        lichess::{
            Lichess,
            model::{Status, is_played_here},
            terms::Name,
        },
        stream::parse,
    },
    play::{Cause, Id, fair_play::LICHESS},
};

const BETWEEN_WRITES: Duration = Duration::from_millis(500);
const LONGEST_SILENCE: Duration = Duration::from_secs(30);
/// Lichess takes no earlier time.
const FIRST_MOMENT: u64 = 1_356_998_400_070;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Exported {
    created_at: u64,
    #[serde(default)]
    variant: String,
    status: Status,
    pgn: String,
}

pub fn fetch(
    lichess: &Lichess,
    player: &Name,
    download: &mut Download,
    is_stopped: &dyn Fn() -> bool,
) -> Result<(), FetchError> {
    let first_day = download.limits.since.and_then(|it| TimeZone::UTC.to_timestamp(it.into()).ok());
    let since =
        download.mark.since.max(first_day.map_or(0, |it| it.as_millisecond().max(0) as u64));
    download.mark.since = since;
    // A login only makes it faster.
    let mut call = lichess.get("/api/games/user/{}").at(player).public();
    call = match download.limits.last {
        Some(last) => call.query("sort", "dateDesc").query("max", last),
        None => call.query("sort", "dateAsc").query("ongoing", true),
    };
    for wanted in ["pgnInJson", "clocks", "opening"] {
        call = call.query(wanted, true);
    }
    let call = if since > FIRST_MOMENT { call.query("since", since) } else { call };
    let stream = call.accept("application/x-ndjson").stream(LONGEST_SILENCE);
    let mut stream = stream.map_err(|it| it.about("player"))?.unthrottled();
    let (mut written, mut is_held_back, mut latest) = (Instant::now(), false, 0);
    let mut number = 0;
    while !download.has_enough() {
        if written.elapsed() >= BETWEEN_WRITES {
            download.write()?;
            written = Instant::now();
        }
        let (line, game) = match stream.line(|| is_stopped() || written.elapsed() >= BETWEEN_WRITES)
        {
            Ok(Some(line)) if line.trim().is_empty() => continue,
            Ok(Some(line)) => (line.clone(), parse::<Exported>(Provider::Lichess.name(), &line)),
            Ok(None) => return Ok(()),
            Err(NetError::Stopped) if !is_stopped() => continue,
            Err(ref error @ NetError::LongLine(_, ref start)) => {
                (start.clone(), Err(error.clone()))
            }
            Err(error) => return Err(error.into()),
        };
        number += 1;
        let game = match game {
            Ok(game) => game,
            Err(error) => {
                let name =
                    id_in(&line).map_or(format!("Game {number}"), |id| format!("{LICHESS}/{id}"));
                download.tally.skip(format!("{name}: {error} The next fetch tries it again."));
                is_held_back = true;
                continue;
            }
        };
        let end = game.status.end(None);
        match end.map(|it| it.cause) {
            None | Some(Cause::Aborted) => {}
            _ if !is_played_here(&game.variant) => download.tally.variants += 1,
            _ => download.offer(&game.pgn),
        }
        if download.limits.last.is_some() {
            // The newest come first, so the mark goes back with them.
            download.mark.since = game.created_at;
            continue;
        }
        if game.created_at < latest {
            (download.mark.since, is_held_back) = (since, true);
        }
        // The next fetch must reach back to the first game that is still going on.
        if !is_held_back {
            download.mark.since = game.created_at;
        }
        (is_held_back, latest) = (is_held_back || end.is_none(), game.created_at);
    }
    Ok(())
}

/// A game's line starts with its id, so even one that cannot be parsed may have it.
fn id_in(line: &str) -> Option<Id> {
    let (id, _) = line.strip_prefix(r#"{"id":""#)?.split_once('"')?;
    Id::try_from(id.to_owned()).ok()
}
