//! A theme's colours as the terminal's styles.

use arbiter::engine::Color as Side;
use ratatui::style::{Color, Style};

use super::{indexed, rgb::Rgb, theme::Theme};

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

#[derive(Debug, Clone, PartialEq)]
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
    pub blunder: Style,
    pub mistake: Style,
    pub inaccuracy: Style,
}

/// The colours of a theme's squares: for each wash, the dark and the light one.
fn squares(theme: &Theme) -> [[Rgb; 2]; Wash::ALL.len()] {
    let washed = |wash, square: Rgb| match wash {
        Wash::Plain => square,
        Wash::LastMove => square.mixed(theme.last_move, 60),
        Wash::Destination => square.mixed(theme.destination, 60),
        Wash::Capture => theme.capture,
        Wash::Selected => theme.selected,
        Wash::Check => theme.check,
        Wash::Blame => theme.blame,
        Wash::Cursor => theme.cursor,
    };
    Wash::ALL.map(|wash| [theme.dark, theme.light].map(|square| washed(wash, square)))
}

impl Palette {
    /// No colour is ever set, since each change of colour would reset the other styles.
    pub(super) fn colorless() -> Palette {
        Palette {
            squares: Default::default(),
            white: Color::Reset,
            black: Color::Reset,
            colorless: Color::Reset,
            dot: Color::Reset,
            accent: Style::new().bold(),
            muted: Style::new(),
            good: Style::new(),
            bad: Style::new().bold(),
            blunder: Style::new().bold(),
            mistake: Style::new(),
            inaccuracy: Style::new(),
        }
    }

    pub(super) fn true_color(theme: &Theme) -> Palette {
        let color = |Rgb([r, g, b])| Color::Rgb(r, g, b);
        Palette::themed(theme, squares(theme).map(|pair| pair.map(color)), color, color)
    }

    pub(super) fn indexed(theme: &Theme) -> Palette {
        let table = indexed::ColorTable::new();
        let squares = table.squares(squares(theme), [theme.white, theme.black]);
        Palette::themed(
            theme,
            squares.map(|pair| pair.map(Color::Indexed)),
            |ink| Color::Indexed(table.nearest(ink)),
            |text| Color::Indexed(table.text(text)),
        )
    }

    fn themed(
        theme: &Theme,
        squares: [[Color; 2]; Wash::ALL.len()],
        ink: impl Fn(Rgb) -> Color,
        text: impl Fn(Rgb) -> Color,
    ) -> Palette {
        Palette {
            squares,
            white: ink(theme.white),
            black: ink(theme.black),
            colorless: ink(theme.colorless),
            dot: ink(theme.dot),
            accent: Style::new().fg(text(theme.accent)).bold(),
            muted: Style::new().fg(text(theme.muted)),
            good: Style::new().fg(text(theme.good)),
            bad: Style::new().fg(text(theme.bad)),
            blunder: Style::new().fg(text(theme.bad)).bold(),
            mistake: Style::new().fg(text(Rgb([190, 110, 0]))),
            inaccuracy: Style::new().fg(text(theme.accent)),
        }
    }

    /// The terminal's own 16 colours, whatever the theme. Most are loud, so the board is white and
    /// grey, like a printed diagram. The Linux console has no bright grounds, but its yellow is brown.
    pub(super) fn named(is_console: bool) -> Palette {
        let plain =
            if is_console { [Color::Yellow, Color::Gray] } else { [Color::Gray, Color::White] };
        Palette {
            squares: Wash::ALL.map(|wash| match wash {
                Wash::Plain | Wash::LastMove => plain,
                Wash::Destination if !is_console => plain,
                Wash::Destination | Wash::Selected => [Color::Green; 2],
                Wash::Capture | Wash::Check | Wash::Blame if is_console => [Color::Red; 2],
                Wash::Capture => [Color::Yellow; 2],
                Wash::Check | Wash::Blame => [Color::LightRed; 2],
                Wash::Cursor => [if is_console { Color::Magenta } else { Color::Cyan }; 2],
            }),
            white: if is_console { Color::White } else { Color::DarkGray },
            black: Color::Black,
            colorless: if is_console { Color::LightYellow } else { Color::Blue },
            dot: Color::Black,
            accent: Style::new().fg(Color::LightBlue).bold(),
            // Bright black is the background of some schemes, and green is faint on white.
            muted: Style::new().dim(),
            good: Style::new(),
            bad: Style::new().fg(Color::LightRed),
            blunder: Style::new().fg(Color::LightRed).bold(),
            mistake: Style::new().fg(Color::Magenta),
            inaccuracy: Style::new().fg(Color::LightBlue),
        }
    }

    pub fn has_color(&self) -> bool {
        self.white != Color::Reset
    }

    /// Whether the squares are so light that White's pieces are outlined, or else grey.
    pub fn is_paper(&self) -> bool {
        self.white == Color::DarkGray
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

    /// The style of a piece drawn as a letter.
    pub fn letter(&self, side: Option<Side>) -> Style {
        match self.piece(side) {
            Color::DarkGray => Style::new().fg(Color::Black),
            // Many terminals show bold black as grey.
            Color::Black => Style::new().fg(Color::Black),
            color => Style::new().fg(color).bold(),
        }
    }

    /// A text style turned into a label: letters that stand out on its colour.
    pub fn chip(&self, style: Style) -> Style {
        let label = Style::new().bold().not_dim();
        let ink =
            |ground: Rgb| if ground.contrast(Rgb::WHITE) >= 3.5 { Rgb::WHITE } else { Rgb::BLACK };
        match style.fg {
            Some(ground @ Color::Rgb(r, g, b)) => {
                let Rgb([r, g, b]) = ink(Rgb([r, g, b]));
                label.fg(Color::Rgb(r, g, b)).bg(ground)
            }
            Some(ground @ Color::Indexed(index @ indexed::BLACK..)) => {
                let is_white = ink(indexed::rgb(index)) == Rgb::WHITE;
                label
                    .fg(Color::Indexed(if is_white { indexed::WHITE } else { indexed::BLACK }))
                    .bg(ground)
            }
            Some(Color::LightBlue) => label.fg(Color::White).bg(Color::Blue),
            Some(Color::LightRed) => label.fg(Color::White).bg(Color::Red),
            _ => label.reversed(),
        }
    }

    /// The chosen row of a list.
    pub fn chosen(&self) -> Style {
        self.chip(self.accent)
    }
}
