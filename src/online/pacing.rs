//! Waiting: between tries, and for a sender that is too quick.

use std::{
    thread,
    time::{Duration, Instant},
};

/// How often a wait checks whether it has been cancelled.
pub const GLANCE: Duration = Duration::from_millis(50);

/// Waits for a condition, and says whether it was met in time.
pub fn wait_until(longest: Duration, holds: impl Fn() -> bool) -> bool {
    let began = Instant::now();
    while !holds() {
        let Some(left) = longest.checked_sub(began.elapsed()) else { return false };
        thread::sleep(left.min(GLANCE));
    }
    true
}

/// Waits that double.
pub struct Backoff {
    first: Duration,
    longest: Duration,
    next: Duration,
}

impl Backoff {
    pub fn new(first: Duration, longest: Duration) -> Backoff {
        Backoff { first, longest, next: first }
    }

    pub fn reset(&mut self) {
        self.next = self.first;
    }

    pub fn next_wait(&mut self) -> Duration {
        let wait = self.next;
        self.next = (2 * wait).min(self.longest);
        wait
    }
}

/// Lets a burst through, and after that one in each interval.
pub struct Allowance {
    interval: Duration,
    burst: u32,
    /// When all that has been let through is paid for.
    clear_at: Option<Instant>,
}

impl Allowance {
    pub fn new(interval: Duration, burst: u32) -> Allowance {
        Allowance { interval, burst, clear_at: None }
    }

    /// For the messages of a live connection.
    pub fn for_messages() -> Allowance {
        Allowance::new(Duration::from_millis(10), 500)
    }

    pub fn take(&mut self, now: Instant) -> bool {
        let clear_at = self.clear_at.map_or(now, |it| it.max(now)) + self.interval;
        let is_allowed = clear_at <= now + self.burst * self.interval;
        if is_allowed {
            self.clear_at = Some(clear_at);
        }
        is_allowed
    }

    pub fn wait_and_take(&mut self) {
        while !self.take(Instant::now()) {
            thread::sleep(self.interval);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn waits_double_up_to_the_longest() {
        let mut backoff = Backoff::new(SECOND, 5 * SECOND);
        assert_eq!([(); 5].map(|()| backoff.next_wait().as_secs()), [1, 2, 4, 5, 5]);
        backoff.reset();
        assert_eq!(backoff.next_wait(), SECOND);
    }

    #[test]
    fn after_a_burst_there_is_one_in_each_interval() {
        let (mut allowance, start) = (Allowance::new(SECOND, 3), Instant::now());
        let taken = [0, 0, 0, 0, 1, 1, 60, 60].map(|it| allowance.take(start + it * SECOND));
        assert_eq!(taken, [true, true, true, false, true, false, true, true]);
    }
}
