//! Drawing. Views only read the state.

mod canvas;

mod grid;

mod layout;

mod marks;

mod board;

mod exercise;
mod play;
mod status;

mod dialog;
mod help;
mod picker;

use canvas::Canvas;
use layout::Layout;
use marks::Marks;
use ratatui::{Frame, layout::Rect, style::Style, text::Line};

use super::{app::App, dialog::Dialog, look::ascii, screen::Screen};

pub fn draw(app: &App, frame: &mut Frame) {
    let area = frame.area();
    let mut canvas = Canvas::new(frame.buffer_mut(), &app.look);
    match Layout::new(area, &app.look) {
        Some(layout) => compose(app, &layout, &mut canvas),
        None => ask_for_room(area, &mut canvas),
    }
    if let Some(caret) = canvas.caret {
        frame.set_cursor_position(caret);
    }
    if !app.look.unicode {
        ascii::transliterate(frame.buffer_mut());
    }
}

fn compose(app: &App, layout: &Layout, canvas: &mut Canvas) {
    let grid = layout.grid.flipped(app.hand.flipped);
    board::draw(canvas, grid, &app.screen.rules().board(), &Marks::of(app));
    board::draw_labels(canvas, grid, app.labels, Some(app.hand.cursor));
    match &app.screen {
        Screen::Play(play) => play::draw(canvas, layout.panel, play, app.hand.flipped),
        Screen::Exercise(exercise) => exercise::draw(canvas, layout.panel, exercise, app.labels),
    }
    status::draw(canvas, layout.status, app);
    status::draw_footer(canvas, layout.footer, app);
    for dialog in &app.dialogs {
        canvas.caret = None;
        match dialog {
            Dialog::Help(help) => help::draw(canvas, help, &app.keymap),
            Dialog::Menu(menu) => dialog::draw_menu(canvas, grid.area(), menu),
            Dialog::Picker(picker) => picker::draw(canvas, picker),
            Dialog::Promotion(promotion) => dialog::draw_promotion(canvas, grid, promotion),
        }
    }
}

fn ask_for_room(area: Rect, canvas: &mut Canvas) {
    let (width, height) = layout::SMALLEST;
    let text = format!("Arbiter needs more room: at least {width}×{height}.");
    let lines = canvas::wrap(&Line::styled(text, Style::new()), area.width);
    let top = area.height.saturating_sub(lines.len() as u16) / 2;
    canvas.lines(canvas::below(area, top), lines.into_iter().map(Line::centered));
}
