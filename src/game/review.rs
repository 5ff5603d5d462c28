//! What a review wrote about a move. It is kept apart from what people wrote, so that another
//! review or an edit can take away exactly that.

use std::{fmt, iter};

use super::{Evaluation, Game, NodeId, Notes};
use crate::engine::Move;

/// A review's part of the [`Notes`] of a move.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewNote {
    /// How the position after the move stands. A checkmate has no evaluation.
    pub eval: Option<Evaluation>,
    /// Nothing, for an ordinary move.
    pub grade: Option<ReviewGrade>,
    /// Why the move has its grade.
    pub text: String,
    /// The fields of the `[%why]` command, from which that reason is drawn on the board.
    pub reason: Option<String>,
    /// What should have been played instead.
    pub better: Option<Move>,
    /// The percentage of players of the mover's rating who avoid a mistake here.
    pub findable: Option<u8>,
    /// On the last move: what decided the game.
    pub summary: String,
    /// Of the variation that the review added for the better move, as it was added.
    pub(crate) added_line: Option<Checksum>,
}

/// The grades for which a review marks a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum ReviewGrade {
    Brilliant,
    Great,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl ReviewGrade {
    /// From the best to the worst.
    pub const ALL: [ReviewGrade; 5] =
        [Self::Brilliant, Self::Great, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Its numeric annotation glyph.
    pub fn nag(self) -> u8 {
        [3, 1, 6, 2, 4][self as usize]
    }

    /// The word for people: `Blunder`.
    pub fn name(self) -> &'static str {
        ["Brilliant", "Great", "Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    /// The word for programs, which never changes: `blunder`.
    pub fn code(self) -> &'static str {
        ["brilliant", "great", "inaccuracy", "mistake", "blunder"][self as usize]
    }
}

/// Tells whether some words or moves are still as a review wrote them. Files hold it, so the
/// function, which is 32-bit FNV-1a, must not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Checksum(u32);

impl Checksum {
    pub const EMPTY: Checksum = Checksum(0x811c_9dc5);

    /// With one more word.
    pub fn and(self, word: &str) -> Checksum {
        let step = |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Checksum(word.bytes().chain([b' ']).fold(self.0, step))
    }

    pub fn parse(text: &str) -> Option<Checksum> {
        u32::from_str_radix(text, 16).ok().map(Checksum)
    }

    pub fn of_moves(moves: &[Move]) -> Checksum {
        moves.iter().fold(Checksum::EMPTY, |sum, mv| {
            let promotion = String::from_iter(mv.promotion().map(|role| role.letter()));
            sum.and(&format!("{}{}{promotion}", mv.from(), mv.to()))
        })
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

impl Game {
    /// Puts a review's note on a move in place of any earlier one, and adds the better line as a
    /// variation, unless the game has its first move there already.
    pub fn set_review(&mut self, id: NodeId, note: ReviewNote, better_line: &[Move]) {
        let mut added_line = self[id].notes().review.as_ref().and_then(|old| old.added_line);
        if added_line != Some(Checksum::of_moves(better_line)) || self.added_line(id).is_none() {
            self.remove_better_line(id);
            added_line = self.add_line_beside(id, better_line);
        }
        let better = better_line.first().copied();
        self.notes_mut(id).review = Some(Box::new(ReviewNote { better, added_line, ..note }));
    }

    /// Takes away what a review wrote on a move and on all that follows it.
    ///
    /// A better line stays if it has been changed, annotated or promoted, or holds the current place.
    pub fn clear_review_from(&mut self, id: NodeId) {
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            if self[id].notes().review.is_some() {
                self.remove_better_line(id);
                self.notes_mut(id).review = None;
            }
            pending.extend(self[id].children());
        }
    }

    pub(super) fn remove_better_line(&mut self, id: NodeId) {
        let Some(first) = self.added_line(id) else { return };
        if self.line_from(first).all(|it| it != self.current()) {
            self.unlink(first);
        }
    }

    /// The moves of a variation that is one line with no notes.
    pub(crate) fn bare_line(&self, first: NodeId) -> Option<Vec<Move>> {
        let bare_move = |id: NodeId| {
            let is_bare = self[id].children().len() <= 1 && *self[id].notes() == Notes::NONE;
            self[id].last_move().filter(|_| is_bare)
        };
        self.line_from(first).map(bare_move).collect()
    }

    fn line_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        iter::successors(Some(first), |&id| self[id].children().first().copied())
    }

    /// The variation that a review added beside a move, if nobody has touched it since.
    fn added_line(&self, id: NodeId) -> Option<NodeId> {
        let added = self[id].notes().review.as_ref()?.added_line?;
        let mut variations = self[self[id].parent()?].children().iter().skip(1).copied();
        variations.find(|&it| self.bare_line(it).is_some_and(|it| Checksum::of_moves(&it) == added))
    }

    fn add_line_beside(&mut self, id: NodeId, line: &[Move]) -> Option<Checksum> {
        let (mut at, &first) = (self[id].parent()?, line.first()?);
        if self[at].children().iter().any(|&it| self[it].last_move() == Some(first)) {
            return None;
        }
        let mut added = 0;
        for &mv in line {
            let Ok(after) = self[at].position().play(mv) else { break };
            (at, added) = (self.record(at, Some(mv), after), added + 1);
        }
        Some(Checksum::of_moves(&line[..added]))
    }
}
