//! The person's rating, from their games against the rated opponent.

use std::fmt;

use arbiter::bot::Rating;

use super::elo::rating_after;

/// Until so many games have counted, a rating is a guess.
const SETTLED: u32 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OwnRating {
    pub number: u16,
    pub games: u32,
}

impl OwnRating {
    /// After a score from 0 to 1. Someone with no rating starts from the opponent that they chose.
    pub fn after(before: Option<OwnRating>, opponent: Rating, score: f64) -> OwnRating {
        let OwnRating { number, games } =
            before.unwrap_or(OwnRating { number: opponent.number(), games: 0 });
        let step = 20.0 + 760.0 / (f64::from(games) + 2.0);
        let number = rating_after(number, opponent.number(), score, step);
        OwnRating { number, games: games.saturating_add(1) }
    }

    /// The opponent that gives an even game.
    pub fn suggestion(self) -> Rating {
        Rating::near(self.number)
    }
}

impl fmt::Display for OwnRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let about = if self.games < SETTLED { "about " } else { "" };
        write!(f, "{about}{}", self.number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn following_the_suggestions_finds_a_players_strength() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (strength, first) in [(900.0, 1500), (2000.0, 1200), (1500.0, 1500)] {
            let (mut own, mut opponent) = (None, Rating::near(first));
            for _ in 0..40 {
                let odds = 10_f64.powf((f64::from(opponent.number()) - strength) / 400.0);
                let score = if rng.f64() * (1.0 + odds) < 1.0 { 1.0 } else { 0.0 };
                let after = OwnRating::after(own, opponent, score);
                (own, opponent) = (Some(after), after.suggestion());
            }
            let found = f64::from(own.unwrap().number);
            assert!((found - strength).abs() < 170.0, "{found} for {strength}");
        }
    }
}
