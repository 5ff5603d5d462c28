//! The panel beside a game: the two sides, the moves, and the notes on the current one.

mod cards;
mod coach;
mod explorer;
mod graph;
mod notes;
mod outline;
mod sides;

use arbiter::{engine::Color, game::ShapeColor};
use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    speech::tag,
    state::{Additions, GameView, Premove},
};
use crate::{
    coach::chances::{Grade, winning},
    play::Match,
    printable::printable,
    ui::{
        activity::Context,
        board::marks::{Mark, Marks},
        canvas::{Canvas, below, cut, row, wrap},
        commands::Action,
        home,
        layout::Layout,
        look::Look,
        narration,
        rules::last_move,
        widgets::move_list::draw_moves,
    },
};

/// The move list keeps at least this many rows, however long the notes are.
const FEWEST_MOVES: u16 = 3;

pub fn draw(canvas: &mut Canvas, layout: &Layout, view: &GameView, own: &Additions, cx: &Context) {
    coach::draw_bar(canvas, layout.grid, view);
    let (area, state, game) = (layout.panel, &view.state, view.game());
    if view.shows_home(cx) {
        return home::draw_beside_board(canvas, area, narration::turn(game), cx);
    }
    let palette = &canvas.look.palette;
    let near = if cx.hand.flipped { Color::Black } else { Color::White };
    let last = area.height.saturating_sub(1);
    sides::draw(canvas, row(area, 0), state, !near);
    canvas.rule(row(area, 1));
    canvas.rule(row(area, last.saturating_sub(1)));
    sides::draw(canvas, row(area, last), state, near);

    let mut body = below(Rect { height: last.saturating_sub(1), ..area }, 2);
    let is_roomy = body.height > 8;
    if view.in_file.is_unsaved {
        let unsaved = Line::styled(" ● unsaved", palette.accent);
        canvas.line(row(area, 1), unsaved.right_aligned());
    }
    if is_roomy {
        let headings = headings(state, view.is_for_beginner(cx));
        let count = headings.len().min(if body.height > 16 { 2 } else { 1 });
        for heading in &headings[headings.len() - count..] {
            canvas.line(body, Span::styled(cut(heading, body.width), palette.muted));
            body = below(body, 1);
        }
        body = below(body, u16::from(count > 0 && body.height > 16));
    }

    let is_studying = cx.services.explorer.is_shown() || view.outline.is_shown;
    let taken = match game.outcome() {
        Some(outcome) if !is_studying => cards::draw_end(canvas, body, outcome, view, own, cx),
        _ => draw_turn(canvas, body, state, own.time_to_move.as_deref()),
    };
    body.height = body.height.saturating_sub(taken + u16::from(is_roomy));
    if !own.chat.is_empty() {
        let chat = chat_lines(&own.chat, canvas.look, (body.width, (body.height / 3).clamp(1, 6)));
        let rows = chat.len() as u16;
        canvas.lines(below(body, body.height.saturating_sub(rows)), chat);
        body.height = body.height.saturating_sub(rows + u16::from(rows > 0 && is_roomy));
    }

    let taken = coach::draw(canvas, body, view, cx);
    body.height = body.height.saturating_sub(taken + u16::from(taken > 0 && is_roomy));
    if cx.services.explorer.is_shown() {
        let most = if body.height < 9 {
            0
        } else {
            body.height / if view.outline.is_shown { 2 } else { 3 }
        };
        let moves = if view.outline.is_shown || body.height > 18 { most } else { most.min(2) };
        explorer::draw(
            canvas,
            below(body, moves + u16::from(moves > 0 && body.height > 12)),
            game.position(),
            cx,
        );
        body.height = moves;
    }
    if view.outline.is_shown {
        return outline::draw(canvas, body, game, &view.outline);
    }
    let is_crowded =
        cx.services.explorer.is_shown() || view.review.done().is_some() && body.height < 10;
    // In a review the status line has the coach's comment, and a retry must not show the answer.
    let mut notes = if view.review.is_retrying() || is_crowded {
        Vec::new()
    } else {
        notes::lines(canvas.look, view, body.width)
    };
    let room = usize::from(body.height.saturating_sub(FEWEST_MOVES + 1).min(body.height * 2 / 3));
    if room == 0 && taken > 0 {
        notes.clear();
    } else if notes.len() > room {
        notes.truncate(room.saturating_sub(1));
        let key = cx.keymap.label(Action::Comment);
        notes.push(Line::styled(format!("… {key} shows it all"), palette.muted));
    }
    let height = body.height.saturating_sub(notes.len() as u16);
    let gap = u16::from(!notes.is_empty() && is_roomy);
    canvas.lines(below(body, height), notes);
    draw_moves(canvas, Rect { height: height.saturating_sub(gap), ..body }, game);
}

