//! The transposition table, shared between threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::{
    Bitboard, Move, Position, Square, cpu,
    generate::{Sink, generate},
};

/// What a stored score says of the true one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Unknown,
    AtMost,
    AtLeast,
    Exact,
}

/// A move in sixteen bits. Zero is none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Packed(u16);

impl Packed {
    #[inline]
    pub fn new(mv: Move) -> Packed {
        let promotion = mv.promotion().map_or(0, |role| role as usize);
        Packed((1 << 15 | promotion << 12 | mv.from.index() << 6 | mv.target.index()) as u16)
    }

    /// The move, if it is legal here.
    pub fn unpack(self, position: &Position) -> Option<Move> {
        let square = |bits: u16| Bitboard::of(Square::from_index(bits as u8 & 63));
        if self.0 == 0 {
            return None;
        }
        let mut sought = Sought { packed: self, found: None };
        generate(position, square(self.0 >> 6), square(self.0), &mut sought);
        sought.found
    }
}

struct Sought {
    packed: Packed,
    found: Option<Move>,
}

impl Sink for Sought {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        if Packed::new(mv) == self.packed {
            self.found = Some(mv);
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub best: Packed,
    pub score: i32,
    pub eval: i32,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_principal: bool,
}

impl Entry {
    /// Whether the score settles a search with this window.
    #[inline]
    pub fn settles(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::Unknown => false,
            Bound::AtMost => self.score <= alpha,
            Bound::AtLeast => self.score >= beta,
            Bound::Exact => true,
        }
    }

    #[inline]
    fn pack(self, age: u8) -> u64 {
        u64::from(self.best.0)
            | u64::from(self.score as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from(self.depth as u8) << 48
            | (self.bound as u64) << 56
            | u64::from(self.was_principal) << 58
            | u64::from(age) << 59
    }

    #[inline]
    fn unpack(data: u64) -> Entry {
        Entry {
            best: Packed(data as u16),
            score: ((data >> 16) as i16).into(),
            eval: ((data >> 32) as i16).into(),
            depth: ((data >> 48) as u8).into(),
            bound: [Bound::Unknown, Bound::AtMost, Bound::AtLeast, Bound::Exact]
                [(data >> 56) as usize & 3],
            was_principal: data >> 58 & 1 != 0,
        }
    }
}

/// The key is stored combined with the data, so a slot torn by two threads matches no key.
#[derive(Default)]
#[repr(align(16))]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

pub(super) struct TranspositionTable {
    slots: Vec<Slot>,
    age: u8,
}

impl TranspositionTable {
    /// Takes less memory if the system cannot give that much.
    pub fn new(megabytes: usize) -> TranspositionTable {
        let mut len = megabytes.max(1).saturating_mul((1 << 20) / size_of::<Slot>());
        let mut slots = Vec::new();
        while slots.try_reserve_exact(len).is_err() {
            len /= 2;
        }
        cpu::prefer_large_pages(slots.spare_capacity_mut());
        slots.resize_with(len, Slot::default);
        TranspositionTable { slots, age: 0 }
    }

    pub fn clear(&mut self) {
        self.slots.fill_with(Slot::default);
        self.age = 0;
    }

    /// Lets what earlier searches stored be replaced freely.
    pub fn next_generation(&mut self) {
        self.age = (self.age + 1) % 32;
    }

    #[inline]
    fn slot(&self, key: u64) -> &Slot {
        &self.slots[((u128::from(key) * self.slots.len() as u128) >> 64) as usize]
    }

    /// Starts to bring a slot into the cache, while the search does other work.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(self.slot(key));
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let slot = self.slot(key);
        let data = slot.data.load(Relaxed);
        (slot.check.load(Relaxed) ^ data == key).then(|| Entry::unpack(data))
    }

    #[inline]
    pub fn store(&self, key: u64, mut entry: Entry) {
        let slot = self.slot(key);
        let data = slot.data.load(Relaxed);
        let (old, is_same) = (Entry::unpack(data), slot.check.load(Relaxed) ^ data == key);
        let is_fresh = (data >> 59) as u8 == self.age;
        if is_fresh && entry.bound != Bound::Exact && old.depth > entry.depth + 3 {
            return;
        }
        if is_same && entry.best == Packed::default() {
            entry.best = old.best;
        }
        let data = entry.pack(self.age);
        slot.data.store(data, Relaxed);
        slot.check.store(key ^ data, Relaxed);
    }
}
