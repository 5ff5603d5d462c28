//! Drawing. Views only read the state.

mod canvas;

mod grid;

mod layout;

mod marks;

mod tile;

mod board;

mod drill;
mod editor;
mod exercise;
mod lesson;
mod play;
mod puzzle;
mod status;

mod dialog;
mod entry;
mod form;
mod games;
mod help;
mod picker;

use arbiter::engine::{Board, Square};
use canvas::Canvas;
use layout::Layout;
use marks::Marks;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::Line,
};

use super::{
    app::App,
    dialog::Dialog,
    look::{PieceStyle, ascii},
    message::Target,
    screen::Screen,
};

/// Draws the whole screen, and says where the terminal's own cursor belongs.
pub fn draw(app: &App, buffer: &mut Buffer) -> Option<Position> {
    let area = buffer.area;
    let mut canvas = Canvas::new(buffer, &app.look);
    match Layout::new(area, &app.look) {
        Some(layout) => compose(app, &layout, &mut canvas),
        None => ask_for_room(area, &mut canvas),
    }
    let caret = canvas.caret;
    if !app.look.unicode {
        ascii::transliterate(buffer);
    }
    caret
}

/// What is under the mouse. It is found by drawing, so it cannot differ from what is seen.
pub fn target_at(app: &App, area: Rect, position: Position) -> Target {
    let mut unseen = Buffer::empty(area);
    let mut canvas = Canvas::new(&mut unseen, &app.look);
    if let Some(layout) = Layout::new(area, &app.look) {
        compose(app, &layout, &mut canvas);
    }
    canvas.target_at(position)
}

fn compose(app: &App, layout: &Layout, canvas: &mut Canvas) {
    let grid = layout.grid.flipped(app.hand.flipped);
    board::draw(canvas, grid, &shown_pieces(app), &Marks::of(app));
    for square in Square::all() {
        canvas.target(grid.reach(square), Target::Square(square));
    }
    board::draw_labels(canvas, grid, app.labels, Some(app.hand.cursor));
    match &app.screen {
        Screen::Play(play) => {
            play::draw_bar(canvas, grid, &play.game, app);
            play::draw(canvas, layout.panel, play, app);
        }
        Screen::Lesson(class) => lesson::draw(canvas, layout.panel, class, app),
        Screen::Drill(drill) => drill::draw(canvas, layout.panel, drill, app),
        Screen::Puzzle(it) => puzzle::draw(canvas, layout.panel, it, &app.practice.progress),
        Screen::Editor(editor) => editor::draw(canvas, layout.panel, editor),
        Screen::Exercise(exercise) => exercise::draw(canvas, layout.panel, exercise, app.labels),
    }
    status::draw(canvas, layout.status, app);
    status::draw_footer(canvas, layout.footer, app);
    for dialog in &app.dialogs {
        canvas.caret = None;
        match dialog {
            Dialog::Games => app.games.iter().for_each(|games| games::draw(canvas, games)),
            Dialog::Help(help) => help::draw(canvas, help, &app.keys()),
            Dialog::Menu(menu) => dialog::draw_menu(canvas, grid.area(), menu),
            Dialog::Settings(settings) => form::draw(canvas, layout.panel, &settings.form),
            Dialog::NewGame(new_game) => form::draw(canvas, layout.panel, &new_game.form),
            Dialog::Puzzles(puzzles) => form::draw(canvas, layout.panel, &puzzles.form),
            Dialog::SaveAs(save) => entry::draw_save(canvas, save),
            Dialog::Comment(comment) => entry::draw_comment(canvas, comment),
            Dialog::Picker(picker) => picker::draw(canvas, picker),
            Dialog::Promotion(promotion) => dialog::draw_promotion(canvas, grid, promotion),
        }
    }
}

/// A dragged piece travels with the mouse.
fn shown_pieces(app: &App) -> Board {
    if app.look.pieces == PieceStyle::Hidden && app.editor().is_none() {
        return Board::new();
    }
    let mut board = app.screen.rules().board();
    if let Some(piece) = app.hand.dragged().and_then(|from| board.remove(from)) {
        board.remove(app.hand.cursor);
        board.place(piece, app.hand.cursor).ok();
    }
    board
}

fn ask_for_room(area: Rect, canvas: &mut Canvas) {
    let (width, height) = layout::SMALLEST;
    let text = format!("Arbiter needs more room: at least {width}×{height}.");
    let lines = canvas::wrap(&Line::styled(text, Style::new()), area.width);
    let top = area.height.saturating_sub(lines.len() as u16) / 2;
    canvas.lines(canvas::below(area, top), lines.into_iter().map(Line::centered));
}
