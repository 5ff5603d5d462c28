//! The names of openings, looked up by position so that transpositions count.

use std::{collections::HashMap, iter, sync::LazyLock};

use arbiter::{
    engine::Position,
    game::{Game, NodeId},
    notation::san,
};

const LINES: &str = include_str!("../../assets/openings.txt");
/// No later position is looked up. The longest line has room to be reached slowly.
const LAST_MOVE: u32 = 25;

static BOOK: LazyLock<HashMap<u64, (&str, String)>> = LazyLock::new(|| replay().collect());

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Opening {
    pub eco: &'static str,
    pub name: &'static str,
}

/// The last named position on the way to the game's current place.
pub fn name(game: &Game) -> Option<Opening> {
    name_at(game, game.current())
}

pub fn name_at(game: &Game, node: NodeId) -> Option<Opening> {
    let way_back = iter::successors(Some(node), |&id| game[id].parent());
    let positions = way_back.filter(|&id| id != NodeId::START).map(|id| game[id].position());
    let mut early = positions.filter(|position| position.move_number() <= LAST_MOVE);
    early.find_map(|position| of_key(position.key()))
}

/// For a game from its first move, given the keys of its positions.
pub fn of_keys(keys: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator) -> Option<Opening> {
    keys.take(2 * LAST_MOVE as usize).rev().find_map(of_key)
}

/// The opening, without its variation, of the first line that has an ECO code.
pub fn name_of_eco(eco: &str) -> Option<&'static str> {
    static NAMES: LazyLock<HashMap<&str, String>> =
        LazyLock::new(|| Vec::from_iter(replay()).into_iter().rev().map(|it| it.1).collect());
    NAMES.get(eco.get(..3)?).map(|name| name.split(':').next().unwrap_or(name))
}

fn of_key(key: u64) -> Option<Opening> {
    BOOK.get(&key).map(|(eco, name)| Opening { eco, name })
}

fn lines() -> impl Iterator<Item = &'static str> {
    LINES.lines().filter(|line| !line.starts_with('#'))
}

/// A line that cannot be played is left out, and a test makes sure that there is none.
fn replay() -> impl Iterator<Item = (u64, (&'static str, String))> {
    let mut above = vec![(Position::start(), "")];
    lines().filter_map(move |line| {
        let depth = line.len() - line.trim_start().len();
        let (moves, label) = line.split_once(" | ")?;
        let (eco, name) = label.split_once(' ')?;
        above.truncate(depth + 1);
        let (mut position, family) = *above.get(depth)?;
        for text in moves.split_whitespace() {
            position = position.play(san::parse(&position, text).ok()?).ok()?;
        }
        let (family, name) = match name.split_once(':') {
            Some(("", _)) => (family, format!("{family}{name}")),
            parts => (parts.map_or(name, |(family, _)| family), name.to_owned()),
        };
        above.push((position, family));
        Some((position.key(), (eco, name)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(moves: &str) -> Option<String> {
        let mut game = Game::default();
        for text in moves.split_whitespace() {
            game.play(san::parse_in_game(&game, text).unwrap()).unwrap();
        }
        name(&game).map(|Opening { eco, name }| format!("{eco} {name}"))
    }

    #[test]
    fn every_line_is_legal_and_reaches_a_position_of_its_own() {
        assert_eq!(replay().count(), lines().count());
        for (key, entry @ (eco, name)) in &replay().collect::<Vec<_>>() {
            assert_eq!(&BOOK[key], entry);
            assert!(matches!(eco.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']), "{name}");
            assert!(name.starts_with(char::is_uppercase), "{name}");
        }
    }

    #[test]
    fn the_last_named_position_gives_the_name_in_any_move_order() {
        assert_eq!(named(""), None);
        assert_eq!(named("e4 c5 c3 h5 h4").unwrap(), "B22 Sicilian Defence: Alapin Variation");
        assert_eq!(named("c4 e6 Nc3 Bb4 d4 Nf6").unwrap(), "E20 Nimzo-Indian Defence");
    }
}
