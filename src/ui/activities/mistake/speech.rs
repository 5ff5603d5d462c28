//! A mistake in words.

use arbiter::engine::Move;

use super::MistakeActivity;
use crate::{
    coach::{
        sentence::{Sentence, named},
        verdict::Verdict,
    },
    printable::printable,
    training::{mistake::Stage, puzzle::FirstTry},
    ui::{
        activity::Context,
        commands::Action,
        narration,
        notice::{Notice, Tone},
        rules::Rules,
    },
};

fn said(sentence: &Sentence, cx: &Context) -> String {
    sentence.said(cx.voice(false))
}

fn within(sentence: &Sentence, cx: &Context) -> String {
    sentence.said_within(cx.voice(false))
}

fn played(it: &MistakeActivity, cx: &Context) -> String {
    within(&named(it.attempt.before().position(), it.attempt.played), cx)
}

/// Which game it is from.
pub fn origin(it: &MistakeActivity) -> String {
    let against =
        it.attempt.mistake.opponent.as_ref().map(|name| format!(", against {}", printable(name)));
    format!("You had {}{}", it.side(), against.unwrap_or_default())
}

/// The question, or how it went.
pub fn task(it: &MistakeActivity, cx: &Context) -> (Tone, String) {
    let (played, other) = (played(it, cx), !it.side());
    let first_try = it.attempt.answer().map(|it| it.first_try);
    match it.attempt.stage() {
        Stage::Looking => {
            (Tone::Plain, format!("You played {played} here. What is wrong with that move?"))
        }
        Stage::Punishing => (Tone::Plain, format!("Play {other}'s answer to {played}.")),
        Stage::Punished if it.found.is_some() => {
            (Tone::Good, format!("Right. That is what {played} allowed."))
        }
        Stage::Punished => (Tone::Plain, format!("This is what {played} allowed.")),
        Stage::Improving => (Tone::Plain, format!("You played {played} here. Find a better move.")),
        Stage::Over if it.found.is_none() => {
            let better = it.attempt.verdict.best.moves.first();
            let better = better.map(|&mv| within(&named(it.attempt.before().position(), mv), cx));
            (Tone::Plain, format!("Better was {}.", better.unwrap_or_default()))
        }
        Stage::Over if first_try == Some(FirstTry::Solved) => (Tone::Good, "Put right.".to_owned()),
        Stage::Over => (Tone::Good, "Put right in the end.".to_owned()),
    }
}

/// What Enter does, where no move is asked for.
pub fn way_on(it: &MistakeActivity) -> Option<&'static str> {
    match it.attempt.stage() {
        Stage::Looking => Some("make the move"),
        Stage::Punished => Some("find a better move"),
        Stage::Over => Some("go on"),
        Stage::Punishing | Stage::Improving => None,
    }
}

/// Why the move that is on the board at the end is good.
pub fn praise(it: &MistakeActivity, cx: &Context) -> Option<String> {
    let found = it
        .found
        .as_ref()
        .filter(|found| it.attempt.stage() == Stage::Over && found.reason.theme.is_some())?;
    let name = named(it.attempt.before().position(), *found.played.moves.first()?);
    Some(said(&found.reason.text.clone().with_subject(name), cx))
}

pub fn status(it: &MistakeActivity, cx: &Context) -> Option<Notice> {
    let (attempt, verdict) = (&it.attempt, &it.attempt.verdict);
    let of_played = |text: Sentence| format!("You played {}. {}", played(it, cx), said(&text, cx));
    match attempt.stage() {
        Stage::Punished => {
            let text = of_played(verdict.refutation.as_ref()?.text.clone());
            Some(Notice::new(Tone::Plain, "In your game", text))
        }
        Stage::Over => {
            // Someone who has found a good move of their own needs no other named.
            let reason = if it.found.is_some() { verdict.reason.clone() } else { verdict.whole() };
            let notice = Notice::new(Tone::Plain, "In your game", of_played(reason.text));
            Some(Notice { theme: reason.theme, ..notice })
        }
        _ => narration::standing(&attempt.game, cx.labels),
    }
}

/// What a try misses would give the answer away, so only what it allows is told.
pub fn wrong_try(it: &MistakeActivity, mv: Move, verdict: &Verdict, cx: &Context) -> Notice {
    let name = named(it.attempt.game.position(), mv);
    let text = match (&verdict.refutation, it.attempt.stage()) {
        (_, Stage::Punishing) => {
            format!("{} has something stronger than {}.", !it.side(), within(&name, cx))
        }
        (Some(reason), _) => format!("You tried {}. {}", within(&name, cx), said(&reason.text, cx)),
        (None, _) => format!("There is a better move than {}.", within(&name, cx)),
    };
    Notice::bad("Not that", text)
}

pub fn hint(it: &MistakeActivity, count: u8, cx: &Context) -> Option<Notice> {
    let (mv, position) = (it.attempt.solution()?, it.attempt.game.position());
    let (text, squares) = match count {
        1 => {
            let role = position.piece_at(mv.from())?.role();
            (format!("Move the {role} on {}.", cx.labels.label(mv.from())), vec![mv.from()])
        }
        _ => (format!("Play {}.", within(&named(position, mv), cx)), vec![mv.from(), mv.to()]),
    };
    Some(Notice { line: squares.into_iter().collect(), ..Notice::new(Tone::Plain, "Hint", text) })
}

pub fn lines(it: &MistakeActivity, cx: &Context) -> Vec<String> {
    let mut lines = Vec::new();
    if matches!(it.attempt.stage(), Stage::Looking | Stage::Improving) {
        lines.push(origin(it) + ".");
        lines.extend(narration::pieces(Rules::Game(&it.attempt.game), cx.labels, None, None));
    }
    if it.attempt.stage() == Stage::Over {
        lines.extend(narration::move_sentence(
            &it.attempt.game,
            it.attempt.game.current(),
            cx.labels,
        ));
    }
    lines.extend(status(it, cx).map(|it| it.spoken()));
    lines.push(task(it, cx).1);
    lines.extend(praise(it, cx));
    lines.extend(way_on(it).map(|way| format!("Type {} to {way}.", cx.key_for(Action::Choose))));
    lines
}
