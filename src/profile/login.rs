//! `lichess.json`: the login, which only its owner can read.

use std::env;

use serde::{Deserialize, Serialize};

use super::folders::Folders;
use crate::{
    files::stored::{StoreError, StoredFile, Unreadable, from_json, versioned},
    online::{
        error::NetError,
        lichess::Lichess,
        site::Network,
        token::{BadToken, Token},
    },
};

const VARIABLE: &str = "LICHESS_TOKEN";

#[derive(Serialize, Deserialize)]
struct Stored {
    token: String,
}

#[derive(Debug, thiserror::Error)]
pub enum TokenError {
    #[error("{VARIABLE}: {0}")]
    Variable(#[from] BadToken),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{0} The token is not revoked yet.")]
    NotRevoked(#[from] NetError),
}

fn from_environment() -> Result<Option<Token>, BadToken> {
    let text = env::var_os(VARIABLE).filter(|it| !it.is_empty());
    text.map(|it| Token::new(&it.to_string_lossy())).transpose()
}

/// The one in the environment, or else the stored one.
pub fn token(folders: Option<&Folders>) -> Result<Option<Token>, TokenError> {
    match from_environment()? {
        None => Ok(folders.map(load).transpose()?.flatten()),
        token => Ok(token),
    }
}

pub(super) fn load(folders: &Folders) -> Result<Option<Token>, StoreError> {
    // The parser's own message could quote the token.
    let damaged = || Unreadable::Damaged(BadToken.into());
    file(folders).read(|bytes| match from_json::<Stored>(bytes) {
        Ok(stored) => Token::new(&stored.token).map_err(|_| damaged()),
        Err(Unreadable::Damaged(_)) => Err(damaged()),
        Err(newer) => Err(newer),
    })
}

/// A named profile has no password, so its login is stored only if the person asks for that.
pub fn is_stored_unasked(folders: &Folders) -> bool {
    folders.profile.name().is_none()
}

pub fn save(folders: &Folders, token: &Token) -> Result<(), StoreError> {
    file(folders).write_secret(&versioned(Stored { token: token.reveal().to_owned() }))
}

/// Revokes the stored token, or else the one in the environment, and says whether there was one.
/// The file stays if Lichess cannot be told, so that this can be tried again.
pub fn revoke(network: Network, folders: Option<&Folders>) -> Result<bool, TokenError> {
    let token = match folders.map(load).transpose()?.flatten() {
        None => from_environment()?,
        stored => stored,
    };
    let had_one = token.is_some();
    if had_one {
        Lichess { network, token }.revoke()?;
        folders.map(|it| file(it).remove()).transpose()?;
    }
    Ok(had_one)
}

fn file(folders: &Folders) -> StoredFile {
    StoredFile::new(&folders.data, "lichess.json", "lichess.lock")
}
