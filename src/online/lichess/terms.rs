//! The game that is asked for, and what Lichess allows of it.

use std::{fmt, str::FromStr, time::Duration};

use arbiter::{
    engine::Color,
    game::{Game, TimeControl},
    notation::fen,
};

use crate::{online::site::Call, play::StartPosition};

pub const DAYS: [u8; 7] = [1, 2, 3, 5, 7, 10, 14];
pub const AI_LEVELS: std::ops::RangeInclusive<u8> = 1..=8;
// A saved game has only its tags to say what its terms were, and a rematch reads them back.
pub(super) const DAYS_TAG: &str = "DaysPerMove";
pub(super) const AI_NAME: &str = "Lichess AI level ";
pub(super) const RATED_EVENT: &str = "Rated";
/// In seconds for a game of forty moves.
const RAPID: u64 = 480;
const BLITZ: u64 = 180;
const LONGEST: Duration = Duration::from_secs(180 * 60);

/// An account's name, which is safe in an address.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

#[derive(Debug, Clone, thiserror::Error)]
#[error("An account's name has 2 to 50 letters, digits, - and _.")]
pub struct BadName;

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Name, BadName> {
        let text = text.trim().trim_start_matches('@');
        let is_plain = text.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it));
        if is_plain && (2..=50).contains(&text.len()) {
            Ok(Name(text.to_owned()))
        } else {
            Err(BadName)
        }
    }
}

impl TryFrom<String> for Name {
    type Error = BadName;

    fn try_from(text: String) -> Result<Name, BadName> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Against {
    Anyone,
    Friend(Name),
    Ai(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Clock(TimeControl),
    /// For each move.
    Days(u8),
    Unlimited,
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Pace::Clock(control) => control.fmt(f),
            Pace::Days(1) => f.write_str("1 day a move"),
            Pace::Days(days) => write!(f, "{days} days a move"),
            Pace::Unlimited => f.write_str("no clock"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Terms {
    pub against: Against,
    pub pace: Pace,
    /// Without one, it is random.
    pub side: Option<Color>,
    pub start: StartPosition,
    pub is_rated: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NotAllowed {
    #[error(
        "Lichess lets a program seek only rapid games or slower, like 10+0 or 5+5. \
         Blitz can be played against a friend or the AI."
    )]
    FastSeek,
    #[error("Lichess lets no program play bullet. The fastest pace is blitz, like 3+0.")]
    Bullet,
    #[error("Lichess takes whole minutes up to 180, and up to {0} whole seconds for each move.")]
    Clock(u64),
    #[error("Correspondence has 1, 2, 3, 5, 7, 10 or 14 days for each move.")]
    Days,
    #[error("A game from a position needs a friend or the AI, and cannot be rated.")]
    Position,
    #[error("A game against the AI cannot be rated.")]
    RatedAi,
}

impl Terms {
    pub fn check(&self) -> Result<(), NotAllowed> {
        let is_seek = self.against == Against::Anyone;
        if matches!(self.start, StartPosition::Position(_)) && (is_seek || self.is_rated) {
            return Err(NotAllowed::Position);
        }
        if self.is_rated && matches!(self.against, Against::Ai(_)) {
            return Err(NotAllowed::RatedAi);
        }
        let TimeControl { base, increment } = match self.pace {
            Pace::Clock(control) => control,
            Pace::Days(days) if DAYS.contains(&days) => return Ok(()),
            Pace::Unlimited if !is_seek => return Ok(()),
            _ => return Err(NotAllowed::Days),
        };
        let (length, most) = ((base + 40 * increment).as_secs(), if is_seek { 180 } else { 60 });
        let is_round = base.as_millis().is_multiple_of(60_000)
            || [15_000, 30_000, 45_000, 90_000].contains(&base.as_millis());
        if is_seek && length < RAPID {
            Err(NotAllowed::FastSeek)
        } else if length < BLITZ {
            Err(NotAllowed::Bullet)
        } else if !is_round
            || base > LONGEST
            || increment.subsec_nanos() > 0
            || increment.as_secs() > most
        {
            Err(NotAllowed::Clock(most))
        } else {
            Ok(())
        }
    }

    /// A finished game again, with the sides changed. `side` is the one that the person had.
    pub fn rematch(game: &Game, side: Color) -> Option<Terms> {
        let opponent = game.tag(&(!side).to_string())?;
        let against = match opponent.strip_prefix(AI_NAME) {
            Some(level) => Against::Ai(level.parse().ok()?),
            None => Against::Friend(opponent.parse().ok()?),
        };
        let clock = game.tag("TimeControl").and_then(|it| TimeControl::from_tag(it).ok());
        let days = game.tag(DAYS_TAG).and_then(|it| it.parse().ok());
        Some(Terms {
            against,
            pace: clock.map(Pace::Clock).or(days.map(Pace::Days)).unwrap_or(Pace::Unlimited),
            side: Some(!side),
            start: StartPosition::of_rematch(game),
            is_rated: game.tag("Event").is_some_and(|it| it.starts_with(RATED_EVENT)),
        })
    }

    pub(super) fn fill_in<'a>(&self, call: Call<'a>) -> Call<'a> {
        let call = match (self.pace, &self.against) {
            (Pace::Clock(it), Against::Anyone) => call
                .field("time", it.base.as_secs_f64() / 60.0)
                .field("increment", it.increment.as_secs()),
            (Pace::Clock(it), _) => call
                .field("clock.limit", it.base.as_secs())
                .field("clock.increment", it.increment.as_secs()),
            (Pace::Days(days), _) => call.field("days", days),
            (Pace::Unlimited, _) => call,
        };
        let call = match self.start {
            StartPosition::Standard => call.field("variant", "standard"),
            StartPosition::Chess960(_) => call.field("variant", "chess960"),
            StartPosition::Position(it) => {
                call.field("variant", "fromPosition").field("fen", fen::write(&it))
            }
        };
        let call = call.field("color", self.side.map_or("random", Color::name));
        match self.against {
            Against::Ai(level) => call.field("level", level),
            _ => call.field("rated", self.is_rated),
        }
    }
}
