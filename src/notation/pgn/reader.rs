//! Reading games, with all their variations and annotations.

use std::{
    io::{self, BufRead},
    mem,
};

use super::{
    Fault, Warning, chess_com, comment, game_tags, old_review,
    replay::replay,
    review,
    source::Source,
    walk::Listener,
    warning::{Doubt, Doubts},
};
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
    /// What its text says that [`write`](super::write) would not, apart from what a fault costs:
    /// the first of each kind. Another spelling of the same thing is no omission.
    pub omissions: Vec<Warning>,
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
            let mut doubts = replay.doubts;
            let mut game = replay.listener.finish(&text.bytes[..length], &mut doubts);
            game_tags::apply(&mut game, header, text.bytes, replay.score, &mut doubts);
            let fault = replay.flaw.map(|flaw| text.fault(flaw));
            Some(((game, fault, text.warnings(doubts)), length))
        });
        let record = read.transpose()?.map(|((game, fault, doubts), place)| Record {
            game,
            number: place.number,
            line: place.line,
            fault,
            omissions: doubts.iter().filter(|it| it.doubt.is_omission()).cloned().collect(),
            warnings: doubts.into_iter().filter(|it| it.doubt.is_warning()).collect(),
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
    /// A comment between two variations, which introduces the second.
    between_variations: String,
    /// These wait until all of their moves' comments and glyphs have been read.
    reviews: Vec<(NodeId, review::Command)>,
    with_commands: Vec<NodeId>,
    replaced_command: Option<(String, String)>,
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
            between_variations: String::new(),
            reviews: Vec::new(),
            with_commands: Vec::new(),
            replaced_command: None,
        }
    }
}

impl Builder {
    fn notes(&mut self) -> &mut Notes {
        self.game.notes_mut(self.current)
    }

    /// Whether variations have been read since the current move, in its place.
    fn is_after_variations(&self) -> bool {
        let siblings = self.game[self.current].parent().map(|it| self.game[it].children());
        matches!(siblings, Some([first, _, ..]) if *first == self.current)
    }

    fn add_comment(&mut self, text: &[u8]) {
        let before = self.game[self.current].parent().map(|it| *self.game[it].position());
        let (id, is_after_variations) = (self.current, self.is_after_variations());
        let notes = self.game.notes_mut(id);
        let had_commands = !notes.commands.is_empty();
        // Wherever it stands, its commands are about the move.
        let swap = |notes: &mut Notes| {
            if is_after_variations {
                mem::swap(&mut notes.comment, &mut notes.after_variations);
            }
        };
        swap(notes);
        let rest = comment::read(text, notes, before.as_ref());
        swap(notes);
        self.with_commands.extend((!had_commands && !notes.commands.is_empty()).then_some(id));
        self.reviews.extend(rest.review.map(|it| (id, it)));
        self.replaced_command = self.replaced_command.take().or(rest.replaced);
    }

    fn add_introduction(&mut self, text: &[u8]) {
        comment::read_before(text, self.notes());
    }

    /// Gives what waited to the current move, with `add` for the comments.
    fn settle(&mut self, add: fn(&mut Builder, &[u8])) {
        self.awaits_move = false;
        if !self.waiting_comments.is_empty() || !self.waiting_nags.is_empty() {
            let (comments, nags) =
                (mem::take(&mut self.waiting_comments), mem::take(&mut self.waiting_nags));
            add(self, &comments);
            self.notes().nags.extend(nags);
        }
    }

    /// For a variation that has turned out to have no move to introduce.
    fn restore_comment_between(&mut self) {
        if !self.between_variations.is_empty() {
            self.notes().after_variations = mem::take(&mut self.between_variations);
        }
    }

    fn finish(mut self, text: &[u8], doubts: &mut Doubts) -> Game {
        if !self.between_variations.is_empty() {
            self.close();
        }
        self.settle(Builder::add_comment);
        for (id, review) in self.reviews {
            review.apply(self.game.notes_mut(id));
        }
        for &id in &self.with_commands {
            chess_com::add_shapes(self.game.notes_mut(id));
        }
        if !self.with_commands.is_empty() {
            old_review::migrate(&mut self.game);
        }
        if let Some((earlier, later)) = self.replaced_command {
            let at = memchr::memmem::find(text, later.as_bytes()).unwrap_or(0);
            doubts.add(at, Doubt::RepeatedCommand(earlier));
        }
        self.game
    }
}

impl Listener for Builder {
    const FINDS_OMISSIONS: bool = true;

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
        if !self.between_variations.is_empty() {
            self.notes().before = mem::take(&mut self.between_variations);
        }
        self.settle(Builder::add_introduction);
    }

    fn comment(&mut self, text: &[u8]) {
        let introduction = text.trim_ascii_start().strip_prefix(comment::BEFORE.as_bytes());
        self.awaits_move |= introduction.is_some();
        if self.awaits_move {
            self.waiting_comments.extend(introduction.unwrap_or(text).iter().chain(b" "));
        } else {
            self.add_comment(text);
        }
    }

    fn nag(&mut self, nag: u8) {
        if self.awaits_move { self.waiting_nags.push(nag) } else { self.notes().nags.push(nag) }
    }

    fn open(&mut self) {
        self.settle(Builder::add_comment);
        if !self.game[self.current].notes().after_variations.is_empty() {
            self.between_variations = mem::take(&mut self.notes().after_variations);
        }
        self.outer.push(self.current);
        self.current = self.game[self.current].parent().unwrap_or(NodeId::START);
        self.awaits_move = true;
    }

    fn close(&mut self) {
        self.current = self.outer.pop().unwrap_or(NodeId::START);
        self.restore_comment_between();
        self.settle(Builder::add_comment);
    }
}
