//! A review's note as a comment of its own:
//! `{[%eval #-1] [%why ...] [%review eval=#-1 grade=blunder text=6f1d02c4] Blunder. This allows...}`.
//!
//! `[%review]` holds the note. The glyph and `[%eval]` are copies for other programs, and are left
//! out where people have given the move their own. The words after it are the review's only as far
//! as a checksum says, so whatever a person adds or changes in another program stays theirs.

use std::fmt::Write;

use super::{
    comment::{self, evaluation, evaluation_text},
    escape::{push_unescaped, read_prose},
};
use crate::{
    engine::Position,
    game::{Checksum, Notes, ReviewGrade, ReviewNote},
    notation::san,
};

const WHY: &str = "why ";

/// A `[%review]` command that has been read.
#[derive(Default)]
pub(super) struct Command {
    note: ReviewNote,
    text: Option<Checksum>,
    summary: Option<Checksum>,
    /// Whether a person gave the move the same evaluation, so that its `[%eval]` is no copy.
    shares_eval: bool,
    shares_glyph: bool,
}

impl Command {
    /// `before` is the position before the move, which the start of a game lacks.
    pub fn parse(command: &str, before: Option<&Position>) -> Option<Command> {
        let mut words = command.split_ascii_whitespace();
        words.next().filter(|&name| name == "review")?;
        let mut read = Command::default();
        for word in words {
            match word.split_once('=')? {
                ("eval", value) => read.note.eval = Some(evaluation(value)?),
                ("grade", code) if before.is_some() => {
                    let grade = ReviewGrade::ALL.into_iter().find(|it| it.code() == code);
                    read.note.grade = Some(grade?);
                }
                ("better", mv) => read.note.better = Some(san::parse(before?, mv).ok()?),
                ("findable", percent) => {
                    read.note.findable = Some(percent.parse().ok().filter(|&it| it <= 100)?)
                }
                ("line", sum) => read.note.added_line = Some(Checksum::parse(sum)?),
                ("text", sum) => read.text = Some(Checksum::parse(sum)?),
                ("summary", sum) => read.summary = Some(Checksum::parse(sum)?),
                ("shared", "eval") => read.shares_eval = true,
                ("shared", "glyph") => read.shares_glyph = true,
                _ => return None,
            }
        }
        Some(read)
    }

    /// Takes the review's words from the text that follows the command, and gives the rest.
    pub fn take_words<'a>(&mut self, following: &'a str) -> &'a str {
        let (text, rest) = split_words(following, self.text);
        let (summary, rest) = split_words(rest, self.summary);
        // The first word names the grade, for other programs.
        let text = text.trim_ascii_start();
        let heading = text.split_ascii_whitespace().next().filter(|_| self.note.grade.is_some());
        read_prose(&mut self.note.text, &text[heading.map_or(0, str::len)..]);
        read_prose(&mut self.note.summary, summary);
        rest
    }

    /// Gives the note to a move whose comments and glyphs have all been read, and takes the copies
    /// out of those.
    pub fn apply(self, notes: &mut Notes) {
        let mut note = self.note;
        if !self.shares_eval && notes.depth.is_none() && notes.eval == note.eval {
            notes.eval = None;
        }
        if let Some(grade) = note.grade.filter(|_| !self.shares_glyph) {
            remove_glyph(notes, grade);
        }
        note.reason = take_reason(notes);
        notes.review = Some(Box::new(note));
    }
}

pub(super) fn remove_glyph(notes: &mut Notes, grade: ReviewGrade) {
    if let Some(at) = notes.nags.iter().position(|&nag| nag == grade.nag()) {
        notes.nags.remove(at);
    }
}

pub(super) fn is_reason(command: &str) -> bool {
    command.starts_with(WHY)
}

pub(super) fn take_reason(notes: &mut Notes) -> Option<String> {
    let at = notes.commands.iter().rposition(|it| is_reason(it))?;
    Some(notes.commands.remove(at).split_off(WHY.len()))
}

/// The commands and the quoted words of the review's comment on a move.
pub(super) fn write(notes: &Notes, before: Option<&Position>) -> Option<(Vec<String>, String)> {
    let note = notes.review.as_deref()?;
    let grade = note.grade.filter(|_| before.is_some());
    let text = match (grade, comment::quote(&note.text)) {
        (Some(grade), text) if !text.is_empty() => format!("{}. {text}", grade.name()),
        (_, text) => text,
    };
    let summary = comment::quote(&note.summary);
    let checksum = |text: &str| word_ends(text).last().map(|(_, sum)| sum.to_string());
    let shares_eval = note.eval.is_some() && notes.eval == note.eval;
    let shares_glyph = grade.is_some_and(|it| notes.nags.contains(&it.nag()));
    let fields = [
        ("eval", note.eval.map(evaluation_text)),
        ("grade", grade.map(|it| it.code().to_owned())),
        ("better", before.zip(note.better).map(|(before, mv)| san::write(before, mv))),
        ("findable", note.findable.map(|it| it.min(100).to_string())),
        ("line", note.added_line.map(|it| it.to_string())),
        ("text", checksum(&text)),
        ("summary", checksum(&summary)),
        ("shared", shares_eval.then(|| "eval".to_owned())),
        ("shared", shares_glyph.then(|| "glyph".to_owned())),
    ];
    let mut own = String::from("[%review");
    for (name, value) in fields {
        if let Some(value) = value {
            let _ = write!(own, " {name}={value}");
        }
    }
    let eval = note.eval.filter(|_| notes.eval.is_none());
    let commands = [
        eval.map(|it| format!("[%eval {}]", evaluation_text(it))),
        note.reason.as_ref().map(|it| comment::verbatim(&format!("{WHY}{it}"), before)),
        Some(own + "]"),
    ];
    let prose = format!("{text} {summary}").trim_ascii().to_owned();
    Some((commands.into_iter().flatten().collect(), prose))
}

/// The words at the start of a text that have a checksum, if any do, and the rest.
fn split_words(text: &str, wanted: Option<Checksum>) -> (&str, &str) {
    let end = wanted.and_then(|wanted| word_ends(text).find(|&(_, sum)| sum == wanted));
    text.split_at(end.map_or(0, |(end, _)| end))
}

/// Where each word ends, and the checksum so far. Wrapping or recoding the text changes neither.
fn word_ends(text: &str) -> impl Iterator<Item = (usize, Checksum)> + '_ {
    let (mut end, mut sum, mut word) = (0, Checksum::EMPTY, String::new());
    text.split_ascii_whitespace().map(move |quoted| {
        end = text.len() - text[end..].trim_ascii_start().len() + quoted.len();
        word.clear();
        push_unescaped(&mut word, quoted);
        sum = sum.and(&word);
        (end, sum)
    })
}
