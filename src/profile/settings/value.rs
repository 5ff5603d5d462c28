//! The kinds of value that a setting can have.

use toml_edit::{Item, Value};

use crate::files::toml_file::not_one_of;

pub trait Setting: Sized {
    /// The value of the setting `name`, or a sentence on what is wrong with it.
    fn read(name: &str, item: &Item) -> Result<Self, String>;
    fn write(&self) -> Value;
}

impl Setting for bool {
    fn read(name: &str, item: &Item) -> Result<bool, String> {
        item.as_bool().ok_or_else(|| format!("\"{name}\" takes true or false, without quotes."))
    }

    fn write(&self) -> Value {
        (*self).into()
    }
}

impl Setting for String {
    fn read(name: &str, item: &Item) -> Result<String, String> {
        let text = item.as_str().map(str::to_owned);
        text.ok_or_else(|| format!("\"{name}\" takes a name in quotes."))
    }

    fn write(&self) -> Value {
        self.into()
    }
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
            fn read(name: &str, item: &Item) -> Result<$kind, String> {
                choose(name, item, &$kind::ALL.map($kind::name)).map(|index| $kind::ALL[index])
            }

            fn write(&self) -> Value {
                self.name().into()
            }
        }
    };
}

fn choose(name: &str, item: &Item, choices: &[&str]) -> Result<usize, String> {
    // `colors = 256` is as clear as `colors = "256"`.
    let word = item.as_str().map(str::to_owned).or(item.as_integer().map(|it| it.to_string()));
    let word = word.ok_or_else(|| format!("\"{name}\" takes one of {}.", choices.join(", ")))?;
    let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(&word));
    index.ok_or_else(|| not_one_of(&word, &format!("a choice for \"{name}\""), choices))
}

choices! {
    /// How pieces are drawn.
    Pieces { Auto = "auto", Pixels = "pixels", Glyphs = "glyphs", Letters = "letters", Hidden = "hidden" }
}

choices! {
    /// How many colours are used.
    Colors { Auto = "auto", TrueColor = "24-bit", Ansi256 = "256", Ansi16 = "16", None = "none" }
}

choices! {
    /// Which characters are used.
    Characters { Auto = "auto", Unicode = "unicode", Ascii = "ascii" }
}
