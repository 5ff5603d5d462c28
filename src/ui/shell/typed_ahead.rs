//! Keys that were typed before the job they depend on was done. They keep their order, so typing
//! fast gives the same result as typing slowly.

use std::{collections::VecDeque, time::Instant};

use crossterm::event::KeyCode;

use crate::ui::{dialogs::waiting::UNSEEN_WAIT, input::key::Key};

#[derive(Debug)]
pub enum Typed {
    Key(Key),
    Paste(String),
}

impl Typed {
    pub fn key(&self) -> Option<Key> {
        if let Typed::Key(key) = self { Some(*key) } else { None }
    }

    fn is_cancel(&self) -> bool {
        self.key().is_some_and(|key| key.code == KeyCode::Esc || key == Key::INTERRUPT)
    }
}

#[derive(Default)]
pub struct TypedAhead {
    queue: VecDeque<Typed>,
    /// Since when the first has waited.
    since: Option<Instant>,
}

impl TypedAhead {
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn push(&mut self, typed: Typed, now: Instant) {
        self.since.get_or_insert(now);
        self.queue.push_back(typed);
    }

    /// The next one, unless it must wait. If the wait is long, an Esc or Ctrl-C jumps the queue, and
    /// what was typed before it is dropped.
    pub fn pop(&mut self, now: Instant, must_wait: impl Fn(&Typed) -> bool) -> Option<Typed> {
        if must_wait(self.queue.front()?) {
            if self.since.is_some_and(|since| now < since + UNSEEN_WAIT) {
                return None;
            }
            let cancel = self.queue.iter().position(Typed::is_cancel)?;
            self.queue.drain(..cancel);
        }
        let typed = self.queue.pop_front();
        self.since = (!self.queue.is_empty()).then_some(now);
        typed
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.queue.iter().any(Typed::is_cancel).then_some(self.since? + UNSEEN_WAIT)
    }
}
