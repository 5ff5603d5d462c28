//! Verifying the files that are too large to wait for.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, OnceLock, Weak,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    thread,
};

use super::{
    checksum::verify,
    fault::Fault,
    source::{Budget, Source},
};

/// What is known of a file.
#[derive(Default)]
pub(super) struct Condition {
    pub is_given_up: AtomicBool,
    pub is_verified: AtomicBool,
    is_queued: AtomicBool,
    is_begun: AtomicBool,
}

/// It stops once the tables have been dropped.
struct Check {
    path: PathBuf,
    condition: Weak<Condition>,
    faults: Sender<Fault>,
}

pub(super) struct Verifier {
    faults: Sender<Fault>,
    queue: OnceLock<Sender<Check>>,
}

impl Verifier {
    pub fn new(faults: Sender<Fault>) -> Verifier {
        Verifier { faults, queue: OnceLock::new() }
    }

    /// One file at a time, since a search touches more gigabytes than can be read at once.
    pub fn queue(&self, path: &Path, condition: &Arc<Condition>) {
        if condition.is_queued.swap(true, Relaxed) {
            return;
        }
        let queue = self.queue.get_or_init(|| {
            let (queue, checks) = mpsc::channel::<Check>();
            let is_first = |it: &Check| it.condition.upgrade().is_some_and(|it| it.begin());
            let work = move || checks.into_iter().filter(is_first).for_each(Check::run);
            thread::Builder::new().spawn(work).ok();
            queue
        });
        queue.send(self.check(path, condition)).ok();
    }

    /// Ahead of the queue, for a file that the position on the board needs.
    pub fn start(&self, path: &Path, condition: &Arc<Condition>) {
        if condition.begin() {
            let check = self.check(path, condition);
            thread::Builder::new().spawn(|| check.run()).ok();
        }
    }

    fn check(&self, path: &Path, condition: &Arc<Condition>) -> Check {
        Check {
            path: path.into(),
            condition: Arc::downgrade(condition),
            faults: self.faults.clone(),
        }
    }
}

impl Condition {
    /// Says whether nobody has begun to verify it before.
    fn begin(&self) -> bool {
        !self.is_begun.swap(true, Relaxed)
    }
}

impl Check {
    fn run(self) {
        let source = Source::open(&self.path, &Budget::default());
        let verified = source.and_then(|it| verify(&it, || self.condition.strong_count() > 0));
        let Some(condition) = self.condition.upgrade() else { return };
        match verified {
            Ok(()) => condition.is_verified.store(true, Relaxed),
            Err(_) if condition.is_given_up.swap(true, Relaxed) => {}
            Err(cause) => _ = self.faults.send(Fault::File { path: self.path, cause }),
        }
    }
}
