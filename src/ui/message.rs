//! What goes into an update, and what comes out.

use std::path::PathBuf;

use super::key::Key;
use crate::store::{
    document::{Document, OpenError, Source},
    folder::FolderEntry,
    input::ReadError,
};

#[derive(Debug)]
pub enum Message {
    Key(Key),
    Opened(Source, Result<Document, OpenError>),
    Listed(PathBuf, Result<Vec<FolderEntry>, ReadError>),
    Previewed(Source, Result<Document, OpenError>),
}

/// Work for the world outside the state. Its result comes back as a message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Effect {
    Open(Source),
    List(PathBuf),
    Preview(Source),
    Suspend,
    Quit,
}
