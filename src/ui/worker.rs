//! A thread that does one stoppable job at a time.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    thread::{self, JoinHandle},
};

type Job<State> = Box<dyn FnOnce(&mut State) + Send>;

/// `State` lives on the thread, from job to job. Dropping the worker stops its job, and waits until
/// the state, and so any engine in it, is gone.
pub struct Worker<State> {
    line: Option<(Sender<Job<State>>, JoinHandle<()>)>,
    stop: Arc<AtomicBool>,
}

impl<State> Default for Worker<State> {
    fn default() -> Self {
        Worker { line: None, stop: Arc::default() }
    }
}

impl<State: Default + 'static> Worker<State> {
    /// The thread starts with the first job. A job that is stopped before its turn never runs.
    pub fn run(&mut self, stop: Arc<AtomicBool>, job: impl FnOnce(&mut State) + Send + 'static) {
        self.stop = stop.clone();
        let (sender, _) = self.line.get_or_insert_with(|| {
            let (sender, jobs) = mpsc::channel::<Job<State>>();
            let work = move || {
                let mut state = State::default();
                jobs.into_iter().for_each(|job| job(&mut state));
            };
            (sender, thread::spawn(work))
        });
        sender
            .send(Box::new(move |state| {
                if !stop.load(Relaxed) {
                    job(state)
                }
            }))
            .ok();
    }

    /// Drops the state, without waiting.
    pub fn reset(&self) {
        if let Some((sender, _)) = &self.line {
            sender.send(Box::new(|state| *state = State::default())).ok();
        }
    }
}

impl<State> Drop for Worker<State> {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        if let Some((sender, thread)) = self.line.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

/// Stops a job when it is dropped, so that what is no longer waited for is no longer worked on.
#[derive(Debug, Default)]
pub struct Leash(pub Arc<AtomicBool>);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
