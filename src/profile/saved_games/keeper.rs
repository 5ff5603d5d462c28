//! The thread that writes kept games.
//!
//! A file is replaced only if it still holds what this copy of the program last saw in it. Otherwise
//! another copy has played on, and this one's game goes into a file of its own.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::PathBuf,
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{NOTHING, Origin, Shelf, Snapshot};
use crate::files::{atomic, input::describe, save::dated};

#[derive(Debug, Clone)]
pub struct Order {
    /// Orders with the same number are states of the same game.
    pub sitting: u64,
    /// The kept file that the game was resumed from.
    pub origin: Option<Origin>,
    /// Nothing for a blank new game, which is not worth a file.
    pub snapshot: Option<Snapshot>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Report {
    /// Saving works again.
    Recovered,
    /// Another copy of the program had changed the file.
    Forked,
    Failed(String),
}

enum Request {
    Keep(Order),
    /// Dropped once all before it is written.
    Flush(#[expect(dead_code, reason = "dropping it is the signal")] Sender<()>),
}

/// Dropping it waits for the last write.
pub struct Keeper(Option<(Sender<Request>, JoinHandle<()>)>);

impl Keeper {
    pub fn start(shelf: Shelf, report: impl Fn(Report) + Send + 'static) -> Keeper {
        let (sender, requests) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut writer = Writer { shelf, sitting: None, origin: None, is_failing: false };
            while let Ok(first) = requests.recv() {
                let mut waiting = [first].into_iter().chain(requests.try_iter()).peekable();
                while let Some(request) = waiting.next() {
                    match (request, waiting.peek()) {
                        (Request::Keep(old), Some(Request::Keep(new)))
                            if old.sitting == new.sitting => {}
                        (Request::Keep(order), _) => {
                            writer.follow(order).into_iter().for_each(&report)
                        }
                        (Request::Flush(_), _) => {}
                    }
                }
            }
        });
        Keeper(Some((sender, thread)))
    }

    pub fn keep(&self, order: Order) {
        self.send(Request::Keep(order));
    }

    /// Waits until every order so far is carried out.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        self.send(Request::Flush(done));
        wait.recv().ok();
    }

    fn send(&self, request: Request) {
        if let Some((sender, _)) = &self.0 {
            sender.send(request).ok();
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

struct Writer {
    shelf: Shelf,
    sitting: Option<u64>,
    origin: Option<Origin>,
    is_failing: bool,
}

impl Writer {
    fn follow(&mut self, order: Order) -> Option<Report> {
        if self.sitting.replace(order.sitting) != Some(order.sitting) {
            self.origin = order.origin;
        }
        let written = match order.snapshot {
            Some(snapshot) => self.write(snapshot),
            None => self.point_to(NOTHING).map(|()| None),
        };
        let was_failing = std::mem::replace(&mut self.is_failing, written.is_err());
        match written {
            Ok(report) => report.or(was_failing.then_some(Report::Recovered)),
            Err(error) => Some(Report::Failed(format!(
                "{}: {}",
                self.shelf.games().display(),
                describe(&error)
            ))),
        }
    }

    fn write(&mut self, mut snapshot: Snapshot) -> io::Result<Option<Report>> {
        fs::create_dir_all(self.shelf.games())?;
        let lock = self.lock()?;
        let is_unchanged =
            |it: &&Origin| lock.is_some() && fs::read(&it.path).is_ok_and(|now| now == it.bytes);
        let (path, report) = match self.origin.as_ref().filter(is_unchanged) {
            Some(origin) => (origin.path.clone(), None),
            None => (self.fresh_path(&snapshot), self.origin.as_ref().map(|_| Report::Forked)),
        };
        if let Snapshot::Game(kept) = &mut snapshot {
            dated(&mut kept.game);
        }
        let bytes = snapshot.into_text().into_bytes();
        if self.origin.as_ref().is_none_or(|origin| origin.path != path || origin.bytes != bytes) {
            atomic::write(&path, &bytes)?;
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.origin = Some(Origin { path, bytes });
        self.point_to(&name).map(|()| report)
    }

    /// Gives nothing if another copy holds the lock for long, as a suspended one could.
    fn lock(&self) -> io::Result<Option<File>> {
        let file = File::options().append(true).create(true).open(self.shelf.data.join("lock"))?;
        for _ in 0..400 {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(5)),
                // A file system without locks still has the comparison.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Some(file)),
            }
        }
        Ok(None)
    }

    fn fresh_path(&self, snapshot: &Snapshot) -> PathBuf {
        let time = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S");
        self.shelf.games().join(format!(
            "{time}-{:08x}.{}",
            fastrand::u32(..),
            snapshot.extension()
        ))
    }

    fn point_to(&self, name: &str) -> io::Result<()> {
        let pointer = self.shelf.pointer();
        if fs::read(&pointer).is_ok_and(|old| old == name.as_bytes()) {
            return Ok(());
        }
        atomic::write(&pointer, name)
    }
}
