//! The clock of a game. It belongs to the main line, wherever the person is looking.

use std::time::Duration;

use arbiter::{
    engine::Color,
    game::{Clock, NodeId},
};

use super::Play;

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

impl Play {
    /// The side whose time is passing. No one's does before the first move.
    pub fn running(&self) -> Option<Color> {
        self.clock.filter(|_| !self.is_paused && self.game.result().is_none())?;
        Some(self.game[self.game.main_line().last()?].position().turn())
    }

    /// Says whether that ended the game.
    pub fn pass_time(&mut self, time: Duration) -> bool {
        let Some((side, clock)) = self.running().zip(self.clock.as_mut()) else { return false };
        !clock.spend(side, time) && self.game.run_out_of_time(side).is_ok()
    }

    /// How long the clock's face stays as it is.
    pub fn time_to_next_digit(&self) -> Option<Duration> {
        let left = self.clock?.left(self.running()?);
        let unit = if left <= SHORT_OF_TIME { 100 } else { 1000 };
        Some(Duration::from_millis(((left.as_millis() + unit - 1) % unit + 1) as u64))
    }

    /// Call after a move that made the main line longer.
    pub(super) fn press_clock(&mut self) {
        self.is_paused = false;
        let Some(clock) = &mut self.clock else { return };
        let mover = !self.game.position().turn();
        clock.press(mover);
        let tenths = clock.left(mover).as_millis().div_ceil(100) as u64;
        self.game.notes_mut(self.game.current()).clock = Some(Duration::from_millis(tenths * 100));
    }

    /// Sets the clock to what it showed after the last move of the main line.
    pub(super) fn rewind_clock(&mut self) {
        let Some(clock) = &mut self.clock else { return };
        *clock = Clock::new(clock.control);
        for node in self.game.main_line().map(|id| &self.game[id]) {
            if let Some(left) = node.notes().clock {
                clock.set(!node.position().turn(), left);
            }
        }
    }

    /// The time to show for a side: the clock's, or else what a file recorded at the current place.
    pub fn shown_time(&self, side: Color) -> Option<Duration> {
        let game = &self.game;
        let recorded = || {
            let recent =
                std::iter::successors(Some(game.current()), |&id| game[id].parent()).take(2);
            let mut own = recent.filter(|&id: &NodeId| game[id].position().turn() != side);
            game[own.next()?].notes().clock
        };
        self.clock.map(|clock| clock.left(side)).or_else(recorded)
    }
}
