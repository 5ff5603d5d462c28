//! When each move is due again, by the FSRS model of forgetting.

use std::collections::BTreeMap;

use arbiter::{
    engine::{Move, Position},
    notation::{fen, san},
};
use rs_fsrs::{Parameters, Rating};
use serde::{Deserialize, Serialize};

/// Days since 1970, by the local clock.
pub type Day = i64;

const LONGEST_INTERVAL: i32 = 365;

pub fn today() -> Day {
    let now = jiff::ZonedDateTime::now();
    (now.timestamp().as_second() + i64::from(now.offset().seconds())).div_euclid(86_400)
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Card {
    stability: f64,
    difficulty: f64,
    pub asked: Day,
    pub due: Day,
}

impl Card {
    /// Whether its dates come from a clock that was ahead. Travel puts the date back by a day or two.
    fn is_from_the_future(&self, today: Day) -> bool {
        self.asked > today.saturating_add(2)
    }
}

/// By position and move, and not by file or line. So progress survives any edit, but for one that
/// changes the answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Cards(BTreeMap<String, Card>);

/// One first try at a move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recall {
    name: String,
    day: Day,
    is_right: bool,
}

fn card_name(position: &Position, mv: Move) -> String {
    let fen = fen::write(position);
    format!("{} {}", fen.rsplitn(3, ' ').last().unwrap_or_default(), san::write(position, mv))
}

impl Recall {
    pub(super) fn new(position: &Position, mv: Move, day: Day, is_right: bool) -> Recall {
        Recall { name: card_name(position, mv), day, is_right }
    }
}

impl Cards {
    /// A card from the future says nothing of when its move was last seen, so it is due now, and
    /// counts as asked before any other.
    pub(super) fn get(&self, position: &Position, mv: Move, today: Day) -> Option<Card> {
        let card = *self.0.get(&card_name(position, mv))?;
        Some(if card.is_from_the_future(today) {
            Card { asked: Day::MIN, due: today, ..card }
        } else {
            card
        })
    }

    pub fn record(&mut self, Recall { name, day, is_right }: &Recall) {
        let model = Parameters { maximum_interval: LONGEST_INTERVAL, ..Parameters::default() };
        let rating = if *is_right { Rating::Good } else { Rating::Again };
        let is_sound =
            |it: &&Card| it.stability > 0.0 && it.difficulty > 0.0 && !it.is_from_the_future(*day);
        let (stability, difficulty) = match self.0.get(name).filter(is_sound) {
            None => (model.init_stability(rating), model.init_difficulty(rating)),
            Some(&Card { stability, difficulty, asked, .. }) => {
                let odds = Parameters::forgetting_curve(
                    day.saturating_sub(asked).max(0) as f64,
                    stability,
                );
                let next = match is_right {
                    true => model.next_recall_stability(difficulty, stability, odds, rating),
                    false => {
                        model.next_forget_stability(difficulty, stability, odds).min(stability)
                    }
                };
                (next, model.next_difficulty(difficulty, rating))
            }
        };
        let interval = if *is_right { model.next_interval(stability, 0) as Day } else { 1 };
        self.0
            .insert(name.clone(), Card { stability, difficulty, asked: *day, due: day + interval });
    }
}
