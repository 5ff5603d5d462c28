//! The files that the program has saved by itself, and which of them are the person's own games.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

use arbiter::{
    engine::Color,
    game::{Game, NodeId},
    notation::{pgn::Skimmer, san},
};
use jiff::{civil::DateTime, tz::TimeZone};
use serde::{Deserialize, Serialize};

use super::{
    cache::Cache,
    facts::Facts,
    identity::{GameKey, hash},
};
use crate::{
    collections::{collection::Field, players::words},
    files::stamp::Stamp,
    play::fair_play::FairPlayLimit,
    profile::{
        folders::Folders,
        saved_games::{GameSnapshot, SavedGame, SavedGames, Snapshot},
    },
};

const NOTES: &str = "notes-";

#[derive(Serialize, Deserialize)]
pub(super) struct SavedFile {
    pub name: PathBuf,
    stamp: Stamp,
    pub modified: Option<SystemTime>,
    pub facts: Facts,
    /// In seconds of Unix time.
    pub played: i64,
    pub kind: SavedKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum SavedKind {
    /// Against the computer, or someone at another computer.
    Alone {
        is_white: bool,
    },
    /// At one keyboard. It is the person's if it has their name.
    ForTwo,
    /// Analysis, a game between computers, or one with no move or that allows no help.
    Board,
    Exercise,
}

/// The file for the person's review and edits of an imported game.
pub(super) fn notes_name(key: GameKey) -> PathBuf {
    format!("{NOTES}{key}.pgn").into()
}

/// Reads only the files that have changed since the last time. What fails is added to `problems`.
pub(super) fn list(folders: &Folders, problems: &mut Vec<String>) -> Vec<SavedFile> {
    let (games, cache) = (SavedGames::new(folders), Cache::new(folders, "saved"));
    let cached = cache.load::<Vec<SavedFile>>().unwrap_or_default();
    let mut cached: HashMap<_, _> = cached.into_iter().map(|it| (it.name.clone(), it)).collect();
    let (mut files, mut has_changed) = (Vec::new(), false);
    for (name, metadata) in games.files() {
        let (modified, stamp) = (metadata.modified().ok(), Stamp::from(metadata));
        if let Some(known) = cached.remove(&name).filter(|it| it.stamp == stamp) {
            files.push(known);
            continue;
        }
        match games.load(&name) {
            Ok(saved) => {
                let (facts, kind) = describe(&saved, &name);
                let played = played(&name, &facts, kind, modified);
                files.push(SavedFile { name, stamp, modified, facts, played, kind });
                has_changed = true;
            }
            Err(error) => problems.push(error.to_string()),
        }
    }
    if has_changed {
        cache.keep(&files);
    }
    files
}

fn describe(SavedGame { snapshot, origin }: &SavedGame, name: &Path) -> (Facts, SavedKind) {
    let mut skimmer = Skimmer::new(origin.bytes());
    let (mut facts, kind, title) = match snapshot {
        Snapshot::Exercise(it) => (Facts::default(), SavedKind::Exercise, it.title.clone()),
        Snapshot::Game(saved) => {
            let facts = skimmer.next_with_moves().ok().flatten().map(Facts::of);
            let title = saved.title.clone().unwrap_or_else(|| first_moves(&saved.game));
            (facts.unwrap_or_default(), kind_of(saved), title)
        }
    };
    let day = first_saved(name).map(|it| it.strftime("%Y.%m.%d").to_string()).unwrap_or_default();
    let tagged = facts.clone();
    let mut columns = tagged.columns();
    // With no names, a title is all that there is to know it by.
    if let ["", "", ..] = columns {
        columns[Field::White.slot()] = &title;
    }
    if columns[Field::Date.slot()].is_empty() {
        columns[Field::Date.slot()] = &day;
    }
    facts.set_columns(columns);
    (facts, kind)
}

fn first_moves(game: &Game) -> String {
    let name =
        |id: NodeId| Some(san::write(game[game[id].parent()?].position(), game[id].last_move()?));
    Vec::from_iter(game.main_line().take(4).map_while(name)).join(" ")
}

/// The name of a file starts with that.
fn first_saved(name: &Path) -> Option<DateTime> {
    DateTime::strptime("%Y-%m-%d-%H%M%S", name.to_str()?.get(.."2000-01-01-120000".len())?).ok()
}

fn kind_of(saved: &GameSnapshot) -> SavedKind {
    let is_game = saved.is_played_here() && saved.game.main_end() != NodeId::START;
    match saved.seats.each_ref().map(|it| it.is_person()) {
        // A report would review it.
        _ if !is_game || FairPlayLimit::of(&saved.game).is_some() => SavedKind::Board,
        [true, true] => SavedKind::ForTwo,
        [false, false] => SavedKind::Board,
        [is_white, _] => SavedKind::Alone { is_white },
    }
}

/// A finished game keeps its place when it is reviewed. Anything else is as new as its last change.
fn played(name: &Path, facts: &Facts, kind: SavedKind, modified: Option<SystemTime>) -> i64 {
    let since_1970 = modified.and_then(|it| it.duration_since(SystemTime::UNIX_EPOCH).ok());
    let changed = since_1970.map_or(0, |it| it.as_secs() as i64);
    if facts.points.is_none() || kind == SavedKind::Board {
        return changed;
    }
    let first_saved = first_saved(name)
        .filter(|it| facts.began().is_none() || facts.date() == Some(it.date()))
        .and_then(|it| TimeZone::system().to_timestamp(it).ok());
    first_saved.map(|it| it.as_second()).or(facts.began()).unwrap_or(changed)
}

impl SavedFile {
    /// The person's side, if it is a game of theirs.
    pub fn side(&self, own_name: &str) -> Option<Color> {
        match self.kind {
            SavedKind::Alone { is_white } => {
                Some(if is_white { Color::White } else { Color::Black })
            }
            SavedKind::ForTwo => {
                let (own, columns) = (words(own_name), self.facts.columns());
                let is_named =
                    |side: &Color| !own.is_empty() && words(columns[*side as usize]) == own;
                Color::ALL.into_iter().find(is_named)
            }
            SavedKind::Board | SavedKind::Exercise => None,
        }
    }

    /// The moves may still change, so a game with no id at a site goes by its file's name.
    pub fn key(&self) -> GameKey {
        let of_name = || hash(self.name.as_os_str().as_encoded_bytes().iter().copied());
        GameKey(self.facts.identity.id.unwrap_or_else(of_name))
    }

    /// The imported game that this is the review or edit of.
    pub fn notes_on(&self) -> Option<GameKey> {
        let key = self.name.to_str()?.strip_prefix(NOTES)?.strip_suffix(".pgn")?;
        GameKey::try_from(key.to_owned()).ok()
    }
}
