//! The columns of a few thousand games. They stay in the store, since only a filter reads them.

use std::{
    io::{self, Read, Seek, SeekFrom, Write},
    ops::Range,
};

use serde::{Deserialize, Serialize};

use super::cache::checksum;
use crate::collections::collection::index::{LONGEST_VALUE, SLOTS, as_listed};

const _: () = assert!(LONGEST_VALUE <= u8::MAX as usize, "a length is stored in one byte");

/// In the store, the length of each value comes first, and then all their text.
#[derive(Serialize, Deserialize)]
pub struct Columns {
    place: Range<u64>,
    games: usize,
    checksum: u32,
}

/// It keeps its memory from one piece to the next.
#[derive(Default)]
pub struct ColumnsBuilder {
    lengths: Vec<[u8; SLOTS]>,
    text: String,
}

impl ColumnsBuilder {
    pub fn add(&mut self, values: [&str; SLOTS]) {
        let values = values.map(as_listed);
        self.lengths.push(values.map(|it| it.len() as u8));
        self.text.extend(values);
    }

    pub fn write(&mut self, store: &mut (impl Write + Seek)) -> io::Result<Columns> {
        let parts = [self.lengths.as_flattened(), self.text.as_bytes()];
        let (start, checksum) = (store.stream_position()?, checksum(&parts));
        parts.iter().try_for_each(|part| store.write_all(part))?;
        let (place, games) = (start..store.stream_position()?, self.lengths.len());
        self.lengths.clear();
        self.text.clear();
        Ok(Columns { place, games, checksum })
    }
}

impl Columns {
    /// Shows each game's values, in the order of the games.
    pub fn read(
        &self,
        store: &mut (impl Read + Seek),
        buffer: &mut Vec<u8>,
        mut found: impl FnMut([&str; SLOTS]),
    ) -> io::Result<()> {
        let damaged = || io::Error::from(io::ErrorKind::InvalidData);
        buffer.resize((self.place.end - self.place.start) as usize, 0);
        store.seek(SeekFrom::Start(self.place.start))?;
        store.read_exact(buffer)?;
        if checksum(&[buffer]) != self.checksum {
            return Err(damaged());
        }
        let (lengths, text) = buffer.split_at_checked(self.games * SLOTS).ok_or_else(damaged)?;
        let mut text = str::from_utf8(text).map_err(|_| damaged())?;
        for lengths in lengths.chunks_exact(SLOTS) {
            let mut values = [""; SLOTS];
            for (value, &length) in values.iter_mut().zip(lengths) {
                (*value, text) = text.split_at_checked(length.into()).ok_or_else(damaged)?;
            }
            found(values);
        }
        Ok(())
    }
}
