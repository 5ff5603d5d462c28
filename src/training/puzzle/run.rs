//! A run of ever harder puzzles: until one miss, or until the time is up.

use std::time::Duration;

use arbiter::notation::puzzle::Puzzle;

const FIRST_RATING: u16 = 600;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RunKind {
    Streak,
    /// For so many minutes.
    Timed(u8),
}

#[derive(Debug, Clone)]
pub struct Run {
    pub kind: RunKind,
    pub solved: u32,
    pub misses: Vec<Puzzle>,
    used: Duration,
}

impl RunKind {
    /// What its best is stored under.
    pub fn code(self) -> String {
        match self {
            RunKind::Streak => "puzzles".to_owned(),
            RunKind::Timed(minutes) => format!("puzzles-in-{minutes}-minutes"),
        }
    }

    pub fn title(self) -> String {
        match self {
            RunKind::Streak => "Streak".to_owned(),
            RunKind::Timed(minutes) => format!("{minutes}-minute run"),
        }
    }
}

impl Run {
    pub fn new(kind: RunKind) -> Run {
        Run { kind, solved: 0, misses: Vec::new(), used: Duration::ZERO }
    }

    /// The rating that the next puzzle should have.
    pub fn aim(&self) -> u16 {
        let step = if self.kind == RunKind::Streak { 60 } else { 40 };
        FIRST_RATING + step * self.solved.min(100) as u16
    }

    pub fn pass_time(&mut self, time: Duration) {
        self.used += time;
    }

    pub fn time_left(&self) -> Option<Duration> {
        let RunKind::Timed(minutes) = self.kind else { return None };
        Some(Duration::from_secs(60 * u64::from(minutes)).saturating_sub(self.used))
    }

    pub fn is_over(&self) -> bool {
        self.time_left().map_or(!self.misses.is_empty(), |it| it.is_zero())
    }
}
