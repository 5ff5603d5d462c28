//! Comments, and the `[%commands]` in them that hold clocks, evaluations and drawings.

use std::{collections::HashSet, time::Duration};

use super::{
    chess_com,
    escape::{push_reference, read_prose, write_prose},
    review,
};
use crate::{
    engine::Position,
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

/// What a comment holds that is not put into its move's notes.
#[derive(Default)]
pub(super) struct Rest {
    pub review: Option<review::Command>,
    /// The first clock or evaluation that a later one took the place of, and that later one.
    pub replaced: Option<(String, String)>,
}

/// Adds a comment after a move to its notes. `position` is the one before the move.
pub(super) fn read(raw: &[u8], notes: &mut Notes, position: Option<&Position>) -> Rest {
    let text = decode(raw);
    let (mut prose, mut found) = (String::new(), Rest::default());
    let mut rest = &*text;
    while let Some((before, after)) = rest.split_once("[%")
        && let Some((command, after)) = after.split_once(']')
    {
        prose.push_str(before.trim_ascii_end());
        prose.push(' ');
        rest = after;
        let (clock, eval, depth) = (notes.clock, notes.eval, notes.depth);
        if apply_command(command, notes).is_some() {
            let clock = clock.filter(|_| clock != notes.clock).map(clock_command);
            let eval = eval.filter(|_| (eval, depth) != (notes.eval, notes.depth));
            if let Some(earlier) = clock.or(eval.map(|it| eval_command(it, depth))) {
                found.replaced.get_or_insert((earlier, command.to_owned()));
            }
        } else if notes.review.is_none()
            && let Some(mut review) = review::Command::parse(command, position)
        {
            let words = &after[..after.find("[%").unwrap_or(after.len())];
            rest = &after[words.len() - review.take_words(words).len()..];
            // It holds the place, so that a second such command is kept as text.
            notes.review = Some(Box::default());
            found.review = Some(review);
        } else {
            let mut verbatim = String::new();
            read_prose(&mut verbatim, command);
            notes.commands.push(verbatim);
        }
    }
    prose.push_str(rest);
    read_prose(&mut notes.comment, &prose);
    found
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

pub(super) fn evaluation(text: &str) -> Option<Evaluation> {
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

pub(super) fn evaluation_text(eval: Evaluation) -> String {
    eval.to_string().trim_start_matches('+').to_owned()
}

fn eval_command(eval: Evaluation, depth: Option<u32>) -> String {
    let depth = depth.map(|depth| format!(",{depth}")).unwrap_or_default();
    format!("[%eval {}{depth}]", evaluation_text(eval))
}

fn clock_command(clock: Duration) -> String {
    let seconds = clock.as_secs();
    let fraction = format!(".{:09}", clock.subsec_nanos());
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
    format!("[%clk {hours}:{minutes:02}:{seconds:02}{fraction}]")
}

/// The commands for a move's notes, each of which belongs on one line.
pub(super) fn commands(notes: &Notes, position: Option<&Position>) -> Vec<String> {
    let mut commands = Vec::from_iter(notes.eval.map(|eval| eval_command(eval, notes.depth)));
    commands.extend(notes.clock.map(clock_command));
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
    if !notes.commands.is_empty() {
        // A drawing that has been rubbed out must not come back from the command that made it.
        let drawn = HashSet::<&Shape>::from_iter(&notes.shapes);
        let holds = |command: &&String| {
            chess_com::shapes(command).is_none_or(|it| it.iter().all(|it| drawn.contains(it)))
        };
        commands.extend(notes.commands.iter().filter(holds).map(|it| verbatim(it, position)));
    }
    commands
}

/// A command that was kept as text, written so that it does not come back as something else.
pub(super) fn verbatim(command: &str, position: Option<&Position>) -> String {
    let mut text = write_prose(command, |rest| rest.starts_with(']')).replace('\n', "&#10;");
    if text == "before"
        || apply_command(&text, &mut Notes::default()).is_some()
        || review::Command::parse(&text, position).is_some()
    {
        let rest = text.split_off(1);
        let initial = text.remove(0);
        push_reference(&mut text, initial);
        text.push_str(&rest);
    }
    format!("[%{text}]")
}

/// The words of a comment after a move, written so that none is taken for a command.
pub(super) fn quote(text: &str) -> String {
    write_prose(text, |rest| rest.starts_with("[%"))
}
