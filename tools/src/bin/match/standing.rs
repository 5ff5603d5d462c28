//! The score so far, and what it says about strength.

use std::fmt;

use arbiter::engine::Color;

use crate::referee::{Offence, Played};

/// Standard errors on each side of a 95% interval.
const Z: f64 = 1.96;

#[derive(Default)]
pub struct Faults {
    illegal_moves: usize,
    on_time: usize,
    failures: usize,
}

/// For the first player.
#[derive(Default)]
pub struct Standing {
    wins: usize,
    draws: usize,
    losses: usize,
    /// The first player's, and the second's.
    pub faults: [Faults; 2],
}

impl Standing {
    pub fn add(&mut self, played: &Played, first: Color) {
        match played.game.result().expect("the game was played out").winner() {
            Some(winner) if winner == first => self.wins += 1,
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
        if let Some(forfeit) = &played.forfeit {
            let faults = &mut self.faults[usize::from(forfeit.side != first)];
            match forfeit.offence {
                Offence::IllegalMove => faults.illegal_moves += 1,
                Offence::Time => faults.on_time += 1,
                Offence::Failure => faults.failures += 1,
            }
        }
    }

    pub fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }

    fn score(&self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64
    }

    /// Wilson's interval with the variance that draws leave. It has a width even for a clean sweep.
    fn interval(&self) -> [f64; 2] {
        let (games, score) = (self.games() as f64, self.score());
        let variance = (score * (1.0 - score) - self.draws as f64 / games / 4.0).max(0.0);
        let extra = Z * Z / games;
        let reach = (extra * variance + extra * extra / 4.0).sqrt();
        [-reach, reach].map(|reach| (score + extra / 2.0 + reach) / (1.0 + extra))
    }
}

fn elo(score: f64) -> f64 {
    match score {
        ..1e-9 => f64::NEG_INFINITY,
        0.999_999_999.. => f64::INFINITY,
        _ => 400.0 * (score / (1.0 - score)).log10(),
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Standing { wins, draws, losses, .. } = self;
        let (score, [low, high]) = (self.score(), self.interval().map(elo));
        write!(f, "{} games: +{wins} ={draws} -{losses}, ", self.games())?;
        write!(
            f,
            "score {:.1}%, Elo {:+.0} (95%: {low:+.0} to {high:+.0})",
            score * 100.0,
            elo(score)
        )
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Faults { illegal_moves, on_time, failures } = self;
        write!(
            f,
            "illegal moves {illegal_moves}, out of time {on_time}, crashes or hangs {failures}"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(wins: usize, draws: usize, losses: usize) -> String {
        Standing { wins, draws, losses, ..Standing::default() }.to_string()
    }

    #[test]
    fn without_draws_the_interval_is_wilsons() {
        // 65.7% to 82.5% for 75 of 100, and from 72.2% for 10 of 10.
        assert_eq!(
            line(75, 0, 25),
            "100 games: +75 =0 -25, score 75.0%, Elo +191 (95%: +113 to +269)"
        );
        assert!(line(10, 0, 0).ends_with("Elo +inf (95%: +166 to +inf)"));
    }

    #[test]
    fn draws_narrow_the_interval() {
        assert!(line(50, 0, 50).ends_with("(95%: -68 to +68)"));
        assert!(line(25, 50, 25).ends_with("(95%: -48 to +48)"));
    }
}
