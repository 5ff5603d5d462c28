//! The box around every dialog.

use ratatui::{
    layout::{Margin, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Block, BorderType},
};

use super::hints::draw_hints;
use crate::{
    printable::printable,
    ui::{
        canvas::{Canvas, below, row, wrap},
        input::mouse::Target,
    },
};

/// Draws a box for content of a size, centred on `over`, and gives the room inside it.
pub fn frame(
    canvas: &mut Canvas,
    over: Rect,
    size: (u16, u16),
    title: &str,
    hints: &[(&str, &str)],
) -> Rect {
    let screen = canvas.area();
    // Padding is the first thing to go when room is short.
    let padding = Margin::new(
        if size.0 + 6 <= screen.width { 3 } else { 2 },
        if size.1 + 4 <= screen.height { 2 } else { 1 },
    );
    let (width, height) = (size.0 + 2 * padding.horizontal, size.1 + 2 * padding.vertical);
    let x = (over.x + over.width / 2).saturating_sub(width / 2);
    let y = (over.y + over.height / 2).saturating_sub(height / 2);
    let outer = Rect::new(x, y, width, height).clamp(screen);
    let title = Span::styled(format!(" {title} "), Style::reset().bold());
    let border = Block::bordered().border_type(BorderType::Rounded);
    canvas.target(screen, Target::OutsideDialog);
    canvas.target(outer, Target::Nothing);
    canvas.clear(outer);
    canvas.render(outer, border.border_style(canvas.look.palette.muted));
    canvas.line(outer.inner(Margin::new(2, 0)), title);

    let hints: Vec<(String, &str)> =
        hints.iter().map(|&(key, hint)| (key.to_owned(), hint)).collect();
    let edge = row(outer.inner(Margin::new(3, 0)), outer.height.saturating_sub(1));
    canvas.put(edge.x.saturating_sub(1), edge.y, " ", Style::new());
    draw_hints(canvas, edge, &hints, 1);
    outer.inner(padding)
}

/// Draws a problem at the foot of an area, and gives the room above it.
pub fn draw_problem(canvas: &mut Canvas, area: Rect, problem: Option<String>) -> Rect {
    let Some(problem) = problem else { return area };
    let lines = wrap(&Line::styled(printable(&problem), canvas.look.palette.bad), area.width);
    let height = area.height.saturating_sub(lines.len().min(area.height.into()) as u16);
    canvas.lines(below(area, height), lines);
    Rect { height, ..area }
}
