//! The settings file.

mod engines;
#[cfg(test)]
mod tests;
mod value;

use std::path::PathBuf;

use toml_edit::{DocumentMut, Item, Value};
use value::{Setting, SettingError};

use super::{folders::Folders, themes};
use crate::files::{
    atomic,
    input::{ReadError, fault},
    toml_file::{Entry, Mistake, TomlFile, UnknownChoice},
};
use crate::{letters::Letters, training::experience::Experience};

pub use engines::Engines;
pub use value::{Characters, Colors, Minutes, Pictures, Pieces, Wording};

/// Goes up only if a setting changes its meaning. New settings leave it alone.
const VERSION: i64 = 1;

macro_rules! settings {
    ($($name:literal => $field:ident: $kind:ty = $default:expr,)*) => {
        #[derive(Debug, Clone, PartialEq)]
        pub struct Settings {
            $(pub $field: $kind,)*
            pub engines: Engines,
            pub keys: Keys,
        }

        impl Default for Settings {
            fn default() -> Settings {
                Settings { $($field: $default,)* engines: Engines::default(), keys: Keys::default() }
            }
        }

        impl Settings {
            const NAMES: &[&str] = &[$($name,)* "engines", "keys", "version"];

            /// Gives nothing if there is no such setting.
            fn set(&mut self, name: &str, item: &Item) -> Option<Result<(), SettingError>> {
                match name {
                    $($name => Some(Setting::read(name, item).map(|it| self.$field = it)),)*
                    _ => None,
                }
            }

            fn changes_from(&self, old: &Settings) -> Vec<(&'static str, Value)> {
                let mut changes = Vec::new();
                $(if self.$field != old.$field {
                    changes.push(($name, self.$field.write()));
                })*
                changes
            }
        }
    };
}

// A new setting is one line here. None is ever renamed or removed.
settings! {
    "theme" => theme: String = themes::BUILT_IN[0].0.to_owned(),
    "pieces" => pieces: Pieces = Pieces::Auto,
    "pictures" => pictures: Pictures = Pictures::Auto,
    "colors" => colors: Colors = Colors::Auto,
    "characters" => characters: Characters = Characters::Auto,
    "mouse" => mouse: bool = true,
    "destinations" => destinations: bool = true,
    "sound" => sound: bool = false,
    "guard" => guard: bool = false,
    "wording" => wording: Wording = Wording::Auto,
    "letters" => letters: Letters = Letters::English,
    "coach" => coach: String = String::new(),
    "tablebases" => tablebases: String = String::new(),
    "name" => name: String = String::new(),
    "experience" => experience: Experience = Experience::Unasked,
    "minutes" => minutes: Minutes = Minutes(15),
    "chat" => chat: bool = true,
    "contact" => contact: String = String::new(),
}

impl Settings {
    /// Someone who first says that they are a beginner gets the guard.
    pub fn with_experience(self, experience: Experience) -> Settings {
        let is_first = self.experience.rating().is_none();
        Settings { guard: self.guard || is_first && experience.is_beginner(), experience, ..self }
    }
}

/// The `[keys]` table, which only the user writes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Keys {
    rebindings: Vec<Rebinding>,
    /// What the screen, which alone knows the actions and keys, found wrong with them.
    pub mistakes: Vec<Mistake>,
}

