//! How much chess the person says they know.

use std::{fmt, ops::RangeInclusive};

/// Up to this rating, a player is spoken to as a beginner.
const HIGHEST_BEGINNER: u16 = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Experience {
    Unasked,
    /// The question was put, and not answered.
    Unknown,
    New,
    KnowsRules,
    /// On Lichess's scale.
    Rated(u16),
}

impl Experience {
    pub const RATINGS: RangeInclusive<u16> = 400..=3200;

    /// The rating that was given, or that is usual for the answer.
    pub fn rating(self) -> Option<u16> {
        match self {
            Experience::Unasked | Experience::Unknown => None,
            Experience::New => Some(600),
            Experience::KnowsRules => Some(800),
            Experience::Rated(rating) => Some(rating),
        }
    }

    pub fn is_beginner(self) -> bool {
        self.rating().is_some_and(|it| it <= HIGHEST_BEGINNER)
    }
}

impl fmt::Display for Experience {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Experience::Unasked | Experience::Unknown => f.write_str("not given"),
            Experience::New => f.write_str("new to chess"),
            Experience::KnowsRules => f.write_str("knows the rules"),
            Experience::Rated(rating) => write!(f, "rated {rating}"),
        }
    }
}
