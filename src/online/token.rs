//! Secrets. They cannot be printed by mistake.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use ring::rand::{SystemRandom, generate};

pub const LONGEST_TOKEN: usize = 2000;

/// An access token for a Lichess account.
#[derive(Clone)]
pub struct Token(String);

#[derive(Debug, thiserror::Error)]
#[error("That is not a Lichess token. One has only letters, digits and _.")]
pub struct BadToken;

impl Token {
    pub fn new(text: &str) -> Result<Token, BadToken> {
        let text = text.trim();
        let is_plain = text.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
        let fits = (1..=LONGEST_TOKEN).contains(&text.len());
        if is_plain && fits { Ok(Token(text.to_owned())) } else { Err(BadToken) }
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// A server may quote what it was sent.
    pub fn hide_in(&self, text: &str) -> String {
        text.replace(&self.0, "(the token)")
    }
}

pub fn random_bytes() -> [u8; 32] {
    generate(&SystemRandom::new()).expect("the system gives random numbers").expose()
}

/// 43 characters that nobody can guess.
pub fn random_text() -> String {
    URL_SAFE_NO_PAD.encode(random_bytes())
}
