//! Telling PGN from the other kinds of chess text.

use super::{
    header::{Header, usual_start},
    language,
    lexer::{Lexer, Token},
    scan,
    word::{self, Meaning},
};
use crate::notation::{setup, text::decode};

/// Whether the start of a file is PGN: it has a tag, or opens with a move of the usual position.
/// A setup file or a FEN never is.
pub fn looks_like(head: &[u8]) -> bool {
    let head = &head[scan::past_space(head, 0)..];
    let mut header = Header::default();
    let mut lexer = Lexer::new(head, &mut header, |_| {});
    if !header.tags.is_empty() || has_event_tag(head) {
        return true;
    }
    let (mut position, mut moves, mut numbered) = (usual_start(), 0, false);
    while let Some(token) = lexer.next() {
        match token {
            Token::Number => numbered |= moves == 0 && head[lexer.start..].starts_with(b"1."),
            Token::Word(text) => {
                let legal = language::all().find_map(|language| {
                    match word::read(&position, text, language) {
                        Ok(Meaning::Move(mv, _)) => Some(mv),
                        _ => None,
                    }
                });
                let Some(mv) = legal else { return moves >= 2 && !has_setup_words(head) };
                position = position.after(mv);
                moves += 1;
                if numbered || moves == 4 {
                    break;
                }
            }
            _ => {}
        }
    }
    // After other text, one square alone proves nothing.
    (moves > 1 || moves == 1 && (numbered || header.prose.is_none())) && !has_setup_words(head)
}

/// Games may come after a few lines of greeting.
fn has_event_tag(head: &[u8]) -> bool {
    scan::next_game(head, 0).is_some() && !has_setup_words(head)
}

/// A setup file's title can look like anything, but some line then starts with a statement.
fn has_setup_words(head: &[u8]) -> bool {
    let mut prose = false;
    let text = decode(head);
    let outside_comments = text.chars().filter(|&c| {
        prose = c == '{' || prose && c != '}';
        !prose
    });
    setup::Reader::new(outside_comments).any(|entry| entry.statement.has_squares())
}
