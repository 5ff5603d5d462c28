//! Going through a large file without building its games.

use std::{
    borrow::Cow,
    io::{self, BufRead},
    mem,
};

use super::{
    Fault, Warning,
    header::Header,
    lexer::Lexer,
    replay::{finish, replay},
    source::Source,
};
use crate::engine::Position;

/// Finds the games that [`Reader`](super::Reader) would, and reads only their tags.
pub struct Skimmer<R> {
    source: Source<R>,
    summary: Summary,
}

/// Where a game lies in the input, and its tags.
#[derive(Debug, Default)]
pub struct Summary {
    pub offset: u64,
    pub length: u64,
    pub line: u64,
    header: Header,
    /// The game's text as far as its last tag.
    text: Vec<u8>,
}

impl Summary {
    pub fn tag(&self, name: &str) -> Option<Cow<'_, str>> {
        self.header.find(&self.text, name.as_bytes()).map(|tag| tag.value(&self.text))
    }
}

impl<R: BufRead> Skimmer<R> {
    pub fn new(input: R) -> Skimmer<R> {
        Skimmer { source: Source::new(input, 1, 1), summary: Summary::default() }
    }

    pub fn next_game(&mut self) -> io::Result<Option<&Summary>> {
        let summary = &mut self.summary;
        let found = self.source.next(|text, header| {
            let lexer = Lexer::new(text.bytes, header, |_| {});
            if lexer.found_nothing(header) && !text.too_large {
                return None;
            }
            summary.text.clear();
            summary.text.extend(&text.bytes[..header.tags.last().map_or(0, |tag| tag.value.end)]);
            mem::swap(&mut summary.header, header);
            Some(((), finish(lexer, text.bytes, header)))
        })?;
        Ok(found.map(|((), place)| {
            (summary.offset, summary.length, summary.line) =
                (place.offset, place.length, place.line);
            &*summary
        }))
    }
}

/// Replays every move as [`Reader`](super::Reader) does, and keeps none.
pub struct Checker<R>(Source<R>);

#[derive(Debug, Clone)]
pub struct Checked {
    pub number: u64,
    pub line: u64,
    /// The length of the main line, as far as it could be read.
    pub plies: usize,
    /// The position after it.
    pub position: Position,
    pub fault: Option<Fault>,
    pub warnings: Vec<Warning>,
}

impl<R: BufRead> Checker<R> {
    pub fn new(input: R) -> Checker<R> {
        Checker(Source::new(input, 1, 1))
    }
}

impl<R: BufRead> Iterator for Checker<R> {
    type Item = io::Result<Checked>;

    fn next(&mut self) -> Option<io::Result<Checked>> {
        let read = self.0.next(|text, header| {
            let (game, length) = replay::<()>(text, header)?;
            let fault = game.flaw.map(|flaw| text.fault(flaw));
            Some(((game.plies, game.position, fault, text.warnings(game.doubts)), length))
        });
        Some(read.transpose()?.map(|((plies, position, fault, warnings), place)| Checked {
            number: place.number,
            line: place.line,
            plies,
            position,
            fault,
            warnings,
        }))
    }
}
