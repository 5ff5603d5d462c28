//! The report on the latest of My games, for a day's plan and the page of progress.

use super::{
    folders::Folders,
    my_games::{MyGame, MyGames},
    reviews::Reviews,
};
use crate::coach::report::{Analysis, Entry, Report, USUAL_GAMES, gather, stored};

/// So many are analysed unasked, which takes some seconds the first time.
const LATEST: usize = 30;

pub fn entries(games: impl Iterator<Item = MyGame>) -> impl Iterator<Item = Entry> {
    let finished = games.filter(|it| it.result.is_some());
    finished.filter_map(|it| {
        Some(Entry { number: it.number as u64, side: it.side, game: it.load().ok()? })
    })
}

/// Gives how many of the latest games are still not analysed. With no `analysis` it only counts.
pub fn analyse_latest(
    mine: &MyGames,
    folders: Option<&Folders>,
    analysis: Option<&Analysis>,
) -> usize {
    let (latest, cache) = (|| entries(mine.iter()).take(LATEST), Reviews::new(folders));
    let analysed = analysis.and_then(|it| gather(Vec::from_iter(latest()), &cache, None, it).ok());
    analysed.unwrap_or_else(|| stored(latest(), &cache, None)).waiting
}

/// From the games that have been analysed.
pub fn report(mine: &MyGames, folders: Option<&Folders>, rating: Option<u16>) -> Report {
    stored(entries(mine.iter()).take(USUAL_GAMES), &Reviews::new(folders), rating)
}
