//! A fetch under way: which games it wants, what it has brought, and how far it has come.

use std::collections::BTreeSet;

use arbiter::{game::Game, notation::pgn};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::tally::{Month, Tally};
use crate::{
    files::{input::ReadError, stored::StoreError},
    game_text::ends_with_result,
    online::error::{NetError, clause, tidy},
};

#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    #[error(transparent)]
    Net(#[from] NetError),
    #[error(transparent)]
    File(#[from] ReadError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{0}: Games can be added only to a plain PGN file, and this is not one.")]
    NotPgn(String),
    #[error("{0}: Another Arbiter is adding games to this file.")]
    Busy(String),
}

/// Where the next fetch is to start.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// In the site's own terms.
    pub since: u64,
    /// The months before that which are still to be fetched.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub missing: BTreeSet<Month>,
}

/// The part of a player's games that is wanted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Limits {
    pub last: Option<usize>,
    pub since: Option<Date>,
}

impl Limits {
    pub fn is_none(self) -> bool {
        self == Limits::default()
    }
}

pub enum Offered {
    New,
    Known,
    /// Neither side is the player's.
    Foreign,
}

/// Where the games go.
pub trait Store {
    /// Takes a sound, finished game.
    fn offer(&mut self, text: &str, game: &Game) -> Offered;

    /// The games first, and then the mark that says so.
    fn write(&mut self, mark: &Mark) -> Result<(), FetchError>;

    /// Whether a write before the end is worth its cost now.
    fn is_write_due(&self) -> bool {
        true
    }

    /// The last write. `is_whole` says that nothing stopped the fetch.
    fn finish(&mut self, mark: &Mark, is_whole: bool) -> Result<(), FetchError>;

    /// How many games it has written, and how many it holds with those.
    fn counts(&self) -> (usize, usize);
}

pub(super) struct Download<'a> {
    pub tally: Tally,
    /// It is stored with the games that are written next.
    pub mark: Mark,
    pub limits: Limits,
    pub store: &'a mut dyn Store,
    pub progress: &'a dyn Fn(&Tally),
}

impl Download<'_> {
    /// Takes the text of one game, unless the store has it or it is too old.
    pub fn offer(&mut self, text: &str) {
        let text = text.trim();
        let mut records = pgn::Reader::new(text.as_bytes()).flatten();
        let has_end = ends_with_result(text.as_bytes());
        match (records.next(), records.next()) {
            (Some(record), _) if self.is_too_old(&record.game) => {}
            (Some(pgn::Record { fault: Some(fault), game, .. }), _) => {
                self.skip(&game, &clause(fault))
            }
            (Some(record), None) if has_end && record.game.result().is_none() => {}
            (Some(record), None) if has_end => match self.store.offer(text, &record.game) {
                Offered::New => self.tally.added += 1,
                Offered::Known => self.tally.known += 1,
                Offered::Foreign => self.skip(&record.game, "Neither player has that name"),
            },
            _ => self.tally.skip("What came for a game is not one game in PGN.".to_owned()),
        }
    }

    fn skip(&mut self, game: &Game, why: &str) {
        let place = ["Link", "Site"].iter().find_map(|it| game.tag(it)).unwrap_or("A game");
        self.tally.skip(format!("{}: {why}.", tidy(place, 80)));
    }

    fn is_too_old(&self, game: &Game) -> bool {
        let date = |name| Date::strptime("%Y.%m.%d", game.tag(name)?).ok();
        let date = || date("UTCDate").or_else(|| date("Date"));
        self.limits.since.is_some_and(|since| date().is_some_and(|it| it < since))
    }

    pub fn has_enough(&self) -> bool {
        self.limits.last.is_some_and(|it| self.tally.added + self.tally.known >= it)
    }

    pub fn write(&mut self) -> Result<(), FetchError> {
        if self.store.is_write_due() {
            self.store.write(&self.mark)?;
        }
        (self.progress)(&self.tally);
        Ok(())
    }
}
