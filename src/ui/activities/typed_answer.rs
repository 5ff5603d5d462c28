//! Answers that are no moves, as plain mode hears them. The lines are in small letters.

use arbiter::engine::{Bitboard, Square};

pub const SQUARES_EXPECTED: &str =
    "Type the squares that it can go to, like \"c3 d4\", or \"none\".";
pub const CHOICE_EXPECTED: &str = "Type the number of an answer.";

pub fn squares(line: &str) -> Option<Bitboard> {
    let words = line.split([' ', ',']).filter(|word| !matches!(*word, "" | "and" | "none"));
    words.map(|word| word.parse::<Square>().ok()).collect()
}

/// The index of one of so many answers, of which the first is "yes".
pub fn choice(line: &str, count: usize) -> Option<usize> {
    let number: usize = if line == "yes" { 1 } else { line.parse().ok()? };
    number.checked_sub(1).filter(|&it| it < count)
}
