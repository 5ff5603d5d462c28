//! The facts about a game: its players, event, date and so on.

use super::{Game, NodeId};
use crate::engine::{Bitboard, Color, Position};

/// The rules that a `Variant` tag can name and that are played here.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variant {
    Standard,
    Chess960,
    /// A pace or a kind of start, which leaves the rules of castling open.
    Either,
}

/// What a site may write before or after the name of the rules.
#[rustfmt::skip]
const FILLERS: [&str; 21] = [
    "chess", "game", "unrated", "rated", "casual", "fromposition", "odds", "ultrabullet",
    "hyperbullet", "bullet", "superblitz", "blitz", "lightning", "rapid", "slow", "correspondence",
    "daily", "live", "untimed", "none", "otb",
];

impl Variant {
    pub fn from_name(name: &str) -> Option<Variant> {
        let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
        let letters = letters.to_lowercase();
        match FILLERS.iter().fold(letters.clone(), |rest, word| rest.replace(word, "")).as_str() {
            "" if letters != "chess" => Some(Variant::Either),
            "" | "standard" | "normal" | "regular" | "classic" | "classical" | "orthodox"
            | "traditional" => Some(Variant::Standard),
            "960"
            | "fischerandom"
            | "fischerrandom"
            | "fischer"
            | "frc"
            | "dfrc"
            | "wildfr"
            | "freestyle"
            | "double960"
            | "doublefischerrandom" => Some(Variant::Chess960),
            _ => None,
        }
    }
}

impl Game {
    /// The value of a tag such as `White`. The letter case of the name does not matter.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Every tag's name and value, in the order they were first set.
    ///
    /// A `Result` or `FEN` tag is what a file said. [`result`](Game::result) is how things stand.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Adds a tag, or changes its value.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }

    /// Removes a tag, if it is there.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    /// Whether the `Variant` tag, a shuffled starting position or its castling makes it Chess960.
    pub fn is_chess960(&self) -> bool {
        let start = self[NodeId::START].position();
        let mut castlings = Color::ALL.into_iter().flat_map(|color| start.castlings(color));
        let home = [0, 1, 6, 7].map(Bitboard::rank).into_iter().fold(Bitboard::EMPTY, |a, b| a | b);
        let is_unplayed = start.occupied() == home && start.castling.len() == 4;
        castlings.any(|castling| !castling.is_classical())
            || is_unplayed && start.placement != Position::start().placement
            || self.tag("Variant").and_then(Variant::from_name) == Some(Variant::Chess960)
    }
}
