//! When a search stops.

use std::time::Duration;

use crate::engine::Move;

/// What is lost between choosing a move and the clock being pressed.
const OVERHEAD: Duration = Duration::from_millis(15);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeLeft {
    pub time: Duration,
    /// What the other side has left.
    pub other: Duration,
    pub increment: Duration,
    /// The moves until more time is added.
    pub moves_to_go: Option<u32>,
}

/// With no limit at all, a search runs until it is stopped or has nothing left to find.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    /// The clock of the side to move.
    pub clock: Option<TimeLeft>,
    /// Stop at a mate in this many moves or fewer.
    pub mate: Option<u32>,
    /// The moves to choose among, or all if there is none.
    pub only: Vec<Move>,
    /// How many lines to find, if more than one.
    pub lines: usize,
}

impl Limits {
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    pub fn move_time(time: Duration) -> Limits {
        Limits { move_time: Some(time), ..Limits::default() }
    }

    /// The time that an ordinary move deserves on this clock.
    pub fn usual_time(&self) -> Option<Duration> {
        let TimeLeft { time, increment, moves_to_go, .. } = self.clock?;
        let moves = moves_to_go.map_or(24, |moves| moves.clamp(1, 24) + 1);
        let share = time.saturating_sub(OVERHEAD * 4) / moves;
        Some(share.saturating_add(increment / 2).min(self.longest_time()? / 2))
    }

    /// The time after which the search is cut off.
    pub fn longest_time(&self) -> Option<Duration> {
        let by_clock = self.clock.map(|TimeLeft { time, increment, moves_to_go, .. }| {
            let time = time.saturating_sub(OVERHEAD * 2);
            let share = time / moves_to_go.map_or(6, |moves| moves.clamp(1, 6));
            share.saturating_add(increment).min(time / 5 * 3)
        });
        by_clock.into_iter().chain(self.move_time).min()
    }
}
