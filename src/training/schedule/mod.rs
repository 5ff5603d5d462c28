//! When something is due again, by the FSRS model of forgetting. Repertoire moves, mistakes, puzzles
//! and endgames all go by it.

mod fsrs;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use self::fsrs::Strength;

/// Days since 1970, by the local clock.
pub type Day = i64;

const LONGEST_INTERVAL: Day = 365;

pub fn day_of(date: Date) -> Day {
    date.duration_since(jiff::civil::date(1970, 1, 1)).as_hours() / 24
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Card {
    stability: f64,
    difficulty: f64,
    pub asked: Day,
    pub due: Day,
}

impl Card {
    /// The card after an answer.
    pub fn after(before: Option<Card>, day: Day, is_right: bool) -> Card {
        let is_sound =
            |it: &Card| it.stability > 0.0 && it.difficulty > 0.0 && !it.is_from_the_future(day);
        let Strength { stability, difficulty } = match before.filter(is_sound) {
            None => Strength::first(is_right),
            Some(Card { stability, difficulty, asked, .. }) => Strength { stability, difficulty }
                .next(day.saturating_sub(asked).max(0) as f64, is_right),
        };
        let interval =
            if is_right { (stability.round() as Day).clamp(1, LONGEST_INTERVAL) } else { 1 };
        Card { stability, difficulty, asked: day, due: day + interval }
    }

    /// A card from the future says nothing of when it was last seen, so it is due now, and counts as
    /// asked before any other.
    pub fn as_of(self, today: Day) -> Card {
        if self.is_from_the_future(today) {
            Card { asked: Day::MIN, due: today, ..self }
        } else {
            self
        }
    }

    /// Whether its dates come from a clock that was ahead. Travel puts the date back by a day or two.
    fn is_from_the_future(&self, today: Day) -> bool {
        self.asked > today.saturating_add(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The interval, stability and difficulty are those that the rs-fsrs crate, 1.2.1, gives.
    #[test]
    fn cards_follow_the_reference_model() {
        let always_right = [
            (0, true, "3 3.126200 5.314578"),
            (3, true, "11 11.388439 5.267036"),
            (14, true, "36 36.393666 5.220606"),
            (49, true, "103 103.456782 5.175262"),
            (150, true, "269 269.206863 5.130980"),
            (420, true, "365 653.376011 5.087734"),
        ];
        let often_wrong = [
            (0, false, "1 0.407200 7.210200"),
            (1, false, "1 0.274918 9.198653"),
            (1, true, "1 0.274918 9.060224"),
            (2, true, "1 1.365282 8.925033"),
            (40, true, "15 14.812168 8.793006"),
            (300, false, "1 7.015973 10.000000"),
            (301, true, "7 7.481476 9.842819"),
        ];
        for history in [&always_right[..], &often_wrong] {
            let mut card = None;
            for &(day, is_right, expected) in history {
                card = Some(Card::after(card, day, is_right));
                let Card { stability, difficulty, due, .. } = card.unwrap();
                assert_eq!(format!("{} {stability:.6} {difficulty:.6}", due - day), expected);
            }
        }
    }
}
