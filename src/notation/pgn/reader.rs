//! Reading games, with all their variations and annotations.

use std::{
    io::{self, BufRead},
    mem,
};

use super::{Fault, Warning, comment, replay::replay, result, source::Source, walk::Listener};
use crate::{
    engine::{Move, Position},
    game::{Game, NodeId, Notes},
};

/// One game of a file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Record {
    /// The game, at its start. A move that cannot be played ends the line that it is in. A main line
    /// so ended has no declared result, unless that move was its last.
    pub game: Game,
    /// Which game of the input this is, counted from 1.
    pub number: u64,
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The first thing wrong with it.
    pub fault: Option<Fault>,
    /// Where its reading is a guess, or leaves text out: the first of each kind.
    pub warnings: Vec<Warning>,
}

/// Reads games one at a time from UTF-8 or Windows-1252 text.
///
/// A faulty game does not stop the next. An error of the input itself is the last item.
pub struct Reader<R>(Source<R>);

impl<R: BufRead> Reader<R> {
    /// Reads from the start of a file.
    pub fn new(input: R) -> Reader<R> {
        Reader::starting_at(input, 1, 1)
    }

    /// Reads from the middle of a file, where the game with this number starts on this line.
    pub fn starting_at(input: R, number: u64, line: u64) -> Reader<R> {
        Reader(Source::new(input, number, line))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        let read = self.0.next(|text, header| {
            let (replay, length) = replay::<Builder>(text, header)?;
            let mut game = replay.listener.finish();
            for tag in &header.tags {
                game.set_tag(&tag.name(text.bytes), tag.value(text.bytes));
            }
            if let Some(score) = replay.score {
                result::declare(&mut game, score);
            }
            let fault = replay.flaw.map(|flaw| text.fault(flaw));
            Some(((game, fault, text.warnings(replay.doubts)), length))
        });
        let record = read.transpose()?.map(|((game, fault, warnings), place)| Record {
            game,
            number: place.number,
            line: place.line,
            fault,
            warnings,
        });
        Some(record)
    }
}

struct Builder {
    game: Game,
    /// The last move of the line being read, and of each line around it.
    current: NodeId,
    outer: Vec<NodeId>,
    /// After a move number or `(`, annotations wait for the move that they introduce.
    awaits_move: bool,
    waiting_comments: Vec<u8>,
    waiting_nags: Vec<u8>,
}

impl Default for Builder {
    fn default() -> Builder {
        Builder {
            game: Game::new(super::header::usual_start()),
            current: NodeId::START,
            outer: Vec::new(),
            awaits_move: false,
            waiting_comments: Vec::new(),
            waiting_nags: Vec::new(),
        }
    }
}

impl Builder {
    fn notes(&mut self) -> &mut Notes {
        self.game.notes_mut(self.current)
    }

    /// Gives what waited to the current move, with `add` for the comments.
    fn settle(&mut self, add: fn(&[u8], &mut Notes)) {
        self.awaits_move = false;
        if !self.waiting_comments.is_empty() || !self.waiting_nags.is_empty() {
            let nags = mem::take(&mut self.waiting_nags);
            add(&mem::take(&mut self.waiting_comments), self.notes());
            self.notes().nags.extend(nags);
        }
    }

    fn finish(mut self) -> Game {
        self.settle(comment::read);
        self.game
    }
}

impl Listener for Builder {
    fn start(&mut self, position: &Position) {
        let before_tags = mem::take(self.notes());
        self.game = Game::new(*position);
        *self.notes() = before_tags;
    }

    fn number(&mut self) {
        self.awaits_move = true;
    }

    fn play(&mut self, mv: Option<Move>, after: &Position) {
        self.current = self.game.record(self.current, mv, *after);
        self.settle(comment::read_before);
    }

    fn comment(&mut self, text: &[u8]) {
        let introduction = text.trim_ascii_start().strip_prefix(comment::BEFORE.as_bytes());
        self.awaits_move |= introduction.is_some();
        if self.awaits_move {
            self.waiting_comments.extend(introduction.unwrap_or(text).iter().chain(b" "));
        } else {
            comment::read(text, self.notes());
        }
    }

    fn nag(&mut self, nag: u8) {
        if self.awaits_move { self.waiting_nags.push(nag) } else { self.notes().nags.push(nag) }
    }

    fn open(&mut self) {
        self.settle(comment::read);
        self.outer.push(self.current);
        self.current = self.game[self.current].parent().unwrap_or(NodeId::START);
        self.awaits_move = true;
    }

    fn close(&mut self) {
        self.current = self.outer.pop().unwrap_or(NodeId::START);
        self.settle(comment::read);
    }
}
