//! Sentences in which a move can be shown as notation, or as words first.

use std::fmt;

use arbiter::{
    engine::{Color, Move, Position, Role, Square},
    notation::san,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// `Nf3`
    Notation,
    /// `knight to f3 (Nf3)`
    Words,
}

/// One or more sentences, or a piece of one. It displays in notation.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sentence(Vec<Part>);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Part {
    Words(String),
    Move(Position, Move),
    Line(Position, Vec<Move>),
    /// "This", for the move under discussion. Another subject can take its place.
    This,
    /// The verb "takes", which a capture in words must not repeat.
    Takes,
    /// A remark that is set off by commas.
    Aside(String),
}

/// Joins strings and sentences into a [`Sentence`], with nothing between them.
macro_rules! sentence {
    ($($piece:expr),+ $(,)?) => {
        $crate::coach::sentence::Sentence::default()$(.with($piece))+
    };
}
pub(crate) use sentence;

impl Sentence {
    pub fn said(&self, voice: Voice) -> String {
        let mut text = String::new();
        for (at, part) in self.0.iter().enumerate() {
            text += &match part {
                Part::Words(words) => words.clone(),
                Part::This => "This".to_owned(),
                Part::Takes => "takes".to_owned(),
                Part::Aside(words) => format!(", {words}"),
                Part::Line(start, moves) => numbered(start, moves),
                Part::Move(position, mv) if voice == Voice::Notation => san::write(position, *mv),
                Part::Move(position, mv) => {
                    // One part, a space or ", which ", stands between a move and its verb.
                    let words = in_words(position, *mv, self.0.get(at + 2) == Some(&Part::Takes));
                    let words = if at == 0 { capitalized(&words) } else { words };
                    format!("{words} ({})", san::write(position, *mv))
                }
            };
        }
        text
    }

    /// Whether it says that something is taken.
    pub fn has_capture(&self) -> bool {
        self.0.contains(&Part::Takes)
    }

    /// As a part of another sentence, with no capital.
    pub fn said_within(&self, voice: Voice) -> String {
        sentence![" ", self.clone()].said(voice).split_off(1)
    }

    pub fn with(mut self, piece: impl Into<Sentence>) -> Sentence {
        self.0.extend(piece.into().0);
        self
    }

    /// With another sentence after it.
    pub fn and(self, next: Sentence) -> Sentence {
        let space = if self.0.is_empty() || next.0.is_empty() { "" } else { " " };
        sentence![self, space, next]
    }

    /// With "and" and a second thing that its subject does.
    pub fn and_also(self, deed: String) -> Sentence {
        let comma = if matches!(self.0.last(), Some(Part::Aside(_))) { "," } else { "" };
        self.with(format!("{comma} and {deed}"))
    }

    /// With another subject, if it starts with [`this`].
    pub fn with_subject(mut self, subject: impl Into<Sentence>) -> Sentence {
        if self.0.first() == Some(&Part::This) {
            self.0.splice(..1, subject.into().0);
        }
        self
    }
}

impl From<String> for Sentence {
    fn from(words: String) -> Sentence {
        Sentence(if words.is_empty() { Vec::new() } else { vec![Part::Words(words)] })
    }
}

impl From<&str> for Sentence {
    fn from(words: &str) -> Sentence {
        words.to_owned().into()
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.said(Voice::Notation))
    }
}

/// Before the verb "takes", a capture is "bishop to b7", to avoid "bishop takes b7 takes the rook".
fn in_words(position: &Position, mv: Move, is_before_takes: bool) -> String {
    match position.captured_by(mv) {
        _ if mv.wing().is_some() => "castling".to_owned(),
        Some(_) if !is_before_takes => format!("{} takes {}", mv.role(), mv.to()),
        _ => format!("{} to {}", mv.role(), mv.to()),
    }
}

/// A move, which the [`Voice`] words.
pub fn named(position: &Position, mv: Move) -> Sentence {
    Sentence(vec![Part::Move(*position, mv)])
}

/// A line of moves, which is [`numbered`] in every voice.
pub fn variation(start: &Position, moves: &[Move]) -> Sentence {
    Sentence(vec![Part::Line(*start, moves.to_vec())])
}

/// "This", what the move does, and a full stop.
pub fn this(deed: impl Into<Sentence>) -> Sentence {
    sentence![Sentence(vec![Part::This]), " ", deed, "."]
}

/// "takes", and its object.
pub fn takes(object: impl fmt::Display) -> Sentence {
    Sentence(vec![Part::Takes]).with(format!(" {object}"))
}

/// What a move does, and a remark on it after a comma.
pub fn with_aside(deed: impl Into<Sentence>, aside: String) -> Sentence {
    deed.into().with(Sentence(vec![Part::Aside(aside)]))
}

/// "the knight on e5", or "the king".
pub fn the(position: &Position, square: Square) -> String {
    match position.piece_at(square).map(|piece| piece.role()) {
        Some(Role::King) => "the king".into(),
        Some(role) => format!("the {role} on {square}"),
        None if position.en_passant() == Some(square) => "a pawn en passant".into(),
        None => square.to_string(),
    }
}

/// "a, b and c".
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items = Vec::from_iter(items);
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "a pawn", "two pawns".
pub fn some(count: usize, noun: &str) -> String {
    match ["no", "a", "two", "three", "four", "five"].get(count) {
        _ if count == 1 && noun.starts_with(['a', 'e', 'i', 'o']) => format!("an {noun}"),
        _ if count == 1 => format!("a {noun}"),
        Some(word) => format!("{word} {noun}s"),
        None => format!("{count} {noun}s"),
    }
}

pub fn file_of(square: Square) -> String {
    format!("{}-file", char::from(b'a' + square.file()))
}

/// The text with its first letter in upper case.
pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Numbered SAN, as far as the moves are legal: `5... Qa5+ 6. Nc3`.
pub fn numbered(start: &Position, moves: &[Move]) -> String {
    let (mut position, mut words) = (*start, Vec::new());
    for &mv in moves {
        let Ok(next) = position.play(mv) else { break };
        if words.is_empty() || position.turn() == Color::White {
            words.push(san::number(&position));
        }
        words.push(san::write(&position, mv));
        position = next;
    }
    words.join(" ")
}
