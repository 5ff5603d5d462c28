//! The built-in opening tree: what people played in a position, and how their games ended.
//!
//! `assets/tree.zst` is a packed list of positions in the order of their keys. Each is the step from
//! the last key, and a list of [`Count`]s.

use std::{cmp::Reverse, collections::HashSet, fmt, ops::Range, sync::LazyLock};

use super::{Rating, Situation, human};
use crate::{
    engine::{Color, Move, Position},
    game::{Game, NodeId},
};

/// Games are grouped by the mean of their two ratings. The last group has no upper end.
const LOWEST_RATING: u16 = 1000;
const GROUP_WIDTH: u16 = 200;
const RATED_GROUPS: u8 = 7;
const MASTERS: u8 = RATED_GROUPS;
const MOST_PLIES: usize = 40;
/// Fewer bits would let two positions share a key.
const KEY_BITS: u32 = 40;
/// In [`likely`], the network's word counts for so many games.
const NETWORKS_WEIGHT: f32 = 12.0;

/// A move's code, a group, and White's wins, the draws and Black's wins.
type Count = (u16, u8, [u32; 3]);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Players {
    /// Those near this rating.
    Rated(u16),
    Masters,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Played {
    pub mv: Move,
    /// White's wins, the draws, and Black's wins.
    pub results: [u64; 3],
}

impl Players {
    fn groups(self) -> Range<u8> {
        let Players::Rated(rating) = self else { return MASTERS..MASTERS + 1 };
        let edge = rating.saturating_sub(LOWEST_RATING - GROUP_WIDTH / 2) / GROUP_WIDTH;
        let edge = edge.clamp(1, u16::from(RATED_GROUPS) - 1) as u8;
        edge - 1..edge + 1
    }

    fn rating(self) -> Rating {
        match self {
            Players::Rated(rating) => Rating::near(rating),
            Players::Masters => Rating::HIGHEST,
        }
    }
}

impl fmt::Display for Players {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Range { start, end } = self.groups();
        let [low, high] = [start, end].map(|it| LOWEST_RATING + GROUP_WIDTH * u16::from(it));
        match self {
            Players::Masters => f.write_str("Masters"),
            _ if end == RATED_GROUPS => write!(f, "Players rated {low} or more"),
            _ => write!(f, "Players rated {low} to {high}"),
        }
    }
}

impl Played {
    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    /// A win is one, and a draw a half.
    pub fn points(&self, side: Color) -> f32 {
        self.results[2 * side as usize] as f32 + self.results[1] as f32 / 2.0
    }
}

struct Book {
    bytes: Vec<u8>,
    /// Each key, with where its counts are.
    positions: Vec<(u64, Range<usize>)>,
}

impl Book {
    fn read(bytes: Vec<u8>) -> Book {
        let (mut rest, mut key, mut positions) = (&bytes[..], 0, Vec::new());
        while let Ok(((step, counts), after)) = postcard::take_from_bytes::<(u64, &[u8])>(rest) {
            let end = bytes.len() - after.len();
            (rest, key) = (after, key + step);
            positions.push((key, end - counts.len()..end));
        }
        Book { bytes, positions }
    }

    fn played(&self, position: &Position, players: Players) -> Vec<Played> {
        let found = self.positions.binary_search_by_key(&short_key(position), |it| it.0).ok();
        let bytes = found.map(|at| &self.bytes[self.positions[at].1.clone()]);
        let mut counts: Vec<Count> =
            bytes.and_then(|it| postcard::from_bytes(it).ok()).unwrap_or_default();
        counts.retain(|it| players.groups().contains(&it.1));
        let sum = |mv: Move| {
            let own = || counts.iter().filter(|it| it.0 == mv.code());
            Played { mv, results: [0, 1, 2].map(|at| own().map(|it| u64::from(it.2[at])).sum()) }
        };
        let mut played = Vec::from_iter(position.legal_moves().into_iter().map(sum));
        played.retain(|it| it.games() > 0);
        played.sort_by_key(|it| Reverse(it.games()));
        played
    }
}

fn short_key(position: &Position) -> u64 {
    position.key() >> (u64::BITS - KEY_BITS)
}

/// The most played first. The first call unpacks the tree.
pub fn played(position: &Position, players: Players) -> Vec<Played> {
    static BOOK: LazyLock<Book> = LazyLock::new(|| {
        let packed: &[u8] = include_bytes!("../../assets/tree.zst");
        Book::read(zstd::decode_all(packed).expect("a test unpacks the tree"))
    });
    BOOK.played(position, players)
}

/// Each legal move with the chance that it is played, the likeliest first. It goes by the games, and
/// by the human-like network where those are few.
pub fn likely(situation: &Situation, players: Players) -> Vec<(Move, f32)> {
    let played = played(situation.position(), players);
    let all = played.iter().map(Played::games).sum::<u64>() as f32;
    let mut chances = human::chances(situation, players.rating());
    for (mv, chance) in &mut chances {
        let games = played.iter().find(|it| it.mv == *mv).map_or(0, Played::games) as f32;
        *chance = (games + NETWORKS_WEIGHT * *chance) / (all + NETWORKS_WEIGHT);
    }
    chances.sort_by(|one, other| other.1.total_cmp(&one.1));
    chances
}

