//! What the program saves by itself: written in order, tried again until it works, and never
//! dropped in silence.

use std::{
    mem,
    sync::Arc,
    time::{Duration, Instant},
};

use crate::{
    files::stored::StoreError,
    profile::{folders::Folders, saved_games::IfLocked, settings},
    ui::{
        job::{Job, Jobs},
        notice::{Notice, Tone},
    },
};

const BETWEEN_TRIES: Duration = Duration::from_secs(3);

/// What a queue of saves is about, as a sentence names it: "the game". Queues do not wait for
/// each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Subject(pub &'static str);

#[derive(Debug, thiserror::Error)]
pub enum SaveFailure {
    #[error("There is no home folder to save in.")]
    NoHome,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Settings(#[from] settings::SaveError),
}

/// A write that worked may still have something to tell.
type Outcome = Result<Option<Notice>, SaveFailure>;
type Write = dyn Fn(&Folders, IfLocked) -> Outcome + Send + Sync;

#[derive(Clone)]
pub struct Save {
    /// A later save with the same number makes this one needless.
    state_of: Option<u64>,
    write: Arc<Write>,
}

impl Save {
    /// A change to what is stored, which must be made once.
    pub fn change(write: impl Fn(&Folders, IfLocked) -> Outcome + Send + Sync + 'static) -> Save {
        Save { state_of: None, write: Arc::new(write) }
    }

    /// The whole state of the thing with this number.
    pub fn state(
        number: u64,
        write: impl Fn(&Folders, IfLocked) -> Outcome + Send + Sync + 'static,
    ) -> Save {
        Save { state_of: Some(number), write: Arc::new(write) }
    }

    fn is_replaced_by(&self, later: &Save) -> bool {
        self.state_of.is_some() && self.state_of == later.state_of
    }
}

/// Passes on the warning of a write that found its file damaged.
pub fn warning_of(written: Result<Option<StoreError>, StoreError>) -> Outcome {
    Ok(written?.map(|damage| Notice::bad("Warning", damage)))
}

/// What came of writing some saves in order, up to the first that failed.
#[derive(Default)]
struct Round {
    written: usize,
    notice: Option<Notice>,
    failure: Option<SaveFailure>,
}

fn write_all(saves: &[Save], folders: Option<&Folders>, if_locked: IfLocked) -> Round {
    let mut round = Round::default();
    for save in saves {
        match folders.map_or(Err(SaveFailure::NoHome), |it| (save.write)(it, if_locked)) {
            Ok(notice) => round.notice = notice.or(round.notice),
            Err(failure) => return Round { failure: Some(failure), ..round },
        }
        round.written += 1;
    }
    round
}

struct Queue {
    subject: Subject,
    running: Option<(Vec<Save>, Job<Round>)>,
    waiting: Vec<Save>,
    failure: Option<SaveFailure>,
    /// After a failure, unless there is something new to save.
    next_try: Option<Instant>,
}

impl Queue {
    /// Puts what was not written back at the front.
    fn put_back(&mut self, mut saves: Vec<Save>, written: usize) {
        saves.drain(..written.min(saves.len()));
        saves.retain(|save| !self.waiting.iter().any(|later| save.is_replaced_by(later)));
        self.waiting.splice(..0, saves);
    }

    fn take_result(&mut self, now: Instant) -> Option<Notice> {
        let round = self.running.as_mut()?.1.take()?;
        let (saves, _) = self.running.take()?;
        if saves.is_empty() {
            return None;
        }
        if round.failure.is_some() && self.waiting.is_empty() {
            self.next_try = Some(now + BETWEEN_TRIES);
        }
        self.put_back(saves, round.written);
        let had_failed = mem::replace(&mut self.failure, round.failure).is_some();
        round.notice.or(match (&self.failure, had_failed) {
            (Some(why), false) => Some(Notice::not_saved(format!("{why} You can play on."))),
            (None, true) => Some(Notice::new(Tone::Good, "Saved", "Saving works again.")),
            _ => None,
        })
    }
}

pub struct Saver {
    folders: Option<Folders>,
    queues: Vec<Queue>,
}

impl Saver {
    pub fn new(folders: Option<Folders>) -> Saver {
        Saver { folders, queues: Vec::new() }
    }

    pub fn save(&mut self, subject: Subject, save: Save) {
        let at = self.queues.iter().position(|it| it.subject == subject).unwrap_or_else(|| {
            self.queues.push(Queue {
                subject,
                running: None,
                waiting: Vec::new(),
                failure: None,
                next_try: None,
            });
            self.queues.len() - 1
        });
        let queue = &mut self.queues[at];
        queue.waiting.retain(|earlier| !earlier.is_replaced_by(&save));
        queue.waiting.push(save);
        queue.next_try = None;
    }

    /// Gives up what could not be saved, at the person's word.
    pub fn discard(&mut self, subject: Subject) {
        for queue in self.queues.iter_mut().filter(|it| it.subject == subject) {
            (queue.waiting, queue.failure, queue.next_try) = (Vec::new(), None, None);
            if let Some((saves, _)) = &mut queue.running {
                saves.clear();
            }
        }
    }

    /// Takes the results of writes and starts the next. Gives anything that is to be said.
    pub fn update(&mut self, jobs: &mut Jobs, now: Instant) -> Option<Notice> {
        let mut notice = None;
        for queue in &mut self.queues {
            notice = queue.take_result(now).or(notice);
            queue.next_try.take_if(|time| *time <= now);
            if queue.running.is_none() && queue.next_try.is_none() && !queue.waiting.is_empty() {
                let (saves, folders) = (queue.waiting.clone(), self.folders.clone());
                let job = jobs
                    .start_to_finish(move || write_all(&saves, folders.as_ref(), IfLocked::Fail));
                queue.running = Some((mem::take(&mut queue.waiting), job));
            }
        }
        notice
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.queues.iter().filter_map(|queue| queue.next_try).min()
    }

    /// Whether everything about a subject, or about any, is either written or known to have failed.
    pub fn is_settled(&self, subject: Option<Subject>) -> bool {
        self.about(subject)
            .all(|it| it.running.is_none() && (it.waiting.is_empty() || it.next_try.is_some()))
    }

    /// Why saving fails, for as long as it does.
    pub fn failure(&self, subject: Option<Subject>) -> Option<(Subject, &SaveFailure)> {
        self.about(subject).find_map(|queue| Some((queue.subject, queue.failure.as_ref()?)))
    }

    /// Waits for the writes under way, tries the rest a last time, and gives what is lost.
    pub fn finish(&mut self) -> Vec<(Subject, SaveFailure)> {
        let mut lost = Vec::new();
        for mut queue in mem::take(&mut self.queues) {
            if let Some((saves, job)) = queue.running.take() {
                queue.put_back(saves, job.join().map_or(0, |round| round.written));
            }
            let round = write_all(&queue.waiting, self.folders.as_ref(), IfLocked::SaveCopy);
            lost.extend(round.failure.map(|failure| (queue.subject, failure)));
        }
        lost
    }

    fn about(&self, subject: Option<Subject>) -> impl Iterator<Item = &Queue> {
        self.queues.iter().filter(move |queue| subject.is_none_or(|it| it == queue.subject))
    }
}
