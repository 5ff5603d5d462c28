//! How things are drawn: colours, characters and pieces.

pub mod art;
pub mod ascii;
mod palette;
mod theme;

use arbiter::engine::{Color, Piece, Role};
pub use palette::{Palette, Wash};
use theme::Theme;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PieceStyle {
    Pixels,
    Glyphs,
    Letters,
}

#[derive(Debug, Clone)]
pub struct Look {
    pub palette: Palette,
    /// Whether the terminal shows more than ASCII.
    pub unicode: bool,
    pub pieces: PieceStyle,
}

impl Look {
    pub fn new(color: bool, unicode: bool) -> Look {
        let pieces = match (color, unicode) {
            (true, true) => PieceStyle::Pixels,
            (false, true) => PieceStyle::Glyphs,
            (_, false) => PieceStyle::Letters,
        };
        Look { palette: Palette::new(color.then(Theme::default).as_ref()), unicode, pieces }
    }

    pub fn from_environment() -> Look {
        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let is_utf8 = |locale: String| locale.to_lowercase().replace('-', "").contains("utf8");
        Look::new(variable("NO_COLOR").is_none(), locale.map_or(cfg!(windows), is_utf8))
    }

    /// A piece as one character. Where colour tells the sides apart, all glyphs are filled.
    pub fn symbol(&self, piece: Piece) -> &'static str {
        // U+FE0E keeps the pawn from turning into an emoji.
        const FILLED: [&str; 6] = ["♟\u{FE0E}", "♞", "♝", "♜", "♛", "♚"];
        const OUTLINED: [&str; 6] = ["♙", "♘", "♗", "♖", "♕", "♔"];
        const UPPER: [&str; 6] = ["P", "N", "B", "R", "Q", "K"];
        const LOWER: [&str; 6] = ["p", "n", "b", "r", "q", "k"];
        let set = match (self.pieces, self.palette.has_color(), piece.color()) {
            (PieceStyle::Letters, _, Some(Color::Black)) => LOWER,
            (PieceStyle::Letters, ..) | (_, false, None) => UPPER,
            (_, false, Some(Color::White)) => OUTLINED,
            _ => FILLED,
        };
        set[role_index(piece.role())]
    }
}

fn role_index(role: Role) -> usize {
    Role::ALL.iter().position(|&known| known == role).unwrap_or(0)
}
