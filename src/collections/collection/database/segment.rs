//! The positions of a few thousand games, grouped by key so that one read finds any of them.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use arbiter::notation::pgn::MainLine;
use serde::{Deserialize, Serialize};

use crate::collections::collection::query::Material;

const CODE_BITS: u32 = 15;
const GAME_BITS: u32 = 14;
pub const MOST_GAMES: usize = 1 << GAME_BITS;
/// With more, a lookup reads less, but filling them outgrows the processor's nearest cache.
const BUCKET_BITS: u32 = 9;
const BUCKETS: usize = 1 << BUCKET_BITS;
/// The room that a bucket keeps for the next segment, in entries. Few need more.
const KEPT_ROOM: usize = 2048;

/// A 64-bit word and then 16 more bits of the key, in ten bytes. From the top, the word has 35 bits of
/// the key, the game, and the code of the move played next. With the bits that choose its bucket, an
/// entry tells keys apart by 60 bits.
type Entry = [u8; 10];
const KEY_SHIFT: u32 = GAME_BITS + CODE_BITS;

fn entry(word: u64, key: u64) -> Entry {
    let mut entry = Entry::default();
    entry[..8].copy_from_slice(&word.to_le_bytes());
    entry[8..].copy_from_slice(&low_bits(key).to_le_bytes());
    entry
}

fn parts(&[word @ .., low, high]: &Entry) -> (u64, u16) {
    (u64::from_le_bytes(word), u16::from_le_bytes([low, high]))
}

/// Those just below the bits that choose the bucket.
fn low_bits(key: u64) -> u16 {
    (key >> (KEY_SHIFT - BUCKET_BITS - u16::BITS)) as u16
}

#[derive(Serialize, Deserialize)]
pub struct Segment {
    pub first_row: usize,
    /// Where its entries start in the store.
    offset: u64,
    /// Where each bucket ends among them, and its checksum.
    buckets: Vec<(u32, u32)>,
}

/// Material is looked up like a position.
pub fn material_key(material: Material) -> u64 {
    let [white, black] = material.map(|[pawns, knights, bishops, rooks, queens]| {
        u64::from_le_bytes([pawns, knights, bishops, rooks, queens, 1, 0, 0])
    });
    mix(mix(white) ^ black)
}

/// Lets each bit decide the upper half, and gives no two numbers the same result.
fn mix(number: u64) -> u64 {
    let mixed = number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

fn bucket(key: u64) -> usize {
    (key >> (KEY_SHIFT - BUCKET_BITS)) as usize % BUCKETS
}

fn checksum(entries: &[Entry]) -> u32 {
    let add =
        |(words, lows): (u64, u64), (word, low)| (words.wrapping_add(word), lows + u64::from(low));
    let (words, lows) = entries.iter().map(parts).fold((0, 0), add);
    (mix(mix(words) ^ lows) >> 32) as u32
}

/// It keeps its memory from one segment to the next.
pub struct SegmentBuilder {
    /// Each has the games and their moves in order.
    buckets: Box<[Vec<Entry>; BUCKETS]>,
}

impl Default for SegmentBuilder {
    fn default() -> SegmentBuilder {
        SegmentBuilder { buckets: Box::new([const { Vec::new() }; BUCKETS]) }
    }
}

impl SegmentBuilder {
    pub fn add(&mut self, game: usize, line: &MainLine) {
        let mut add = |key: u64, code: u16| {
            let word = key >> KEY_SHIFT << KEY_SHIFT | (game as u64) << CODE_BITS | u64::from(code);
            self.buckets[bucket(key)].push(entry(word, key));
        };
        line.positions.iter().for_each(|&(key, code)| add(key, code));
        line.materials.iter().for_each(|&material| add(material_key(material), 0));
    }

    pub fn write(&mut self, store: &mut (impl Write + Seek)) -> io::Result<Segment> {
        let (offset, mut buckets, mut end) = (store.stream_position()?, Vec::new(), 0);
        let mut store = BufWriter::with_capacity(256 << 10, store);
        for entries in &mut *self.buckets {
            end += entries.len() as u32;
            buckets.push((end, checksum(entries)));
            store.write_all(entries.as_flattened())?;
            entries.clear();
            entries.shrink_to(KEPT_ROOM);
        }
        store.flush()?;
        Ok(Segment { first_row: 0, offset, buckets })
    }
}

impl Segment {
    /// Shows each game that has the key once, with the code of the first move that it played there.
    pub fn find(
        &self,
        key: u64,
        store: &mut (impl Read + Seek),
        buffer: &mut Vec<Entry>,
        found: &mut impl FnMut(usize, u16),
    ) -> io::Result<()> {
        let start = bucket(key).checked_sub(1).map_or(0, |before| self.buckets[before].0);
        let (end, sum) = self.buckets[bucket(key)];
        buffer.resize((end - start) as usize, Entry::default());
        store.seek(SeekFrom::Start(self.offset + u64::from(start) * size_of::<Entry>() as u64))?;
        store.read_exact(buffer.as_flattened_mut())?;
        if checksum(buffer) != sum {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut last = None;
        let has_key = |&(word, low): &(u64, u16)| {
            word >> KEY_SHIFT == key >> KEY_SHIFT && low == low_bits(key)
        };
        for (word, _) in buffer.iter().map(parts).filter(has_key) {
            let game = (word >> CODE_BITS) as usize % MOST_GAMES;
            if last.replace(game) != Some(game) {
                found(self.first_row + game, word as u16 % (1 << CODE_BITS));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn keys_that_differ_in_any_of_sixty_bits_are_told_apart() {
        let key = 0x0123_4567_89AB_CDEF_u64;
        let keys = Vec::from_iter((4..64).map(|bit| key ^ 1 << bit).chain([key]));
        let (mut builder, mut store) = (SegmentBuilder::default(), Cursor::new(Vec::new()));
        for (game, &key) in keys.iter().enumerate() {
            let mut line = MainLine::default();
            line.positions.push((key, 7));
            builder.add(game, &line);
        }
        let segment = builder.write(&mut store).unwrap();
        for (game, &key) in keys.iter().enumerate() {
            let mut found = Vec::new();
            let mut note = |row, code| found.push((row, code));
            segment.find(key, &mut store, &mut Vec::new(), &mut note).unwrap();
            assert_eq!(found, [(game, 7)]);
        }
    }
}
