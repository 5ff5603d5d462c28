//! The options that an engine declares.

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
