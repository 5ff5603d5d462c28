//! The contract between the shell and what runs in it: activities, dialogs, and their context.

mod context;
mod dialog;
mod request;

use std::{
    any::Any,
    borrow::Cow,
    time::{Duration, Instant},
};

use arbiter::{
    engine::{Board, Square},
    game::Outcome,
};
use ratatui::layout::Rect;

use crate::{
    collections::in_file::{GameInFile, Written},
    files::save::Format,
    profile::saved_games::Snapshot,
    ui::{
        board::marks::Marks,
        canvas::Canvas,
        commands::{Action, Scope},
        export::Export,
        input::mouse::{Gesture, Target},
        layout::Layout,
        notice::Notice,
        rules::{Legal, Rules},
    },
};

pub use context::{Context, Now};
pub use dialog::{Dialog, Question, Reply};
pub use request::{Command, OnResult, Poll, Provenance, Request, Switch};

/// What the person is doing. It owns its state, its jobs, its panel and its speech.
pub trait Activity: Any + Send {
    fn title(&self) -> Option<&str>;

    fn scope(&self) -> Scope {
        Scope::Any
    }

    /// Whether an action works now. The cursor, the settings, the help and quitting always do.
    fn offers(&self, action: Action, cx: &Context) -> Offer;

    /// The actions for the footer, the most useful first.
    fn footer(&self) -> Vec<Action>;

    /// Does an action and says so, or leaves it to the shell, which knows the common ones.
    fn act(&mut self, action: Action, cx: &mut Context) -> bool;

    /// Takes an event and says so, or leaves it to the shell.
    fn handle(&mut self, event: Event, cx: &mut Context) -> bool;

    fn pending(&self, _now: Instant) -> Pending {
        Pending::default()
    }

    /// Without one, the panel has the whole width.
    fn board(&self) -> Option<BoardView<'_>>;

    fn mark(&self, _marks: &mut Marks, _layer: Layer) {}

    /// Draws the panel. A move of the cursor alone does not redraw it.
    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context);

    /// What the status line says when nothing else is going on. Plain mode has no `panel`.
    fn status(&self, panel: Option<Rect>, cx: &Context) -> Option<Notice>;

    /// How things stand, in lines for plain mode.
    fn speech(&self, cx: &Context) -> Vec<String>;

    /// What its coach has to say, apart from how things stand.
    fn advice(&self, _cx: &Context) -> Option<Notice> {
        None
    }

    /// All that is needed to resume it, if it belongs under My games.
    fn snapshot(&self, _flipped: bool) -> Option<Snapshot> {
        None
    }

    /// Its content in a format, if that format can hold it.
    fn export(&self, _format: Format) -> Option<Export> {
        None
    }
}

/// An activity that another can [start](Context::start), and that [ends](Context::finish) with a result.
pub trait Subactivity: Activity {
    type Output: 'static;
}

impl dyn Activity {
    /// Those of an empty board, if it has none.
    pub fn rules(&self) -> Rules<'_> {
        self.board().map_or(Rules::Exercise(Board::new()), |it| it.rules)
    }

    pub fn follows_rules(&self) -> bool {
        self.board().is_some_and(|it| it.follows_rules)
    }

    pub fn in_file(&self) -> Option<&GameInFile> {
        self.board()?.in_file
    }

    pub fn downcast<A: Activity>(&self) -> Option<&A> {
        (self as &dyn Any).downcast_ref()
    }
}

pub enum Event<'a> {
    /// It has been put on the screen.
    Enter,
    /// It has been taken off for good.
    Leave,
    /// The person has turned to something else for a while.
    Pause,
    /// Comes before any other event.
    Time(Duration),
    /// Comes after any other: the place to take the results of jobs, and to start those now needed.
    Update,
    Mouse(Gesture, Target),
    /// A line of plain mode that is no command, before it is tried as a move.
    Line(&'a str),
    /// The start of a move, before the rules see it.
    Intent(Intent<'a>),
    Move(Legal),
    /// The result that ends a line of typed moves.
    Result(Outcome),
    /// It has a change that is being saved under My games.
    Changed,
    /// It has been written to a file, as PGN.
    SavedTo(&'a GameInFile, Written),
    /// It takes the place of this one, whose file has been read again.
    Reloaded(&'a dyn Activity),
    /// A file with this position is about to take its place.
    Opening(Rules<'a>),
    /// From a dialog to a part of the activity, which knows its type.
    Message(&'a mut dyn Any),
}

#[derive(Default)]
pub struct Pending {
    /// When it next changes by itself.
    pub tick: Option<Instant>,
    /// Whether an answer is on its way, for which plain mode's next line should wait.
    pub is_working: bool,
}

pub struct BoardView<'a> {
    pub rules: Rules<'a>,
    /// Whether the rules say where a piece in hand can go.
    pub follows_rules: bool,
    /// Whether the pieces show even to someone who plays blindfold.
    pub always_shows_pieces: bool,
    /// The game of a file that it is an edit of.
    pub in_file: Option<&'a GameInFile>,
}

impl BoardView<'_> {
    pub fn of(rules: Rules<'_>) -> BoardView<'_> {
        BoardView { rules, follows_rules: true, always_shows_pieces: false, in_file: None }
    }
}

/// Where marks lie, beside those for a refusal, a check or a destination.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Under,
    Over,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Offer {
    Yes,
    /// The action means nothing here.
    No,
    /// Not now, for this reason.
    Because(Cow<'static, str>),
}

impl Offer {
    pub fn only_if(holds: bool, otherwise: impl Into<Cow<'static, str>>) -> Offer {
        if holds { Offer::Yes } else { Offer::Because(otherwise.into()) }
    }
}

/// What a person does towards a move.
#[derive(Debug, Clone, Copy)]
pub enum Intent<'a> {
    PickUp(Square),
    Move(Square, Square),
    Typed(&'a str),
}
