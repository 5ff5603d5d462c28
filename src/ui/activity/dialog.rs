//! What a dialog must do, and how it answers.

use std::{any::Any, time::Instant};

use super::{Command, Context};
use crate::ui::{
    board::marks::Marks,
    canvas::Canvas,
    commands::Action,
    input::{key::Key, mouse::Target},
    layout::Layout,
    rules::Rules,
};

/// A box over the board. The topmost takes the keys, and Esc closes it. It holds the identity of what
/// it edits, since the board may change beneath it, and it closes when the activity is replaced.
pub trait Dialog: Any {
    /// Takes a key, with the action that it is bound to.
    fn key(&mut self, key: Key, action: Option<Action>, cx: &mut Context) -> Reply;

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context);

    fn click(&mut self, _target: Target, _cx: &mut Context) -> Reply {
        Reply::Stay
    }

    /// Takes Esc to leave an inner page and says so, or lets it close the dialog.
    fn steps_back(&mut self) -> bool {
        false
    }

    /// Takes a paste and says so, or leaves it to be opened.
    fn paste(&mut self, _text: &str, _cx: &mut Context) -> bool {
        false
    }

    /// Whether letters are typed into it, and are no commands.
    fn takes_text(&self) -> bool {
        false
    }

    /// For one that stands beside the board, and has something to show on it.
    fn mark(&self, _marks: &mut Marks, _rules: Rules) {}

    /// Comes after each event while it is topmost, to take the results of its jobs.
    fn update(&mut self, _cx: &mut Context) -> Reply {
        Reply::Stay
    }

    /// Whether a key, or else a paste, must wait for a job: what it means depends on the result.
    fn defers(&self, _key: Option<Key>, _now: Instant) -> bool {
        false
    }

    /// Whether it is waiting for a job.
    fn is_working(&self) -> bool {
        false
    }

    fn next_tick(&self, _now: Instant) -> Option<Instant> {
        None
    }

    /// It has been closed, in whichever way.
    fn close(self: Box<Self>, _cx: &mut Context) {}

    /// Itself as a list to choose from, for plain mode.
    fn question(&self) -> Option<Question> {
        None
    }

    /// What plain mode says before the question.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }

    /// Takes a line of plain mode that is no answer, and says so.
    fn hear(&mut self, _line: &str) -> bool {
        false
    }

    /// Takes an answer to its question, counted from 0.
    fn answer(&mut self, _index: usize) -> Reply {
        Reply::Close
    }
}

pub enum Reply {
    Stay,
    Close,
    /// Close, and carry this out.
    Done(Command),
}

#[derive(PartialEq)]
pub struct Question {
    pub title: String,
    /// Each with what may be typed instead of its number, in lower case.
    pub answers: Vec<(String, Vec<String>)>,
}
