//! The line above the panel that says how far a workout has come.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::app::App;
use crate::ui::{
    canvas::{Canvas, below, right_of, row},
    layout::Layout,
    services::today::Running,
};

/// Takes the banner's room from the top of a panel, if there is a banner.
pub fn make_room(app: &App, layout: Layout) -> (Option<Rect>, Layout) {
    let (panel, rows) = (layout.panel, 1 + u16::from(layout.panel.height >= 20));
    match app.cx.workout_step() {
        Some(_) => (Some(row(panel, 0)), Layout { panel: below(panel, rows), ..layout }),
        None => (None, layout),
    }
}

pub fn draw_banner(canvas: &mut Canvas, area: Rect, running: &Running) {
    let palette = &canvas.look.palette;
    let (place, steps) = running.place();
    let (title, count) = (running.title(), format!("{place} of {steps}"));
    let width = area.width.saturating_sub((title.len() + count.len() + 2) as u16);
    let bar = Rect { width, ..right_of(area, title.len() as u16 + 1) };
    let done = usize::from(width) * (place - usize::from(!running.is_step_done())) / steps;
    canvas.line(area, Line::styled(count, palette.accent).right_aligned());
    canvas.line(area, Span::styled(title, palette.accent));
    canvas.fill(bar, "·", palette.muted);
    canvas.fill(Rect { width: done as u16, ..bar }, "━", palette.good);
}
