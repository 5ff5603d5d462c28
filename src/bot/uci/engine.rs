//! Another engine, kept for a whole game.

use std::{
    fmt::Display,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::{
    EngineError, EngineFailure, Options, Program,
    info::SearchInfo,
    options::Declared,
    process::Process,
    program::may_be_relative_path,
    request,
    text::{quoted, read_move},
};
use crate::{
    bot::{Limits, Report, Situation},
    engine::{Color, Position},
};

/// How often the stop flag and the time are looked at.
const POLL: Duration = Duration::from_millis(5);
/// A `stop` that arrives together with its `go` can be missed, so it is repeated.
const REMINDER: Duration = Duration::from_millis(100);
/// Loading a network or clearing a large table may take this many times the usual patience.
const LOADING: u32 = 30;
const MOST_OPTIONS: usize = 2000;

pub struct Engine {
    process: Process,
    name: String,
    options: Vec<Declared>,
    patience: Duration,
    /// How many times `isready` is still to be answered.
    unanswered: u32,
    /// What the process was killed for.
    failure: Option<EngineFailure>,
}

impl Engine {
    /// How long an engine may be silent when it owes an answer. After `stop` it has a fifth of it.
    pub const PATIENCE: Duration = Duration::from_secs(10);

    pub fn start(program: &Program) -> Result<Engine, EngineError> {
        Engine::start_with(program, Engine::PATIENCE, &AtomicBool::new(false))
    }

    /// Gives up with [`EngineFailure::Interrupted`] as soon as `stop` is set.
    pub fn start_with(
        program: &Program,
        patience: Duration,
        stop: &AtomicBool,
    ) -> Result<Engine, EngineError> {
        Engine::launch(program, program.has_relative_path(), patience, stop)
    }

    /// Also sets options, begins a game, and waits for whatever the engine then loads.
    pub fn start_for_a_game(
        program: &Program,
        options: &Options,
        patience: Duration,
        stop: &AtomicBool,
    ) -> Result<Engine, EngineError> {
        let may_name_files =
            program.has_relative_path() || options.iter().any(|it| may_be_relative_path(it.1));
        let mut engine = Engine::launch(program, may_name_files, patience, stop)?;
        for (name, value) in options.iter() {
            if !engine.set_option(name, value) {
                let (name, value) = (quoted(name), quoted(value));
                return Err(engine.error(EngineFailure::NoSuchOption { name, value }));
            }
        }
        engine.new_game();
        // Some load nothing until they are given a position.
        engine.process.send("position startpos");
        engine.get_ready(stop)?;
        Ok(engine)
    }

    fn launch(
        program: &Program,
        may_name_files: bool,
        patience: Duration,
        stop: &AtomicBool,
    ) -> Result<Engine, EngineError> {
        let name = program.label();
        let process = Process::spawn(program, may_name_files)
            .map_err(|failure| EngineError { engine: name.clone(), failure })?;
        let mut engine =
            Engine { process, name, options: Vec::new(), patience, unanswered: 0, failure: None };
        engine.guard(|engine| engine.handshake(stop))?;
        Ok(engine)
    }

    /// What the engine calls itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A number is brought into the declared range. False, and nothing is sent, if the engine has
    /// no such option or the value is not of its type.
    pub fn set_option(&mut self, name: &str, value: impl Display) -> bool {
        let found = self.options.iter_mut().find(|it| it.name.eq_ignore_ascii_case(name.trim()));
        let Some(option) = found else { return false };
        let Some(value) = option.fit(&value.to_string()) else { return false };
        option.value = value;
        self.process.send(&option.command());
        true
    }

    pub fn new_game(&mut self) {
        self.process.send("ucinewgame");
    }

    /// Waits until new options and a new game have been taken in, which is best done off the clock.
    pub fn get_ready(&mut self, stop: &AtomicBool) -> Result<(), EngineError> {
        self.guard(|engine| engine.catch_up(engine.patience * LOADING, || stop.load(Relaxed)))
    }

    /// Like [`Bot::think`](crate::bot::Bot::think). After any error but [`EngineFailure::NoChess960`] the
    /// process is gone, and every later call gives that error again.
    pub fn think(
        &mut self,
        situation: &Situation,
        limits: &Limits,
        chess960: bool,
        stop: &AtomicBool,
        tell: &mut dyn FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let started = Instant::now();
        let chess960 = chess960 || has_shuffled_castling(situation.start());
        if self.keep_option("UCI_Chess960", &chess960.to_string()).is_none() && chess960 {
            return Err(self.error(EngineFailure::NoChess960));
        }
        self.guard(|engine| {
            let position = situation.position();
            let moves = position.legal_moves();
            if moves.is_empty() {
                return Ok(Report::default());
            }
            let only: Vec<_> =
                moves.iter().copied().filter(|mv| limits.only.contains(mv)).collect();
            let choices = if only.is_empty() { moves.len() } else { only.len() };
            let limits = Limits { only, ..limits.clone() };
            let lines = engine.keep_option("MultiPV", &limits.lines.max(1).to_string());
            let lines = lines.and_then(|it| it.parse().ok()).unwrap_or(1).clamp(1, choices);

            // A stopped search leaves a sound engine alive, so even then it has a moment to answer.
            let grace = engine.grace();
            let gives_up = || stop.load(Relaxed) && started.elapsed() > grace;
            engine.catch_up(engine.patience, gives_up)?;
            engine.process.send(&request::position(situation, chess960));
            engine.process.send(&request::go(&limits, position.turn(), chess960));
            let mut info = SearchInfo::new(position, lines);
            let word = engine.wait_for_best_move(&mut info, &limits, started, stop, tell)?;
            if ["", "0000", "(none)", "none", "null"].contains(&word.to_lowercase().as_str()) {
                return Err(EngineFailure::NoMove);
            }
            let best = read_move(position, &word)
                .map_err(|_| EngineFailure::IllegalMove(quoted(&word)))?;
            Ok(info.conclude(best, started.elapsed()))
        })
    }

    /// Listens to a search, and gives the word after `bestmove`.
    fn wait_for_best_move(
        &mut self,
        info: &mut SearchInfo,
        limits: &Limits,
        started: Instant,
        stop: &AtomicBool,
        tell: &mut dyn FnMut(&Report),
    ) -> Result<String, EngineFailure> {
        let allowed = request::time_allowed(limits);
        let mut sign_of_life = Instant::now();
        // When `stop` was first sent, and when last.
        let mut stopped: Option<(Instant, Instant)> = None;
        loop {
            let line = self.process.receive(POLL)?.unwrap_or_default();
            let (now, progress) = (Instant::now(), info.progress());
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["bestmove"] => return Ok(String::new()),
                ["bestmove", word, ..] => return Ok(word.into()),
                ["readyok"] if self.unanswered > 0 => (self.unanswered, sign_of_life) = (0, now),
                ["info", ref words @ ..] if info.read(words) => {
                    tell(&info.report(now - started));
                }
                _ => {}
            }
            if info.progress() != progress {
                sign_of_life = now;
            }
            let silence = now - sign_of_life;
            if let Some((first, last)) = &mut stopped {
                if now - *first > self.grace() {
                    return Err(EngineFailure::Hung);
                } else if now - *last > REMINDER {
                    self.process.send("stop");
                    *last = now;
                }
            } else if stop.load(Relaxed)
                || allowed.is_some_and(|allowed| now - started >= allowed)
                || info.exceed(limits)
                || silence > self.patience
            {
                self.process.send("stop");
                stopped = Some((now, now));
            } else if silence > self.patience / 2 && self.unanswered == 0 {
                self.ask_if_ready();
            }
        }
    }

    fn handshake(&mut self, stop: &AtomicBool) -> Result<(), EngineFailure> {
        self.process.send("uci");
        let started = Instant::now();
        while started.elapsed() < self.patience {
            if stop.load(Relaxed) {
                return Err(EngineFailure::Interrupted);
            }
            let line = self.process.receive(POLL)?.unwrap_or_default();
            match &line.split_whitespace().collect::<Vec<_>>()[..] {
                ["id", "name", name @ ..] if !name.is_empty() => {
                    self.name = quoted(&name.join(" "))
                }
                ["option", "name", words @ ..] if self.options.len() < MOST_OPTIONS => {
                    if let Some(option) = Declared::read(words) {
                        self.options.push(option);
                    }
                }
                ["uciok"] => {
                    self.keep_option("Ponder", "false");
                    return self.catch_up(self.patience, || stop.load(Relaxed));
                }
                _ => {}
            }
        }
        Err(EngineFailure::NotUci)
    }

    fn ask_if_ready(&mut self) {
        self.process.send("isready");
        self.unanswered += 1;
    }

    /// Drops whatever the engine has left to say, so that no old move is taken for a new one.
    fn catch_up(
        &mut self,
        patience: Duration,
        gives_up: impl Fn() -> bool,
    ) -> Result<(), EngineFailure> {
        self.ask_if_ready();
        let started = Instant::now();
        while self.unanswered > 0 {
            if self.process.receive(POLL)?.is_some_and(|line| line.trim() == "readyok") {
                self.unanswered -= 1;
            } else if gives_up() {
                return Err(EngineFailure::Interrupted);
            } else if started.elapsed() > patience {
                return Err(EngineFailure::Hung);
            }
        }
        Ok(())
    }

    /// Sets an option only if that changes it, and gives the value that it then has.
    fn keep_option(&mut self, name: &str, value: &str) -> Option<String> {
        let option = self.options.iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
        let value = option.fit(value)?;
        if option.value != value {
            self.set_option(name, &value);
        }
        Some(value)
    }

    fn grace(&self) -> Duration {
        self.patience / 5
    }

    /// An engine that has failed once is in no known state, so it is killed.
    fn guard<T>(
        &mut self,
        job: impl FnOnce(&mut Engine) -> Result<T, EngineFailure>,
    ) -> Result<T, EngineError> {
        self.failure.clone().map_or_else(|| job(self), Err).map_err(|failure| {
            self.process.kill();
            self.failure = Some(failure.clone());
            self.error(failure)
        })
    }

    fn error(&self, failure: EngineFailure) -> EngineError {
        log::warn!("{} {failure}", self.name);
        EngineError { engine: self.name.clone(), failure }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // GNU Chess crashes on `quit`, which would wake the system's crash reporter.
        if self.failure.is_none() && !self.name.starts_with("GNU Chess") {
            self.process.quit();
        }
    }
}

fn has_shuffled_castling(position: &Position) -> bool {
    Color::ALL.into_iter().flat_map(|side| position.castlings(side)).any(|it| !it.is_classical())
}
