//! Comments, and the `[%commands]` in them that hold clocks, evaluations and drawings.

use std::time::Duration;

use super::escape::{push_reference, read_prose, write_prose};
use crate::{
    game::{Evaluation, Notes, Shape, ShapeColor},
    notation::text::decode,
};

/// Opens a comment that belongs to the next move, where it would be taken for the last one's.
pub(super) const BEFORE: &str = "[%before]";

const COLORS: [(char, ShapeColor); 4] = [
    ('G', ShapeColor::Green),
    ('R', ShapeColor::Red),
    ('Y', ShapeColor::Yellow),
    ('B', ShapeColor::Blue),
];

/// Adds a comment after a move to its notes.
pub(super) fn read(raw: &[u8], notes: &mut Notes) {
    let text = decode(raw);
    let mut prose = String::new();
    let mut rest = &*text;
    while let Some((before, after)) = rest.split_once("[%")
        && let Some((command, after)) = after.split_once(']')
    {
        prose.push_str(before.trim_ascii_end());
        prose.push(' ');
        if apply_command(command, notes).is_none() {
            let mut verbatim = String::new();
            read_prose(&mut verbatim, command);
            notes.commands.push(verbatim);
        }
        rest = after;
    }
    prose.push_str(rest);
    read_prose(&mut notes.comment, &prose);
}

/// Adds a comment before a move to its notes. Commands there stay part of the text.
pub(super) fn read_before(raw: &[u8], notes: &mut Notes) {
    read_prose(&mut notes.before, &decode(raw));
}

/// Nothing, for a command that is unknown or that the notes could not hold exactly.
fn apply_command(command: &str, notes: &mut Notes) -> Option<()> {
    let (name, value) = command.split_once(|c: char| c.is_ascii_whitespace())?;
    match (name, value.trim_ascii()) {
        ("clk", value) => notes.clock = Some(clock(value)?),
        ("nag", value) => notes.nags.push(value.parse().ok()?),
        ("eval", value) => {
            let (eval, depth) = match value.split_once(',') {
                // ChessBase counts in other units, and writes neither sign.
                Some((eval, _)) if !eval.contains(['.', '#']) => return None,
                Some((eval, depth)) => (eval, Some(depth.parse().ok()?)),
                None => (value, None),
            };
            (notes.eval, notes.depth) = (Some(evaluation(eval)?), depth);
        }
        ("cal" | "csl", list) => {
            let shapes = list.split(',').map(|text| shape(text.trim_ascii()));
            notes.shapes.extend(shapes.collect::<Option<Vec<_>>>()?);
        }
        _ => return None,
    }
    Some(())
}

/// A number such as `12.5`, as its whole part and a fraction of this many digits.
fn decimal(text: &str, places: usize) -> Option<(u64, u32)> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    if !is_digits || fraction.len() > places {
        return None;
    }
    let digits = fraction.bytes().chain(std::iter::repeat(b'0')).take(places);
    Some((whole.parse().ok()?, digits.fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'))))
}

fn clock(text: &str) -> Option<Duration> {
    let (hours, rest) = text.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':')?;
    let (seconds, nanos) = decimal(seconds, 9)?;
    let minutes = hours.parse::<u64>().ok()?.checked_mul(60)?.checked_add(minutes.parse().ok()?)?;
    Some(Duration::new(minutes.checked_mul(60)?.checked_add(seconds)?, nanos))
}

fn evaluation(text: &str) -> Option<Evaluation> {
    if let Some(moves) = text.strip_prefix('#') {
        return moves.parse().ok().map(Evaluation::Mate);
    }
    let (pawns, hundredths) = decimal(text.strip_prefix(['+', '-']).unwrap_or(text), 2)?;
    let size = i128::from(pawns) * 100 + i128::from(hundredths);
    let score = if text.starts_with('-') { -size } else { size };
    score.try_into().ok().map(Evaluation::Centipawns)
}

fn shape(text: &str) -> Option<Shape> {
    let &(_, color) = COLORS.iter().find(|(letter, _)| text.starts_with(*letter))?;
    let from = text.get(1..3)?.parse().ok()?;
    let to = if text.len() == 3 { from } else { text[3..].parse().ok()? };
    Some(Shape { from, to, color })
}

/// The commands for a move's notes, each of which belongs on one line.
pub(super) fn commands(notes: &Notes) -> Vec<String> {
    let mut commands = Vec::new();
    if let Some(eval) = notes.eval {
        let depth = notes.depth.map(|depth| format!(",{depth}")).unwrap_or_default();
        commands.push(format!("[%eval {}{depth}]", eval.to_string().trim_start_matches('+')));
    }
    if let Some(clock) = notes.clock {
        let seconds = clock.as_secs();
        let fraction = format!(".{:09}", clock.subsec_nanos());
        let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
        let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
        commands.push(format!("[%clk {hours}:{minutes:02}:{seconds:02}{fraction}]"));
    }
    let is_square = |shape: &Shape| shape.from == shape.to;
    for run in notes.shapes.chunk_by(|one, next| is_square(one) == is_square(next)) {
        let write = |shape: &Shape| {
            let letter = COLORS[shape.color as usize].0;
            let to = if is_square(shape) { String::new() } else { shape.to.to_string() };
            format!("{letter}{}{to}", shape.from)
        };
        let list: Vec<String> = run.iter().map(write).collect();
        let name = if is_square(&run[0]) { "csl" } else { "cal" };
        commands.push(format!("[%{name} {}]", list.join(",")));
    }
    for command in &notes.commands {
        let mut text = write_prose(command, |rest| rest.starts_with(']')).replace('\n', "&#10;");
        // What was kept as text must not come back as something else.
        if text == "before" || apply_command(&text, &mut Notes::default()).is_some() {
            let rest = text.split_off(1);
            let initial = text.remove(0);
            push_reference(&mut text, initial);
            text.push_str(&rest);
        }
        commands.push(format!("[%{text}]"));
    }
    commands
}
