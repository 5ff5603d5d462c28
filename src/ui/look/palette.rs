//! A theme's colours as the terminal's styles.

use arbiter::engine::Color as Side;
use ratatui::style::{Color, Style};

use super::theme::{Rgb, Theme};

/// What colours a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wash {
    Plain,
    LastMove,
    Destination,
    Capture,
    Selected,
    Check,
    Blame,
    Cursor,
}

impl Wash {
    pub const ALL: [Wash; 8] = [
        Wash::Plain,
        Wash::LastMove,
        Wash::Destination,
        Wash::Capture,
        Wash::Selected,
        Wash::Check,
        Wash::Blame,
        Wash::Cursor,
    ];
}

/// Without a theme no colour is ever set, since each change of colour would reset the other styles.
#[derive(Debug, Clone)]
pub struct Palette {
    /// For each wash, on dark and on light squares.
    squares: [[Color; 2]; Wash::ALL.len()],
    white: Color,
    black: Color,
    colorless: Color,
    dot: Color,
    pub accent: Style,
    pub muted: Style,
    pub good: Style,
    pub bad: Style,
}

impl Palette {
    pub fn new(theme: Option<&Theme>) -> Palette {
        let Some(theme) = theme else {
            return Palette {
                squares: Default::default(),
                white: Color::Reset,
                black: Color::Reset,
                colorless: Color::Reset,
                dot: Color::Reset,
                accent: Style::new().bold(),
                muted: Style::new(),
                good: Style::new(),
                bad: Style::new().bold(),
            };
        };
        let color = |Rgb([r, g, b])| Color::Rgb(r, g, b);
        let washed = |wash, square: Rgb| match wash {
            Wash::Plain => square,
            Wash::LastMove => square.mixed(theme.last_move, 60),
            Wash::Destination => square.mixed(theme.destination, 55),
            Wash::Capture => theme.capture,
            Wash::Selected => theme.selected,
            Wash::Check => theme.check,
            Wash::Blame => square.mixed(theme.blame, 85),
            Wash::Cursor => theme.cursor,
        };
        let text = |rgb| Style::new().fg(color(rgb));
        Palette {
            squares: Wash::ALL
                .map(|wash| [theme.dark, theme.light].map(|it| color(washed(wash, it)))),
            white: color(theme.white),
            black: color(theme.black),
            colorless: color(theme.colorless),
            dot: color(theme.selected.mixed(theme.black, 62)),
            accent: text(theme.accent).bold(),
            muted: text(theme.muted),
            good: text(theme.good),
            bad: text(theme.bad),
        }
    }

    pub fn has_color(&self) -> bool {
        self.white != Color::Reset
    }

    pub fn square(&self, wash: Wash, is_light: bool) -> Color {
        self.squares[wash as usize][usize::from(is_light)]
    }

    pub fn piece(&self, side: Option<Side>) -> Color {
        match side {
            Some(Side::White) => self.white,
            Some(Side::Black) => self.black,
            None => self.colorless,
        }
    }

    /// The mark of a quiet destination.
    pub fn dot(&self) -> Color {
        self.dot
    }

    /// A text style turned into a label: light letters on its colour.
    pub fn chip(&self, style: Style) -> Style {
        match style.fg {
            Some(color) => Style::new().fg(self.white).bg(color).bold(),
            None => Style::new().reversed().bold(),
        }
    }

    /// The chosen row of a list.
    pub fn chosen(&self) -> Style {
        self.chip(self.accent)
    }
}
