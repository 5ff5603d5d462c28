//! The line on which moves are typed, one or several at a time.

use arbiter::{engine::Square, notation::san::MoveError};
use crossterm::event::KeyCode;

use super::moving::play_typed;
use crate::ui::{
    activity::{Activity, Context, Request},
    input::key::Key,
    notice::Tone,
    rules::{Destination, Rules},
    widgets::line_field::{LineField, single_line},
};

/// In characters. A long game fits.
const LONGEST: usize = 4000;
/// In characters. Longer than any move.
const LONGEST_MOVE: usize = 24;

pub fn open(cx: &mut Context) {
    (cx.hand.held, cx.prompt) = (None, Some(LineField::new(LONGEST)));
}

pub fn key(activity: &mut dyn Activity, key: Key, cx: &mut Context) {
    let Some(prompt) = &mut cx.prompt else { return };
    // Closing the line keeps the notice, which may have come from a job just now.
    if key.code == KeyCode::Esc {
        return cx.prompt = None;
    }
    cx.notice = None;
    match key.code {
        KeyCode::Enter => {
            let text = prompt.text().trim().to_owned();
            prompt.set("");
            play_line(activity, &text, cx);
        }
        // The line stays open, and habit opens it again.
        KeyCode::Char('/') if prompt.text().trim().is_empty() => {}
        _ => _ = prompt.key(key),
    }
}

/// Takes a paste and says so, if the line is open and the paste is one move, or moves from here on.
pub fn paste(activity: &mut dyn Activity, text: &str, cx: &mut Context) -> bool {
    let Some(prompt) = &mut cx.prompt else { return false };
    if let Some(word) = single_line(text).filter(|line| !line.contains([' ', '/', '.'])) {
        return word.len() <= LONGEST_MOVE && prompt.paste(word).is_ok();
    }
    // Tags, comments and variations make it a game to open.
    let is_moves = text.len() <= LONGEST
        && !text.contains(['[', '{', '('])
        && moves_of(text).first().is_some_and(|first| is_playable(activity, first));
    if is_moves {
        prompt.set("");
        cx.notice = None;
        play_line(activity, text.trim(), cx);
    }
    is_moves
}

/// The moves that the typed text could become, with their names.
pub fn candidates(activity: &dyn Activity, cx: &Context) -> Vec<(Destination, String)> {
    match &cx.prompt {
        Some(prompt) if activity.follows_rules() && prompt.text().len() <= LONGEST_MOVE => {
            activity.rules().candidates(prompt.text())
        }
        _ => Vec::new(),
    }
}

/// Plays until a move is refused or asks a question. The moves after that one stay on the line.
fn play_line(activity: &mut dyn Activity, text: &str, cx: &mut Context) {
    let moves = moves_of(text);
    if is_one_move(activity, text, &moves) {
        return play_typed(activity, text, cx);
    }
    for (done, word) in (1..).zip(&moves) {
        play_typed(activity, word, cx);
        let is_refused = cx.notice.as_ref().is_some_and(|notice| notice.tone == Tone::Bad);
        let has_question = cx.requests.iter().any(|it| matches!(it, Request::Dialog(_)));
        if is_refused || has_question {
            if let Some(prompt) = &mut cx.prompt {
                prompt.set(&moves[done..].join(" "));
            }
            return;
        }
    }
}

/// A move may have spaces in it: `e2 e4`, `N f3`.
fn is_one_move(activity: &dyn Activity, text: &str, moves: &[&str]) -> bool {
    let (rules, Some(first)) = (activity.rules(), moves.first()) else { return true };
    if !activity.follows_rules() {
        return matches!(moves, [from, _] if from.parse::<Square>().is_ok_and(|it| rules.piece_at(it).is_some()));
    }
    let is_numbered = matches!(rules, Rules::Game(_)) && !text.starts_with(first);
    rules.attempt_typed(text).is_ok()
        || !is_numbered && !is_playable(activity, first) && moves.len() <= 3
}

fn is_playable(activity: &dyn Activity, word: &str) -> bool {
    match activity.rules().attempt_typed(word) {
        Ok(_) => true,
        Err(error) => !activity.follows_rules() && !matches!(error, MoveError::Unreadable(_)),
    }
}

/// The words of a text, without move numbers and a result.
fn moves_of(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let words = words.map(|word| {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
    });
    words.filter(|word| !["", "*", "1-0", "0-1", "1/2-1/2", "e.p."].contains(word)).collect()
}
