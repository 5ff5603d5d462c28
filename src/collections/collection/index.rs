//! A row for each game: where it lies, and its columns as numbers of shared strings.

use std::{borrow::Cow, mem, sync::Arc};

use string_interner::{DefaultStringInterner, Symbol};

use crate::printable::printable;

/// In bytes. Wider than any column.
pub(super) const LONGEST_VALUE: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    White,
    Black,
    Result,
    Date,
    Event,
    WhiteElo,
    BlackElo,
    Eco,
    Opening,
    /// How the person did, and on which side. Only My games have it.
    Me,
    Id,
    Turn,
}

impl Field {
    /// A position has no players, so its two fields take their places.
    pub fn slot(self) -> usize {
        self as usize % SLOTS
    }
}

pub const SLOTS: usize = 10;

#[derive(Debug, Clone, Copy, Default)]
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

/// The rows so far. It never changes, and a clone shares the rows, so reading it needs no lock.
#[derive(Debug, Clone, Default)]
pub struct Index {
    pub state: State,
    parts: Vec<Arc<Part>>,
    /// The most bytes in each column.
    longest: [usize; SLOTS],
}

/// The rows that were found between two reports, and the strings that were new in them.
#[derive(Debug, Default)]
struct Part {
    first_row: usize,
    first_string: usize,
    places: Vec<Place>,
    values: Vec<[u32; SLOTS]>,
    text: String,
    /// Where each string ends in the text.
    ends: Vec<usize>,
}

impl Index {
    /// For games that are not in one file. The values are in the order of `Field`.
    pub fn of_rows<'a>(rows: impl Iterator<Item = [&'a str; SLOTS]>) -> Index {
        let mut builder = IndexBuilder::default();
        rows.for_each(|values| builder.push(Place::default(), values));
        builder.index(State::Whole)
    }

    pub fn len(&self) -> usize {
        self.parts.last().map_or(0, |part| part.first_row + part.values.len())
    }

    /// Safe to print, and empty if the file does not say.
    pub fn value(&self, row: usize, field: Field) -> Cow<'_, str> {
        printable(self.string(self.string_numbers(row)[field.slot()]))
    }

    /// The most bytes that a column holds.
    pub fn longest(&self, field: Field) -> usize {
        self.longest[field.slot()]
    }

    pub(super) fn place(&self, row: usize) -> Option<Place> {
        let part = (row < self.len()).then(|| self.part_of(row))?;
        part.places.get(row - part.first_row).copied()
    }

    pub(super) fn string_numbers(&self, row: usize) -> [usize; SLOTS] {
        let part = self.part_of(row);
        part.values[row - part.first_row].map(|number| number as usize)
    }

    pub(super) fn string_count(&self) -> usize {
        self.parts.last().map_or(0, |part| part.first_string + part.ends.len())
    }

    pub(super) fn string(&self, number: usize) -> &str {
        let part = &self.parts[self.parts.partition_point(|it| it.first_string <= number) - 1];
        let at = number - part.first_string;
        &part.text[at.checked_sub(1).map_or(0, |before| part.ends[before])..part.ends[at]]
    }

    fn part_of(&self, row: usize) -> &Part {
        &self.parts[self.parts.partition_point(|part| part.first_row <= row) - 1]
    }
}

#[derive(Default)]
pub(super) struct IndexBuilder {
    index: Index,
    part: Part,
    strings: DefaultStringInterner,
}

impl IndexBuilder {
    pub fn push(&mut self, place: Place, values: [&str; SLOTS]) {
        let mut numbers = [0; SLOTS];
        for (slot, value) in values.into_iter().map(as_listed).enumerate() {
            self.index.longest[slot] = value.len().max(self.index.longest[slot]);
            let known = self.strings.len();
            numbers[slot] = self.strings.get_or_intern(value).to_usize() as u32;
            if self.strings.len() > known {
                self.part.text.push_str(value);
                self.part.ends.push(self.part.text.len());
            }
        }
        self.part.values.push(numbers);
        self.part.places.push(place);
    }

    /// The rows so far.
    pub fn index(&mut self, state: State) -> Index {
        let first_row = self.part.first_row + self.part.values.len();
        let next = Part { first_row, first_string: self.strings.len(), ..Part::default() };
        self.index.parts.push(Arc::new(mem::replace(&mut self.part, next)));
        Index { state, ..self.index.clone() }
    }
}

/// A value cut to length, or nothing for the ways in which PGN says that it is not known.
pub(super) fn as_listed(value: &str) -> &str {
    if value.bytes().all(|byte| b"?.- ".contains(&byte)) {
        return "";
    }
    if value.len() <= LONGEST_VALUE {
        return value;
    }
    let end = (0..=LONGEST_VALUE).rfind(|&end| value.is_char_boundary(end));
    &value[..end.unwrap_or(0)]
}
