//! A theme: the colours as its file gives them.

use super::rgb::{ColorError, Rgb};
use crate::{
    files::toml_file::{Mistake, TomlFile},
    profile::themes::BUILT_IN,
};

macro_rules! theme {
    ($($field:ident = $name:literal),* $(,)?) => {
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub struct Theme { $(pub(super) $field: Rgb),* }

        impl Theme {
            const BLANK: Theme = Theme { $($field: Rgb::BLACK),* };
            pub(super) const NAMES: &[&str] = &[$($name),*];

            fn color(&mut self, name: &str) -> Option<&mut Rgb> {
                match name {
                    $($name => Some(&mut self.$field),)*
                    _ => None,
                }
            }
        }
    };
}

theme! {
    light = "light", dark = "dark",
    white = "white", black = "black", colorless = "colorless", dot = "dot",
    cursor = "cursor", selected = "selected", destination = "destination", capture = "capture",
    last_move = "last-move", check = "check", blame = "blame",
    accent = "accent", muted = "muted", good = "good", bad = "bad",
}

impl Default for Theme {
    fn default() -> Theme {
        Theme::built_in(BUILT_IN[0].0).expect("the first built-in theme")
    }
}

impl Theme {
    pub fn built_in(name: &str) -> Option<Theme> {
        let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
        Some(Theme::BLANK.with(&TomlFile::parse(name, text)).0)
    }

    /// This theme with the colours that a file gives, and the file's mistakes.
    pub fn with(mut self, file: &TomlFile) -> (Theme, Vec<Mistake>) {
        let mut mistakes = file.mistakes.clone();
        for entry in file.entries() {
            let name = entry.name;
            let text = entry.item.as_str().ok_or_else(|| ColorError::NotText { name: name.into() });
            match (self.color(name), text.and_then(str::parse)) {
                (Some(color), Ok(given)) => *color = given,
                (Some(_), Err(error)) => mistakes.push(file.mistake(&entry, error)),
                (None, _) => mistakes.push(Mistake::unknown(
                    &file.name,
                    entry.line,
                    name,
                    "part of a theme",
                    Theme::NAMES,
                )),
            }
        }
        mistakes.sort_by_key(|mistake| mistake.line);
        (self, mistakes)
    }
}
