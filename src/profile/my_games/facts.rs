//! What is known of a game without reading it again.

use arbiter::notation::pgn::Summary;
use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};

use super::identity::Identity;
use crate::{
    collections::collection::{Field, SLOTS, columns_of},
    game_text,
};

const SEPARATOR: char = '\0';

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Facts {
    pub identity: Identity,
    /// The list's columns, in one string, which is quicker to load than ten.
    columns: String,
    /// White's, doubled.
    pub points: Option<u8>,
    /// The year, month and day, with 0 for what is not known.
    day: (i16, i8, i8),
    /// The hour, minute and second at which it began.
    time: (i8, i8, i8),
}

impl Facts {
    /// For a game that was skimmed with its moves.
    pub fn of(game: &Summary) -> Facts {
        let columns = columns_of(game);
        let time = game.tags(["UTCTime", "StartTime", "Time"]).into_iter().flatten().next();
        let mut facts = Facts {
            identity: Identity::of(game),
            columns: String::new(),
            points: game.main_line.points,
            day: game_text::day(&columns[Field::Date.slot()]),
            time: game_text::time(&time.unwrap_or_default()),
        };
        facts.set_columns(columns.each_ref().map(|it| &**it));
        facts
    }

    /// In the order of `Field`.
    pub fn columns(&self) -> [&str; SLOTS] {
        let mut values = self.columns.split(SEPARATOR);
        std::array::from_fn(|_| values.next().unwrap_or_default())
    }

    pub fn set_columns(&mut self, values: [&str; SLOTS]) {
        self.columns = values.map(|it| it.replace(SEPARATOR, " ")).join(&SEPARATOR.to_string());
    }

    pub fn date(&self) -> Option<Date> {
        game_text::date(self.day)
    }

    /// When it began, in seconds of Unix time: as early as its tags allow.
    pub fn began(&self) -> Option<i64> {
        let ((year, month, day), (hour, minute, second)) = (self.day, self.time);
        let date = game_text::date((year, month.max(1), day.max(1)))?;
        let time = date.to_datetime(Time::new(hour, minute, second, 0).ok()?);
        Some(time.duration_since(Date::constant(1970, 1, 1).into()).as_secs())
    }
}
