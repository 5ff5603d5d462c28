//! What goes into an update, and what comes out.

use std::{
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
};

use arbiter::{
    bot::{self, Limits, Situation, uci::Program},
    engine::{Piece, Square},
};

use super::{
    advice::{Advice, Consultation},
    key::Key,
};
use crate::{
    files::{
        input::ReadError,
        places::{FolderEntry, Places},
        save::{Saved, Saving},
    },
    library::{
        collection::Collection,
        document::{Document, OpenError, Source},
        puzzles::{Errand, News},
    },
    play::seat::{LastChoice, Player},
    profile::{
        lesson_progress::Progress,
        saved_games::{Kept, Order, Report},
        settings::Settings,
    },
};

/// How a worker sends the loop a message.
pub type Post = Arc<dyn Fn(Message) + Send + Sync>;

#[derive(Debug)]
pub enum Message {
    /// Time has passed.
    Tick,
    Key(Key),
    Mouse(Gesture, Target),
    Paste(String),
    /// Something could not be stored, for this reason.
    NotSaved(String),
    Saved(Saving, Result<Saved, ReadError>),
    Keeping(Report),
    /// All progress so far, and what went wrong in storing it.
    Progress(Progress, Option<String>),
    Puzzles(Box<News>),
    Advised(u64, Box<Advice>),
    /// The engines that the settings dialog can offer.
    Engines(Vec<Program>),
    /// The computer's move for the question with this ticket.
    Answered(u64, Result<bot::Report, String>),
    /// What the new-game dialog starts from, and the engines that are installed.
    Choices(Option<LastChoice>, Vec<Program>),
    /// The kept games, and why others could not be read.
    ListedKept(Vec<Kept>, Vec<String>),
    Opened(Source, Result<Document, OpenError>),
    Listed(PathBuf, Result<Vec<FolderEntry>, ReadError>),
    Previewed(Source, Result<Document, OpenError>),
    /// The index of a collection has grown, or is whole.
    Indexed,
    Fetched(usize, Purpose, Result<Document, OpenError>),
}

/// Work for the world outside the state. Its result comes back as a message.
#[derive(Debug, Clone)]
pub enum Effect {
    Open(Source),
    OpenPasted(String, Places),
    Copy(String),
    Save(Saving),
    Keep(Box<Order>),
    ListKept,
    /// Merges this with the stored progress.
    SyncProgress(Progress),
    Puzzles(Box<Errand>),
    Think(Box<Question>),
    DismissPlayers,
    Consult(Box<Consultation>),
    FindEngines,
    GatherChoices,
    Remember(LastChoice),
    SaveSettings(Settings),
    List(PathBuf),
    Preview(Source),
    Index(Collection),
    /// Read one row of a collection.
    Fetch(Collection, usize, Purpose),
    Suspend,
    Quit,
}

/// Asks a computer player for its move.
#[derive(Debug, Clone)]
pub struct Question {
    pub ticket: u64,
    pub player: Player,
    pub situation: Situation,
    pub limits: Limits,
    pub chess960: bool,
    pub seed: u64,
    pub stop: Arc<AtomicBool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Preview,
    Open,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gesture {
    Press,
    Drag,
    Release,
    RightPress,
    WheelUp,
    WheelDown,
}

/// What is drawn under the mouse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Nothing,
    Square(Square),
    /// A piece of the editor's palette.
    Piece(Piece),
    /// A move in the panel's list, counted from 0.
    Move(usize),
    /// A move of the main line, on the review's graph.
    MainMove(usize),
    /// A line or choice of the topmost dialog.
    Item(usize),
    /// The arrow before the value on a form's line.
    Earlier(usize),
    /// The name of a key, which a click presses.
    Key(Key),
    OutsideDialog,
}
