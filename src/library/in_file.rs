//! A game in its file: finding it again, replacing it, taking it out and putting it back.

use std::{
    fmt::Display,
    io::{self, BufRead},
    ops::Range,
    path::{Path, PathBuf},
};

use arbiter::{
    game::Game,
    notation::{
        pgn::{self, Record, Skimmer},
        text::decode,
    },
};
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use crate::files::{
    input::{Input, ReadError, fault},
    legacy::offset_in_file,
    splice::Held,
};

/// Tells one game's text from another's, whatever its line ends and encoding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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
}

/// A game that has been taken out, with all that is needed to put it back.
#[derive(Debug, Clone)]
pub struct Removed {
    path: PathBuf,
    pub row: usize,
    /// As they stood in the file, with the space after them.
    bytes: Vec<u8>,
}

/// Where a game lies in the bytes of its file.
struct Found {
    row: usize,
    range: Range<u64>,
    text: Vec<u8>,
}

/// What one pass over a file has learnt.
struct Scan {
    found: Option<Found>,
    encoding: &'static Encoding,
    has_crlf: bool,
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
    pub fn read(&self) -> Result<Record, InFileError> {
        let text = Input::open(&self.path)?.games().0;
        let found =
            nearest(text, |row, text| self.distance(row, text)).map_err(failed(&self.path))?;
        let record = found.and_then(|it| pgn::Reader::new(&it.text[..]).next()?.ok());
        record.ok_or(InFileError::Gone(self.file_name()))
    }

    /// Writes a game in its place, and gives that place. `keep` is given a text that was not read whole.
    pub fn replace(
        &self,
        game: &Game,
        keep: impl FnOnce(&str) -> Result<(), ReadError>,
    ) -> Result<GameInFile, InFileError> {
        if !self.path.exists() {
            return Err(InFileError::Gone(self.file_name()));
        }
        let held = Held::open(&self.path).map_err(failed(&self.path))?;
        let (found, Scan { encoding, has_crlf, .. }) = self.find(&held)?;
        if self.unread.is_some() {
            keep(&decode(&found.text))?;
        }
        let mut text = pgn::write(game).trim_end().to_owned();
        if has_crlf {
            text = text.replace('\n', "\r\n");
        }
        let bytes = encoding.encode(&text).0;
        held.splice(found.range, &bytes).map_err(failed(&self.path))?;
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
        keep: impl FnOnce(&str) -> Result<(), ReadError>,
    ) -> Result<Removed, InFileError> {
        let held = Held::open(&self.path).map_err(failed(&self.path))?;
        let (Found { row, range, text }, _) = self.find(&held)?;
        let bytes = with_space_after(&held, &range).map_err(failed(&self.path))?;
        keep(&decode(&text))?;
        held.splice(range.start..range.start + bytes.len() as u64, &[])
            .map_err(failed(&self.path))?;
        Ok(Removed { path: self.path.clone(), row, bytes })
    }

    fn distance(&self, row: usize, text: &[u8]) -> Option<usize> {
        (Fingerprint::of_text(text) == self.text).then_some(row.abs_diff(self.row))
    }

    fn find(&self, held: &Held) -> Result<(Found, Scan), InFileError> {
        let mut scan = scan(&self.path, held, |row, text| self.distance(row, text))?;
        Ok((scan.found.take().ok_or(InFileError::Gone(self.file_name()))?, scan))
    }
}

impl Removed {
    /// Before the game that now has its number, or else at the end.
    pub fn put_back(&self) -> Result<(), InFileError> {
        let held = Held::open(&self.path).map_err(failed(&self.path))?;
        let nearest = scan(&self.path, &held, |row, _| Some(row.abs_diff(self.row)))?;
        let line_end: &[u8] = if nearest.has_crlf { b"\r\n" } else { b"\n" };
        let put = || {
            // Games are kept apart by an empty line, unless there is some space already.
            let gap = |before: &[u8]| line_end.repeat(if before.ends_with(b"\n") { 0 } else { 2 });
            let (at, bytes) = match &nearest.found {
                Some(next) if next.row == self.row => {
                    (next.range.start, [&self.bytes[..], &gap(&self.bytes)].concat())
                }
                Some(last) => {
                    let before = with_space_after(&held, &last.range)?;
                    (
                        last.range.start + before.len() as u64,
                        [&gap(&before), &self.bytes[..]].concat(),
                    )
                }
                None => (std::fs::metadata(&self.path)?.len(), self.bytes.clone()),
            };
            held.splice(at..at, &bytes)
        };
        put().map_err(failed(&self.path))
    }
}

fn with_space_after(held: &Held, range: &Range<u64>) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) =
        (held.read_from(range.start)?, vec![0; (range.end - range.start) as usize]);
    io::Read::read_exact(&mut file, &mut bytes)?;
    while let Some(&byte) = file.fill_buf()?.first().filter(|it| it.is_ascii_whitespace()) {
        bytes.push(byte);
        file.consume(1);
    }
    Ok(bytes)
}

/// The game with the least distance, of those that have one. Its range is in the text.
fn nearest(
    text: impl BufRead,
    distance: impl Fn(usize, &[u8]) -> Option<usize>,
) -> io::Result<Option<Found>> {
    let (mut skimmer, mut best, mut row) = (Skimmer::new(text), None::<(usize, Found)>, 0);
    while skimmer.next_game()?.is_some() {
        let (game, text) = skimmer.current();
        let text = text.trim_ascii_end();
        if let Some(far) =
            distance(row, text).filter(|far| best.as_ref().is_none_or(|it| *far < it.0))
        {
            let range = game.offset..game.offset + text.len() as u64;
            best = Some((far, Found { row, range, text: text.to_vec() }));
        }
        row += 1;
    }
    Ok(best.map(|it| it.1))
}

fn scan(
    path: &Path,
    held: &Held,
    distance: impl Fn(usize, &[u8]) -> Option<usize>,
) -> Result<Scan, InFileError> {
    let input = Input::open(path)?;
    if !input.is_verbatim() {
        return Err(InFileError::NotPlain(name_of(path)));
    }
    let (skip, has_crlf) = (input.bom_length(), input.head().windows(2).any(|it| it == b"\r\n"));
    let (text, choice) = input.games();
    let mut found = nearest(text, distance).map_err(failed(path))?;
    let in_file = |offset| match choice.changes_bytes() {
        true => Ok(skip + offset_in_file(held.read_from(skip)?, choice.encoding(), offset)?),
        false => Ok(skip + offset),
    };
    if let Some(Found { range, .. }) = &mut found {
        *range = in_file(range.start).map_err(failed(path))?
            ..in_file(range.end).map_err(failed(path))?;
    }
    Ok(Scan { found, encoding: choice.encoding(), has_crlf })
}
