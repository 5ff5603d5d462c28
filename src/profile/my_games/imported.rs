//! `my-games.pgn`: the games that were imported or fetched, each with a tag for the person's side.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use arbiter::{engine::Color, notation::pgn::Skimmer};
use serde::{Deserialize, Serialize};

use super::{cache::Cache, facts::Facts, identity::Known};
use crate::{
    files::{stamp::Stamp, stored::StoreError},
    game_text::ends_with_result,
    profile::{deleted, folders::Folders},
};

pub(super) const SIDE_TAG: &str = "ArbiterSide";

pub fn path(folders: &Folders) -> PathBuf {
    folders.data.join("my-games.pgn")
}

/// Those that the person has deleted from this file. Their side tag tells them from other files' games.
pub(super) fn deleted(folders: &Folders) -> Result<Known, StoreError> {
    let (path, mut all, mut known) =
        (deleted::path(folders), Imported::default(), Known::default());
    match File::open(&path).and_then(|file| all.read(BufReader::new(file), 0)) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            return Err(StoreError::Io(path, error));
        }
        _ => {}
    }
    all.games.iter().filter(|it| it.side().is_some()).for_each(|it| known.add(it.facts.identity));
    Ok(known)
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Imported {
    /// Of the file that these are the games of.
    pub stamp: Option<Stamp>,
    pub games: Vec<ImportedGame>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ImportedGame {
    pub facts: Facts,
    offset: u64,
    length: u64,
    checksum: u32,
    /// Nothing for one that is cut off or damaged.
    is_white: Option<bool>,
}

impl Imported {
    pub fn load(folders: &Folders) -> io::Result<Imported> {
        let file = match File::open(path(folders)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Imported::default()),
            file => file?,
        };
        let stamp = Some(Stamp::from(file.metadata()?));
        let cached = Cache::new(folders, "imported").load::<Imported>();
        if let Some(cached) = cached.filter(|it| it.stamp == stamp) {
            return Ok(cached);
        }
        let mut imported = Imported { stamp, games: Vec::new() };
        imported.read(BufReader::with_capacity(256 << 10, file), 0)?;
        imported.keep(folders);
        Ok(imported)
    }

    /// Takes the games of a text that stands at an offset in the file.
    pub fn read(&mut self, text: impl BufRead, offset: u64) -> io::Result<()> {
        let mut skimmer = Skimmer::new(text);
        while skimmer.next_with_moves()?.is_some() {
            let (game, text) = skimmer.current();
            let is_whole = !game.main_line.is_faulty && ends_with_result(text);
            let side = game.tag(SIDE_TAG).filter(|_| is_whole);
            let side = Color::ALL.into_iter().find(|it| side.as_deref() == Some(it.name()));
            self.games.push(ImportedGame {
                facts: Facts::of(game),
                offset: offset + game.offset,
                length: text.len() as u64,
                checksum: checksum(text),
                is_white: side.map(|it| it == Color::White),
            });
        }
        Ok(())
    }

    pub fn keep(&self, folders: &Folders) {
        Cache::new(folders, "imported").keep(self);
    }
}

impl ImportedGame {
    pub fn side(&self) -> Option<Color> {
        self.is_white.map(|it| if it { Color::White } else { Color::Black })
    }

    /// Gives nothing if it is no longer in its place.
    pub fn text(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        let (mut file, mut text) = (File::open(path)?, Vec::with_capacity(self.length as usize));
        file.seek(SeekFrom::Start(self.offset))?;
        file.take(self.length).read_to_end(&mut text)?;
        Ok((checksum(&text) == self.checksum).then_some(text))
    }
}

fn checksum(text: &[u8]) -> u32 {
    let mut checksum = flate2::Crc::new();
    checksum.update(text);
    checksum.sum()
}
