//! A row for each game: where it lies, and its columns as numbers of shared strings.

use std::borrow::Cow;

use string_interner::{DefaultStringInterner, DefaultSymbol, Symbol};

use crate::printable::printable;

/// In bytes. Wider than any column.
const LONGEST_VALUE: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    White,
    Black,
    Result,
    Date,
    Event,
    Id,
    Turn,
}

impl Field {
    /// A position has no players, so its two fields take their places.
    pub(super) fn slot(self) -> usize {
        self as usize % SLOTS
    }
}

pub(super) const SLOTS: usize = 5;

#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    pub offset: u64,
    pub line: u64,
    pub length: u32,
}

#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub enum State {
    #[default]
    Reading,
    Whole,
    /// The rest of the file could not be read, for this reason.
    Stopped(String),
}

#[derive(Debug, Default)]
pub struct Index {
    pub state: State,
    places: Vec<Place>,
    values: Vec<[DefaultSymbol; SLOTS]>,
    strings: DefaultStringInterner,
    /// The most bytes in each column.
    longest: [usize; SLOTS],
}

impl Index {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Safe to print, and empty if the file does not say.
    pub fn value(&self, row: usize, field: Field) -> Cow<'_, str> {
        printable(self.string(self.values[row][field.slot()].to_usize()))
    }

    /// The most bytes that a column holds.
    pub fn longest(&self, field: Field) -> usize {
        self.longest[field.slot()]
    }

    pub(super) fn push(&mut self, place: Place, values: [&str; SLOTS]) {
        let values = values.map(|value| {
            let end = (0..=LONGEST_VALUE).rfind(|&end| value.is_char_boundary(end));
            let is_unknown = value.bytes().all(|byte| b"?.- ".contains(&byte));
            if is_unknown { "" } else { &value[..end.unwrap_or(0)] }
        });
        for (longest, value) in self.longest.iter_mut().zip(values) {
            *longest = value.len().max(*longest);
        }
        self.values.push(values.map(|value| self.strings.get_or_intern(value)));
        self.places.push(place);
    }

    pub(super) fn place(&self, row: usize) -> Option<Place> {
        self.places.get(row).copied()
    }

    pub(super) fn string_numbers(&self, row: usize) -> [usize; SLOTS] {
        self.values[row].map(Symbol::to_usize)
    }

    pub(super) fn string_count(&self) -> usize {
        self.strings.len()
    }

    pub(super) fn string(&self, number: usize) -> &str {
        Symbol::try_from_usize(number).and_then(|it| self.strings.resolve(it)).unwrap_or_default()
    }
}
