//! What can be wrong with a folder of tables.

use std::{io, path::PathBuf};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("The folder of tablebases {} cannot be read: {why}.", .folder.display())]
    Folder { folder: PathBuf, why: String },
    #[error("The folder {} has no Syzygy tables, which have names like KQvK.rtbw.", .0.display())]
    NoTables(PathBuf),
    #[error("The table {0} is missing from the tablebases.")]
    Missing(String),
    #[error("{} {cause}, so it is not used.", .path.display())]
    File { path: PathBuf, cause: Cause },
}

/// Why a file is of no use.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("cannot be read ({0})")]
    Unreadable(String),
    #[error("is empty")]
    Empty,
    #[error("is not a Syzygy table of the kind that its name says")]
    Foreign,
    #[error("does not hold the ending that its name says")]
    OtherEnding,
    #[error("is cut short")]
    Cut,
    #[error("is damaged")]
    Damaged,
    #[error("does not match its checksum")]
    Checksum,
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Cause {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Cause::Cut,
            _ => Cause::Unreadable(in_words(&error)),
        }
    }
}

pub(super) fn in_words(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "it does not exist".to_owned(),
        io::ErrorKind::NotADirectory => "it is not a folder".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}
