//! A game in its file: finding it again, replacing it, taking it out and putting it back.

mod scan;
#[cfg(test)]
mod tests;

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

use arbiter::{
    game::Game,
    notation::{
        pgn::{self, Record},
        text::decode,
    },
};
use serde::{Deserialize, Serialize};

use self::scan::{Found, Scan, nearest};
use crate::files::{
    decoding::LegacyEncoding,
    input::{Input, ReadError, fault},
};

/// Tells one game's text from another's, whatever its line ends and encoding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(u32, u32);

impl Fingerprint {
    pub fn of_text(text: &[u8]) -> Fingerprint {
        let mut checksum = flate2::Crc::new();
        decode(text.trim_ascii()).split('\r').for_each(|part| checksum.update(part.as_bytes()));
        Fingerprint(checksum.sum(), checksum.amount())
    }

    pub fn of_game(game: &Game) -> Fingerprint {
        Fingerprint::of_text(pgn::write(game).as_bytes())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameInFile {
    pub path: PathBuf,
    /// Counted from 0, where it was last seen. It chooses among games with the same text.
    pub row: usize,
    /// Of its text in the file.
    pub text: Fingerprint,
    /// Of the game as it was then, so that a change to it can be told.
    pub game: Fingerprint,
    /// What was not read of that text, and would be lost by replacing it.
    pub unread: Option<String>,
}

/// How a game has just come to its place in a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Written {
    Added,
    Replaced,
}

#[derive(Debug, thiserror::Error)]
pub enum InFileError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{0} is packed or in UTF-16, so one game of it cannot be changed.")]
    NotPlain(String),
    #[error("{0} no longer has this game as it was opened: something else has changed it.")]
    Gone(String),
    #[error("{0} is damaged near this game, so that the change would alter other games too.")]
    Entangled(String),
}

/// A game that has been taken out, with all that is needed to put it back.
#[derive(Debug, Clone)]
pub struct Removed {
    path: PathBuf,
    pub row: usize,
    /// As they stood in the file, with the space after them.
    bytes: Vec<u8>,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn failed(path: &Path) -> impl Fn(io::Error) -> InFileError {
    |error| fault(&name_of(path), error).into()
}

impl GameInFile {
    pub fn new(path: &Path, row: usize, text: &[u8], record: &Record) -> GameInFile {
        let at_line = |line, why: &dyn Display| format!("the unread text from line {line}. {why}");
        let fault = record.fault.iter().map(|it| at_line(it.line(), it));
        let lost = fault.chain(record.omissions.iter().map(|it| at_line(it.line(), it)));
        let unread = lost.reduce(|earlier, next| format!("{earlier} And {next}"));
        GameInFile {
            path: path.to_owned(),
            row,
            text: Fingerprint::of_text(text),
            game: Fingerprint::of_game(&record.game),
            unread,
        }
    }

    pub fn file_name(&self) -> String {
        name_of(&self.path)
    }

    /// For a game at the end of a file whose games were not counted, so its row is past them all.
    pub fn last_of(path: &Path, text: &[u8]) -> GameInFile {
        let (path, text) = (path.to_owned(), Fingerprint::of_text(text));
        GameInFile { path, row: usize::MAX, text, game: text, unread: None }
    }

    pub fn is_in(&self, path: &Path) -> bool {
        self.path == path
    }

    /// The game as the file has it.
    pub fn read(&self, legacy: LegacyEncoding) -> Result<Record, InFileError> {
        let text = Input::open(&self.path)?.games(legacy).0;
        let found =
            nearest(text, |row, text| self.distance(row, text)).map_err(failed(&self.path))?;
        let record = found.and_then(|it| pgn::Reader::new(&it.text[..]).next()?.ok());
        record.ok_or(InFileError::Gone(self.file_name()))
    }

    /// Writes a game in its place, and gives that place. `keep` is given a text that was not read whole.
    pub fn replace(
        &self,
        game: &Game,
        legacy: LegacyEncoding,
        keep: impl FnOnce(&str) -> Result<(), ReadError>,
    ) -> Result<GameInFile, InFileError> {
        if !self.path.exists() {
            return Err(InFileError::Gone(self.file_name()));
        }
        let (found, scan) = self.find(legacy)?;
        let (mut text, encoding) = (pgn::write(game).trim_end().to_owned(), scan.choice.encoding());
        if scan.has_crlf {
            text = text.replace('\n', "\r\n");
        }
        let bytes = encoding.encode(&text).0;
        let change = scan.plan(found.row..found.row + 1, found.range, &bytes)?;
        if self.unread.is_some() {
            keep(&decode(&found.text))?;
        }
        scan.apply(change)?;
        Ok(GameInFile {
            path: self.path.clone(),
            row: found.row,
            text: Fingerprint::of_text(encoding.decode_without_bom_handling(&bytes).0.as_bytes()),
            game: Fingerprint::of_game(game),
            unread: None,
        })
    }

    /// Takes it out of the file, once `keep` has stored its text elsewhere.
    pub fn remove(
        &self,
        legacy: LegacyEncoding,
        keep: impl FnOnce(&str) -> Result<(), ReadError>,
    ) -> Result<Removed, InFileError> {
        let (Found { row, range, text }, scan) = self.find(legacy)?;
        let bytes = scan.with_space_after(&range).map_err(failed(&self.path))?;
        let change = scan.plan(row..row + 1, range.start..range.start + bytes.len() as u64, &[])?;
        keep(&decode(&text))?;
        scan.apply(change)?;
        Ok(Removed { path: self.path.clone(), row, bytes })
    }

    fn distance(&self, row: usize, text: Fingerprint) -> Option<usize> {
        (text == self.text).then_some(row.abs_diff(self.row))
    }

    fn find(&self, legacy: LegacyEncoding) -> Result<(Found, Scan), InFileError> {
        let (found, scan) = Scan::of(&self.path, legacy, |row, text| self.distance(row, text))?;
        Ok((found.ok_or(InFileError::Gone(self.file_name()))?, scan))
    }
}

impl Removed {
    /// Before the game that now has its number, or else at the end.
    pub fn put_back(&self, legacy: LegacyEncoding) -> Result<(), InFileError> {
        let (nearest, scan) = Scan::of(&self.path, legacy, |row, _| Some(row.abs_diff(self.row)))?;
        // Games are kept apart by an empty line, unless there is some space already.
        let gap = |before: &[u8]| if before.ends_with(b"\n") { &[] } else { scan.blank_line() };
        let (row, at, bytes) = match nearest {
            Some(next) if next.row == self.row => {
                (next.row, next.range.start, [&self.bytes[..], gap(&self.bytes)].concat())
            }
            Some(last) => {
                let before = scan.with_space_after(&last.range).map_err(failed(&self.path))?;
                let at = last.range.start + before.len() as u64;
                (last.row + 1, at, [gap(&before), &self.bytes[..]].concat())
            }
            None => {
                let length = std::fs::metadata(&self.path).map_err(failed(&self.path))?.len();
                (0, length, self.bytes.clone())
            }
        };
        let change = scan.plan(row..row, at..at, &bytes)?;
        scan.apply(change)
    }
}
