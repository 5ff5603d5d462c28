//! The signs by which a line tells what kind of file it is in.

use arbiter::notation::{loose_fen, pgn, setup};

use super::lines::tidy;

/// Whether a line is neither blank nor a comment.
pub fn is_content(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#') && !line.starts_with("//")
}

/// Whether a line is meant for a FEN, and is no comment.
pub fn looks_like_fen(line: &str) -> bool {
    is_content(line) && loose_fen::looks_like(line)
}

/// Whether a text is the word that stands for the usual start wherever a FEN is typed.
pub fn names_the_start(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("startpos")
}

/// Whether a line starts with a FEN, so that its file can be of no other kind.
pub fn starts_with_fen(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    looks_like_fen(word) && !word.starts_with(['[', '{', ';'])
}

/// The first lines that are neither blank nor comments, with their numbers.
pub fn content(head: &str) -> Vec<(u64, String)> {
    let head = head.replace("\r\n", "\n");
    let lines = (1..).zip(head.split(['\n', '\r']).map(tidy));
    lines.filter(|(_, line)| is_content(line)).map(|(at, line)| (at, line.to_owned())).collect()
}

/// The lines with a FEN at the start of a file of positions, which may have titles among them.
pub fn positions(head: &str) -> Vec<(u64, String)> {
    let mut lines = content(head);
    let is_other_kind = || {
        pgn::looks_like(head.as_bytes())
            || setup::Reader::new(head.chars()).any(|it| it.statement.has_squares())
    };
    if !lines.first().is_some_and(|(_, line)| starts_with_fen(line)) && is_other_kind() {
        return Vec::new();
    }
    lines.retain(|(_, line)| looks_like_fen(line));
    lines
}
