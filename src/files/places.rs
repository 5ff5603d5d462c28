//! Reading a path as a person types it.

use std::path::{self, PathBuf};

use super::decoding::LegacyEncoding;

/// The folders that typed paths start from, and how the files there are read.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Places {
    pub current: PathBuf,
    pub home: Option<PathBuf>,
    pub encoding: LegacyEncoding,
}

impl Places {
    pub fn from_environment() -> Places {
        let current = std::env::current_dir().unwrap_or_else(|_| ".".into());
        Places { current, home: etcetera::home_dir().ok(), encoding: LegacyEncoding::Guess }
    }

    /// The path that a text names, where `~` is the home folder.
    pub fn resolve(&self, typed: &str) -> PathBuf {
        let under_home = typed
            .strip_prefix('~')
            .filter(|rest| rest.is_empty() || rest.starts_with(path::is_separator));
        match (under_home, &self.home) {
            (Some(rest), Some(home)) => home.join(rest.trim_start_matches(path::is_separator)),
            _ => self.current.join(typed),
        }
    }
}

/// Drops the spaces and quotes that come with a path copied from a shell or a file manager.
pub fn unquote(typed: &str) -> &str {
    let typed = typed.trim();
    let within = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or_else(|| within('\'')).unwrap_or(typed)
}

/// A title or a person's name, as part of a file's name that any system takes.
pub fn plain_name(text: &str) -> String {
    const LONGEST: usize = 60;
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
    let name = Vec::from_iter(words).join("-").to_lowercase();
    let kept = name.char_indices().take_while(|it| it.0 < LONGEST).map(|it| it.1);
    match String::from_iter(kept).trim_end_matches('-') {
        "" => "homework".to_owned(),
        name => name.to_owned(),
    }
}
