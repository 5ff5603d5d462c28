//! Painting figures.

use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::{
    colors::Ink,
    figure::{Placed, SIDE},
    outline::outlines,
};

/// A part of a picture, in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct View {
    /// The width and height of a square.
    pub square: (u32, u32),
    pub corner: (u32, u32),
    pub size: (u32, u32),
}

pub struct Pixels(Pixmap);

impl Pixels {
    pub fn of(figures: &[Placed], view: View) -> Pixels {
        let mut pixmap = Pixmap::new(view.size.0.max(1), view.size.1.max(1))
            .expect("a size that fits in memory");
        let [across, down] = [view.square.0, view.square.1].map(|it| it as f32 / SIDE as f32);
        let (even, middle) = (across.min(down), SIDE as f32 / 2.0);
        for &Placed { figure, x, y } in figures {
            let (wide, high) = if figure.is_stretched() { (across, down) } else { (even, even) };
            let place =
                Transform::from_translate(-middle, -middle).post_scale(wide, high).post_translate(
                    (x as f32 + middle) * across - view.corner.0 as f32,
                    (y as f32 + middle) * down - view.corner.1 as f32,
                );
            for outline in outlines(figure) {
                let Some(path) = path(&outline.path) else { continue };
                let place = place
                    .pre_translate(outline.shift.0, outline.shift.1)
                    .pre_scale(outline.scale, outline.scale);
                if let Some(ink) = outline.fill {
                    pixmap.fill_path(&path, &paint(ink), FillRule::Winding, place, None);
                }
                if let Some((ink, width)) = outline.stroke {
                    let stroke = Stroke {
                        width,
                        line_cap: LineCap::Round,
                        line_join: LineJoin::Round,
                        ..Stroke::default()
                    };
                    pixmap.stroke_path(&path, &paint(ink), &stroke, place, None);
                }
            }
        }
        Pixels(pixmap)
    }

    /// Row by row.
    pub fn colors(&self) -> impl Iterator<Item = [u8; 3]> {
        self.0.pixels().iter().map(|it| [it.red(), it.green(), it.blue()])
    }

    pub fn png(&self) -> Vec<u8> {
        self.0.encode_png().expect("writing to memory cannot fail")
    }
}

fn paint([red, green, blue, opacity]: Ink) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

fn path(text: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(text) {
        match segment.ok()? {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32)
            }
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32)
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    path.finish()
}
