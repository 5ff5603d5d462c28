//! A game in words.

use arbiter::{engine::Color, game::Game};

use super::{
    clock::{clock_text, shown_time},
    keys::{DRAW, NEXT_LEVEL, REMATCH, REVIEW},
    opponent::is_others_turn,
    state::Play,
};
use crate::{
    play::Match,
    printable::printable,
    ui::{
        activity::Context,
        input::keymap::Action,
        narration,
        notice::{Notice, Tone},
    },
};

/// In characters.
const LONGEST_TAG: usize = 200;
const LONGEST_SPOKEN_COMMENT: usize = 10_000;

/// A tag's value, safe to print, unless it is PGN's way of saying that it is not known.
pub fn tag(game: &Game, name: &str) -> Option<String> {
    let value: String = game.tag(name)?.chars().take(LONGEST_TAG).collect();
    (!value.trim_matches(['?', '-', ' ', '.']).is_empty()).then(|| printable(&value).into_owned())
}

/// Who plays a side, with their rating.
pub fn player_name(state: &Match, side: Color) -> String {
    let unnamed =
        if state.lone_person() == Some(side) { "You".to_owned() } else { side.to_string() };
    let name =
        state.seat(side).name().or_else(|| tag(state.game(), &side.to_string())).unwrap_or(unnamed);
    match tag(state.game(), &format!("{side}Elo")).filter(|_| state.seat(side).name().is_none()) {
        Some(rating) => format!("{name} ({rating})"),
        None => name,
    }
}

pub fn advice(play: &Play, cx: &Context) -> Option<Notice> {
    let voice = play.voice(cx);
    let review = play.review.status(play.game(), voice);
    let advice = play.coach.status(play.game(), voice, review, cx);
    match (advice, play.coach.analysis_status(play.game(), cx)) {
        // Plain mode has no panel in which the analysis could stay.
        (Some(advice), Some(analysis)) if cx.is_spoken => {
            Some(Notice { text: format!("{} {}", advice.text, analysis.spoken()), ..advice })
        }
        (advice, analysis) => advice.or(analysis),
    }
}

pub fn status(play: &Play, cx: &Context) -> Option<Notice> {
    news(play, cx).or_else(|| narration::standing(play.game(), cx.labels))
}

/// The panel names the end of a game, so this names the move that brought it.
pub fn status_beside(play: &Play, cx: &Context) -> Option<Notice> {
    let game = play.game();
    match game.outcome() {
        Some(_) => news(play, cx).or_else(|| narration::no_mate(game, cx.labels)).or_else(|| {
            narration::move_sentence(game, game.current(), cx.labels).map(Notice::plain)
        }),
        None => status(play, cx),
    }
}

fn news(play: &Play, cx: &Context) -> Option<Notice> {
    let premove = if is_others_turn(&play.state) { play.opponent.premove_status(cx) } else { None };
    let loading = play.opponent.starting().map(|name| {
        let key = cx.key_for(Action::Cancel);
        Notice::plain(format!("Waiting for {name} to get ready, off the clock. {key} cancels."))
    });
    let line = play.wants_line.map(|_| Notice::plain("Looking for the best line…"));
    play.pen
        .status(cx)
        .or(play.replacing_status(cx))
        .or_else(|| play.remote_status(cx).filter(|it| it.tone == Tone::Bad || premove.is_none()))
        .or(premove)
        .or_else(|| play.watching.as_ref()?.status())
        .or(loading)
        .or_else(|| advice(play, cx))
        .or(line)
        .or_else(|| draw_offer(play, cx))
}

fn draw_offer(play: &Play, cx: &Context) -> Option<Notice> {
    let (game, key) = (play.game(), cx.key_for(DRAW));
    let side = play.state.lone_person().filter(|_| play.state.is_draw_offered())?;
    let name = play.state.seat(!side).name()?;
    let played = narration::numbered_move(game, game.main_end())?;
    let text = format!("{name} offers a draw with {played}. {key} accepts, and a move declines.");
    Some(Notice::new(Tone::Plain, "Draw?", text))
}

pub fn lines(play: &Play, cx: &Context) -> Vec<String> {
    let (game, mut lines) = (play.game(), Vec::new());
    // The status leaves out the move that ended the game, since the board shows it.
    if game.outcome().is_some() {
        lines.extend(narration::move_sentence(game, game.current(), cx.labels));
    }
    lines.extend(narration::standing(game, cx.labels).map(|it| it.spoken()));
    match advice(play, cx) {
        Some(advice) if !play.coach.is_working() => lines.push(advice.spoken()),
        _ => lines.extend(narration::comment(game[game.current()].notes(), LONGEST_SPOKEN_COMMENT)),
    }
    if let [Some(white), Some(black)] =
        Color::ALL.map(|side| shown_time(&play.state, side).map(clock_text))
    {
        let paused =
            if play.state.is_paused() && play.state.remote().is_none() { ", paused" } else { "" };
        lines.push(format!("White {white}, Black {black}{paused}."));
    }
    if game.outcome().is_none() {
        lines.extend(draw_offer(play, cx).map(|it| it.text));
        let left = play.time_to_move(cx).map(|it| format!(", with {it}")).unwrap_or_default();
        lines.push(format!("{}{left}.", narration::turn(game)));
    } else if play.state.remote().is_some()
        && !play.coach.is_working()
        && advice(play, cx).is_none()
    {
        let [review, again] = [REVIEW, REMATCH].map(|it| cx.key_for(it));
        lines.push(format!(
            "It is under My games. {review} explains it, and {again} offers another."
        ));
    } else if let Some(sentence) = play.stakes.sentence() {
        lines.push(sentence);
        let next = play.next_plan(cx).and_then(|plan| plan.opponent.name());
        lines.extend(next.map(|name| format!("{} plays {name}.", cx.key_for(NEXT_LEVEL))));
    }
    lines
}
