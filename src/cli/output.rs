//! Standard output and standard error: buffered, in order, and safe for a terminal.

use std::io::{self, BufWriter, Stderr, Stdout, Write};

use serde::Serialize;

use super::{Error, Exit};
use crate::printable::{is_control, printable};

/// At most one of the two buffers holds anything, so that a terminal shows lines in their order.
pub struct Output {
    results: BufWriter<Stdout>,
    notes: BufWriter<Stderr>,
}

impl Output {
    /// Runs a job and flushes what it wrote. A finished job keeps its answer if the pipe is closed.
    pub fn with(job: impl FnOnce(&mut Output) -> Result<Exit, Error>) -> Result<Exit, Error> {
        let mut out = Output {
            results: BufWriter::with_capacity(64 << 10, io::stdout()),
            notes: BufWriter::new(io::stderr()),
        };
        let exit = job(&mut out)?;
        match out.results.flush().map_err(Error::Write) {
            Err(error) if !error.is_closed_pipe() => Err(error),
            _ => Ok(exit),
        }
    }

    /// One line of results.
    pub fn line(&mut self, text: &str) -> Result<(), Error> {
        self.result(|results| results.write_all(printable(text).as_bytes()))
    }

    /// Text that the program made with no input, as it is.
    pub fn generated(&mut self, text: &[u8]) -> Result<(), Error> {
        self.result(|results| results.write_all(text.trim_ascii_end()))
    }

    /// One object of JSON Lines.
    pub fn json(&mut self, value: &impl Serialize) -> Result<(), Error> {
        self.result(|results| {
            Ok(value.serialize(&mut serde_json::Serializer::with_formatter(results, Escaping))?)
        })
    }

    /// One line of diagnostics. Failing to write it does not stop the results.
    pub fn note(&mut self, text: &str) -> Result<(), Error> {
        if !self.results.buffer().is_empty() {
            self.results.flush().map_err(Error::Write)?;
        }
        let _ = writeln!(self.notes, "{}", printable(text));
        Ok(())
    }

    /// Writes out what is buffered, before something else draws on the terminal.
    pub fn flush(&mut self) -> Result<(), Error> {
        let _ = self.notes.flush();
        self.results.flush().map_err(Error::Write)
    }

    fn result(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>,
    ) -> Result<(), Error> {
        if !self.notes.buffer().is_empty() {
            let _ = self.notes.flush();
        }
        write(&mut self.results).and_then(|()| self.results.write_all(b"\n")).map_err(Error::Write)
    }
}

/// JSON itself escapes only the ASCII controls, and a terminal acts on more than those.
struct Escaping;

impl serde_json::ser::Formatter for Escaping {
    fn write_string_fragment<W>(&mut self, writer: &mut W, mut text: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        while let Some((at, control)) = text.char_indices().find(|&(_, c)| is_control(c)) {
            write!(writer, "{}\\u{:04x}", &text[..at], u32::from(control))?;
            text = &text[at + control.len_utf8()..];
        }
        writer.write_all(text.as_bytes())
    }
}
