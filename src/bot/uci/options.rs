//! The options that an engine declares, and those that a person sets.

/// Those that make an engine play below its strength.
const WEAKENING: [&str; 3] = ["UCI_LimitStrength", "UCI_Elo", "Skill Level"];

/// Names and values, in the order in which they are sent. The letter case of a name does not matter.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Options(Vec<(String, String)>);

impl Options {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// An empty value leaves the option to the engine again.
    pub fn set(&mut self, name: &str, value: &str) {
        let at = self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        match (at, value) {
            (None, "") => {}
            (None, _) => self.0.push((name.to_owned(), value.to_owned())),
            (Some(at), "") => _ = self.0.remove(at),
            (Some(at), _) => self.0[at].1 = value.to_owned(),
        }
    }

    /// For an engine that is to judge, and not to play.
    pub fn at_full_strength(mut self) -> Options {
        for name in WEAKENING {
            self.set(name, "");
        }
        self
    }
}

enum Kind {
    Check,
    Spin { min: i64, max: i64 },
    Combo(Vec<String>),
    Button,
    Text,
}

pub(super) struct Declared {
    pub name: String,
    kind: Kind,
    /// The default, and then the last value sent.
    pub value: String,
}

impl Declared {
    /// Reads the words after `option name`.
    pub fn read(words: &[&str]) -> Option<Declared> {
        let at = words.iter().position(|&word| word == "type")?;
        let (kind, rest) = words[at + 1..].split_first()?;
        let fields = |key: &'static str| {
            let is_value = |word: &&str| !["default", "min", "max", "var"].contains(word);
            let fields = rest.chunk_by(move |_, next| is_value(next));
            fields.filter(move |field| field[0] == key).map(|field| field[1..].join(" "))
        };
        let number = |key| fields(key).next()?.parse().ok();
        let kind = match *kind {
            "check" => Kind::Check,
            "spin" => Kind::Spin {
                min: number("min").unwrap_or(i64::MIN),
                max: number("max").unwrap_or(i64::MAX),
            },
            "combo" => Kind::Combo(fields("var").collect()),
            "button" => Kind::Button,
            "string" => Kind::Text,
            _ => return None,
        };
        let value = fields("default").next().unwrap_or_default();
        Some(Declared { name: words[..at].join(" "), kind, value })
    }

    /// The nearest value that the option takes, if this is one of its type.
    pub fn fit(&self, value: &str) -> Option<String> {
        let value = value.trim();
        match &self.kind {
            Kind::Check => Some(value.to_ascii_lowercase().parse::<bool>().ok()?.to_string()),
            &Kind::Spin { min, max } => {
                Some(value.parse::<i128>().ok()?.min(max.into()).max(min.into()).to_string())
            }
            Kind::Combo(choices) => {
                choices.iter().find(|choice| choice.eq_ignore_ascii_case(value)).cloned()
            }
            Kind::Button => Some(String::new()),
            Kind::Text => (!value.contains(char::is_control)).then(|| value.into()),
        }
    }

    pub fn command(&self) -> String {
        match self.kind {
            Kind::Button => format!("setoption name {}", self.name),
            _ => format!("setoption name {} value {}", self.name, self.value),
        }
    }
}
