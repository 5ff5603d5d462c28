//! An engine that lives from one search to the next.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::{
    coach::searcher::{SearchError, Searcher},
    ui::job::Jobs,
};

/// Only jobs lock it. A new one waits there for the one that was cancelled before it.
#[derive(Clone, Default)]
pub struct SharedEngine(Arc<Mutex<Option<Searcher>>>);

impl SharedEngine {
    /// Starts the engine if need be. One that fails is started anew by the next search.
    pub fn ask<T>(
        &self,
        stop: &AtomicBool,
        start: impl FnOnce() -> Result<Searcher, SearchError>,
        ask: impl FnOnce(&mut Searcher) -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if stop.load(Relaxed) {
            return Err(SearchError::Stopped);
        }
        let searcher = match slot.take() {
            Some(searcher) => searcher,
            None => start()?,
        };
        let answer = ask(slot.insert(searcher));
        if matches!(answer, Err(SearchError::Engine(_))) {
            *slot = None;
        }
        answer
    }

    /// Ends the engine in the background, since another program may be slow to leave.
    pub fn close(self, jobs: &mut Jobs) {
        jobs.start_to_finish(move || {
            drop(self.0.lock().unwrap_or_else(PoisonError::into_inner).take())
        });
    }
}
