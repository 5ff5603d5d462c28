//! Finding one player's games in a file.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    io::{self, BufRead},
};

use arbiter::{
    engine::Color,
    notation::pgn::{Fault, Reader, Skimmer, Summary},
};
use unicode_normalization::UnicodeNormalization;

use crate::coach::{
    report::{Entry, MOST_GAMES, WhenPlayed, when_played},
    sentence::listed,
};

const MOST_NAMED: usize = 8;
/// Of the games that are held until it is clear whom a name means.
const MOST_BYTES: usize = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum PlayerError {
    #[error("{}", crate::files::input::describe(.0))]
    Io(#[from] io::Error),
    #[error("Nobody called \"{}\" has a game with moves here.{}", .0, others("Its players include", .1))]
    Unknown(String, Vec<String>),
    #[error("\"{}\" fits several players.{}", .0, others("Name one of", .1))]
    Several(String, Vec<String>),
    #[error("\"{0}\" has more than the {MOST_GAMES} games that can be taken at once.")]
    TooMany(String),
    #[error(
        "The games that fit \"{0}\" take more than 256 MiB. Give more of the name, or a filter."
    )]
    TooMuch(String),
}

fn others(lead: &str, names: &[String]) -> String {
    if names.is_empty() {
        String::new()
    } else {
        format!(" {lead} {}.", listed(names.iter().map(|it| format!("\"{it}\""))))
    }
}

/// "Réti, Richard" and "richard reti" have the same.
pub fn words(name: &str) -> BTreeSet<String> {
    let plain: String =
        name.nfd().filter(|c| !unicode_normalization::char::is_combining_mark(*c)).collect();
    plain
        .to_lowercase()
        .split(|c: char| c.is_whitespace() || c == ',')
        .map(|it| it.trim_matches(['"', '(', ')']))
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Some of one player's games.
pub struct PlayersGames {
    /// As the file has it.
    pub player: String,
    /// The newest first. Where the dates do not tell, the later in the file is the newer.
    pub entries: Vec<Entry>,
    /// How many there were to choose from.
    pub total: usize,
    /// Of the entries, by their numbers.
    pub faults: Vec<(u64, Fault)>,
}

impl PlayersGames {
    pub fn is_of(&self, name: &str) -> bool {
        let name = words(name);
        !name.is_empty() && name.is_subset(&words(&self.player))
    }
}

/// A game that is read only once it is known to be among the newest.
struct Unread {
    order: Reverse<(WhenPlayed, u64)>,
    line: u64,
    side: Color,
    text: Vec<u8>,
}

/// Part of a name will do, if only one player has it. `is_wanted` is given each game's row, from 0.
pub fn newest_games_of(
    text: impl BufRead,
    player: &str,
    most: usize,
    is_wanted: impl Fn(usize, &Summary) -> bool,
) -> Result<PlayersGames, PlayerError> {
    let (mut skimmer, mut search) = (Skimmer::new(text), PlayerSearch::<Unread>::new(player));
    let (mut totals, mut bytes) = (BTreeMap::<_, usize>::new(), 0);
    for row in 0.. {
        let is_named = |game: &Summary| {
            game.tags(["White", "Black"]).iter().flatten().any(|it| search.fits(it))
        };
        if skimmer.next_with_moves_if(is_named)?.is_none() {
            break;
        }
        let (game, text) = skimmer.current();
        for (side, name) in Color::ALL.into_iter().zip(game.tags(["White", "Black"])) {
            let has_moves = game.main_line.positions.len() > 1;
            let Some(name) = name.filter(|it| has_moves || !search.fits(it)) else { continue };
            let Some(games) = search.meet(&name).filter(|_| is_wanted(row, game)) else { continue };
            let when = when_played(|tag| Some(game.tag(tag)?.into_owned()));
            let order = Reverse((when, row as u64 + 1));
            games.push(Unread { order, line: game.line, side, text: text.to_vec() });
            *totals.entry(words(&name)).or_default() += 1;
            bytes += text.len();
            if games.len() >= 2 * most {
                games.sort_by_key(|it| it.order);
                bytes -= games.drain(most..).map(|it| it.text.len()).sum::<usize>();
            }
        }
        if bytes > MOST_BYTES {
            return Err(PlayerError::TooMuch(player.to_owned()));
        }
    }
    let (player, mut games) = search.finish()?;
    games.sort_by_key(|it| it.order);
    let total = totals.get(&words(&player)).copied().unwrap_or(0);
    let mut found = PlayersGames { player, entries: Vec::new(), total, faults: Vec::new() };
    for Unread { order: Reverse((_, number)), line, side, text } in games.into_iter().take(most) {
        if let Some(record) = Reader::starting_at(&text[..], number, line).next().transpose()? {
            found.faults.extend(record.fault.map(|it| (number, it)));
            found.entries.push(Entry { number, game: record.game, side });
        }
    }
    found.faults.sort_by_key(|(number, _)| *number);
    Ok(found)
}

/// All of a player's games, in the order of the file.
pub fn games_of(text: impl BufRead, player: &str) -> Result<Vec<Entry>, PlayerError> {
    let mut found = newest_games_of(text, player, MOST_GAMES, |_, _| true)?;
    if found.total > MOST_GAMES {
        return Err(PlayerError::TooMany(player.to_owned()));
    }
    found.entries.sort_by_key(|it| it.number);
    Ok(found.entries)
}

/// Something for each game of every player whom a name may mean, until it is clear which it means.
pub struct PlayerSearch<T> {
    player: String,
    wanted: BTreeSet<String>,
    found: BTreeMap<BTreeSet<String>, (String, Vec<T>)>,
    first_names: Vec<String>,
}

impl<T> PlayerSearch<T> {
    pub fn new(player: &str) -> PlayerSearch<T> {
        let (found, first_names) = Default::default();
        PlayerSearch { player: player.to_owned(), wanted: words(player), found, first_names }
    }

    pub fn fits(&self, name: &str) -> bool {
        !self.wanted.is_empty() && self.wanted.is_subset(&words(name))
    }

    /// Is told the name of each player, and gives that player's games if the name fits.
    pub fn meet(&mut self, name: &str) -> Option<&mut Vec<T>> {
        if self.first_names.len() < MOST_NAMED && !self.first_names.iter().any(|it| it == name) {
            self.first_names.push(name.to_owned());
        }
        let player = self.fits(name).then(|| self.found.entry(words(name)))?;
        Some(&mut player.or_insert_with(|| (name.to_owned(), Vec::new())).1)
    }

    /// The player's name as it was first met, and their games.
    pub fn finish(mut self) -> Result<(String, Vec<T>), PlayerError> {
        if let Some(exact) = self.found.remove(&self.wanted) {
            return Ok(exact);
        }
        if self.found.len() > 1 {
            let names = self.found.into_values().take(MOST_NAMED).map(|it| it.0);
            return Err(PlayerError::Several(self.player, names.collect()));
        }
        self.found.into_values().next().ok_or(PlayerError::Unknown(self.player, self.first_names))
    }
}
