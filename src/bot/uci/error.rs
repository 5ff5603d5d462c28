//! What can go wrong with another engine.

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{engine} {failure}.")]
pub struct EngineError {
    pub engine: String,
    pub failure: EngineFailure,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum EngineFailure {
    #[error("was not found")]
    NotFound,
    #[error("is not a program that can be run")]
    NotExecutable,
    #[error("could not be started: {0}")]
    CannotStart(String),
    #[error("did not answer as a UCI engine")]
    NotUci,
    #[error("was stopped before it was ready")]
    Interrupted,
    /// With the exit code, unless a signal ended it.
    #[error("{}", .0.map_or("crashed".into(), |code| format!("quit unexpectedly, with exit code {code}")))]
    Ended(Option<i32>),
    #[error("stopped answering")]
    Hung,
    #[error("wrote a line that never ended")]
    EndlessLine,
    #[error("played {0}, which is not a legal move")]
    IllegalMove(String),
    #[error("gave no move, though it has one")]
    NoMove,
    #[error("has no option \"{name}\" that takes \"{value}\"")]
    NoSuchOption { name: String, value: String },
    #[error("does not play Chess960")]
    NoChess960,
}