/// The latest, as many as fit.
pub fn chat_lines(
    chat: &[(String, String)],
    look: &Look,
    (width, height): (u16, u16),
) -> Vec<Line<'static>> {
    let line = |(name, text): &(String, String)| {
        wrap(
            &Line::from_iter([Span::styled(format!("{name}: "), look.palette.muted), text.into()]),
            width,
        )
    };
    let mut lines =
        Vec::from_iter(chat.iter().skip(chat.len().saturating_sub(height.into())).flat_map(line));
    lines.split_off(lines.len().saturating_sub(height.into()))
}

/// Draws at the foot of an area, and gives the rows that it took.
fn draw_turn(canvas: &mut Canvas, area: Rect, state: &Match, time_to_move: Option<&str>) -> u16 {
    let left = time_to_move.map(|it| format!(", {it}"));
    let paused = match state.is_paused() && state.game().result().is_none() {
        _ if state.remote().is_some() => left.as_deref().unwrap_or_default(),
        true => ", paused",
        false if state.is_others_turn() => ", thinking",
        false => "",
    };
    let turn = wrap(
        &Line::styled(narration::turn(state.game()) + paused, canvas.look.palette.accent),
        area.width,
    );
    let rows = turn.len() as u16;
    canvas.lines(below(area, area.height.saturating_sub(rows)), turn);
    rows
}

/// Where the game comes from, and its opening.
fn headings(state: &Match, is_beginner: bool) -> Vec<String> {
    let year = tag(state.game(), "Date").and_then(|date| date.get(..4)?.parse::<u16>().ok());
    let event = tag(state.game(), "Event").map(|event| match year.map(|year| year.to_string()) {
        Some(year) if !event.contains(&year) => format!("{event}, {year}"),
        _ => event,
    });
    let opening = narration::opening(state.game(), is_beginner);
    event
        .or(state.title.as_deref().map(|title| printable(title).into_owned()))
        .into_iter()
        .chain(opening)
        .collect()
}

pub fn mark(marks: &mut Marks, view: &GameView) {
    let game = view.game();
    marks.last_move(last_move(game));
    for shape in &game[game.current()].notes().shapes {
        marks.arrow(shape.from, shape.to, shape.color);
    }
    if let Some((hanging, pinned)) = view.coach.dangers(game) {
        marks.set(pinned, Mark::Noted(ShapeColor::Yellow, "|"));
        marks.set(hanging, Mark::Noted(ShapeColor::Red, "?"));
    }
    let lines = view.coach.analysis().flatten().map_or(&[][..], |it| &it.lines);
    let best = lines.first().map_or(0.0, |it| winning(it.score));
    // A line that is an inaccuracy beside the best gets no arrow.
    let good = lines.iter().filter(|it| Grade::of(best - winning(it.score)).is_none());
    for (index, mv) in good.filter_map(|it| it.moves.first()).enumerate() {
        marks.arrow(
            mv.from(),
            mv.to(),
            if index == 0 { ShapeColor::Green } else { ShapeColor::Blue },
        );
    }
    if let Some(mv) = view.coach.threat() {
        marks.arrow(mv.from(), mv.to(), ShapeColor::Red);
    }
    if let Some(shape) = marks.cursor.and_then(|to| view.pen.shape(to)) {
        marks.arrow(shape.from, shape.to, shape.color);
    }
    if let Some((from, to)) = view.coach.hinted() {
        marks.arrow(from, to, ShapeColor::Green);
    }
    if let Some(&Premove::ByHand(from, to, _)) = view.premoves.queue.front() {
        marks.set([from, to], Mark::Selected);
    }
}