impl Keys {
    pub fn rebindings(&self) -> &[Rebinding] {
        &self.rebindings
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Rebinding {
    pub action: String,
    pub keys: Vec<String>,
    pub line: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("The settings are not saved, because their file has a mistake. {0}")]
    Mistake(Mistake),
    #[error("The settings are not saved, because their file is from a newer Arbiter.")]
    Newer,
    #[error("The settings are not saved. {0}")]
    Write(#[from] ReadError),
}

pub fn path(folders: &Folders) -> PathBuf {
    folders.config.join("settings.toml")
}

/// The settings, with the default in place of each value that has a mistake.
pub fn load(folders: &Folders) -> (Settings, Vec<Mistake>) {
    read(&TomlFile::open(&path(folders)), folders)
}

/// Writes the values that differ from the file's, and leaves the rest of it as it is.
pub fn save(folders: &Folders, settings: &Settings) -> Result<(), SaveError> {
    let path = path(folders);
    let file = TomlFile::open(&path);
    if file.document.get("version").and_then(Item::as_integer) > Some(VERSION) {
        return Err(SaveError::Newer);
    }
    let (old, mut mistakes) = read(&file, folders);
    if old.keys.rebindings == settings.keys.rebindings {
        mistakes.extend_from_slice(&settings.keys.mistakes);
    }
    if let Some(mistake) = mistakes.into_iter().find(|mistake| !mistake.may_be_newer) {
        return Err(SaveError::Mistake(mistake));
    }
    let changes = settings.changes_from(&old);
    if changes.is_empty() && settings.engines == old.engines {
        return Ok(());
    }
    let has_crlf = file.document.raw().contains("\r\n");
    let mut document = file.document.into_mut();
    settings.engines.write(&old.engines, &mut document);
    let mut text = edited(document, changes);
    if has_crlf {
        text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Ok(atomic::write(&path, text).map_err(|error| fault(&file.name, error))?)
}

fn edited(mut document: DocumentMut, changes: Vec<(&str, Value)>) -> String {
    document.entry("version").or_insert(toml_edit::value(VERSION));
    for (name, mut value) in changes {
        if let Some(old) = document.get(name).and_then(Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        }
        document[name] = Item::Value(value);
    }
    document.to_string()
}

fn read(file: &TomlFile, folders: &Folders) -> (Settings, Vec<Mistake>) {
    let (mut settings, mut mistakes) = (Settings::default(), file.mistakes.clone());
    settings.name = folders.profile.name().unwrap_or_default().to_owned();
    for entry in file.entries() {
        let outcome = match entry.name {
            "version" => Some(check_version(entry.item)),
            "keys" => Some(read_keys(file, &entry, &mut mistakes).map(|it| settings.keys = it)),
            "engines" => Some(Engines::read(entry.item).map(|it| settings.engines = it)),
            "theme" => Some(read_theme(entry.item, folders).map(|it| settings.theme = it)),
            name => settings.set(name, entry.item),
        };
        match outcome {
            Some(Ok(())) => {}
            Some(Err(error)) => mistakes.push(file.mistake(&entry, error)),
            None => {
                let (name, line) = (entry.name, entry.line);
                mistakes.push(Mistake::unknown(
                    &file.name,
                    line,
                    name,
                    "a setting",
                    Settings::NAMES,
                ));
            }
        }
    }
    mistakes.sort_by_key(|mistake| mistake.line);
    (settings, mistakes)
}

fn check_version(item: &Item) -> Result<(), SettingError> {
    match item.as_integer() {
        Some(1..=VERSION) => Ok(()),
        Some(newer) if newer > VERSION => Err(SettingError::NewerVersion),
        _ => Err(SettingError::NotAVersion),
    }
}

fn read_theme(item: &Item, folders: &Folders) -> Result<String, SettingError> {
    let (name, known) = (String::read("theme", item)?, themes::names(Some(folders)));
    if known.contains(&name) {
        return Ok(name);
    }
    Err(UnknownChoice::new(&name, "a theme", &known).into())
}

fn read_keys(
    file: &TomlFile,
    table: &Entry,
    mistakes: &mut Vec<Mistake>,
) -> Result<Keys, SettingError> {
    let table = table.item.as_table_like().ok_or(SettingError::KeysNotATable)?;
    let mut rebindings = Vec::new();
    for entry in file.entries_of(table) {
        let (action, line) = (entry.name.to_owned(), entry.line);
        let keys = match entry.item.as_array() {
            Some(list) => list.iter().map(|key| key.as_str().map(str::to_owned)).collect(),
            None => entry.item.as_str().map(|key| vec![key.to_owned()]),
        };
        if Settings::NAMES.contains(&entry.name) {
            // The usual result of adding a line at the end of the file.
            mistakes.push(file.mistake(&entry, SettingError::SettingAmongKeys { name: action }));
        } else if let Some(keys) = keys {
            rebindings.push(Rebinding { action, keys, line });
        } else {
            mistakes.push(file.mistake(&entry, SettingError::NotAKey { action }));
        }
    }
    Ok(Keys { rebindings, mistakes: Vec::new() })
}
