//! The panel beside a mistake: its game, the question, and the way on.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    MistakeActivity,
    speech::{origin, praise, task, way_on},
};
use crate::ui::{
    activity::Context,
    canvas::{Canvas, below, cut, row, wrap},
    commands::Action,
    notice::Tone,
    widgets::hints::button,
};

pub fn draw(canvas: &mut Canvas, area: Rect, it: &MistakeActivity, cx: &Context) {
    let palette = &canvas.look.palette;
    canvas.line(area, Span::styled(cut("Your own mistake", area.width), Style::new().bold()));
    canvas.rule(row(area, 1));
    let mut lines = Vec::new();
    if area.height >= 12 {
        lines.extend([Line::styled(cut(&origin(it), area.width), palette.muted), Line::default()]);
    }
    let (tone, task) = task(it, cx);
    let style = if tone == Tone::Good { palette.good.bold() } else { palette.accent };
    lines.extend(wrap(&Line::styled(task, style), area.width));
    lines.extend(praise(it, cx).into_iter().flat_map(|it| wrap(&Line::raw(it), area.width)));
    lines.truncate(area.height.saturating_sub(3).into());
    let foot = row(area, (lines.len() as u16 + 3).min(area.height.saturating_sub(1)));
    canvas.lines(below(area, 2), lines);
    match way_on(it) {
        Some(way) => button(canvas, foot, &cx.keymap, Action::Choose, way),
        None => button(canvas, foot, &cx.keymap, Action::Hint, "hint"),
    }
}
