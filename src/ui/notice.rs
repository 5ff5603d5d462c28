//! What the status line says, with the squares that it is about.

use arbiter::{
    engine::{Bitboard, Coords, Move, Refusal},
    notation::san::MoveError,
};

pub use crate::coach::sentence::capitalized;
use crate::{
    coach::{reason::Reason, theme::Theme},
    printable::printable,
};

pub const NOT_SAVED: &str = "Not saved";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

/// What a notice is about, where that changes how it is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Check,
    Saving,
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notice {
    pub topic: Topic,
    pub tone: Tone,
    /// A word or two that stands out before the text, or nothing.
    pub heading: &'static str,
    pub text: String,
    pub blame: Bitboard,
    /// The squares along which the pieces to blame attack.
    pub line: Bitboard,
    /// Where the pieces that do the harm stand or go.
    pub attackers: Bitboard,
    /// The other side's move that the text is about, and the better move.
    pub reply: Option<Move>,
    pub better: Option<Move>,
    /// The coach's reason, which has a lesson.
    pub theme: Option<Theme>,
}

impl Notice {
    pub fn new(tone: Tone, heading: &'static str, text: impl AsRef<str>) -> Notice {
        let text = printable(text.as_ref()).into();
        let [blame, line, attackers] = [Bitboard::EMPTY; 3];
        Notice {
            topic: Topic::Other,
            tone,
            heading,
            text,
            blame,
            line,
            attackers,
            reply: None,
            better: None,
            theme: None,
        }
    }

    pub fn plain(text: impl AsRef<str>) -> Notice {
        Notice::new(Tone::Plain, "", text)
    }

    pub fn bad(heading: &'static str, text: impl ToString) -> Notice {
        Notice::new(Tone::Bad, heading, text.to_string())
    }

    pub fn not_saved(why: impl ToString) -> Notice {
        Notice { topic: Topic::Saving, ..Notice::bad(NOT_SAVED, why) }
    }

    /// As a line of plain mode.
    pub fn spoken(&self) -> String {
        match self.heading {
            // The text names the check after the move that gave it.
            heading if heading.is_empty() || self.topic == Topic::Check => self.text.clone(),
            heading if self.text.is_empty() => format!("{heading}."),
            heading if heading.ends_with('?') => format!("{heading} {}", self.text),
            heading => format!("{heading}: {}", self.text),
        }
    }

    pub fn blaming(self, blame: Bitboard) -> Notice {
        Notice { blame, ..self }
    }

    /// With the marks of a reason. `is_flaw` is whether that tells against the move.
    pub fn pointing_at(self, reason: &Reason, is_flaw: bool, better: Option<Move>) -> Notice {
        let reply = reason
            .line
            .first()
            .copied()
            .filter(|_| is_flaw && !reason.is_missed && !reason.actors.is_empty());
        Notice {
            blame: reason.victims,
            attackers: reason.actors,
            reply,
            better: better.filter(|_| is_flaw),
            theme: reason.theme,
            ..self
        }
    }

    pub fn refusal(refusal: &Refusal, coords: Coords) -> Notice {
        let notice = Notice::new(Tone::Bad, kind(refusal), refusal.message(coords));
        Notice { blame: refusal.squares(), line: refusal.line_of_attack(), ..notice }
    }

    pub fn move_error(error: &MoveError, coords: Coords) -> Notice {
        match error {
            MoveError::Refused(refusal) => Notice::refusal(refusal, coords),
            MoveError::Ambiguous { .. } => Notice::new(Tone::Bad, "Which one?", error.to_string()),
            _ => Notice::new(Tone::Bad, "", error.to_string()),
        }
    }
}

/// The name of a refusal's kind.
pub fn kind(refusal: &Refusal) -> &'static str {
    match refusal {
        Refusal::OutOfBoard(_) => "Out of board",
        Refusal::IllegalMove(_) => "Illegal move",
        Refusal::BlockedPath(_) => "Blocked path",
    }
}
