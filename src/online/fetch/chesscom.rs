//! Chess.com gives a player's games by the month in which they ended.

use serde::Deserialize;

use super::{
    download::{Download, FetchError},
    file::UUID_TAG,
    tally::Month,
};
use crate::online::{
    error::{BadData, NetError},
    lichess::terms::Name,
    site::Site,
};

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Archive {
    games: Vec<Archived>,
}

#[derive(Deserialize)]
struct Archived {
    uuid: Option<String>,
    pgn: Option<String>,
    rules: Option<String>,
}

/// Reads the month from the end of an archive's URL. The URL itself is never requested.
fn month_of(address: &str) -> Option<Month> {
    let mut numbers = address.rsplit('/').map(|it| it.parse::<u64>().ok());
    let month = numbers.next()?.filter(|it| (1..=12).contains(it))?;
    Some(Month(numbers.next()?.filter(|it| (2000..2200).contains(it))? * 100 + month))
}

pub fn fetch(
    site: &Site,
    player: &Name,
    download: &mut Download,
    is_stopped: &dyn Fn() -> bool,
) -> Result<(), FetchError> {
    let player = player.to_string().to_lowercase();
    let listed: Archives = site
        .get("/pub/player/{}/games/archives")
        .at(&player)
        .json()
        .map_err(|it| it.about("player"))?;
    let months: Option<Vec<Month>> = listed.archives.iter().map(|it| month_of(it)).collect();
    let mut months = months.ok_or(NetError::Unusable(site.name(), BadData::Archive))?;
    months.sort_unstable();
    months.dedup();
    // Its answers may be half a day old, so the month before the last can still grow.
    let last_sure = months.iter().rev().nth(1).or(months.last()).map_or(0, |it| it.0);
    months.retain(|it| it.0 >= download.mark.since || download.mark.missing.contains(it));
    let first =
        download.limits.since.map_or(0, |it| it.year().max(0) as u64 * 100 + it.month() as u64);
    months.retain(|it| it.0 >= first);
    let is_newest_first = download.limits.last.is_some();
    if is_newest_first {
        months.reverse();
    }
    for (done, &month) in months.iter().enumerate() {
        if download.has_enough() {
            break;
        }
        download.tally.months = Some((done, months.len()));
        download.mark.since = month.0.min(last_sure).max(download.mark.since);
        download.write()?;
        if is_stopped() {
            return Err(NetError::Stopped.into());
        }
        let call = site.get("/pub/player/{}/games/{}").at(&player).at(month);
        let mut found: Archive = match call.json() {
            Ok(found) => found,
            // Some months fail for good, and must not keep the later ones from coming.
            Err(
                error @ (NetError::NotFound(..) | NetError::Trouble(..) | NetError::Unusable(..)),
            ) => {
                download.mark.missing.insert(month);
                download.tally.missed_months.push((month, error.about("archive")));
                continue;
            }
            Err(error) => return Err(error.into()),
        };
        download.mark.missing.remove(&month);
        if is_newest_first {
            found.games.reverse();
        }
        for Archived { uuid, pgn, rules } in found.games {
            if download.has_enough() {
                break;
            }
            match pgn {
                Some(pgn) if matches!(rules.as_deref(), None | Some("chess" | "chess960")) => {
                    download.offer(&with_uuid(&pgn, uuid.as_deref()))
                }
                _ => download.tally.variants += 1,
            }
        }
    }
    Ok(())
}

/// As the last of its tags.
fn with_uuid(pgn: &str, uuid: Option<&str>) -> String {
    let uuid = uuid
        .filter(|it| it.len() <= 64 && it.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'));
    match (uuid, pgn.split_once("]\n\n")) {
        (Some(uuid), Some((tags, moves))) => format!("{tags}]\n[{UUID_TAG} \"{uuid}\"]\n\n{moves}"),
        _ => pgn.to_owned(),
    }
}
