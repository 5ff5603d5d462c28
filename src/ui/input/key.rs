//! A key press, and its name.

use std::{fmt, str::FromStr};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::files::toml_file::{nearest, quoted};

/// A key with its modifiers. Shift is part of the character, so that all terminals agree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub code: KeyCode,
    modifiers: KeyModifiers,
}

const NAMES: [(&str, KeyCode); 16] = [
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Enter", KeyCode::Enter),
    ("Space", KeyCode::Char(' ')),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Shift-Tab", KeyCode::BackTab),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
];

const PREFIXES: [(&str, KeyModifiers); 2] =
    [("Ctrl-", KeyModifiers::CONTROL), ("Alt-", KeyModifiers::ALT)];

impl Key {
    /// The key that quits, whatever the settings say.
    pub const INTERRUPT: Key = Key { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL };

    fn new(code: KeyCode, modifiers: KeyModifiers) -> Key {
        let both = KeyModifiers::CONTROL | KeyModifiers::ALT;
        match (code, modifiers & both) {
            // Windows reports AltGr, which types characters, as Ctrl with Alt.
            (KeyCode::Char(_), held) if held == both => Key { code, modifiers: KeyModifiers::NONE },
            (KeyCode::Char(c), KeyModifiers::CONTROL) => {
                // A terminal sends one byte for each of these groups.
                let c = match c {
                    '2' | '@' => ' ',
                    '4' => '\\',
                    '5' => ']',
                    '6' => '^',
                    '7' | '/' => '_',
                    c => c.to_ascii_lowercase(),
                };
                Key { code: KeyCode::Char(c), modifiers: KeyModifiers::CONTROL }
            }
            (_, modifiers) => Key { code, modifiers },
        }
    }

    /// The character that the key types, if it types one.
    pub fn character(self) -> Option<char> {
        if self.is_chord() { None } else { self.code.as_char() }
    }

    /// The letter that is pressed with Ctrl.
    pub fn with_control(self) -> Option<char> {
        self.code.as_char().filter(|_| self.modifiers == KeyModifiers::CONTROL)
    }

    /// Whether Ctrl or Alt is held.
    pub fn is_chord(self) -> bool {
        !self.modifiers.is_empty()
    }

    /// Esc and a quick second key arrive as that key with Alt. Gives the two.
    pub fn as_escape_and_key(self) -> Option<[Key; 2]> {
        let plain = |code| Key::new(code, KeyModifiers::NONE);
        (self.modifiers == KeyModifiers::ALT).then(|| [KeyCode::Esc, self.code].map(plain))
    }

    /// The key that a terminal sends for this one, where it cannot tell the two apart.
    pub fn arrives_as(self) -> Option<Key> {
        if self.modifiers != KeyModifiers::CONTROL {
            return None;
        }
        let code = match self.code {
            KeyCode::Char('i') => KeyCode::Tab,
            KeyCode::Char('j' | 'm') => KeyCode::Enter,
            KeyCode::Char('[' | '3') => KeyCode::Esc,
            KeyCode::Char('8' | '?') => KeyCode::Backspace,
            KeyCode::Char('a'..='z' | ' ' | '\\' | ']' | '^' | '_') => return None,
            KeyCode::Backspace => return Some(Key::new(KeyCode::Char('h'), KeyModifiers::CONTROL)),
            KeyCode::Char(_) | KeyCode::Enter | KeyCode::Tab | KeyCode::BackTab | KeyCode::Esc => {
                self.code
            }
            _ => return None,
        };
        Some(Key::new(code, KeyModifiers::NONE))
    }

    /// Whether a terminal sends it as the start of the code of another key.
    pub fn starts_a_sequence(self) -> bool {
        self.modifiers == KeyModifiers::ALT
            && matches!(self.code, KeyCode::Char('[' | 'O') | KeyCode::Esc | KeyCode::BackTab)
    }

    pub fn event(self) -> KeyEvent {
        KeyEvent::new(self.code, self.modifiers)
    }
}

impl From<KeyCode> for Key {
    fn from(code: KeyCode) -> Key {
        Key::new(code, KeyModifiers::NONE)
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Key {
        match (event.code, event.modifiers) {
            // A line feed, which is how some terminals and scripts send Enter.
            (KeyCode::Char('j'), KeyModifiers::CONTROL) => {
                Key::new(KeyCode::Enter, KeyModifiers::NONE)
            }
            (code, modifiers) => Key::new(code, modifiers),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{} is not a key{}", quoted(.0), advice(.0))]
pub struct UnknownKey(String);

fn advice(text: &str) -> String {
    let with_dash = text.replacen('+', "-", 1).parse::<Key>().ok().map(|key| key.to_string());
    match with_dash.as_deref().or_else(|| nearest(text, &NAMES.map(|(name, _)| name))) {
        Some(near) => format!(". Did you mean \"{near}\"?"),
        None => ": expected one like x, X, Enter, PageUp, F5 or Ctrl-X.".to_owned(),
    }
}

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(text: &str) -> Result<Key, UnknownKey> {
        let after = |prefix: &str| {
            let (start, rest) = text.split_at_checked(prefix.len())?;
            start.eq_ignore_ascii_case(prefix).then_some(rest)
        };
        let (name, modifiers) = PREFIXES
            .iter()
            .find_map(|&(prefix, modifier)| Some((after(prefix)?, modifier)))
            .unwrap_or((text, KeyModifiers::NONE));
        let named = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let function = name.strip_prefix(['F', 'f']).and_then(|number| number.parse().ok());
        named
            .map(|&(_, code)| code)
            .or(name.parse().ok().filter(|c: &char| !c.is_control()).map(KeyCode::Char))
            .or(function.filter(|number| (1..=24).contains(number)).map(KeyCode::F))
            .map(|code| Key::new(code, modifiers))
            .ok_or_else(|| UnknownKey(text.to_owned()))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (prefix, _) in PREFIXES.iter().filter(|(_, held)| self.modifiers.contains(*held)) {
            f.write_str(prefix)?;
        }
        match (NAMES.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (_, KeyCode::Char(c)) if self.modifiers == KeyModifiers::CONTROL => {
                write!(f, "{}", c.to_ascii_uppercase())
            }
            (_, code) => write!(f, "{code}"),
        }
    }
}
