//! The ratings that can be played at, and how each plays.

use std::{fmt, str::FromStr};

/// On Lichess's scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(u16);

/// How the network's chances become a choice.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Style {
    /// Above one it plays unlikely moves more often than the network says, and below one less.
    pub spread: f32,
    /// Each point of winning chances that a move loses divides its odds by e to this power.
    pub care: f32,
}

const STEP: u16 = 200;
/// The spread and the care at each step from the lowest rating.
const STYLES: [(f32, f32); 10] = [
    (1.85, 0.0),
    (1.45, 0.0),
    (1.17, 0.0),
    (1.0, 0.0),
    (0.96, 0.011),
    (0.92, 0.027),
    (0.86, 0.043),
    (0.84, 0.047),
    (0.74, 0.072),
    (0.5, 0.28),
];

impl Rating {
    pub const LOWEST: Rating = Rating(600);
    pub const USUAL: Rating = Rating(1500);
    pub const HIGHEST: Rating = Rating(2400);

    pub fn new(number: u16) -> Option<Rating> {
        (Rating::LOWEST.0..=Rating::HIGHEST.0).contains(&number).then_some(Rating(number))
    }

    /// The round one that is nearest to any number.
    pub fn near(number: u16) -> Rating {
        Rating((number.clamp(Rating::LOWEST.0, Rating::HIGHEST.0) + 50) / 100 * 100)
    }

    pub fn round_ones() -> impl Iterator<Item = Rating> {
        (Rating::LOWEST.0..=Rating::HIGHEST.0).step_by(100).map(Rating)
    }

    pub const fn number(self) -> u16 {
        self.0
    }

    pub fn style(self) -> Style {
        let above = self.0 - Rating::LOWEST.0;
        let low = STYLES[usize::from(above / STEP)];
        let high = STYLES[usize::from(above.div_ceil(STEP))];
        let between = |low, high| low + (high - low) * f32::from(above % STEP) / f32::from(STEP);
        Style { spread: between(low.0, high.0), care: between(low.1, high.1) }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("Expected a rating from {} to {}.", Rating::LOWEST, Rating::HIGHEST)]
pub struct NoSuchRating;

impl FromStr for Rating {
    type Err = NoSuchRating;

    fn from_str(text: &str) -> Result<Rating, NoSuchRating> {
        text.parse().ok().and_then(Rating::new).ok_or(NoSuchRating)
    }
}
