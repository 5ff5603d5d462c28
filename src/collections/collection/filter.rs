//! The rows that match a query, in its order. Each different string is searched only once.

use std::cmp::Reverse;

use super::{
    index::{Field, Index},
    query::{Conditions, Query, Sort, fold},
};

#[derive(Debug, Default)]
pub struct Filter {
    query: Query,
    /// For each row, whether its moves are as asked. That takes a database to tell.
    by_moves: Option<Vec<bool>>,
    /// What each string of the index meets.
    met: Vec<Conditions>,
    /// How many rows have been looked at.
    seen: usize,
    matches: Vec<u32>,
}

impl Filter {
    pub fn new(query: Query, by_moves: Option<Vec<bool>>) -> Filter {
        Filter { query, by_moves, ..Filter::default() }
    }

    /// Looks at the rows that have come since the last call, and gives all that match.
    pub fn rows(&mut self, index: &Index) -> Vec<u32> {
        let mut folded = String::new();
        for number in self.met.len()..index.string_count() {
            self.met.push(self.query.met_by(index.string(number), &mut folded));
        }
        for row in self.seen..index.len() {
            if self.by_moves.as_ref().is_none_or(|it| it.get(row) == Some(&true))
                && self.query.accepts(row, index.string_numbers(row).map(|it| self.met[it]))
            {
                self.matches.push(row as u32);
            }
        }
        self.seen = index.len();
        let mut rows = self.matches.clone();
        if let Some(sort) = self.query.sort {
            sort_rows(&mut rows, index, sort);
        }
        rows
    }
}

/// Rows with no value come last either way, and equal ones keep the file's order.
fn sort_rows(rows: &mut [u32], index: &Index, Sort { fields, is_descending }: Sort) {
    let key = |&row: &u32| {
        let values = fields.iter().map(|&field| index.value(row as usize, field));
        let (mut rating, mut text) = (0, String::new());
        match fields[0] {
            Field::WhiteElo | Field::BlackElo => {
                rating = values.map(|it| u32::from(it.trim().parse::<u16>().unwrap_or(0))).sum()
            }
            // An unknown month or day comes before the known ones.
            _ => fold(&values.collect::<String>().replace('?', "0"), &mut text),
        }
        (rating, text)
    };
    if is_descending {
        rows.sort_by_cached_key(|row| Reverse(key(row)));
    } else {
        rows.sort_by_cached_key(|row| {
            let key = key(row);
            (key == Default::default(), key)
        });
    }
}
