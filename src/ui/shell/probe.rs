//! Asking the terminal about pictures. Nothing waits for the answers but the end of the program.

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use crate::ui::look::{Abilities, TerminalName};

/// Kitty's question, and the terminal's name. tmux takes the first for a new title, so the title is
/// saved before it and restored after it.
const WHO: &str = "\x1b[22;2t\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[23;2t\x1b[>q";
/// The size of a cell, and then the question that every terminal answers, which ends the answers.
const SIZE: &str = "\x1b[16t\x1b[c";
/// After asking, the terminal is kept for this long at most, so that no answer reaches the shell.
const PATIENCE: Duration = Duration::from_secs(1);

/// How many questions are open, and when the last was asked.
static OPEN: Mutex<Option<(usize, Instant)>> = Mutex::new(None);
static ANSWERED: Condvar = Condvar::new();

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Answer {
    Kitty,
    Name(TerminalName),
    Cell(u16, u16),
    /// The last.
    Attributes {
        has_sixel: bool,
    },
}

impl Answer {
    /// From a whole escape sequence.
    #[cfg(unix)]
    pub fn read(sequence: &[u8]) -> Option<Answer> {
        let text = str::from_utf8(sequence).ok()?.strip_prefix('\x1b')?;
        if let Some(name) = text.strip_prefix("P>|") {
            return match name.split([' ', '(']).next()? {
                "WezTerm" => Some(Answer::Name(TerminalName::WezTerm)),
                "tmux" | "Zellij" => Some(Answer::Name(TerminalName::Multiplexer)),
                _ => None,
            };
        }
        if let Some(list) = text.strip_prefix("[?") {
            let has_sixel = list.strip_suffix('c')?.split(';').skip(1).any(|it| it == "4");
            return Some(Answer::Attributes { has_sixel });
        }
        if let Some(size) = text.strip_prefix("[6;") {
            let (height, width) = size.strip_suffix('t')?.split_once(';')?;
            return Some(Answer::Cell(width.parse().ok()?, height.parse().ok()?));
        }
        text.starts_with("_Gi=31;OK").then_some(Answer::Kitty)
    }

    pub fn add_to(self, abilities: &mut Abilities) {
        match self {
            Answer::Kitty => abilities.has_kitty = true,
            Answer::Name(name) => abilities.name = Some(name),
            Answer::Cell(width, height) => abilities.set_cell((width, height)),
            Answer::Attributes { has_sixel } => abilities.has_sixel = has_sixel,
        }
    }
}

fn open() -> MutexGuard<'static, Option<(usize, Instant)>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The text to send. After the first time, only the size can have changed.
pub fn questions(is_first: bool) -> String {
    let mut open = open();
    *open = Some((open.map_or(0, |(count, _)| count) + 1, Instant::now()));
    [if is_first { WHO } else { "" }, SIZE].concat()
}

#[cfg(unix)]
pub fn note_last_answer() {
    let mut open = open();
    *open = open.filter(|(count, _)| *count > 1).map(|(count, asked)| (count - 1, asked));
    ANSWERED.notify_all();
}

#[cfg(unix)]
pub fn is_open() -> bool {
    open().is_some()
}

pub fn wait_for_answers() {
    let open = open();
    let left = open.map_or(Duration::ZERO, |(_, asked)| PATIENCE.saturating_sub(asked.elapsed()));
    drop(ANSWERED.wait_timeout_while(open, left, |open| open.is_some()));
}
