//! Each figure as SVG paths.

use std::borrow::Cow;

use arbiter::engine::{Color, Piece};

use super::{
    colors::{self, CURSOR, DANGER, DESTINATION, GOAL, Ink, OUTLINE, WHITE, with_opacity},
    figure::Figure,
};

const VECTORS: &str = include_str!("../../assets/pieces/vectors.txt");
const SQUARE: &str = "M0 0H100V100H0Z";
const CORNERS: &str = "M0 0H27L0 27ZM100 0V27L73 0ZM100 100H73L100 73ZM0 100V73L27 100Z";
const STAR: &str =
    "M50 19L59 39.5L81 41.5L64.5 56.5L69.5 78L50 66.5L30.5 78L35.5 56.5L19 41.5L41 39.5Z";

pub struct Outline {
    pub path: Cow<'static, str>,
    pub fill: Option<Ink>,
    /// With its width. Ends and corners are round.
    pub stroke: Option<(Ink, f32)>,
    /// Within the square.
    pub shift: (f32, f32),
    pub scale: f32,
}

fn filled(path: impl Into<Cow<'static, str>>, ink: Ink) -> Outline {
    Outline { path: path.into(), fill: Some(ink), stroke: None, shift: (0.0, 0.0), scale: 1.0 }
}

fn stroked(path: impl Into<Cow<'static, str>>, ink: Ink, width: f32) -> Outline {
    Outline { fill: None, stroke: Some((ink, width)), ..filled(path, ink) }
}

fn circle(x: f32, y: f32, radius: f32) -> String {
    let arc = format!("a{radius} {radius} 0 1 1");
    format!("M{} {y}{arc} {across} 0{arc} -{across} 0Z", x - radius, across = 2.0 * radius)
}

fn frame(inset: f32) -> String {
    format!("M{inset} {inset}H{far}V{far}H{inset}Z", far = 100.0 - inset)
}

/// The kinds and paths of a drawing's parts.
fn parts(name: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    VECTORS
        .lines()
        .filter_map(move |line| line.strip_prefix(name)?.strip_prefix(' ')?.split_once(' '))
}

fn sign(sign: char, ink: Ink, shift: (f32, f32), scale: f32, width: f32) -> Vec<Outline> {
    let outline = |(_, path)| Outline { shift, scale, ..stroked(path, ink, width) };
    parts(&sign.to_string()).map(outline).collect()
}

fn piece(piece: Piece) -> Vec<Outline> {
    let (fill, detail) = match piece.color() {
        Some(Color::White) => ([253, 252, 248, 255], OUTLINE),
        Some(Color::Black) => ([44, 40, 37, 255], [226, 221, 212, 255]),
        None => (GOAL, OUTLINE),
    };
    let outline = |(kind, path)| match kind {
        "body" => Some(Outline { fill: Some(fill), ..stroked(path, OUTLINE, 3.4) }),
        "line" => Some(stroked(path, detail, 3.2)),
        _ => (detail != OUTLINE).then(|| stroked(path, detail, 2.2)),
    };
    parts(piece.role().name()).filter_map(outline).collect()
}

/// One outline, so that a translucent arrow is even. It starts clear of its own piece's middle.
fn arrow(right: f32, down: f32) -> String {
    let (length, shaft, head) = (right.hypot(down), 8.0, 24.0);
    let (tail, neck, tip) = (28.0, length - 42.0, length - 6.0);
    let half = [(tail, shaft), (neck, shaft), (neck, head)];
    let points = half
        .into_iter()
        .chain([(tip, 0.0)])
        .chain(half.into_iter().rev().map(|(along, aside)| (along, -aside)));
    let place = |(along, aside): (f32, f32)| {
        let (x, y) = (along * right - aside * down, along * down + aside * right);
        format!("{:.1} {:.1}", 50.0 + x / length, 50.0 + y / length)
    };
    format!("M{}Z", Vec::from_iter(points.map(place)).join("L"))
}

pub fn outlines(figure: Figure) -> Vec<Outline> {
    match figure {
        Figure::Ground(ink) => vec![filled(SQUARE, ink)],
        Figure::Glow => {
            let disc = |step: u8| {
                filled(
                    circle(50.0, 50.0, 50.0 - 2.5 * f32::from(step)),
                    with_opacity(DANGER, 20 + 8 * step),
                )
            };
            (0..9).map(disc).collect()
        }
        Figure::Shadow => {
            vec![filled("M10 88a40 8 0 1 1 80 0a40 8 0 1 1-80 0Z", with_opacity(OUTLINE, 110))]
        }
        Figure::Dot => vec![filled(circle(50.0, 50.0, 14.0), DESTINATION)],
        Figure::Corners => vec![filled(CORNERS, with_opacity(DESTINATION, 190))],
        Figure::Diamond => vec![filled("M50 34L66 50L50 66L34 50Z", with_opacity(DANGER, 170))],
        Figure::Star => vec![Outline { fill: Some(GOAL), ..stroked(STAR, [120, 75, 0, 255], 3.0) }],
        Figure::Ring(color) => {
            vec![stroked(circle(50.0, 50.0, 45.5), colors::of_shape(color), 7.0)]
        }
        Figure::Cursor { is_faint: true } => {
            vec![stroked(frame(2.0), with_opacity(CURSOR, 110), 4.0)]
        }
        Figure::Cursor { is_faint: false } => {
            vec![
                stroked(frame(7.5), with_opacity(WHITE, 200), 2.5),
                stroked(frame(2.5), CURSOR, 8.0),
            ]
        }
        Figure::Badge(letter, ink) => {
            let disc = Outline {
                fill: Some(with_opacity(ink, 255)),
                ..stroked(circle(80.0, 20.0, 17.0), WHITE, 2.5)
            };
            [disc].into_iter().chain(sign(letter, WHITE, (72.8, 9.6), 1.6, 2.8)).collect()
        }
        Figure::Label(digit @ '1'..='8', ink) => sign(digit, ink, (4.0, 5.0), 1.0, 2.0),
        Figure::Label(letter, ink) => sign(letter, ink, (87.0, 82.5), 1.0, 2.0),
        Figure::Piece(it) => piece(it),
        Figure::Arrow { right, down, color } => {
            vec![filled(arrow(right as f32, down as f32), colors::of_shape(color))]
        }
    }
}
