//! The panel beside an exercise: the file's moves with their verdicts.

use arbiter::{
    engine::{Coords, Piece},
    notation::setup::{Statement, Verdict},
};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::state::{Exercise, Step};
use crate::ui::{
    board::marks::Marks,
    canvas::{Canvas, below, cut, right_of, row, window},
    input::mouse::Target,
    look::Look,
    narration, notice,
};

pub fn draw(canvas: &mut Canvas, area: Rect, exercise: &Exercise, labels: Coords) {
    let palette = &canvas.look.palette;
    let last = area.height.saturating_sub(1);
    canvas.line(area, Span::styled(cut(&exercise.title, area.width), Style::new().bold()));
    canvas.rule(row(area, 1));
    canvas.rule(row(area, last.saturating_sub(1)));

    let turn = exercise.table.game().map_or("Any piece may move".to_owned(), narration::turn);
    let (count, reached) = (exercise.rows().len(), exercise.reached());
    let progress = format!("{reached} of {count}");
    if count > 0 && turn.len() + progress.len() < area.width.into() {
        canvas.line(row(area, last), Line::styled(progress, palette.muted).right_aligned());
    }
    canvas.line(row(area, last), Span::styled(cut(&turn, area.width), palette.accent));

    let list = below(Rect { height: last.saturating_sub(1), ..area }, 2);
    if count == 0 {
        canvas.line(list, Span::styled("No moves yet", palette.muted));
    }
    let shown = window(count, reached.saturating_sub(1), list.height);
    for (area, index) in list.rows().zip(shown) {
        let step = exercise.row(index);
        draw_step(canvas, area, step, labels);
        canvas.target(area, Target::Move(index));
        if index + 1 == reached {
            canvas.restyle(area, palette.chosen());
        } else if index >= reached {
            canvas.restyle(Rect { width: attempt_width(area, step), ..area }, palette.muted);
        }
    }
}

/// The verdict is spelled out where there is room, and else has only its sign.
fn verdict(step: &Step, width: u16) -> String {
    let (sign, word) = match &step.verdict {
        Verdict::Refused(refusal, _) => ('✗', notice::kind(refusal).to_lowercase()),
        Verdict::BadPosition(..) => ('✗', "bad position".to_owned()),
        Verdict::Unreadable(_) => ('✗', "unreadable".to_owned()),
        Verdict::Placed => ('✓', "placed".to_owned()),
        Verdict::Moved if step.line.is_none() => ('✓', "your move".to_owned()),
        Verdict::Moved => ('✓', "moved".to_owned()),
        _ => ('✓', "game starts".to_owned()),
    };
    if width >= 31 { format!("{sign} {word:<12}") } else { sign.to_string() }
}

fn attempt_width(area: Rect, step: &Step) -> u16 {
    area.width.saturating_sub(verdict(step, area.width).width() as u16 + 1).min(19)
}

fn draw_step(canvas: &mut Canvas, area: Rect, step: &Step, labels: Coords) {
    let palette = &canvas.look.palette;
    let width = attempt_width(area, step);
    canvas.line(area, cut(&attempt(canvas.look, step, labels), width));
    let style = if step.failed() { palette.bad } else { palette.good };
    canvas.line(right_of(area, width + 1), Span::styled(verdict(step, area.width), style));
}

fn attempt(look: &Look, step: &Step, labels: Coords) -> String {
    let spots: Vec<String> = step.spots().iter().map(|spot| spot.label(labels)).collect();
    let symbol = step.piece.map_or("?", |piece| look.symbol(Piece::colorless(piece.role())));
    match &step.statement {
        Statement::Place { .. } => format!(" {symbol} on {}", spots.concat()),
        Statement::Move { .. } => format!(" {symbol} {}", spots.join(" → ")),
        Statement::Turn(color) => format!(" turn {}", color.name()),
        _ => format!(" line {}", step.line.unwrap_or_default()),
    }
}

/// A refused move is marked too, to show what was tried.
pub fn mark(marks: &mut Marks, exercise: &Exercise) {
    if let Some(Step { statement: Statement::Move { from, to, .. }, .. }) = exercise.current()
        && let Ok(from) = from.square()
    {
        marks.last_move(Some((from, to.square().unwrap_or(from))));
    }
}
