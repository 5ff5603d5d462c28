//! A game in words.

use arbiter::{engine::Color, game::Game};

use super::{
    clock::{clock_text, shown_time},
    ending,
    state::{Additions, GameView},
};
use crate::{
    play::Match,
    printable::printable,
    ui::{
        activity::Context,
        commands::Action,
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

pub fn advice(view: &GameView, cx: &Context) -> Option<Notice> {
    let voice = view.voice(cx);
    let review = view.review.status(view.game(), voice);
    let advice = view.coach.status(view.game(), voice, review, cx);
    match (advice, view.coach.analysis_status(view.game(), cx)) {
        // Plain mode has no panel in which the analysis could stay.
        (Some(advice), Some(analysis)) if cx.is_spoken => {
            Some(Notice { text: format!("{} {}", advice.text, analysis.spoken()), ..advice })
        }
        (advice, analysis) => advice.or(analysis),
    }
}

/// `own` is what its activity has to say.
pub fn status(
    view: &GameView,
    own: Option<Notice>,
    has_panel: bool,
    cx: &Context,
) -> Option<Notice> {
    let (game, premove) = (view.game(), view.premove_status(cx));
    let news = (view.pen.status(cx))
        .or(view.replacing_status(cx))
        .or(own.filter(|it| it.tone == Tone::Bad || premove.is_none()))
        .or(premove)
        .or_else(|| advice(view, cx))
        .or_else(|| view.against_repertoire.status(game, cx))
        .or(view.wants_line.map(|_| Notice::plain("Looking for the best line…")))
        .or_else(|| draw_offer(view, cx));
    // The panel names the end of a game, so this names the move that brought it.
    let last_move = || narration::move_sentence(game, game.current(), cx.labels).map(Notice::plain);
    news.or_else(|| match game.outcome().filter(|_| has_panel) {
        Some(_) => narration::no_mate(game, cx.labels).or_else(last_move),
        None => narration::standing(game, cx.labels),
    })
}

fn draw_offer(view: &GameView, cx: &Context) -> Option<Notice> {
    let (game, key) = (view.game(), cx.key_for(Action::Draw));
    let side = view.state.lone_person().filter(|_| view.state.is_draw_offered())?;
    let name = view.state.seat(!side).name()?;
    let played = narration::numbered_move(game, game.main_end())?;
    let text = format!("{name} offers a draw with {played}. {key} accepts, and a move declines.");
    Some(Notice::new(Tone::Plain, "Draw?", text))
}

pub fn lines(view: &GameView, own: Additions, cx: &Context) -> Vec<String> {
    let (game, mut lines) = (view.game(), Vec::new());
    match game.outcome() {
        Some(outcome) => {
            lines.extend(narration::move_sentence(game, game.current(), cx.labels));
            let why = narration::no_mate(game, cx.labels).map(|it| format!(" {}", it.text));
            let headline = ending::headline(outcome, view);
            lines.push(format!("{}: {headline}.{}", outcome.score(), why.unwrap_or_default()));
        }
        None => lines.extend(narration::standing(game, cx.labels).map(|it| it.spoken())),
    }
    match advice(view, cx) {
        Some(advice) if !view.coach.is_working() => lines.push(advice.spoken()),
        _ => lines.extend(narration::comment(game[game.current()].notes(), LONGEST_SPOKEN_COMMENT)),
    }
    if let [Some(white), Some(black)] =
        Color::ALL.map(|side| shown_time(&view.state, side).map(clock_text))
    {
        let paused =
            if view.state.is_paused() && view.state.remote().is_none() { ", paused" } else { "" };
        lines.push(format!("White {white}, Black {black}{paused}."));
    }
    if game.outcome().is_none() {
        lines.extend(draw_offer(view, cx).map(|it| it.text));
        let left = own.time_to_move.map(|it| format!(", with {it}")).unwrap_or_default();
        lines.push(format!("{}{left}.", narration::turn(game)));
    } else if view.state.lone_person().is_some() {
        let offers = ending::offers(view, &own);
        let offers =
            Vec::from_iter(offers.iter().map(|it| format!("{}: {}.", cx.key_for(it.0), it.1)));
        lines.extend(own.rating.into_iter().chain((!offers.is_empty()).then(|| offers.join(" "))));
    }
    lines
}
