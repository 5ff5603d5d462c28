//! The panel beside a puzzle: the task, the moves so far, and the solver's rating.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    running::clock,
    speech::{details, remarks, task},
    state::PuzzleActivity,
};
use crate::ui::{
    activity::Context,
    canvas::{Canvas, below, cut, row, wrap},
    notice::Tone,
    widgets::move_list::draw_moves,
};

/// The move list keeps at least this many rows, however many themes there are.
const FEWEST_MOVES: u16 = 2;

pub fn draw(canvas: &mut Canvas, area: Rect, solving: &PuzzleActivity, cx: &Context) {
    let palette = &canvas.look.palette;
    let last = area.height.saturating_sub(1);
    canvas.line(area, Span::styled(cut(&solving.title, area.width), Style::new().bold()));
    canvas.rule(row(area, 1));
    canvas.rule(row(area, last.saturating_sub(1)));
    draw_rating(canvas, row(area, last), solving);

    let mut body = below(Rect { height: last.saturating_sub(1), ..area }, 2);
    let gap = u16::from(body.height > 8);
    let (tone, task) = task(solving);
    let style = match tone {
        Tone::Plain => palette.accent,
        Tone::Good => palette.good.bold(),
        Tone::Bad => palette.bad,
    };
    let task = wrap(&Line::styled(task, style), body.width);
    let height = task.len() as u16;
    canvas.lines(body, task);
    body = below(body, height + gap);

    let mut notes = details(solving, cx);
    if solving.is_back && !solving.attempt.is_over() {
        notes.push("You have met this one before.".to_owned());
    }
    let wrapped = |note| wrap(&Line::styled(note, palette.muted), body.width);
    let remarks = remarks(solving, cx).into_iter().flat_map(|it| wrap(&Line::raw(it), body.width));
    let mut notes: Vec<Line> = remarks.chain(notes.into_iter().flat_map(wrapped)).collect();
    notes.truncate(body.height.saturating_sub(FEWEST_MOVES).into());
    let height = body.height - notes.len() as u16;
    canvas.lines(below(body, height), notes);
    draw_moves(canvas, Rect { height, ..body }, &solving.attempt.game);
}

fn draw_rating(canvas: &mut Canvas, area: Rect, solving: &PuzzleActivity) {
    let palette = &canvas.look.palette;
    if let Some(run) = &solving.run {
        let score = format!("{} solved, best {}", run.solved, solving.best.max(run.solved));
        canvas.line(
            area,
            Line::styled(run.time_left().map(clock).unwrap_or_default(), palette.accent)
                .right_aligned(),
        );
        return canvas.line(area, score);
    }
    let label = if area.width >= 22 { "Your rating" } else { "You" };
    let mut line = Line::raw(format!("{label} {}", solving.record.puzzle_rating.number));
    if let Some(change) = solving.change.filter(|&change| change != 0) {
        let style = if change > 0 { palette.good } else { palette.bad };
        line.push_span(Span::styled(format!(" {change:+}"), style));
    }
    let solved = format!("{} solved", solving.record.solved);
    if line.width() + solved.len() < area.width.into() {
        canvas.line(area, Line::styled(solved, palette.muted).right_aligned());
    }
    canvas.line(area, line);
}
