//! The one kind of background job: whatever reads a file, takes a lock or searches.
//!
//! What starts a job holds its [`Job`], and only that can take its results. So a result cannot reach
//! anything else, and dropping the owner cancels the work.

use std::{
    any::Any,
    iter,
    marker::PhantomData,
    mem,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
};

/// Tells the loop that some job has a result to take.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// A result, with whether it is the last. One type for all jobs keeps the build short.
type Sent = (Box<dyn Any + Send>, bool);

pub struct Job<T> {
    results: Receiver<Sent>,
    kind: PhantomData<fn() -> T>,
    stop: Arc<AtomicBool>,
    is_done: bool,
}

impl<T: 'static> Job<T> {
    /// The next report, or the final result, if one has come. It never waits.
    pub fn take(&mut self) -> Option<T> {
        let (result, is_last) = self.results.try_recv().ok()?;
        self.is_done = is_last;
        Some(*result.downcast().ok()?)
    }

    /// Whether the final result has been taken.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Waits for the final result. Only for when the screen is gone.
    pub fn join(self) -> Option<T> {
        Some(*self.results.iter().find(|(_, is_last)| *is_last)?.0.downcast().ok()?)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        // A result may go on using the flag, as a file that is still being read does.
        if !self.is_done {
            self.stop.store(true, Relaxed);
        }
    }
}

/// The newest result of a job that may be running, which is let go when that is its last.
pub fn newest<T: 'static>(slot: &mut Option<Job<T>>) -> Option<T> {
    let job = slot.as_mut()?;
    let result = iter::from_fn(|| job.take()).last();
    slot.take_if(|job| job.is_done());
    result
}

/// The work's side of a job.
pub struct Worker<T> {
    /// Set when nobody waits for the result any more.
    pub stop: Arc<AtomicBool>,
    results: Sender<Sent>,
    kind: PhantomData<fn(T)>,
    wake: Wake,
}

impl<T: Send + 'static> Worker<T> {
    /// Tells of progress.
    pub fn report(&self, result: T) {
        self.send(result, false);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    fn send(&self, result: T, is_last: bool) {
        if self.results.send((Box::new(result), is_last)).is_ok() {
            (self.wake)();
        }
    }
}

/// A job's work, until the loop gives it a thread.
pub struct Task {
    work: Box<dyn FnOnce(Wake) + Send>,
    stop: Arc<AtomicBool>,
    /// Whether it runs even if its job is dropped, and the program waits for it before it ends.
    pub must_finish: bool,
}

impl Task {
    pub fn is_wanted(&self) -> bool {
        self.must_finish || !self.stop.load(Relaxed)
    }

    pub fn run(self, wake: Wake) {
        (self.work)(wake);
    }
}

/// The jobs that have been started since the loop last looked.
#[derive(Default)]
pub struct Jobs {
    tasks: Vec<Task>,
}

impl Jobs {
    pub fn start<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Worker<T>) -> T + Send + 'static,
    ) -> Job<T> {
        self.push(false, work)
    }

    /// For work that must not be left half done, such as a write.
    pub fn start_to_finish<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        self.push(true, |_| work())
    }

    pub fn take_tasks(&mut self) -> Vec<Task> {
        mem::take(&mut self.tasks)
    }

    fn push<T: Send + 'static>(
        &mut self,
        must_finish: bool,
        work: impl FnOnce(&Worker<T>) -> T + Send + 'static,
    ) -> Job<T> {
        let (sender, results) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let flag = stop.clone();
        let work = Box::new(move |wake| {
            let worker = Worker { stop: flag, results: sender, kind: PhantomData, wake };
            worker.send(work(&worker), true);
        });
        self.tasks.push(Task { work, stop: stop.clone(), must_finish });
        Job { results, kind: PhantomData, stop, is_done: false }
    }
}
