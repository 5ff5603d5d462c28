//! Who plays a side, and what the new-game dialog remembers.

use std::{fs, io, path::PathBuf};

use arbiter::bot::{Level, uci::Program};
use serde::{Deserialize, Serialize};

use crate::{files::atomic, printable::printable, profile::folders::Folders};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Player {
    #[default]
    Person,
    Level(Level),
    Engine(Program),
}

impl Player {
    pub fn is_person(&self) -> bool {
        *self == Player::Person
    }

    /// The name of a computer player.
    pub fn name(&self) -> Option<String> {
        match self {
            Player::Person => None,
            Player::Level(level) => Some(format!("Level {level}")),
            Player::Engine(program) => Some(printable(&program.label()).into_owned()),
        }
    }

    /// `person`, `level 3`, or `engine` and a JSON list of the path and the arguments.
    pub fn stored(&self) -> String {
        match self {
            Player::Person => "person".to_owned(),
            Player::Level(level) => format!("level {level}"),
            Player::Engine(Program { path, args }) => {
                let words = [path.to_string_lossy().into_owned()].into_iter().chain(args.clone());
                format!("engine {}", serde_json::Value::from_iter(words))
            }
        }
    }

    pub fn from_stored(text: &str) -> Option<Player> {
        match text.split_once(' ') {
            Some(("level", number)) => number.parse().ok().map(Player::Level),
            Some(("engine", list)) => {
                let words: Vec<String> = serde_json::from_str(list).ok()?;
                let (path, args) = words.split_first()?;
                Some(Player::Engine(Program { path: path.into(), args: args.to_vec() }))
            }
            _ => (text == "person").then_some(Player::Person),
        }
    }
}

/// The last choices in the new-game dialog. Whatever cannot be read takes its default.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LastChoice {
    pub format: u32,
    pub opponent: String,
    /// Who plays the person's side when they only watch.
    pub own: String,
    /// `white`, `black` or `lot`.
    pub side: String,
    pub chess960: bool,
    pub clock: Option<String>,
}

impl LastChoice {
    fn path(folders: &Folders) -> PathBuf {
        folders.data.join("new-game.json")
    }

    pub fn load(folders: &Folders) -> Option<LastChoice> {
        serde_json::from_slice(&fs::read(LastChoice::path(folders)).ok()?).ok()
    }

    pub fn save(self, folders: &Folders) -> io::Result<()> {
        atomic::write(
            &LastChoice::path(folders),
            serde_json::to_vec(&LastChoice { format: 1, ..self })?,
        )
    }
}
