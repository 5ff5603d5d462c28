//! One reason, with all that it takes to show it on the board.

use arbiter::engine::{Bitboard, Move, Position};

use super::{sentence::Sentence, theme::Theme};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reason {
    /// Nothing, if the text gives only a line.
    pub theme: Option<Theme>,
    /// All that apply.
    pub themes: Vec<Theme>,
    pub text: Sentence,
    /// Whether the point is what a move failed to do, and not what it allows.
    pub is_missed: bool,
    /// The moves that show the point: from before the move if it is missed, and else from after it.
    pub line: Vec<Move>,
    /// Where the pieces that do it stand or go.
    pub actors: Bitboard,
    /// The pieces and squares that suffer.
    pub victims: Bitboard,
    pub claims: Vec<Claim>,
    /// The length of the mate among its themes.
    pub mate_in: Option<usize>,
}

/// What a text says is won by force, by the side that starts a line. A tool can test it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Claim {
    pub start: Position,
    pub line: Vec<Move>,
    pub won: Won,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Won {
    /// In so many moves at most.
    Mate(usize),
    /// So many pawns' worth at least, counted from the start of the line.
    Material(i32),
}

impl Reason {
    pub fn new(theme: Theme, text: impl Into<Sentence>) -> Reason {
        Reason { theme: Some(theme), themes: vec![theme], text: text.into(), ..Reason::default() }
    }

    pub fn about(self, actors: impl Into<Bitboard>, victims: impl Into<Bitboard>) -> Reason {
        Reason { actors: actors.into(), victims: victims.into(), ..self }
    }

    /// Takes on the themes of another that applies too.
    pub fn include(&mut self, other: &Reason) {
        self.add_themes(other.themes.clone());
        self.mate_in = self.mate_in.or(other.mate_in);
    }

    pub fn add_themes(&mut self, themes: impl IntoIterator<Item = Theme>) {
        for theme in themes {
            if !self.themes.contains(&theme) {
                self.themes.push(theme);
            }
        }
    }
}