/// Makes the tree from games.
#[derive(Default)]
pub struct Counter {
    /// A key, a move's code, a group and a result.
    moves: Vec<(u64, u16, u8, u8)>,
}

impl Counter {
    /// Says whether the game counts. It needs a result, and a rating that has a group.
    pub fn add(&mut self, game: &Game, players: Players) -> bool {
        let group = match players {
            Players::Masters => MASTERS,
            Players::Rated(..LOWEST_RATING) => return false,
            Players::Rated(rating) => {
                (((rating - LOWEST_RATING) / GROUP_WIDTH) as u8).min(RATED_GROUPS - 1)
            }
        };
        let Some(result) = game.result() else { return false };
        let (result, mut seen) = (result.winner().map_or(1, |it| 2 * it as u8), HashSet::new());
        for id in game.main_line().take(MOST_PLIES) {
            let key = short_key(game[game[id].parent().unwrap_or(NodeId::START)].position());
            let mv = game[id].last_move().filter(|_| seen.insert(key));
            self.moves.extend(mv.map(|mv| (key, mv.code(), group, result)));
        }
        true
    }

    /// Unpacked, and with only the positions that so many games went on from.
    pub fn into_bytes(mut self, fewest_games: usize) -> postcard::Result<Vec<u8>> {
        self.moves.sort_unstable();
        let (mut bytes, mut last_key) = (Vec::new(), 0);
        for moves in self.moves.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() >= fewest_games) {
            let count = |same: &[(u64, u16, u8, u8)]| -> Count {
                let games = |result| same.iter().filter(|it| it.3 == result).count() as u32;
                (same[0].1, same[0].2, [0, 1, 2].map(games))
            };
            let counts = Vec::from_iter(moves.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2)).map(count));
            let counts = postcard::to_stdvec(&counts)?;
            bytes = postcard::to_extend(&(moves[0].0 - last_key, counts), bytes)?;
            last_key = moves[0].0;
        }
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::{pgn, san};

    fn game(text: &str) -> Game {
        pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap().game
    }

    fn end(text: &str) -> Situation {
        let game = game(text);
        Situation::of(&game, game.main_end())
    }

    #[test]
    fn games_are_counted_by_rating_and_in_any_move_order() {
        let mut counter = Counter::default();
        for (text, players, counts) in [
            ("1. e4 c5 2. Nf3 d6 1-0", Players::Rated(1250), true),
            ("1. Nf3 c5 2. e4 d6 1/2-1/2", Players::Rated(1599), true),
            ("1. e4 c5 2. Nf3 e6 0-1", Players::Rated(1600), true),
            ("1. e4 c5 2. Nf3 Nc6 0-1", Players::Masters, true),
            ("1. e4 c5 2. Nf3 d6 *", Players::Rated(1400), false),
            ("1. e4 c5 2. Nf3 d6 1-0", Players::Rated(900), false),
        ] {
            assert_eq!(counter.add(&game(text), players), counts);
        }
        let book = Book::read(counter.into_bytes(2).unwrap());
        let told = |text, players| {
            let position = *end(text).position();
            let played = book.played(&position, players).into_iter();
            Vec::from_iter(
                played.map(|it| format!("{} {:?}", san::write(&position, it.mv), it.results)),
            )
        };
        assert_eq!(told("1. e4 c5 2. Nf3 *", Players::Rated(1400)), ["d6 [1, 1, 0]"]);
        assert_eq!(told("1. e4 c5 2. Nf3 *", Players::Rated(1800)), ["e6 [0, 0, 1]"]);
        assert_eq!(told("1. e4 c5 2. Nf3 *", Players::Masters), ["Nc6 [0, 0, 1]"]);
        assert!(told("1. Nf3 *", Players::Rated(1400)).is_empty());
    }

    #[test]
    fn every_rating_has_its_players() {
        let names = [400, 1299, 1300, 1500, 3200].map(|it| Players::Rated(it).to_string());
        let ranges =
            ["1000 to 1400", "1000 to 1400", "1200 to 1600", "1400 to 1800", "2000 or more"];
        assert_eq!(names, ranges.map(|it| format!("Players rated {it}")));
    }

    #[test]
    fn the_built_in_tree_knows_the_openings_and_the_network_goes_on_from_there() {
        let first = |text, players| {
            let situation = end(text);
            san::write(situation.position(), likely(&situation, players)[0].0)
        };
        assert_eq!(first("1. e4 *", Players::Rated(1400)), "e5");
        assert_eq!(first("1. d4 *", Players::Masters), "Nf6");
        let unknown = "1. a4 h5 2. Ra3 e5 3. Rg3 Qh4 4. Rg4 *";
        assert_eq!(played(end(unknown).position(), Players::Rated(1400)), []);
        assert!(first(unknown, Players::Rated(1400)).ends_with("xg4"));
    }
}
