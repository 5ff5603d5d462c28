//! Telling whether two texts are the same game.

use std::{collections::HashMap, fmt, num::ParseIntError};

use arbiter::notation::pgn::Summary;
use serde::{Deserialize, Serialize};

use crate::{collections::players::words, online::fetch::UUID_TAG};

/// Names one of My games for good. Other stored files may refer to a game by it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct GameKey(pub(super) u64);

impl fmt::Display for GameKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<GameKey> for String {
    fn from(key: GameKey) -> String {
        key.to_string()
    }
}

impl TryFrom<String> for GameKey {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<GameKey, ParseIntError> {
        u64::from_str_radix(&text, 16).map(GameKey)
    }
}

/// FNV-1a. Keys are stored, so the standard library's hash, which may change, will not do.
pub(super) fn hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step)
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Identity {
    /// Of its id at Lichess or Chess.com, which decides if both games have one.
    pub id: Option<u64>,
    /// Of the players and the moves.
    content: u64,
    /// Of the tags that tell two such games apart, with 0 for those that it lacks. Programs drop
    /// tags, so only those that both games have are compared.
    details: [u32; 8],
}

impl Identity {
    /// For a game that was skimmed with its moves.
    pub fn of(game: &Summary) -> Identity {
        let [white, black, date, utc_date, others @ ..] = game.tags([
            "White", "Black", "Date", "UTCDate", "UTCTime", "Time", "EndTime", "Round", "Event",
            "Site", "Result",
        ]);
        let name = |tag: Option<_>| Vec::from_iter(words(tag.as_deref().unwrap_or("?"))).join(" ");
        let players = format!("{}\n{}\n", name(white), name(black));
        let moves = game.main_line.positions.iter().flat_map(|it| it.0.to_le_bytes());
        let mut details = [0; 8];
        let date = date.filter(|it| !it.starts_with('?')).or(utc_date);
        for (detail, tag) in details.iter_mut().zip([date].into_iter().chain(others)) {
            if let Some(value) = tag.filter(|it| it.contains(char::is_alphanumeric)) {
                *detail = (hash(value.trim().to_lowercase().bytes()) >> 32) as u32 | 1;
            }
        }
        let id = site_id(game).map(|it| hash(it.bytes()));
        Identity { id, content: hash(players.bytes().chain(moves)), details }
    }

    pub fn key(&self) -> GameKey {
        let details = self.details.iter().flat_map(|it| it.to_le_bytes());
        GameKey(
            self.id.unwrap_or_else(|| hash(self.content.to_le_bytes().into_iter().chain(details))),
        )
    }

    fn is_same(&self, other: &Identity) -> bool {
        let agree = |(&one, other): (&u32, u32)| one == other || one == 0 || other == 0;
        match (self.id, other.id) {
            (Some(one), Some(other)) => one == other,
            _ => self.content == other.content && self.details.iter().zip(other.details).all(agree),
        }
    }
}

fn site_id(game: &Summary) -> Option<String> {
    let [site, link, uuid] = game.tags(["Site", "Link", UUID_TAG]);
    let on_lichess = |address: &str| {
        let id = address.split_once("lichess.org/")?.1.split(['/', '#']).next()?;
        // A player's own address of a game has four more letters.
        let is_id = [8, 12].contains(&id.len()) && id.bytes().all(|it| it.is_ascii_alphanumeric());
        let is_page = ["analysis", "training", "practice"].contains(&id);
        (is_id && !is_page).then(|| format!("lichess {}", &id[..8]))
    };
    // The site's own downloads have the link and no UUID. Live and daily games are numbered apart.
    let on_chesscom = |address: &str| {
        let parts = Vec::from_iter(address.split_once("chess.com/")?.1.split(['/', '?']));
        let number = parts.iter().find_map(|it| it.parse::<u64>().ok())?;
        let kind = ["live", "daily"].into_iter().find(|it| parts.contains(it))?;
        Some(format!("chess.com {kind} {number}"))
    };
    (site.as_deref().and_then(on_lichess))
        .or_else(|| on_chesscom(link.as_deref()?))
        .or_else(|| Some(format!("uuid {}", uuid.filter(|it| it.len() > 1)?)))
}

/// The games that have been seen.
#[derive(Default)]
pub(super) struct Known(HashMap<u64, Vec<Identity>>);

impl Known {
    pub fn has(&self, game: &Identity) -> bool {
        let alike = game.id.iter().chain([&game.content]).filter_map(|it| self.0.get(it));
        alike.flatten().any(|it| it.is_same(game))
    }

    pub fn add(&mut self, game: Identity) {
        for hash in game.id.into_iter().chain([game.content]) {
            self.0.entry(hash).or_default().push(game);
        }
    }
}
