//! The report on the latest of My games, for a day's plan and the page of progress.

use super::{
    folders::Folders,
    my_games::{MyGame, MyGames},
    reviews::Reviews,
};
use crate::coach::report::{Analysis, Entry, Report, USUAL_GAMES, gather, stored};

/// Only so many of the latest games are analysed unasked.
pub const LATEST: usize = 30;
/// So many are enough to name a habit, and keep someone at the screen waiting only for seconds.
pub const WHILE_WAITING: usize = 12;

/// An analysis of at most so many games.
#[derive(Clone, Copy)]
pub struct CatchUp<'a> {
    pub analysis: &'a Analysis<'a>,
    pub most: usize,
}

pub fn entries(games: impl Iterator<Item = MyGame>) -> impl Iterator<Item = Entry> {
    games.filter(|it| it.result.is_some()).filter_map(|it| it.entry().ok())
}

/// Gives how many of the latest games are still not analysed.
pub fn catch_up(mine: &MyGames, folders: Option<&Folders>, wanted: Option<CatchUp>) -> usize {
    let cache = Reviews::new(folders);
    let is_waiting = |it: &MyGame| stored(it.entry(), &cache, None).waiting > 0;
    let latest = mine.iter().filter(|it| it.result.is_some()).take(LATEST);
    let mut waiting = Vec::from_iter(latest.filter(is_waiting));
    if let Some(CatchUp { analysis, most }) = wanted {
        let first = Vec::from_iter(entries(waiting.drain(..most.min(waiting.len()))));
        // It fails only when it is called off, and then nobody waits for the count.
        gather(first, &cache, None, analysis).ok();
    }
    waiting.len()
}

/// From the games that have been analysed.
pub fn report(mine: &MyGames, folders: Option<&Folders>, rating: Option<u16>) -> Report {
    stored(entries(mine.iter()).take(USUAL_GAMES), &Reviews::new(folders), rating)
}
