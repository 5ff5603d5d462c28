//! The contract between the shell and what runs in it: activities, dialogs, and their context.

mod context;
mod dialog;
mod request;

use std::{
    any::Any,
    borrow::Cow,
    time::{Duration, Instant},
};

use arbiter::{engine::Square, game::Outcome, notation::fen};
use ratatui::layout::Rect;

use crate::{
    files::save::Format,
    library::in_file::{GameInFile, Written},
    play::Remote,
    profile::saved_games::Snapshot,
    ui::{
        board::marks::Marks,
        canvas::Canvas,
        export::Export,
        input::{
            keymap::{Action, Binding},
            mouse::{Gesture, Target},
        },
        layout::Layout,
        notice::Notice,
        rules::{Legal, Rules},
    },
};

pub use context::Context;
pub use dialog::{Dialog, Question, Reply};
pub use request::{Command, Poll, Provenance, Request, Switch, Wish};

/// What is on the board. It owns its state, its jobs, its panel and its speech. Every method with a
/// body is optional.
pub trait Activity: Any + Send {
    fn rules(&self) -> Rules<'_>;

    fn title(&self) -> Option<&str>;

    /// Whether an action works now. The cursor, the settings, the help and quitting always do.
    fn offers(&self, action: Action, cx: &Context) -> Offer;

    /// Does an action and says so, or leaves it to the shell, which knows the common ones.
    fn act(&mut self, action: Action, cx: &mut Context) -> bool;

    /// The actions for the footer, the most useful first.
    fn footer(&self) -> Vec<Action>;

    /// What the status line says when nothing else is going on.
    fn status(&self, cx: &Context) -> Option<Notice>;

    /// Draws the panel. A move of the cursor alone does not redraw it.
    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context);

    /// How things stand, in lines for plain mode.
    fn speech(&self, cx: &Context) -> Vec<String>;

    // Time and jobs

    /// It has been put on the board.
    fn enter(&mut self, _cx: &mut Context) {}

    /// It has been taken off the board for good.
    fn leave(&mut self, _cx: &mut Context) {}

    /// The person has turned to something else for a while.
    fn pause(&mut self, _cx: &mut Context) {}

    /// Comes before each event.
    fn pass_time(&mut self, _time: Duration, _cx: &mut Context) {}

    /// Comes after each event: the place to take the results of jobs, and to start those now needed.
    fn update(&mut self, _cx: &mut Context) {}

    /// When it next changes by itself.
    fn next_tick(&self, _now: Instant) -> Option<Instant> {
        None
    }

    /// Whether an answer is on its way, for which plain mode's next line should wait.
    fn is_working(&self) -> bool {
        false
    }

    /// Its opponent's seat, if that is at another computer.
    fn remote(&self) -> Option<&Remote> {
        None
    }

    /// Whether it can do without judging moves, as fair play may demand.
    fn can_withhold_help(&self) -> bool {
        false
    }

    // Input

    /// Keys that take the place of any others here, and cannot be rebound.
    fn fixed_keys(&self) -> &'static [Binding] {
        &[]
    }

    /// Takes a gesture and says so, or leaves it to the shell.
    fn mouse(&mut self, _gesture: Gesture, _target: Target, _cx: &mut Context) -> bool {
        false
    }

    /// Takes a line of plain mode that is no command and says so, or leaves it to be tried as a move.
    fn hear(&mut self, _line: &str, _cx: &mut Context) -> bool {
        false
    }

    /// Takes the start of a move before the rules see it, and says so.
    fn intercept(&mut self, _intent: Intent, _cx: &mut Context) -> bool {
        false
    }

    /// Whether the rules say where a piece in hand can go.
    fn follows_rules(&self) -> bool {
        true
    }

    /// Takes a move that the rules allow.
    fn play(&mut self, _legal: Legal, _cx: &mut Context) {}

    /// Takes the result that ends a line of typed moves, and says so.
    fn take_result(&mut self, _outcome: Outcome, _cx: &mut Context) -> bool {
        false
    }

    // Drawing and speech

    /// Marks that a refusal, a check or a destination may cover.
    fn mark_under(&self, _marks: &mut Marks) {}

    /// Marks that cover any other.
    fn mark_over(&self, _marks: &mut Marks) {}

    /// The status, where it depends on what the panel has room for.
    fn status_beside(&self, _panel: Rect, cx: &Context) -> Option<Notice> {
        self.status(cx)
    }

    /// Whether the pieces show even to someone who plays blindfold.
    fn always_shows_pieces(&self) -> bool {
        false
    }

    /// What its coach has to say, apart from how things stand.
    fn advice(&self, _cx: &Context) -> Option<Notice> {
        None
    }

    /// Whether an action only asks for that.
    fn is_advice(&self, _action: Action) -> bool {
        false
    }

    fn history(&self, _cx: &Context) -> Vec<String> {
        Vec::new()
    }

    /// A few words under its preview.
    fn caption(&self) -> String {
        String::new()
    }

    // Files

    /// All that is needed to resume it, if it belongs under My games.
    fn snapshot(&self, _flipped: bool) -> Option<Snapshot> {
        None
    }

    /// It has a change that is being saved under My games.
    fn changed(&mut self, _cx: &mut Context) {}

    /// The game of a file that it is an edit of.
    fn in_file(&self) -> Option<&GameInFile> {
        None
    }

    /// It has been written to a file, as PGN.
    fn saved_to(&mut self, _place: GameInFile, _how: Written, _cx: &mut Context) {}

    /// Its content in a format, if that format can hold it.
    fn export(&self, _format: Format) -> Option<Export> {
        None
    }

    /// The position as text that can be pasted back, and the name of that format.
    fn position_text(&self) -> Option<(String, &'static str)> {
        let Rules::Game(game) = self.rules() else { return None };
        Some((fen::write(game.position()), "FEN"))
    }

    /// Its file has been read again, and this was the version before.
    fn reloaded(&mut self, _earlier: &dyn Any) {}

    /// Takes the position of a file that was opened and says so, or makes way for that file.
    fn take_position(&mut self, _rules: Rules) -> bool {
        false
    }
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
