//! How a command ends.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use arbiter::notation::fen::FenError;

use crate::{
    files::input::{ReadError, describe},
    printable::printable,
};

/// The result of a command that ran to its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// Done, or the answer is yes: exit 0.
    Done,
    /// The answer is no, or the input had faults, which were reported: exit 1.
    No,
}

/// Why a job could not be done: exit 2.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Whole sentences that name the cause.
    #[error("{0}")]
    Message(String),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Open(#[from] crate::collections::error::OpenError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("Cannot write the output: {}", describe(.0))]
    Write(io::Error),
}

impl Error {
    pub fn new(message: impl Into<String>) -> Error {
        Error::Message(message.into())
    }

    /// The reader has all it wants, as with `| head`.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Error::Write(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}

/// Reports an error, if there is one, and gives the exit code.
pub fn finish(result: Result<Exit, Error>) -> ExitCode {
    match result {
        Ok(Exit::Done) => ExitCode::SUCCESS,
        Ok(Exit::No) => ExitCode::from(1),
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            // If standard error is closed, there is nowhere left to say so.
            let _ = writeln!(io::stderr(), "error: {}", printable(&error.to_string()));
            ExitCode::from(2)
        }
    }
}
