//! The face of the clock.

use std::time::Duration;

use arbiter::{engine::Color, game::NodeId};

use crate::play::Match;

/// Below this, a clock shows tenths of a second.
pub const SHORT_OF_TIME: Duration = Duration::from_secs(10);

/// `1:05:00`, `4:59` or `0:09.4`. It rounds up, so that zero means that the time is gone.
pub fn clock_text(left: Duration) -> String {
    if left < SHORT_OF_TIME {
        let tenths = left.as_millis().div_ceil(100);
        return format!("0:{:02}.{}", tenths / 10, tenths % 10);
    }
    match left.as_millis().div_ceil(1000) {
        seconds @ 3600.. => {
            format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        seconds => format!("{}:{:02}", seconds / 60, seconds % 60),
    }
}

/// Whether it is a person's clock that is running low.
pub fn is_short_of_time(state: &Match) -> bool {
    let running = state.running_clock().filter(|&it| state.seat(it).is_person());
    running.zip(state.clock()).is_some_and(|(side, clock)| clock.left(side) <= SHORT_OF_TIME)
}

/// How long the clock's face stays as it is.
pub fn time_to_next_digit(state: &Match) -> Option<Duration> {
    let left = state.clock()?.left(state.running_clock()?);
    let unit = if left <= SHORT_OF_TIME { 100 } else { 1000 };
    Some(Duration::from_millis(((left.as_millis() + unit - 1) % unit + 1) as u64))
}

/// The time to show for a side: the clock's, or else what a file recorded at the current place.
pub fn shown_time(state: &Match, side: Color) -> Option<Duration> {
    let game = state.game();
    let recorded = || {
        let recent = std::iter::successors(Some(game.current()), |&id| game[id].parent()).take(2);
        let mut own = recent.filter(|&id: &NodeId| game[id].position().turn() != side);
        game[own.next()?].notes().clock
    };
    state.clock().map(|clock| clock.left(side)).or_else(recorded)
}
