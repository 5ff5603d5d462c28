//! What a fetch has added, and what it has left out.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{counted::counted, online::error::NetError};

/// How many skipped games, and how many skipped months, are listed by name.
const MOST_NAMED: usize = 5;

/// As `202401`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Month(pub u64);

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{:02}", self.0 / 100, self.0 % 100)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub added: usize,
    /// How many games there are with those, once it has ended.
    pub games: usize,
    /// They came, and were there already.
    pub known: usize,
    /// They are not chess or Chess960.
    pub variants: usize,
    pub faulty: usize,
    /// The first of those, each with its fault.
    faults: Vec<String>,
    /// The months that are done and all of them, where games come by the month.
    pub months: Option<(usize, usize)>,
    pub missed_months: Vec<(Month, NetError)>,
    /// About stored files that were damaged, in sentences.
    pub warnings: Vec<String>,
}

impl Tally {
    pub(super) fn skip(&mut self, why: String) {
        self.faulty += 1;
        if self.faults.len() < MOST_NAMED {
            self.faults.push(why);
        }
    }

    /// Counts another site's games too.
    pub fn add(&mut self, other: Tally) {
        self.added += other.added;
        self.variants += other.variants;
        self.faulty += other.faulty;
        self.faults.extend(other.faults);
        self.missed_months.extend(other.missed_months);
        self.warnings.extend(other.warnings);
    }

    pub fn progress(&self) -> String {
        let months = self.months.map(|(done, all)| format!("Month {} of {all}: ", done + 1));
        format!("{}{} new, {} known", months.unwrap_or_default(), self.added, self.known)
    }

    pub fn in_words(&self, file: &str) -> String {
        let mut sentences = vec![match self.added {
            0 => format!("There are no new games for {file}."),
            count => format!("Added {} to {file}.", counted(count, "game")),
        }];
        if self.variants > 0 {
            sentences
                .push(format!("Left out {} of other variants.", counted(self.variants, "game")));
        }
        sentences.extend(self.problems());
        sentences.join(" ")
    }

    /// What failed, in sentences.
    pub fn problems(&self) -> Vec<String> {
        let mut sentences = self.warnings.clone();
        if self.faulty > 0 {
            sentences
                .push(format!("Left out {} that cannot be read.", counted(self.faulty, "game")));
            sentences.extend(self.faults.iter().cloned());
        }
        if !self.missed_months.is_empty() {
            let months = counted(self.missed_months.len(), "month");
            sentences.push(format!("Left out {months}, which the next fetch tries again."));
            let named = self.missed_months.iter().take(MOST_NAMED);
            sentences.extend(named.map(|(month, why)| format!("{month}: {why}")));
        }
        sentences
    }
}
