//! Saving to a file of the person's choice, without losing what it holds.

use std::{
    fs,
    io::{self, ErrorKind},
    path::PathBuf,
};

use super::holding::{Loss, holding};
use crate::files::{
    atomic,
    decoding::LegacyEncoding,
    input::{ReadError, fault},
    save::{Format, IfExists, append},
    stamp::Stamp,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SaveRequest {
    pub path: PathBuf,
    pub format: Format,
    pub bytes: Vec<u8>,
    pub if_exists: IfExists,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Saved {
    Done,
    /// Nothing was written.
    Exists(Existing),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Existing {
    /// What replacing it would destroy.
    pub loss: Option<Loss>,
    pub may_append: bool,
    stamp: Stamp,
}

impl Existing {
    /// The request that replaces it, if that is ever done.
    pub fn replacing(&self) -> Option<IfExists> {
        let is_protected = matches!(self.loss, Some(Loss::Several | Loss::NotUnderstood));
        (!is_protected).then_some(IfExists::Replace(self.stamp))
    }
}

pub fn save(
    SaveRequest { path, format, bytes, if_exists }: &SaveRequest,
    legacy: LegacyEncoding,
) -> Result<Saved, ReadError> {
    let failed = |error| fault(&path.to_string_lossy(), error);
    let done = |written: io::Result<()>| written.map(|()| Saved::Done).map_err(failed);
    if path.parent().is_some_and(|folder| !folder.is_dir()) {
        return Err(failed(io::Error::from(ErrorKind::NotFound)));
    }
    let Some(metadata) = fs::metadata(path).ok().filter(|it| it.is_file()) else {
        return done(atomic::write(path, bytes));
    };
    // Looked at again after the question, since the file may have changed meanwhile.
    let text = if format.is_picture() { "".into() } else { String::from_utf8_lossy(bytes) };
    let mut held = holding(path, &text, legacy)?;
    if format.is_picture() && held.loss != Some(Loss::Several) {
        held.loss = Some(Loss::Picture);
    }
    let is_of_a_kind = match format {
        Format::Pgn => held.games > 0,
        Format::Fen => held.positions > 0,
        _ => false,
    };
    let open_end = held.open_end.filter(|_| is_of_a_kind);
    let existing =
        Existing { loss: held.loss, may_append: open_end.is_some(), stamp: metadata.into() };
    match (*if_exists, open_end) {
        // A character that the encoding lacks becomes a reference, which the PGN reader reads back.
        (IfExists::Append, Some(encoding)) => {
            done(append(path, *format, &encoding.encode(&text).0))
        }
        (asked, _) if Some(asked) == existing.replacing() => done(atomic::write(path, bytes)),
        _ => Ok(Saved::Exists(existing)),
    }
}
