//! From which side each chapter of a repertoire is drilled.

use std::fmt;

use arbiter::{engine::Color, game::Game};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredSides", into = "StoredSides")]
pub enum Sides {
    One(Color),
    /// Each chapter from the side that it faces.
    Both,
}

#[derive(Serialize, Deserialize)]
struct StoredSides {
    black: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    both: bool,
}

impl From<StoredSides> for Sides {
    fn from(StoredSides { black, both }: StoredSides) -> Sides {
        if both { Sides::Both } else { Sides::One(if black { Color::Black } else { Color::White }) }
    }
}

impl From<Sides> for StoredSides {
    fn from(sides: Sides) -> StoredSides {
        StoredSides { black: sides == Sides::One(Color::Black), both: sides == Sides::Both }
    }
}

impl Sides {
    /// With the games to drill, by their index, and the person's side in each.
    ///
    /// A side that is asked for holds for every chapter, unless the file has chapters for both: then
    /// it leaves out the other side's. A chapter that names no side goes with the first that does.
    pub(super) fn of(games: &[Game], asked: Option<Color>) -> (Sides, Vec<(usize, Color)>) {
        let named = Vec::from_iter(games.iter().map(faced));
        let usual = asked.or(named.iter().flatten().next().copied()).unwrap_or(Color::White);
        if !Color::ALL.into_iter().all(|it| named.contains(&Some(it))) {
            return (Sides::One(usual), (0..games.len()).map(|it| (it, usual)).collect());
        }
        let sides = asked.map_or(Sides::Both, Sides::One);
        let chapters = named.into_iter().map(|it| it.unwrap_or(usual)).enumerate();
        (sides, chapters.filter(|it| sides.has(it.1)).collect())
    }

    pub fn has(self, side: Color) -> bool {
        self != Sides::One(!side)
    }

    pub fn only(self) -> Option<Color> {
        if let Sides::One(side) = self { Some(side) } else { None }
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Sides::One(side) => side.fmt(f),
            Sides::Both => f.write_str("White or Black"),
        }
    }
}

pub(super) fn faced(game: &Game) -> Option<Color> {
    let side =
        |name: &str| Color::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name.trim()));
    ["TrainingSide", "Orientation"].into_iter().find_map(|tag| side(game.tag(tag)?))
}
