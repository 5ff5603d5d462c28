//! The built-in opponent as a UCI engine. Reading never waits for a search.

use std::{
    io::{self, BufRead, Write},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::Ordering::SeqCst,
        mpsc::{self, Sender},
    },
    thread::{self, Thread},
};

use super::{
    command::{self, Command, CommandError},
    search_thread::{Job, SearchThread, Signals},
    settings,
    text::{Input, plain, quoted, read_line},
};
use crate::{bot::Situation, engine::Position};

#[derive(Debug)]
pub enum ServeError {
    Read(io::Error),
    Write(io::Error),
    Thread(io::Error),
}

/// Answers until `quit`, or until the input ends and the searches that have limits are done.
pub fn serve(mut input: impl BufRead, output: impl Write + Send) -> Result<(), ServeError> {
    let output = Mutex::new(Ok(output));
    let lock = || output.lock().unwrap_or_else(PoisonError::into_inner);
    let say = |line: &str| {
        let mut output = lock();
        if let Ok(writer) = &mut *output
            && let Err(error) = writeln!(writer, "{line}").and_then(|()| writer.flush())
        {
            *output = Err(error);
        }
    };
    thread::scope(|scope| {
        let (jobs, queue) = mpsc::channel();
        let work = || {
            let mut searcher = SearchThread::new(&say);
            for job in queue {
                searcher.work(job);
            }
        };
        let searcher = thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work);
        let searcher = searcher.map_err(ServeError::Thread)?.thread().clone();
        let situation = Some(Situation::new(Position::start()));
        let mut server = Server { say: &say, jobs, searcher, situation, searches: Vec::new() };
        while server.handle_line(&mut input).map_err(ServeError::Read)? {
            if lock().is_err() {
                server.stop(|_| true);
                break;
            }
        }
        Ok(())
    })?;
    output.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop).map_err(ServeError::Write)
}

/// One that is running, or waiting for its turn.
struct Search {
    signals: Arc<Signals>,
    is_bounded: bool,
    is_pondering: bool,
}

impl Search {
    fn is_endless(&self) -> bool {
        self.is_pondering || !self.is_bounded
    }
}

struct Server<'a> {
    say: &'a dyn Fn(&str),
    jobs: Sender<Job>,
    searcher: Thread,
    /// There is none after a `position` that was refused.
    situation: Option<Situation>,
    searches: Vec<Search>,
}

impl Server<'_> {
    /// Acts on one line, and says whether to go on.
    fn handle_line(&mut self, input: &mut impl BufRead) -> io::Result<bool> {
        let mut notes = Vec::new();
        let command = match read_line(input)? {
            Input::End => return Ok(false),
            Input::TooLong => {
                input.skip_until(b'\n')?;
                notes.push("Ignored a line that is too long.".into());
                // No other command gets that long.
                self.situation = None;
                Command::Nothing
            }
            Input::Line(line) => {
                let current = self.situation.as_ref().map(|it| *it.position()).unwrap_or_default();
                match command::read(&line, &current, &mut notes) {
                    Ok(command) => command,
                    Err(why) => {
                        notes.push(format!("Ignored \"{}\": {why}", quoted(line.trim())));
                        self.situation.take_if(|_| matches!(why, CommandError::Position(_)));
                        Command::Nothing
                    }
                }
            }
        };
        self.searches.retain(|search| !search.signals.is_finished.load(SeqCst));
        for note in &notes {
            self.reply(format!("info string {}", plain(note)));
        }
        Ok(self.handle_command(command))
    }

    fn handle_command(&mut self, command: Command) -> bool {
        match command {
            Command::Uci => {
                self.reply(format!("id name Arbiter {}", env!("CARGO_PKG_VERSION")));
                self.reply("id author the Arbiter project".into());
                for line in settings::declarations() {
                    self.reply(line);
                }
                self.reply("uciok".into());
            }
            Command::IsReady => self.reply("readyok".into()),
            Command::Set(setting) => self.queue(Job::Set(setting)),
            Command::NewGame => {
                self.stop(Search::is_endless);
                self.situation = Some(Situation::new(Position::start()));
                self.queue(Job::NewGame);
            }
            Command::Position(situation) => self.situation = Some(situation),
            Command::Go(go) => {
                self.stop(Search::is_endless);
                let Some(situation) = self.situation.clone() else {
                    self.queue(Job::NoPosition);
                    return true;
                };
                let signals = Arc::new(Signals::default());
                let (is_bounded, is_pondering) = (go.is_bounded(), go.ponder);
                self.searches.push(Search { signals: signals.clone(), is_bounded, is_pondering });
                self.queue(Job::Search(situation, go, signals));
            }
            Command::Stop => self.stop(|_| true),
            Command::PonderHit => {
                for search in &mut self.searches {
                    search.is_pondering = false;
                    search.signals.stop_pondering.store(true, SeqCst);
                }
                self.searcher.unpark();
            }
            Command::Quit => {
                self.stop(|_| true);
                return false;
            }
            Command::Nothing => {}
        }
        true
    }

    /// At once during a search. Otherwise after the jobs so far, so that `readyok` is true.
    fn reply(&self, line: String) {
        if self.searches.iter().all(|search| search.signals.stop.load(SeqCst)) {
            let (reached, wait) = mpsc::channel();
            self.queue(Job::Mark(reached));
            let _ = wait.recv();
        }
        (self.say)(&line);
    }

    fn queue(&self, job: Job) {
        self.jobs.send(job).expect("the searcher outlives the server");
    }

    fn stop(&self, is_meant: impl Fn(&Search) -> bool) {
        for search in self.searches.iter().filter(|search| is_meant(search)) {
            search.signals.stop.store(true, SeqCst);
            search.signals.stop_pondering.store(true, SeqCst);
        }
        self.searcher.unpark();
    }
}

impl Drop for Server<'_> {
    fn drop(&mut self) {
        self.stop(Search::is_endless);
    }
}
