//! Reconnecting a stream at leisure, when no player's clock is running.

use std::time::{Duration, Instant};

use super::NAME;
use crate::online::{
    error::NetError,
    pacing::{Backoff, wait_until},
};

/// Lichess allows thirty connections in ten minutes, and two programs take a stream from each other.
const SLOWEST_RETRY: Duration = Duration::from_secs(60);

/// Reconnects after each temporary error, and returns the first permanent one.
pub fn keep_listening(
    listen: impl Fn() -> Result<(), NetError>,
    is_stopped: &dyn Fn() -> bool,
    tell_down: impl Fn(NetError),
) -> NetError {
    let mut backoff = Backoff::new(Duration::from_secs(1), SLOWEST_RETRY);
    loop {
        let began = Instant::now();
        let error = listen().err().unwrap_or(NetError::Cut(NAME));
        if !error.is_passing() {
            return error;
        }
        if began.elapsed() > SLOWEST_RETRY {
            backoff.reset();
        }
        let wait = backoff.next_wait().max(error.wait());
        tell_down(error);
        if wait_until(wait, is_stopped) {
            return NetError::Stopped;
        }
    }
}
