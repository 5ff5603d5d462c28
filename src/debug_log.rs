//! The log that `ARBITER_LOG` asks for, to send with a report of a bug.

use std::{
    env,
    fs::File,
    io::{self, Write},
    panic,
};

use log::{LevelFilter, Log, Metadata, Record};

use crate::printable::printable;

pub const VARIABLE: &str = "ARBITER_LOG";

struct FileLog(File);

/// Does nothing unless the variable names a file.
pub fn start() -> io::Result<()> {
    let Some(path) = env::var_os(VARIABLE).filter(|it| !it.is_empty()) else { return Ok(()) };
    let file = File::options().append(true).create(true).open(path)?;
    log::set_boxed_logger(Box::new(FileLog(file))).map_err(io::Error::other)?;
    log::set_max_level(LevelFilter::Debug);
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        log::error!("{panic}");
        report(panic);
    }));
    log::info!("Arbiter {} on {}", env!("CARGO_PKG_VERSION"), env::consts::OS);
    Ok(())
}

impl Log for FileLog {
    /// Other crates may log a request's headers.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().split("::").next() == Some("arbiter")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let (time, level, module) = (jiff::Timestamp::now(), record.level(), record.target());
            let text = without_tokens(&printable(&record.args().to_string()));
            // One write, so that the lines of two threads do not mix.
            _ = (&self.0).write_all(format!("{time:.3} {level} {module}: {text}\n").as_bytes());
        }
    }

    fn flush(&self) {}
}

/// No token is logged on purpose, but one may be typed in the wrong place, such as a file's name.
fn without_tokens(text: &str) -> String {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let hide = |part: &str| match part.starts_with("lip_") || part.starts_with("lio_") {
        true => format!("(a token){}", part.trim_start_matches(is_in_word)),
        false => part.to_owned(),
    };
    text.split_inclusive(|c| !is_in_word(c)).map(hide).collect()
}
