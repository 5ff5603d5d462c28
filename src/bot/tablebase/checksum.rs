//! The checksum that ends every table: CityHash 1.0.3 (Pike and Alakuijala) of each 16 MiB, and then
//! of those hashes. No crate has its 256-bit form, which is built on CRC-32C.

use std::{num::Wrapping, path::Path};

use super::{
    fault::Cause,
    source::{Budget, Source},
};

type Word = Wrapping<u64>;

pub(super) const CHECKSUM_BYTES: u64 = 16;
const CHUNK_BYTES: u64 = 1 << 24;

const PRIME: Word = Wrapping(0xC3A5_C85C_97CB_3127);
const MIXER: Word = Wrapping(0x9DDF_EA08_EB38_2D69);
/// The hash takes five words at a time, and six of those steps make a round.
const STEP_BYTES: usize = 40;
const ROUND_BYTES: usize = 6 * STEP_BYTES;
/// Longer input is given to the 256-bit hash, of which half is kept.
const LONGEST_PLAIN_INPUT: usize = 900;

/// Reads the whole file. It gives up, with an error, once that is no longer wanted.
pub(super) fn verify(source: &Source, is_wanted: impl Fn() -> bool) -> Result<(), Cause> {
    let stored =
        source.read(source.length.saturating_sub(CHECKSUM_BYTES), CHECKSUM_BYTES as usize)?;
    if *stored == compute(source, is_wanted)? { Ok(()) } else { Err(Cause::Checksum) }
}

/// The bytes that a file must end in, given all that come before them.
pub fn checksum_of(path: &Path) -> Result<Vec<u8>, Cause> {
    compute(&Source::open(path, &Budget::default())?, || true)
}

fn compute(source: &Source, is_wanted: impl Fn() -> bool) -> Result<Vec<u8>, Cause> {
    let (end, mut hashes) = (source.length.saturating_sub(CHECKSUM_BYTES), Vec::new());
    for at in (0..end).step_by(CHUNK_BYTES as usize) {
        if !is_wanted() {
            return Err(Cause::Checksum);
        }
        let chunk = source.read(at, (end - at).min(CHUNK_BYTES) as usize)?;
        hashes.extend(wide_hash(&chunk).map(|it| it.0.to_le_bytes()).as_flattened());
    }
    let halves = if hashes.len() <= LONGEST_PLAIN_INPUT {
        let hash = cityhash_rs::cityhash_103_128(&hashes);
        [(hash >> 64) as u64, hash as u64]
    } else {
        let [_, _, first, second] = wide_hash(&hashes);
        [first.0, second.0]
    };
    Ok(halves.map(u64::to_le_bytes).concat())
}

fn wide_hash(bytes: &[u8]) -> [Word; 4] {
    if bytes.len() >= ROUND_BYTES {
        return Hasher::over(bytes, 0).finish();
    }
    let mut padded = [0; ROUND_BYTES];
    padded[..bytes.len()].copy_from_slice(bytes);
    Hasher::over(&padded, !(bytes.len() as u32)).finish()
}

struct Hasher {
    /// Each step moves every lane down by one, and the first to the end.
    lanes: [Word; 6],
    /// One for each of the first five lanes.
    crcs: [u32; 5],
    /// What the third and fourth lanes started from.
    origin: [Word; 2],
}

impl Hasher {
    fn over(bytes: &[u8], seed: u32) -> Hasher {
        let (at, length) = (|index| word(bytes, index), Wrapping(bytes.len() as u64));
        let origin = [mix(at(12) + PRIME, length), at(15) * PRIME + length];
        let fifth = at(23) + Wrapping(seed.into());
        let lanes =
            [at(7) + PRIME, at(12) + PRIME, origin[0], origin[1], fifth, origin[0] + origin[1]];
        let mut hasher = Hasher { lanes, crcs: [seed, 0, 0, 0, 0], origin };
        let (rounds, rest) = bytes.split_at(bytes.len() / ROUND_BYTES * ROUND_BYTES);
        for pair in rounds.chunks_exact(2 * STEP_BYTES) {
            hasher.step(pair, Wrapping(1), 1);
            hasher.step(&pair[STEP_BYTES..], PRIME, 0);
        }
        // A last part that is too short for a step overlaps the one before it.
        let last = (rest.len() % STEP_BYTES > 0).then(|| &bytes[bytes.len() - STEP_BYTES..]);
        rest.chunks_exact(STEP_BYTES).chain(last).for_each(|it| hasher.step(it, PRIME, 0));
        hasher
    }

    #[inline(always)]
    fn step(&mut self, bytes: &[u8], factor: Word, less_rotation: u32) {
        self.lanes = [1, 2, 3, 4, 5, 0].map(|lane| self.lanes[lane]);
        for (lane, rotation) in [41, 27, 41, 33, 25].into_iter().enumerate() {
            let rotated = Wrapping(self.lanes[lane].0.rotate_right(rotation - less_rotation));
            self.lanes[lane] = rotated * factor + word(bytes, lane);
            self.crcs[lane] = crc(self.crcs[lane], self.lanes[lane].0);
        }
    }

    fn finish(self) -> [Word; 4] {
        let (lanes, crcs) = (self.lanes, self.crcs.map(|it| Wrapping(u64::from(it))));
        let [early_crcs, late_crcs] = [1, 3].map(|at| (crcs[at] << 32) + crcs[at + 1]);
        let folded = [
            mix(lanes[0], late_crcs),
            lanes[1] + early_crcs,
            mix(lanes[2], crcs[0]) + crcs[3],
            mix(lanes[3], lanes[4] + self.origin[0]),
            late_crcs + lanes[4],
            crcs[3] + mix(early_crcs, lanes[5]),
        ];
        let paired = [(0, 3, 4), (1, 2, 0), (4, 5, 2)]
            .map(|(one, other, added)| mix(folded[one], folded[other]) + folded[added]);
        let scrambled = |word: Word| shifted(word * PRIME) * PRIME;
        let first = paired.iter().sum::<Word>() + early_crcs;
        let second = scrambled(folded[0] + paired[2]) + folded[1];
        let third = scrambled(second) + folded[2];
        let sum = first + second + self.origin[1];
        [first, sum, sum + third, sum + third + scrambled(third + paired[0])]
    }
}

fn word(bytes: &[u8], index: usize) -> Word {
    Wrapping(u64::from_le_bytes(bytes.as_chunks().0[index]))
}

fn shifted(word: Word) -> Word {
    word ^ (word >> 47)
}

fn mix(one: Word, other: Word) -> Word {
    shifted((other ^ shifted((one ^ other) * MIXER)) * MIXER) * MIXER
}

/// CRC-32C carried on over eight bytes.
fn crc(so_far: u32, word: u64) -> u32 {
    let bytes = (word ^ u64::from(so_far)).to_be_bytes();
    CRC_TABLES.iter().zip(bytes).fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)])
}

/// What a byte adds to the CRC when so many bytes follow it.
static CRC_TABLES: [[u32; 256]; 8] = {
    let (mut tables, mut at) = ([[0; 256]; 8], 0);
    while at < 256 {
        let (mut crc, mut bits) = (at as u32, 0);
        while bits < 64 {
            crc = (crc >> 1) ^ ((crc & 1) * 0x82F6_3B78);
            tables[bits / 8][at] = crc;
            bits += 1;
        }
        at += 1;
    }
    tables
};
