//! A game for a report, and what its tags say.

use std::time::Duration;

use arbiter::{
    engine::Color,
    game::{Game, TimeControl},
};
use jiff::civil::Date;

use crate::{coach::findable::tagged_rating, game_text};

pub struct Entry {
    /// In its file or list, from 1.
    pub number: u64,
    pub game: Game,
    /// The player's.
    pub side: Color,
}

/// A day and a time of day. One that is not known comes before all others.
pub type WhenPlayed = ((i16, i8, i8), (i8, i8, i8));

/// Given a way to look up a tag.
pub fn when_played(tag: impl Fn(&str) -> Option<String>) -> WhenPlayed {
    let [day, time] = [["UTCDate", "Date"], ["UTCTime", "Time"]].map(|names| {
        names.into_iter().filter_map(&tag).find(|it| !it.starts_with('?')).unwrap_or_default()
    });
    (game_text::day(&day), game_text::time(&time))
}

impl Entry {
    pub fn date(&self) -> Option<Date> {
        let date = |name| game_text::date(game_text::day(self.game.tag(name)?));
        date("Date").or_else(|| date("UTCDate"))
    }

    pub fn rating(&self) -> Option<u16> {
        tagged_rating(&self.game, self.side)
    }

    /// Each side's time for forty moves, if the game says. With no clock there is no end to it.
    pub fn time_allowed(&self) -> Option<Duration> {
        let tag = self.game.tag("TimeControl")?.trim();
        // Periods, as in `40/7200`, are for slow games only.
        if tag == "-" || tag.contains('/') || self.is_correspondence() {
            return Some(Duration::MAX);
        }
        match tag.strip_prefix("0+") {
            Some(increment) => {
                Some(Duration::from_secs(increment.parse::<u16>().ok()?.into()) * 40)
            }
            None => TimeControl::from_tag(tag).ok().map(|it| it.base + it.increment * 40),
        }
    }

    /// Whether each move has its own time, as `1/86400` at Chess.com and `3 days per move` at Lichess
    /// say. No clock runs low then, and Chess.com records the time used in place of the time left.
    pub(super) fn is_correspondence(&self) -> bool {
        let tag = self.game.tag("TimeControl");
        tag.is_some_and(|it| it.trim().starts_with("1/") || it.contains("per move"))
    }
}
