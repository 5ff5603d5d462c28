//! Fetching the person's games from a site into My games, and remembering the account.

use std::time::{Duration, Instant};

use arbiter::{engine::Color, game::Game, notation::pgn::Skimmer};

use super::{
    adding::{Adding, NewGame},
    identity::{Identity, Known},
    imported,
};
use crate::{
    online::fetch::{FetchError, Fetched, Mark, Offered, Order, Provider, Store, Tally, fetch},
    profile::{
        accounts::{self, Account},
        folders::Folders,
    },
};

/// Each write copies the whole file, so the pause after one is this many times as long as it took.
const PAUSE_PER_WRITE: u32 = 50;

/// What a fetch with no limits brings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Every game that is lacking.
    All,
    /// It leaves out the older games, if the first fetch did.
    New,
}

/// Which mark of the account a fetch moves on.
#[derive(Clone, Copy)]
enum Moves {
    All,
    Latest,
    /// It leaves a gap after the account's marks.
    Neither,
}

struct Destination<'a> {
    folders: &'a Folders,
    adding: Adding,
    site: Provider,
    account: Account,
    moves: Moves,
    next_write: Instant,
    deleted: Known,
    warnings: Vec<String>,
}

/// `own_name` is as for [`MyGames::load`](super::MyGames::load).
pub fn fetch_mine(order: Order, extent: Extent, folders: &Folders, own_name: &str) -> Fetched {
    let opened = Adding::open(folders, own_name).and_then(|it| Ok((it, accounts::load(folders)?)));
    let (adding, mut accounts) = match opened {
        Ok(opened) => opened,
        Err(error) => return (Tally::default(), Err(error.into())),
    };
    // The marks say nothing of a file that has been deleted since.
    let is_sound =
        |it: &Account| it.is_of(order.player) && adding.has_played_as(&it.name.to_string());
    let known = accounts.remove(&order.provider).filter(is_sound);
    let is_limited = !order.limits.is_none();
    let (moves, mark) = match &known {
        None if is_limited => (Moves::Latest, Mark::default()),
        None => (Moves::All, Mark::default()),
        Some(_) if is_limited => (Moves::Neither, Mark::default()),
        Some(Account { latest: Some(mark), .. }) if extent == Extent::New => {
            (Moves::Latest, mark.clone())
        }
        Some(account) => (Moves::All, account.all.clone()),
    };
    let account = known.unwrap_or_else(|| Account::new(order.player.clone()));
    let (site, next_write) = (order.provider, Instant::now());
    let mut warnings = Vec::new();
    let deleted = imported::deleted(folders).unwrap_or_else(|error| {
        warnings.push(error.to_string());
        Known::default()
    });
    let mut destination =
        Destination { folders, adding, site, account, moves, next_write, deleted, warnings };
    let (mut tally, ending) = fetch(order, mark, &mut destination);
    tally.warnings = destination.warnings;
    (tally, ending)
}

impl Destination<'_> {
    fn remember(&mut self, mark: &Mark) -> Result<(), FetchError> {
        match self.moves {
            Moves::All => {
                self.account.all = mark.clone();
                self.account.latest.take_if(|it| it.since <= mark.since);
            }
            Moves::Latest => self.account.latest = Some(mark.clone()),
            Moves::Neither => {}
        }
        let damage = accounts::set(self.folders, self.site, Some(self.account.clone()))?;
        self.warnings.extend(damage.map(|it| it.to_string()));
        Ok(())
    }
}

impl Store for Destination<'_> {
    fn offer(&mut self, text: &str, game: &Game) -> Offered {
        let name = self.account.name.to_string();
        let is_named = |side: &Color| {
            game.tag(&side.to_string()).is_some_and(|it| it.eq_ignore_ascii_case(&name))
        };
        let mut skimmer = Skimmer::new(text.as_bytes());
        match (Color::ALL.into_iter().find(is_named), skimmer.next_with_moves()) {
            // A game that was given up before its first move is nothing to learn from.
            (Some(_), Ok(Some(game))) if game.main_line.positions.len() < 2 => Offered::Known,
            (Some(_), Ok(Some(game))) if self.deleted.has(&Identity::of(game)) => Offered::Known,
            (Some(side), Ok(Some(_))) => {
                match self.adding.offer(NewGame::new(skimmer.current(), side)) {
                    true => Offered::New,
                    false => Offered::Known,
                }
            }
            _ => Offered::Foreign,
        }
    }

    fn write(&mut self, mark: &Mark) -> Result<(), FetchError> {
        let start = Instant::now();
        self.adding.write()?;
        self.remember(mark)?;
        self.next_write = start + (start.elapsed() * PAUSE_PER_WRITE).min(Duration::from_secs(30));
        Ok(())
    }

    fn is_write_due(&self) -> bool {
        Instant::now() >= self.next_write
    }

    /// A name that the site does not know is not remembered.
    fn finish(&mut self, mark: &Mark, is_whole: bool) -> Result<(), FetchError> {
        self.adding.write()?;
        if is_whole || self.adding.added > 0 { self.remember(mark) } else { Ok(()) }
    }

    fn counts(&self) -> (usize, usize) {
        (self.adding.added, self.adding.count())
    }
}
