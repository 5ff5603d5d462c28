//! A chess clock. Time is passed in.

use std::{fmt, str::FromStr, time::Duration};

use crate::engine::Color;

const LONGEST: f64 = 100.0 * 3600.0;

/// The time each side starts with, and what it gains with each move. It reads and displays as
/// minutes plus seconds: `5+3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeControl {
    /// The time that each side starts with.
    pub base: Duration,
    /// What each move adds.
    pub increment: Duration,
}

/// Text that is no [`TimeControl`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("Expected minutes and seconds of increment, like 5+3 or 0.5, of up to 100 hours.")]
pub struct BadTimeControl;

impl TimeControl {
    /// Reads PGN's form, which is in seconds: `300+3`.
    pub fn from_tag(text: &str) -> Result<TimeControl, BadTimeControl> {
        TimeControl::read(text, 1.0)
    }

    /// As PGN's `TimeControl` tag has it.
    pub fn tag(self) -> String {
        format!("{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }

    fn read(text: &str, unit: f64) -> Result<TimeControl, BadTimeControl> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let time = |text: &str, unit: f64| {
            let seconds = text.trim().parse().map(|number: f64| number * unit).ok();
            let seconds = seconds.filter(|seconds| (0.0..=LONGEST).contains(seconds));
            seconds
                .map(|it| Duration::from_millis((it * 1000.0).round() as u64))
                .ok_or(BadTimeControl)
        };
        let control = TimeControl { base: time(base, unit)?, increment: time(increment, 1.0)? };
        if control.base.is_zero() { Err(BadTimeControl) } else { Ok(control) }
    }
}

impl FromStr for TimeControl {
    type Err = BadTimeControl;

    fn from_str(text: &str) -> Result<TimeControl, BadTimeControl> {
        TimeControl::read(text, 60.0)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f64() / 60.0, self.increment.as_secs_f64())
    }
}

/// The time that each side has left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clock {
    /// What it started from.
    pub control: TimeControl,
    left: [Duration; 2],
}

impl Clock {
    /// With all the time on both sides.
    pub fn new(control: TimeControl) -> Clock {
        Clock { control, left: [control.base; 2] }
    }

    /// The time that a side has left.
    pub fn left(&self, side: Color) -> Duration {
        self.left[side as usize]
    }

    /// Gives a side just this much time.
    pub fn set(&mut self, side: Color, left: Duration) {
        self.left[side as usize] = left;
    }

    /// Takes time from a side, and says whether it has any left.
    pub fn spend(&mut self, side: Color, time: Duration) -> bool {
        self.set(side, self.left(side).saturating_sub(time));
        !self.left(side).is_zero()
    }

    /// Gives a side that has moved its increment.
    pub fn press(&mut self, side: Color) {
        self.set(side, self.left(side).saturating_add(self.control.increment));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_is_in_minutes_and_its_tag_in_seconds() {
        let control: TimeControl = "0.5+2".parse().unwrap();
        assert_eq!((control.to_string(), control.tag()), ("0.5+2".into(), "30+2".into()));
        assert_eq!(TimeControl::from_tag("30+2"), Ok(control));
        for bad in ["", "0+5", "-1", "5+", "nan", "inf+1", "1e99", "5+3+1"] {
            assert_eq!(bad.parse::<TimeControl>(), Err(BadTimeControl), "{bad}");
        }
    }
}
