//! Finding one player's games in a file.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, BufRead},
};

use arbiter::{
    engine::Color,
    game::NodeId,
    notation::pgn::{Reader, Record},
};
use unicode_normalization::UnicodeNormalization;

use crate::coach::{
    report::{Entry, MOST_GAMES},
    sentence::listed,
};

const MOST_NAMED: usize = 8;

#[derive(Debug, thiserror::Error)]
pub enum PlayerError {
    #[error("{}", crate::files::input::describe(.0))]
    Io(#[from] io::Error),
    #[error("Nobody called \"{}\" has a game with moves here.{}", .0, others("Its players include", .1))]
    Unknown(String, Vec<String>),
    #[error("\"{}\" fits several players.{}", .0, others("Name one of", .1))]
    Several(String, Vec<String>),
    #[error("\"{0}\" has more than the {MOST_GAMES} games that a report takes.")]
    TooMany(String),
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
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
}

/// The player's name as the file has it, and their games. Part of a name will do, if only one player
/// has it. `seen` is shown each game that is taken.
pub fn games_of(
    text: impl BufRead,
    player: &str,
    mut seen: impl FnMut(&Record),
) -> Result<(String, Vec<Entry>), PlayerError> {
    let wanted = words(player);
    let mut found: BTreeMap<BTreeSet<String>, (String, Vec<Entry>)> = BTreeMap::new();
    let (mut first_names, mut count) = (Vec::new(), 0);
    for record in Reader::new(text) {
        let record = record?;
        for side in Color::ALL.into_iter().filter(|_| record.game.main_end() != NodeId::START) {
            let Some(name) = record.game.tag(&side.to_string()) else { continue };
            let has = words(name);
            if first_names.len() < MOST_NAMED && !first_names.iter().any(|it| it == name) {
                first_names.push(name.to_owned());
            }
            if !wanted.is_empty() && wanted.is_subset(&has) {
                seen(&record);
                let entry = Entry { number: record.number, game: record.game.clone(), side };
                found.entry(has).or_insert_with(|| (name.to_owned(), Vec::new())).1.push(entry);
                count += 1;
            }
        }
        if count > MOST_GAMES {
            return Err(PlayerError::TooMany(player.to_owned()));
        }
    }
    if let Some(exact) = found.remove(&wanted) {
        return Ok(exact);
    }
    if found.len() > 1 {
        return Err(PlayerError::Several(
            player.to_owned(),
            found.into_values().take(MOST_NAMED).map(|it| it.0).collect(),
        ));
    }
    found.into_values().next().ok_or_else(|| PlayerError::Unknown(player.to_owned(), first_names))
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
