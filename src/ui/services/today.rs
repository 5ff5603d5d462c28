//! The workout that is under way, what home says of the day, and the time spent on an exercise.

use std::{
    mem,
    time::{Duration, Instant},
};

use jiff::civil::Date;

use crate::{
    training::{
        homework::Listed,
        workout::{Part, Workout},
    },
    ui::job::Job,
};

/// Of a longer pause, only this much counts as practice.
const LONGEST_PAUSE: Duration = Duration::from_secs(120);

#[derive(Default)]
pub struct Today {
    pub running: Option<Running>,
    pub outlook: Option<Outlook>,
    /// The job that makes the next outlook, and the state of things that the last was started in.
    pub looking: Option<Job<Outlook>>,
    pub looked_at: Option<(u64, u64, Date)>,
    spent: Duration,
    last_event: Option<(Instant, u64)>,
}

/// A workout, one of whose steps has been put on the board.
#[derive(Clone)]
pub struct Running {
    pub workout: Workout,
    /// Whether it is the day's, and not one for a habit.
    pub is_daily: bool,
    pub part: usize,
    /// Within the part.
    pub step: usize,
    /// The step is on the board for as long as there have been so many switches.
    pub switches: u64,
}

pub struct Outlook {
    /// The one that is begun, or else the plan.
    pub workout: Workout,
    /// Games that the plan does not know yet.
    pub new_games: usize,
    pub tomorrow: Option<Workout>,
    pub puzzle_rating: Option<u16>,
    pub days_running: usize,
    pub has_practised: bool,
    pub has_accounts: bool,
    pub rating_in_games: Option<u16>,
    /// What is due, the oldest first.
    pub homework: Vec<Listed>,
    pub problems: Vec<String>,
}

impl Running {
    pub fn part(&self) -> &Part {
        &self.workout.parts[self.part]
    }

    pub fn is_step_done(&self) -> bool {
        self.part().done > self.step
    }

    pub fn title(&self) -> &'static str {
        if self.is_daily { "Today" } else { "Practice" }
    }

    /// The number of the step, from 1, and how many the whole workout has.
    pub fn place(&self) -> (usize, usize) {
        let steps = |parts: &[Part]| parts.iter().map(|it| it.task.count()).sum::<usize>();
        (steps(&self.workout.parts[..self.part]) + self.step + 1, steps(&self.workout.parts))
    }
}

impl Today {
    /// Time counts from when an activity begins, or a workout.
    pub fn pass_time(&mut self, now: Instant, switches: u64) {
        let Some((then, before)) = self.last_event.replace((now, switches)) else { return };
        let is_next_step =
            self.running.as_ref().is_some_and(|it| it.switches == switches && it.place().0 > 1);
        if before != switches && !is_next_step {
            self.spent = Duration::ZERO;
        } else {
            self.spent += now.saturating_duration_since(then).min(LONGEST_PAUSE);
        }
    }

    /// The time since this was last asked.
    pub fn take_seconds(&mut self, now: Instant, switches: u64) -> u32 {
        if self.last_event.is_some_and(|it| it.1 == switches) {
            self.pass_time(now, switches);
        }
        mem::take(&mut self.spent).as_secs_f32().round() as u32
    }
}
