//! Chess.com's drawings: `[%c_arrow c4f7;from;c4;to;f7]` and `[%c_highlight f7;square;f7]`.
//!
//! They say more than a [`Shape`] does, so the command is kept beside its shapes.

use std::collections::HashSet;

use crate::game::{Notes, Shape, ShapeColor};

/// Adds the shapes that a move's commands draw, unless it has them.
pub(super) fn add_shapes(notes: &mut Notes) {
    let mut drawn = notes.commands.iter().filter_map(|it| shapes(it)).flatten().peekable();
    if drawn.peek().is_some() {
        let mut known = HashSet::<Shape>::from_iter(notes.shapes.iter().copied());
        notes.shapes.extend(drawn.filter(|&shape| known.insert(shape)));
    }
}

/// Nothing, for any other command. Each shape is an id, and then names and values.
pub(super) fn shapes(command: &str) -> Option<Vec<Shape>> {
    let (name, list) = command.split_once(' ')?;
    let [from, to] = match name {
        "c_arrow" => ["from", "to"],
        "c_highlight" => ["square", "square"],
        _ => return None,
    };
    let shape = |entry: &str| {
        let fields = Vec::from_iter(entry.split(';').skip(1).map(str::trim));
        let value = |name| fields.chunks_exact(2).find(|pair| pair[0] == name).map(|pair| pair[1]);
        let (from, to) = (value(from)?.parse().ok()?, value(to)?.parse().ok()?);
        let color = value("color").and_then(nearest_color).unwrap_or(match value("keyPressed") {
            Some("shift") => ShapeColor::Green,
            Some("alt") => ShapeColor::Blue,
            // Ctrl swaps the usual colours of an arrow and a square.
            key if (key == Some("ctrl")) == (from == to) => ShapeColor::Yellow,
            _ => ShapeColor::Red,
        });
        Some(Shape { from, to, color })
    };
    list.split(',').map(shape).collect()
}

/// For `#ffaa00`, whose first sign may be written `%23`.
fn nearest_color(text: &str) -> Option<ShapeColor> {
    let digits = text.strip_prefix('#').or(text.strip_prefix("%23"))?.get(..6)?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(match () {
        _ if blue > red && blue > green => ShapeColor::Blue,
        _ if green > red => ShapeColor::Green,
        _ if green > red / 2 => ShapeColor::Yellow,
        _ => ShapeColor::Red,
    })
}
