//! Telling a paste from keys that were typed fast, on Windows, where crossterm has no paste event.
//!
//! Both arrive as a burst of characters, so only what they say can tell.

use std::collections::HashSet;

use arbiter::notation::{loose_fen, pgn, setup};
use crossterm::event::KeyCode;

use super::key::Key;
use crate::ui::commands::{Action, keymap::Keymap};

/// In characters. A hand can send a few keys at once, over a slow link.
pub const SHORTEST_PASTE: usize = 8;
/// Held keys, and keys that steer the cursor, have no more variety.
const FEWEST_DIFFERENT: usize = 5;
/// How much of a burst is judged, in characters.
const HEAD: usize = 2048;

pub fn key(character: char) -> Key {
    Key::from(match character {
        '\r' | '\n' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        _ => KeyCode::Char(character),
    })
}

/// Whether it is worth waiting for more of this burst.
pub fn may_be_paste(text: &str) -> bool {
    text.chars().nth(SHORTEST_PASTE - 1).is_some() && variety(text) >= FEWEST_DIFFERENT
}

/// `takes_text` is whether a text field has the keys, for which one line is best left as keys.
pub fn is_paste(text: &str, takes_text: bool, keymap: &Keymap) -> bool {
    if !may_be_paste(text) {
        return false;
    }
    let head: String = text.chars().take(HEAD).collect();
    let lines = Vec::from_iter(head.split(['\r', '\n']).map(str::trim).filter(|it| !it.is_empty()));
    let Some(&first) = lines.first() else { return false };
    let is_sentence = |line: &&&str| {
        line.split(' ').filter(|it| !it.is_empty()).count() >= 3 && variety(line) >= 8
    };
    if lines.iter().filter(is_sentence).count() > 1 && !first.starts_with('/') {
        return true;
    }
    if loose_fen::looks_like(first) {
        return true;
    }
    if takes_text {
        return lines.len() > 1 && (is_setup(&head) || first.starts_with('['));
    }
    let opens = |action| head.chars().next().and_then(|it| keymap.action(key(it))) == Some(action);
    if is_path(first) && lines.len() == 1
        || !opens(Action::Type) && (is_setup(&head) || is_moves(&head))
    {
        return true;
    }
    let opens_a_field = [Action::Type, Action::Open, Action::Save, Action::Comment].map(opens);
    // Whatever follows the key for typing moves is meant for that line.
    let commands =
        head.split(|it| keymap.action(key(it)) == Some(Action::Type)).next().unwrap_or_default();
    let has_no_meaning = |it: char| it.is_alphabetic() && keymap.action(key(it)).is_none();
    let quits = |it: char| keymap.action(key(it)) == Some(Action::Quit);
    let goes_on_after_quitting = commands.trim_end().trim_end_matches(quits).contains(quits);
    let is_text = may_be_paste(commands)
        && (commands.contains(has_no_meaning)
            || goes_on_after_quitting
            || is_sentence(&&commands)
            || variety(commands) >= if commands.trim().contains(' ') { 8 } else { 12 });
    !opens_a_field.contains(&true) && is_text
}

fn variety(text: &str) -> usize {
    text.chars().take(HEAD).collect::<HashSet<_>>().len()
}

fn is_moves(head: &str) -> bool {
    pgn::looks_like(head.as_bytes())
}

fn is_setup(head: &str) -> bool {
    setup::Reader::new(head.chars()).any(|entry| entry.statement.has_squares())
}

/// As a dropped file or an address comes.
fn is_path(line: &str) -> bool {
    let line = line.trim_start_matches(['"', '\'']);
    let is_from_root = line.starts_with('/') && line.trim_start_matches('/').contains('/');
    is_from_root || line.starts_with("~/") || line.contains("://") || line.get(1..3) == Some(":\\")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_a_paste_and_fast_keys_are_not() {
        let keymap = Keymap::default();
        for text in [
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            "q3k3/8/8/8/8/8/8/4K3 w\r",
            "[Event \"Club\"]\r\r1. e4 e5 *\r",
            "1. e4 e5 2. Nf3",
            "knight 4 7\rmove 4 7 2 6\r",
            "/home/someone/games.pgn",
            "\"C:\\Games\\club night.pgn\"",
            "hello world",
            "question",
            "a rather fine attack",
            "so this is some prose\rand it goes on for a while",
        ] {
            assert!(is_paste(text, false, &keymap), "{text}");
        }
        for keys in [
            &"l".repeat(500),
            &"hjkl ".repeat(100),
            "\rkk\rkkkk\rjj\rhh,,..uU",
            "/e4\re5\rNf3\rNc6\r",
            "/1. e4 e5 2. Nf3 Nc6\r",
            "f/e4\r/e5\r/Nf3\r",
            "o/tmp/club/games.pgn\r",
            "sround two.pgn\r",
            "CA fine move, I think\r",
        ] {
            assert!(!is_paste(keys, false, &keymap), "{keys}");
        }
    }

    #[test]
    fn a_field_takes_one_line_as_keys() {
        let keymap = Keymap::default();
        assert!(!is_paste("/tmp/club/games.pgn\r", true, &keymap));
        assert!(!is_paste("e4\re5\rNf3\rNc6\r", true, &keymap));
        assert!(is_paste("The first line of it.\rAnd here is the second.", true, &keymap));
        assert!(is_paste("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", true, &keymap));
    }
}
