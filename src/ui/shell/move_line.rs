//! The line on which moves are typed, one or several at a time.

use arbiter::{
    engine::{Color, Square},
    game::Outcome,
    notation::san::{self, MoveError},
};
use crossterm::event::KeyCode;

use super::moving::play_typed;
use crate::{
    printable::printable,
    ui::{
        activity::{Activity, Context, Event, Request},
        commands::Action,
        input::key::Key,
        notice::{Notice, Tone},
        rules::{Destination, Rules},
        widgets::line_field::{LineField, single_line},
    },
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
            let text = cx.look.letters.typed(prompt.text().trim()).into_owned();
            prompt.set("");
            let is_question = text
                .split_whitespace()
                .next()
                .is_some_and(|it| Some(&*it.to_lowercase()) == Action::Why.spec().word);
            if !is_question || !activity.handle(Event::Line(&text), cx) {
                play_line(activity, &text, cx);
            }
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
            activity.rules().candidates(&cx.look.letters.begun(prompt.text()))
        }
        _ => Vec::new(),
    }
}

/// Whether a text is a result, or several words of which the first is a move.
pub fn is_line(activity: &dyn Activity, text: &str) -> bool {
    let words = moves_of(text);
    let is_move =
        |word| !matches!(activity.rules().attempt_typed(word), Err(MoveError::Unreadable(_)));
    words.first().is_some_and(|first| result_of(first).is_some() || is_move(first))
}

/// Plays until a move is refused or asks a question. What is not yet played stays on the line.
pub fn play_line(activity: &mut dyn Activity, text: &str, cx: &mut Context) {
    let words = moves_of(text);
    if is_one_move(activity, text, &words) {
        return play_typed(activity, text, cx);
    }
    for (index, word) in words.iter().enumerate() {
        let number = match activity.rules() {
            Rules::Game(game) => san::number(game.position()) + " ",
            Rules::Exercise(_) => String::new(),
        };
        let is_result = result_of(word).inspect(|&it| record(activity, it, cx)).is_some();
        if !is_result {
            play_typed(activity, word, cx);
        }
        let has_question = cx.requests().iter().any(|it| matches!(it, Request::Dialog(_)));
        let rest = match cx.notice.as_mut().filter(|it| it.tone == Tone::Bad) {
            Some(refusal) => {
                if !is_result {
                    refusal.text = format!("{number}{}: {}", printable(word), refusal.text);
                }
                &words[index..]
            }
            None if has_question => &words[index + 1..],
            None => continue,
        };
        match &mut cx.prompt {
            Some(prompt) => prompt.set_from_start(&cx.look.letters.shown(&rest.join(" "))),
            None if rest.len() > usize::from(!has_question) => {
                let left = format!("Not played: {}", rest.join(" "));
                let said = cx.notice.take().unwrap_or(Notice::plain(""));
                let text = format!("{} {}", said.text, printable(&left)).trim_start().to_owned();
                cx.notify(Notice { text, ..said });
            }
            None => {}
        }
        return;
    }
}

fn result_of(word: &str) -> Option<Outcome> {
    Some(Outcome::unstated(match &*word.replace(['–', '—', ':'], "-") {
        "1-0" => Some(Color::White),
        "0-1" => Some(Color::Black),
        "1/2-1/2" | "½-½" => None,
        _ => return None,
    }))
}

fn record(activity: &mut dyn Activity, outcome: Outcome, cx: &mut Context) {
    if !activity.handle(Event::Result(outcome), cx) {
        let text = format!("{}: Only a game has a result.", outcome.score());
        cx.notify(Notice::bad("Not recorded", text));
    }
}

/// A move may have spaces in it: `e2 e4`, `N f3`.
fn is_one_move(activity: &dyn Activity, text: &str, moves: &[&str]) -> bool {
    let (rules, Some(first)) = (activity.rules(), moves.first()) else { return true };
    if moves.iter().any(|it| result_of(it).is_some()) {
        return false;
    }
    if !activity.follows_rules() {
        return matches!(moves, [from, _] if from.parse::<Square>().is_ok_and(|it| rules.piece_at(it).is_some()));
    }
    let is_numbered = matches!(rules, Rules::Game(_)) && !text.starts_with(first);
    let is_readable = !matches!(rules.attempt_typed(text), Err(MoveError::Unreadable(_)));
    rules.attempt_typed(text).is_ok()
        || !is_numbered && !is_playable(activity, first) && (is_readable || moves.len() == 1)
}

fn is_playable(activity: &dyn Activity, word: &str) -> bool {
    match activity.rules().attempt_typed(word) {
        Ok(_) => true,
        Err(error) => !activity.follows_rules() && !matches!(error, MoveError::Unreadable(_)),
    }
}

/// The words of a text, without move numbers.
fn moves_of(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let words = words.map(|word| {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
    });
    words.filter(|word| !["", "*", "e.p."].contains(word)).collect()
}
