//! The rows that match what was typed. Each different string is searched only once.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::index::{Field, Index, SLOTS};

const PREFIXES: [(&str, &[Field]); 8] = [
    ("white:", &[Field::White]),
    ("black:", &[Field::Black]),
    ("player:", &[Field::White, Field::Black]),
    ("event:", &[Field::Event]),
    ("date:", &[Field::Date]),
    ("result:", &[Field::Result]),
    ("id:", &[Field::Id]),
    ("turn:", &[Field::Turn]),
];

/// A set of the typed words, one bit each.
type Words = u32;

#[derive(Debug, Default)]
pub struct Filter {
    words: Vec<String>,
    /// The words that may be found in each column.
    allowed: [Words; SLOTS],
    /// The one row that `#12` asks for.
    only: Option<usize>,
    /// The words that each string of the index contains.
    contained: Vec<Words>,
    /// How many rows have been looked at.
    seen: usize,
    matches: Vec<u32>,
}

impl Filter {
    pub fn new(typed: &str) -> Filter {
        let (mut filter, mut folded) = (Filter::default(), String::new());
        fold(typed, &mut folded);
        // "white: tal" means "white:tal".
        for word in folded.replace(": ", ":").split_whitespace().take(Words::BITS as usize) {
            if let Some(number) = word.strip_prefix('#').and_then(|it| it.parse::<usize>().ok()) {
                filter.only = Some(number.wrapping_sub(1));
                continue;
            }
            let (fields, text) = meaning(word);
            if text.is_empty() {
                continue;
            }
            for (slot, allowed) in filter.allowed.iter_mut().enumerate() {
                let applies = fields.is_empty() || fields.iter().any(|field| field.slot() == slot);
                *allowed |= Words::from(applies) << filter.words.len();
            }
            filter.words.push(text);
        }
        filter
    }

    /// Looks at the rows that have come since the last call.
    pub fn catch_up(&mut self, index: &Index) {
        let mut folded = String::new();
        for number in self.contained.len()..index.string_count() {
            if !self.words.is_empty() {
                fold(index.string(number), &mut folded);
            }
            let words = self.words.iter().enumerate();
            self.contained
                .push(words.map(|(bit, it)| Words::from(folded.contains(it)) << bit).sum());
        }
        let all = self.allowed.iter().fold(0, |all, allowed| all | allowed);
        for row in self.seen..index.len() {
            let slots = index.string_numbers(row).into_iter().zip(self.allowed);
            let found = slots.fold(0, |found, (it, allowed)| found | self.contained[it] & allowed);
            if found == all && self.only.is_none_or(|only| only == row) {
                self.matches.push(row as u32);
            }
        }
        self.seen = index.len();
    }

    /// The rows that match, in the file's order.
    pub fn matches(&self) -> &[u32] {
        &self.matches
    }
}

/// The columns that a word is meant for, if not all, and the text to find there.
fn meaning(word: &str) -> (&'static [Field], String) {
    let prefixed = PREFIXES.iter().find_map(|&(it, fields)| Some((fields, word.strip_prefix(it)?)));
    let (fields, text) = prefixed.unwrap_or((&[], word));
    match (fields, text) {
        ([] | [Field::Result], "draw" | "=" | "½" | "½-½") => (&[Field::Result], "1/2".into()),
        ([], "1-0" | "0-1") => (&[Field::Result], text.into()),
        ([Field::Date], _) => (fields, text.replace(['-', '/'], ".")),
        _ => (fields, text.into()),
    }
}

/// Lower case, with no accents.
fn fold(text: &str, folded: &mut String) {
    folded.clear();
    if text.is_ascii() {
        folded.push_str(text);
        return folded.make_ascii_lowercase();
    }
    for c in text.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        // These letters do not come apart into a letter and an accent.
        match c {
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' | 'ð' => folded.push('d'),
            'ı' => folded.push('i'),
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'þ' => folded.push_str("th"),
            _ => folded.push(c),
        }
    }
}
