//! How things are drawn: colours, characters and pieces.

pub mod art;
pub mod ascii;
mod environment;
mod graphics;
mod indexed;
mod palette;
mod rgb;
pub mod sgr;
#[cfg(test)]
mod tests;
mod theme;

use arbiter::engine::{Color, Piece, Role};

use crate::{
    letters::Letters,
    picture::colors::Squares,
    profile::settings::{Characters, Colors, Pictures, Pieces, Settings},
};

pub use environment::{Depth, Environment};
pub use graphics::{Abilities, Graphics, Protocol, TerminalName};
pub use palette::{Palette, Wash};
pub use theme::Theme;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PieceStyle {
    /// Pixel art where the squares have room, and glyphs elsewhere.
    Pixels,
    Glyphs,
    Letters,
    /// Blindfold: none on the board, and symbols in the panels.
    Hidden,
}

#[derive(Debug, Clone)]
pub struct Look {
    pub palette: Palette,
    /// Whether the terminal shows more than ASCII.
    pub unicode: bool,
    pub pieces: PieceStyle,
    /// Whether a piece's symbol is a letter, as it can also be when the pieces are hidden.
    pub has_letters: bool,
    /// Whether the board would be a picture, in a terminal that can show one.
    pub wants_pictures: bool,
    /// How the board is sent, if it is a picture.
    pub graphics: Option<Graphics>,
    pub squares: Squares,
    /// Those of moves.
    pub letters: Letters,
}

impl Look {
    #[cfg(test)]
    pub fn new(color: bool, unicode: bool) -> Look {
        let depth = if color { Depth::TrueColor } else { Depth::None };
        Look::chosen(&Settings::default(), &Theme::default(), Environment::new(depth, unicode))
    }

    /// What the settings ask for. The environment decides what they leave open.
    pub fn chosen(settings: &Settings, theme: &Theme, environment: Environment) -> Look {
        let depth = match settings.colors {
            Colors::Auto => environment.depth,
            Colors::TrueColor => Depth::TrueColor,
            Colors::Ansi256 => Depth::Ansi256,
            Colors::Ansi16 => Depth::Ansi16,
            Colors::None => Depth::None,
        };
        let (unicode, has_glyphs) = match settings.characters {
            Characters::Auto => {
                (environment.unicode, environment.unicode && !environment.is_console)
            }
            Characters::Unicode => (true, true),
            Characters::Ascii => (false, false),
        };
        let has_letters = !has_glyphs || settings.pieces == Pieces::Letters;
        let pieces = match settings.pieces {
            Pieces::Hidden => PieceStyle::Hidden,
            _ if has_letters => PieceStyle::Letters,
            Pieces::Auto | Pieces::Pixels if depth != Depth::None => PieceStyle::Pixels,
            _ => PieceStyle::Glyphs,
        };
        let palette = match depth {
            Depth::TrueColor => Palette::true_color(theme),
            Depth::Ansi256 => Palette::indexed(theme),
            Depth::Ansi16 => Palette::named(environment.is_console),
            Depth::None => Palette::colorless(),
        };
        let wants_pictures = settings.pictures != Pictures::Off
            && depth != Depth::None
            && matches!(settings.pieces, Pieces::Auto | Pieces::Hidden);
        let graphics = environment.abilities.graphics(settings.pictures).filter(|_| wants_pictures);
        let squares = Squares::lightened(theme.light.0, theme.dark.0);
        let letters = Some(settings.letters)
            .filter(|&it| has_glyphs || it != Letters::Figurines)
            .unwrap_or_default();
        Look { palette, unicode, pieces, has_letters, wants_pictures, graphics, squares, letters }
    }

    /// A piece as one character. Where colour tells the sides apart, all glyphs are filled.
    pub fn symbol(&self, piece: Piece) -> &'static str {
        // U+FE0E keeps the pawn from turning into an emoji.
        const FILLED: [&str; 6] = ["♟\u{FE0E}", "♞", "♝", "♜", "♛", "♚"];
        const OUTLINED: [&str; 6] = ["♙", "♘", "♗", "♖", "♕", "♔"];
        const UPPER: [&str; 6] = ["P", "N", "B", "R", "Q", "K"];
        const LOWER: [&str; 6] = ["p", "n", "b", "r", "q", "k"];
        let set = match (self.has_letters, self.palette.has_color(), piece.color()) {
            (true, _, Some(Color::Black)) => LOWER,
            (true, ..) | (_, false, None) => UPPER,
            (_, false, Some(Color::White)) => OUTLINED,
            (.., Some(Color::White)) if self.palette.is_paper() => OUTLINED,
            _ => FILLED,
        };
        set[role_index(piece.role())]
    }
}

fn role_index(role: Role) -> usize {
    Role::ALL.iter().position(|&known| known == role).unwrap_or(0)
}
