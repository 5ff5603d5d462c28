//! The panel beside a game: the two sides, the moves, and the notes on the current one.

mod coach;
pub(super) mod moves;
mod notes;
mod sides;

use arbiter::engine::Color;
use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::canvas::{Canvas, below, cut, row, wrap};
use crate::{
    coach::openings,
    ui::{app::App, keymap::Action, narration, screen::Play},
};

pub use coach::draw_bar;

/// The move list keeps at least this many rows, however long the notes are.
const FEWEST_MOVES: u16 = 3;

pub fn draw(canvas: &mut Canvas, area: Rect, play: &Play, app: &App) {
    let palette = &canvas.look.palette;
    let near = if app.hand.flipped { Color::Black } else { Color::White };
    let last = area.height.saturating_sub(1);
    sides::draw(canvas, row(area, 0), play, !near);
    canvas.rule(row(area, 1));
    canvas.rule(row(area, last.saturating_sub(1)));
    sides::draw(canvas, row(area, last), play, near);

    let mut body = below(Rect { height: last.saturating_sub(1), ..area }, 2);
    let is_roomy = body.height > 8;
    if is_roomy {
        let headings = headings(play);
        let count = headings.len().min(if body.height > 16 { 2 } else { 1 });
        for heading in &headings[headings.len() - count..] {
            canvas.line(body, Span::styled(cut(heading, body.width), palette.muted));
            body = below(body, 1);
        }
        body = below(body, u16::from(count > 0 && body.height > 16));
    }

    let style = if play.game.outcome().is_some() { palette.good.bold() } else { palette.accent };
    let paused = match play.is_paused && play.game.result().is_none() {
        true => ", paused",
        false if app.is_computers_turn() => ", thinking",
        false => "",
    };
    let turn = wrap(&Line::styled(narration::turn(&play.game) + paused, style), area.width);
    body.height = body.height.saturating_sub(turn.len() as u16);
    canvas.lines(Rect { y: body.bottom(), height: turn.len() as u16, ..body }, turn);
    body.height -= u16::from(is_roomy);

    let taken = coach::draw(canvas, body, &play.game, app);
    body.height = body.height.saturating_sub(taken + u16::from(taken > 0 && is_roomy));
    // In a review the status line has the coach's comment, and a retry must not show the answer.
    let mut notes = match app.reviewing() {
        Some(reviewing) if reviewing.is_retrying() || taken > 1 && body.height < 10 => Vec::new(),
        _ => notes::lines(canvas.look, play, body.width),
    };
    let room = usize::from(body.height.saturating_sub(FEWEST_MOVES + 1).min(body.height * 2 / 3));
    if room == 0 && taken > 0 {
        notes.clear();
    } else if notes.len() > room {
        notes.truncate(room.saturating_sub(1));
        let key = app.keymap.label(Action::Comment);
        notes.push(Line::styled(format!("… {key} shows it all"), palette.muted));
    }
    let height = body.height.saturating_sub(notes.len() as u16);
    let gap = u16::from(!notes.is_empty() && is_roomy);
    canvas.lines(below(body, height), notes);
    moves::draw(canvas, Rect { height: height.saturating_sub(gap), ..body }, &play.game);
}

/// Where the game comes from, and its opening.
fn headings(play: &Play) -> Vec<String> {
    let year = play.tag("Date").and_then(|date| date.get(..4)?.parse::<u16>().ok());
    let event = play.tag("Event").map(|event| match year.map(|year| year.to_string()) {
        Some(year) if !event.contains(&year) => format!("{event}, {year}"),
        _ => event,
    });
    let opening = openings::name(&play.game).map(|it| format!("{} {}", it.eco, it.name));
    event.or(play.title.clone()).into_iter().chain(opening).collect()
}
