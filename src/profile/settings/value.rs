//! The kinds of value that a setting can have.

use std::ops::RangeInclusive;

use toml_edit::{Item, Value};

use super::VERSION;
use crate::{
    files::toml_file::{UnknownChoice, quoted},
    letters::Letters,
    training::experience::Experience,
};

/// What is wrong with a line of the settings file.
#[derive(Debug, thiserror::Error)]
pub enum SettingError {
    #[error("\"{name}\" takes true or false, without quotes.")]
    NotABoolean { name: String },
    #[error("\"{name}\" takes a name in quotes.")]
    NotAName { name: String },
    #[error("\"{name}\" takes one of {}.", .choices.join(", "))]
    NotAWord { name: String, choices: Vec<&'static str> },
    #[error("\"{name}\" takes a whole number from {} to {}.", .range.start(), .range.end())]
    NotANumber { name: String, range: RangeInclusive<u16> },
    #[error(transparent)]
    Choice(#[from] UnknownChoice),
    #[error("This file is from a newer Arbiter. What this one knows of it is used.")]
    NewerVersion,
    #[error("\"version\" takes the number {VERSION}.")]
    NotAVersion,
    #[error("\"keys\" is a table: start it with [keys].")]
    KeysNotATable,
    #[error("\"engines\" has a table for each engine: start one with [engines.stockfish].")]
    EnginesNotTables,
    #[error("The option {} takes a whole number, true, false or a text in quotes.", quoted(.name))]
    NotAnOption { name: String },
    #[error("{} is a setting: move it above [keys].", quoted(.name))]
    SettingAmongKeys { name: String },
    #[error("{} takes a key in quotes, or a list like [\"u\", \"Backspace\"].", quoted(.action))]
    NotAKey { action: String },
}

pub trait Setting: Sized {
    /// The value of the setting `name`, or what is wrong with it.
    fn read(name: &str, item: &Item) -> Result<Self, SettingError>;
    fn write(&self) -> Value;
}

impl Setting for bool {
    fn read(name: &str, item: &Item) -> Result<bool, SettingError> {
        item.as_bool().ok_or_else(|| SettingError::NotABoolean { name: name.into() })
    }

    fn write(&self) -> Value {
        (*self).into()
    }
}

impl Setting for String {
    fn read(name: &str, item: &Item) -> Result<String, SettingError> {
        let text = item.as_str().map(str::to_owned);
        text.ok_or_else(|| SettingError::NotAName { name: name.into() })
    }

    fn write(&self) -> Value {
        self.into()
    }
}

/// The length of a day's workout.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Minutes(pub u16);

impl Minutes {
    pub const RANGE: RangeInclusive<u16> = 1..=240;
}

impl Setting for Minutes {
    fn read(name: &str, item: &Item) -> Result<Minutes, SettingError> {
        number(name, item, Minutes::RANGE).map(Minutes)
    }

    fn write(&self) -> Value {
        i64::from(self.0).into()
    }
}

impl Setting for Experience {
    fn read(name: &str, item: &Item) -> Result<Experience, SettingError> {
        if item.as_str().is_none_or(|it| it.starts_with(|c: char| c.is_ascii_digit())) {
            return number(name, item, Experience::RATINGS).map(Experience::Rated);
        }
        let answers =
            [Experience::New, Experience::KnowsRules, Experience::Unknown, Experience::Unasked];
        choose(name, item, &["new", "rules", "unknown", "ask"]).map(|index| answers[index])
    }

    fn write(&self) -> Value {
        match *self {
            Experience::Unasked => "ask".into(),
            Experience::Unknown => "unknown".into(),
            Experience::New => "new".into(),
            Experience::KnowsRules => "rules".into(),
            Experience::Rated(rating) => i64::from(rating).into(),
        }
    }
}

impl Setting for Letters {
    fn read(name: &str, item: &Item) -> Result<Letters, SettingError> {
        choose(name, item, &Letters::ALL.map(Letters::name)).map(|index| Letters::ALL[index])
    }

    fn write(&self) -> Value {
        self.name().into()
    }
}

fn number(name: &str, item: &Item, range: RangeInclusive<u16>) -> Result<u16, SettingError> {
    let number = item.as_integer().and_then(|it| it.try_into().ok());
    let number = number.or_else(|| item.as_str()?.parse().ok()).filter(|it| range.contains(it));
    number.ok_or(SettingError::NotANumber { name: name.into(), range })
}

macro_rules! choices {
    ($(#[$doc:meta])* $kind:ident { $($choice:ident = $name:literal),* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $kind { $($choice),* }

        impl $kind {
            pub const ALL: [$kind; [$($name),*].len()] = [$($kind::$choice),*];

            /// The word for it in the file.
            pub fn name(self) -> &'static str {
                match self { $($kind::$choice => $name),* }
            }
        }

        impl Setting for $kind {
            fn read(name: &str, item: &Item) -> Result<$kind, SettingError> {
                choose(name, item, &$kind::ALL.map($kind::name)).map(|index| $kind::ALL[index])
            }

            fn write(&self) -> Value {
                self.name().into()
            }
        }
    };
}

fn choose(name: &str, item: &Item, choices: &[&'static str]) -> Result<usize, SettingError> {
    // `colors = 256` is as clear as `colors = "256"`.
    let word = item.as_str().map(str::to_owned).or(item.as_integer().map(|it| it.to_string()));
    let word =
        word.ok_or_else(|| SettingError::NotAWord { name: name.into(), choices: choices.into() })?;
    let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(&word));
    index.ok_or_else(|| {
        UnknownChoice::new(&word, &format!("a choice for \"{name}\""), choices).into()
    })
}

choices! {
    /// How pieces are drawn.
    Pieces { Auto = "auto", Pixels = "pixels", Glyphs = "glyphs", Letters = "letters", Hidden = "hidden" }
}

choices! {
    /// Whether the board is a picture, and in which protocol.
    Pictures { Auto = "auto", Off = "off", Kitty = "kitty", Sixel = "sixel", Iterm2 = "iterm2" }
}

choices! {
    /// How many colours are used.
    Colors { Auto = "auto", TrueColor = "24-bit", Ansi256 = "256", Ansi16 = "16", None = "none" }
}

choices! {
    /// How the coach names a move.
    Wording { Auto = "auto", Words = "words", Notation = "notation" }
}

choices! {
    /// Which characters are used.
    Characters { Auto = "auto", Unicode = "unicode", Ascii = "ascii" }
}
