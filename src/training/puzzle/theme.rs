//! Which puzzles are wanted.

use std::{collections::BTreeSet, fmt, str::FromStr};

use arbiter::notation::puzzle::Puzzle;

const MOST_THEMES: usize = 200;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Filter {
    pub theme: Option<String>,
    pub ratings: Option<Ratings>,
}

/// The lowest and the highest, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ratings(pub u16, pub u16);

impl Filter {
    pub fn fits<'a>(&self, rating: Option<u16>, themes: impl Iterator<Item = &'a str>) -> bool {
        let is_within = |Ratings(low, high)| rating.is_some_and(|it| (low..=high).contains(&it));
        self.ratings.is_none_or(is_within) && self.fits_themes(themes)
    }

    pub fn fits_themes<'a>(&self, mut themes: impl Iterator<Item = &'a str>) -> bool {
        self.theme.as_ref().is_none_or(|it| themes.any(|theme| is_same(theme, it)))
    }

    pub fn admits(&self, puzzle: &Puzzle) -> bool {
        self.fits(puzzle.rating, puzzle.themes.iter().map(String::as_str))
    }

    /// Says that no puzzle fits, and lists a file's themes if the wanted one is not among them.
    pub fn lack(&self, themes: &BTreeSet<String>) -> String {
        let theme = self.theme.as_ref().map(|theme| format!(" with the theme \"{theme}\""));
        let rated = self.ratings.map(|ratings| format!(" rated {ratings}"));
        let lack =
            format!("There is no puzzle{}.", String::from_iter(theme.into_iter().chain(rated)));
        if themes.is_empty() || self.fits_themes(themes.iter().map(String::as_str)) {
            return lack;
        }
        format!("{lack} Its themes are {}.", Vec::from_iter(themes.clone()).join(", "))
    }
}

/// Adds a puzzle's themes to those of its file, up to a limit.
pub fn note_themes<'a>(known: &mut BTreeSet<String>, themes: impl Iterator<Item = &'a str>) {
    for theme in themes {
        if known.len() < MOST_THEMES && !known.contains(theme) {
            known.insert(theme.to_owned());
        }
    }
}

/// `mateIn2`, `mate-in-2` and `Mate in 2` are one theme.
fn is_same(one: &str, other: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// Whether a theme says what a puzzle teaches, and not its length, its source or how much it wins.
pub fn is_telling(theme: &str) -> bool {
    const UNTELLING: [&str; 12] = [
        "oneMove",
        "short",
        "long",
        "veryLong",
        "master",
        "masterVsMaster",
        "superGM",
        "mate",
        "crushing",
        "advantage",
        "equality",
        "middlegame",
    ];
    !UNTELLING.contains(&theme)
}

/// `mateIn2` as `mate in 2`.
pub fn in_words(theme: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for c in theme.chars() {
        if last.is_alphabetic() && (c.is_uppercase() || c.is_numeric()) {
            words.push(' ');
        }
        words.extend(c.to_lowercase());
        last = c;
    }
    words
}

/// Why a text is no range of ratings.
#[derive(Debug, thiserror::Error)]
pub enum RatingsError {
    #[error("Give two ratings, like 1200-1600. Either may be left out.")]
    NotARange,
    #[error("The lower rating comes first.")]
    Reversed,
}

impl Ratings {
    pub fn near(rating: u16) -> Ratings {
        const EACH_SIDE: u16 = 150;
        Ratings(rating.saturating_sub(EACH_SIDE), rating.saturating_add(EACH_SIDE))
    }
}

impl FromStr for Ratings {
    type Err = RatingsError;

    fn from_str(text: &str) -> Result<Ratings, Self::Err> {
        let bound = |text: &str, open| match text.trim() {
            "" => Some(open),
            number => number.parse().ok(),
        };
        let read = |(low, high)| Some(Ratings(bound(low, 0)?, bound(high, u16::MAX)?));
        match text.split_once('-').and_then(read) {
            Some(Ratings(low, high)) if low > high => Err(RatingsError::Reversed),
            read => read.ok_or(RatingsError::NotARange),
        }
    }
}

impl fmt::Display for Ratings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Ratings(low, u16::MAX) => write!(f, "from {low}"),
            Ratings(0, high) => write!(f, "up to {high}"),
            Ratings(low, high) => write!(f, "{low} to {high}"),
        }
    }
}
