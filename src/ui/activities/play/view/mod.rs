//! The panel beside a game: the two sides, the moves, and the notes on the current one.

mod coach;
mod notes;
mod sides;

use arbiter::{engine::Color, game::ShapeColor};
use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    keys::COMMENT,
    opponent::{Premove, is_computers_turn},
    speech::tag,
    state::Play,
};
use crate::{
    coach::openings,
    play::Match,
    printable::printable,
    ui::{
        activity::Context,
        board::marks::{Mark, Marks},
        canvas::{Canvas, below, cut, row, wrap},
        layout::Layout,
        narration,
        rules::last_move,
        widgets::move_list::draw_moves,
    },
};

/// The move list keeps at least this many rows, however long the notes are.
const FEWEST_MOVES: u16 = 3;

pub fn draw(canvas: &mut Canvas, layout: &Layout, play: &Play, cx: &Context) {
    coach::draw_bar(canvas, layout.grid, play);
    let (area, state, game) = (layout.panel, &play.state, play.game());
    let palette = &canvas.look.palette;
    let near = if cx.hand.flipped { Color::Black } else { Color::White };
    let last = area.height.saturating_sub(1);
    sides::draw(canvas, row(area, 0), state, !near);
    canvas.rule(row(area, 1));
    canvas.rule(row(area, last.saturating_sub(1)));
    sides::draw(canvas, row(area, last), state, near);

    let mut body = below(Rect { height: last.saturating_sub(1), ..area }, 2);
    let is_roomy = body.height > 8;
    if is_roomy {
        let headings = headings(state);
        let count = headings.len().min(if body.height > 16 { 2 } else { 1 });
        for heading in &headings[headings.len() - count..] {
            canvas.line(body, Span::styled(cut(heading, body.width), palette.muted));
            body = below(body, 1);
        }
        body = below(body, u16::from(count > 0 && body.height > 16));
    }

    let style = if game.outcome().is_some() { palette.good.bold() } else { palette.accent };
    let paused = match state.is_paused() && game.result().is_none() {
        true => ", paused",
        false if is_computers_turn(state) => ", thinking",
        false => "",
    };
    let turn = wrap(&Line::styled(narration::turn(game) + paused, style), area.width);
    body.height = body.height.saturating_sub(turn.len() as u16);
    canvas.lines(Rect { y: body.bottom(), height: turn.len() as u16, ..body }, turn);
    body.height -= u16::from(is_roomy);

    let taken = coach::draw(canvas, body, play);
    body.height = body.height.saturating_sub(taken + u16::from(taken > 0 && is_roomy));
    let is_crowded = play.review.done().is_some() && body.height < 10;
    // In a review the status line has the coach's comment, and a retry must not show the answer.
    let mut notes = if play.review.is_retrying() || is_crowded {
        Vec::new()
    } else {
        notes::lines(canvas.look, play, body.width)
    };
    let room = usize::from(body.height.saturating_sub(FEWEST_MOVES + 1).min(body.height * 2 / 3));
    if room == 0 && taken > 0 {
        notes.clear();
    } else if notes.len() > room {
        notes.truncate(room.saturating_sub(1));
        let key = cx.keymap.label(COMMENT);
        notes.push(Line::styled(format!("… {key} shows it all"), palette.muted));
    }
    let height = body.height.saturating_sub(notes.len() as u16);
    let gap = u16::from(!notes.is_empty() && is_roomy);
    canvas.lines(below(body, height), notes);
    draw_moves(canvas, Rect { height: height.saturating_sub(gap), ..body }, game);
}

/// Where the game comes from, and its opening.
fn headings(state: &Match) -> Vec<String> {
    let year = tag(state.game(), "Date").and_then(|date| date.get(..4)?.parse::<u16>().ok());
    let event = tag(state.game(), "Event").map(|event| match year.map(|year| year.to_string()) {
        Some(year) if !event.contains(&year) => format!("{event}, {year}"),
        _ => event,
    });
    let opening = openings::name(state.game()).map(|it| format!("{} {}", it.eco, it.name));
    event
        .or(state.title.as_deref().map(|title| printable(title).into_owned()))
        .into_iter()
        .chain(opening)
        .collect()
}

pub fn mark(marks: &mut Marks, play: &Play) {
    let game = play.game();
    marks.last_move(last_move(game));
    for shape in &game[game.current()].notes().shapes {
        marks.arrow(shape.from, shape.to, shape.color);
    }
    if let Some((hanging, pinned)) = play.coach.dangers(game) {
        marks.set(pinned, Mark::Noted(ShapeColor::Yellow, "|"));
        marks.set(hanging, Mark::Noted(ShapeColor::Red, "?"));
    }
    if let Some((from, to)) = play.coach.hinted() {
        marks.arrow(from, to, ShapeColor::Green);
    }
    if let Some(&Premove::ByHand(from, to)) = play.opponent.premoves.front() {
        marks.set([from, to], Mark::Selected);
    }
}
