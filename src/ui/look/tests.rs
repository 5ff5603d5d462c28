//! Every built-in theme is measured. `--nocapture` prints the worst figures.

use ratatui::style::Color as Paint;

use super::{rgb::Rgb, *};
use crate::{files::toml_file::TomlFile, profile::themes::BUILT_IN};

fn rgb(paint: impl Into<Option<Paint>>) -> Rgb {
    match paint.into() {
        Some(Paint::Rgb(r, g, b)) => Rgb([r, g, b]),
        Some(Paint::Indexed(index)) => indexed::rgb(index),
        other => panic!("{other:?} is not a fixed colour"),
    }
}

fn squares() -> impl Iterator<Item = (Wash, bool)> {
    Wash::ALL.into_iter().flat_map(|wash| [(wash, false), (wash, true)])
}

fn distance(a: Paint, b: Paint) -> f32 {
    rgb(a).light().visions().distance(rgb(b).light().visions())
}

/// Holds named figures to a bound, in every theme at 24 bits and in 256 colours.
fn at_least(bound: f32, what: &str, measure: impl Fn(&Palette) -> Vec<(String, f32)>) {
    let (mut least, mut failures) = (f32::MAX, Vec::new());
    for (name, _) in BUILT_IN {
        let theme = Theme::built_in(name).unwrap();
        for (depth, palette) in [(24, Palette::true_color(&theme)), (8, Palette::indexed(&theme))] {
            for (case, figure) in measure(&palette) {
                least = least.min(figure);
                if figure < bound {
                    failures.push(format!("{name}, {depth} bits, {case}: {figure:.3}"));
                }
            }
        }
    }
    println!("{what}: {least:.3}");
    assert!(failures.is_empty(), "{what} under {bound}: {failures:#?}");
}

fn on_every_square(palette: &Palette, ink: Paint) -> Vec<(String, f32)> {
    let contrast = |(wash, is_light)| rgb(ink).contrast(rgb(palette.square(wash, is_light)));
    squares().map(|square| (format!("{square:?}"), contrast(square))).collect()
}

#[test]
fn every_built_in_theme_is_whole() {
    for (name, text) in BUILT_IN {
        let file = TomlFile::parse(name, text);
        assert_eq!(Theme::default().with(&file).1, []);
        assert_eq!(file.entries().len(), Theme::NAMES.len(), "{name}");
    }
}

#[test]
fn pieces_and_dots_stand_out_on_every_square() {
    at_least(3.0, "White", |it| on_every_square(it, it.piece(Some(Color::White))));
    at_least(3.0, "Black", |it| on_every_square(it, it.piece(Some(Color::Black))));
    at_least(2.0, "colourless", |it| on_every_square(it, it.piece(None)));
    at_least(2.5, "dot", |it| on_every_square(it, it.dot()));
}

#[test]
fn colourless_pieces_look_like_neither_side() {
    at_least(0.18, "colourless from a side", |it| {
        let from = |side| (format!("{side:?}"), distance(it.piece(None), it.piece(Some(side))));
        vec![from(Color::White), from(Color::Black)]
    });
}

#[test]
fn washes_differ_from_plain_squares_with_red_green_blindness() {
    at_least(indexed::DISTINCT, "square from a plain one", |it| {
        let pairs = squares().flat_map(|square| [false, true].map(|plain| (square, plain)));
        let measure = |((wash, is_light), plain)| {
            let figure = distance(it.square(wash, is_light), it.square(Wash::Plain, plain));
            (format!("{:?} from {plain}", (wash, is_light)), figure)
        };
        pairs.filter(|&(square, plain)| square != (Wash::Plain, plain)).map(measure).collect()
    });
}

#[test]
fn text_reads_on_white_on_black_and_as_a_chip() {
    at_least(indexed::TEXT_CONTRAST, "text", |it| {
        let measure = |style: ratatui::style::Style| {
            let (color, chip) = (rgb(style.fg), it.chip(style));
            let grounds = color.contrast(Rgb::WHITE).min(color.contrast(Rgb::BLACK));
            (format!("{color:?}"), grounds.min(rgb(chip.fg).contrast(rgb(chip.bg))))
        };
        [it.accent, it.muted, it.good, it.bad].map(measure).into()
    });
}

#[test]
fn a_chip_on_a_pale_colour_has_dark_letters() {
    let (theme, _) = Theme::default().with(&TomlFile::parse("pale", "accent = '#ffee88'"));
    for palette in [Palette::true_color(&theme), Palette::indexed(&theme)] {
        assert_eq!(rgb(palette.chosen().fg), Rgb::BLACK);
    }
}

#[test]
fn the_linux_console_needs_no_bright_background() {
    let palette = Palette::named(true);
    let chips = [palette.accent, palette.good, palette.bad].map(|it| palette.chip(it).bg);
    let squares = squares().map(|(wash, is_light)| palette.square(wash, is_light));
    for ground in squares.chain(chips.into_iter().flatten()) {
        let mut code = Vec::new();
        sgr::write_color(&mut code, ground, true);
        assert!(matches!(code[..], [b'4', b'1'..=b'7']), "{ground:?}");
    }
}

#[test]
fn pieces_fall_back_to_what_the_terminal_has() {
    let full = Environment::new(Depth::TrueColor, true);
    let (mono, ascii) =
        (Environment::new(Depth::None, true), Environment::new(Depth::Ansi16, false));
    let console = Environment { is_console: true, ..Environment::new(Depth::Ansi16, true) };
    for (pieces, environment, style, symbol) in [
        (Pieces::Auto, full, PieceStyle::Pixels, "♞"),
        (Pieces::Glyphs, full, PieceStyle::Glyphs, "♞"),
        (Pieces::Letters, full, PieceStyle::Letters, "N"),
        (Pieces::Pixels, mono, PieceStyle::Glyphs, "♘"),
        (Pieces::Pixels, ascii, PieceStyle::Letters, "N"),
        (Pieces::Auto, console, PieceStyle::Letters, "N"),
        (Pieces::Hidden, full, PieceStyle::Hidden, "♞"),
        (Pieces::Hidden, ascii, PieceStyle::Hidden, "N"),
    ] {
        let settings = Settings { pieces, ..Settings::default() };
        let look = Look::chosen(&settings, &Theme::default(), environment);
        let knight = look.symbol(Piece::new(Color::White, Role::Knight));
        assert_eq!((look.pieces, knight), (style, symbol), "{pieces:?} {environment:?}");
    }
}
