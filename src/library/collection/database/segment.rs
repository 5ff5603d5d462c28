//! The positions of a few thousand games, grouped by key so that one read finds any of them.

use std::{
    io::{self, Read, Seek, SeekFrom},
    mem,
};

use arbiter::notation::pgn::MainLine;
use serde::{Deserialize, Serialize};

use crate::library::collection::query::Material;

/// An entry has sixteen bits for its game.
pub const MOST_GAMES: usize = 1 << 16;
const BUCKET_BITS: u32 = 12;
const BUCKETS: usize = 1 << BUCKET_BITS;

/// From the top: 32 bits of the key, the game, and the code of the move played next. With the bits
/// that choose its bucket, it tells keys apart by 44 bits.
type Entry = u64;

#[derive(Serialize, Deserialize)]
pub struct Segment {
    pub first_row: usize,
    /// Where its entries start in the store.
    pub offset: u64,
    /// Where each bucket ends among them, and its checksum.
    buckets: Vec<(u32, u16)>,
}

/// Material is looked up like a position.
pub fn material_key(material: Material) -> u64 {
    let counts =
        material.as_flattened().iter().fold(1, |all, &it| all << 5 | u64::from(it.min(31)));
    let mixed = counts.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

fn bucket(key: u64) -> usize {
    (key >> (32 - BUCKET_BITS)) as usize % BUCKETS
}

fn checksum(entries: &[Entry]) -> u16 {
    let sum = entries.iter().fold(0_u64, |sum, &it| sum.wrapping_add(it));
    (sum ^ sum >> 16 ^ sum >> 32 ^ sum >> 48) as u16
}

/// It keeps its memory from one segment to the next.
#[derive(Default)]
pub struct SegmentBuilder {
    entries: Vec<Entry>,
    buckets: Vec<u16>,
    sorted: Vec<Entry>,
}

impl SegmentBuilder {
    pub fn add(&mut self, game: usize, line: &MainLine) {
        let materials = line.materials.iter().map(|&it| (material_key(it), 0));
        let keys = line.positions.iter().copied().chain(materials);
        self.buckets.extend(keys.clone().map(|(key, _)| bucket(key) as u16));
        let entry =
            |(key, code): (u64, u16)| key >> 32 << 32 | (game as u64) << 16 | u64::from(code);
        self.entries.extend(keys.map(entry));
    }

    /// A counting sort, which keeps the games and their moves in order. Gives the bytes to store.
    pub fn finish(&mut self) -> (Segment, &[u8]) {
        let mut places = vec![0_u32; BUCKETS];
        for &bucket in &self.buckets {
            places[usize::from(bucket)] += 1;
        }
        let mut total = 0;
        for place in &mut places {
            total += mem::replace(place, total);
        }
        self.sorted.resize(self.entries.len(), 0);
        for (entry, bucket) in self.entries.drain(..).zip(self.buckets.drain(..)) {
            let place = &mut places[usize::from(bucket)];
            self.sorted[*place as usize] = entry;
            *place += 1;
        }
        let mut start = 0;
        let summed = |end: u32| {
            (end, checksum(&self.sorted[mem::replace(&mut start, end as usize)..end as usize]))
        };
        let buckets = places.into_iter().map(summed).collect();
        (Segment { first_row: 0, offset: 0, buckets }, bytemuck::cast_slice(&self.sorted))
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
        buffer.resize((end - start) as usize, 0);
        store.seek(SeekFrom::Start(self.offset + u64::from(start) * size_of::<Entry>() as u64))?;
        store.read_exact(bytemuck::cast_slice_mut(buffer))?;
        if checksum(buffer) != sum {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut last = None;
        for &entry in buffer.iter().filter(|&&it| it >> 32 == key >> 32) {
            let game = usize::from((entry >> 16) as u16);
            if last.replace(game) != Some(game) {
                found(self.first_row + game, entry as u16);
            }
        }
        Ok(())
    }
}
