//! Drawing the screen. It only reads the state.

use arbiter::engine::{Board, Square};
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::Line,
};

use super::{
    app::App,
    moving::candidates,
    status_line::{draw_footer, draw_status},
};
use crate::ui::{
    board::{
        draw::{draw_board, draw_labels},
        marks::{Mark, Marks},
    },
    canvas::{Canvas, below, wrap},
    input::mouse::Target,
    layout::{Layout, SMALLEST},
    look::{PieceStyle, ascii},
    notice::Notice,
    rules::Destination,
};

/// The activity's panel on a blank screen. It is drawn again only when more than the cursor has
/// changed, so a long game costs no more than a short one.
#[derive(Default)]
pub struct PanelLayer {
    cells: Buffer,
    revision: Option<u64>,
}

/// Draws the whole screen, and says where the terminal's own cursor belongs.
pub fn draw(app: &App, panel: &mut PanelLayer, buffer: &mut Buffer) -> Option<Position> {
    let (area, layout) = (buffer.area, layout(app, buffer.area));
    if (panel.revision, panel.cells.area) != (Some(app.revision), area) {
        panel.cells.reset();
        panel.cells.resize(area);
        panel.revision = Some(app.revision);
        if let Some(layout) = &layout {
            app.activity.draw(&mut Canvas::new(&mut panel.cells, &app.cx.look), layout, &app.cx);
        }
    }
    buffer.content.clone_from(&panel.cells.content);
    let mut canvas = Canvas::new(buffer, &app.cx.look);
    match &layout {
        Some(layout) => compose(app, layout, &mut canvas),
        None => ask_for_room(area, &mut canvas),
    }
    let caret = canvas.caret;
    if !app.cx.look.unicode {
        ascii::transliterate(buffer);
    }
    caret
}

/// What is under the mouse. It is found by drawing, so it cannot differ from what is seen.
pub fn target_at(app: &App, area: Rect, position: Position) -> Target {
    let mut unseen = Buffer::empty(area);
    let mut canvas = Canvas::new(&mut unseen, &app.cx.look);
    if let Some(layout) = layout(app, area) {
        app.activity.draw(&mut canvas, &layout, &app.cx);
        compose(app, &layout, &mut canvas);
    }
    canvas.target_at(position)
}

fn layout(app: &App, area: Rect) -> Option<Layout> {
    let layout = Layout::new(area, &app.cx.look)?;
    Some(Layout { grid: layout.grid.flipped(app.cx.hand.flipped), ..layout })
}

/// All but the panel.
fn compose(app: &App, layout: &Layout, canvas: &mut Canvas) {
    let cx = &app.cx;
    let (grid, status) = (layout.grid, app.status(Some(layout.panel)));
    draw_board(canvas, grid, &shown_pieces(app), &marks(app, status.as_ref()));
    for square in Square::all() {
        canvas.target(grid.reach(square), Target::Square(square));
    }
    draw_labels(canvas, grid, cx.labels, Some(cx.hand.cursor));
    draw_status(canvas, layout.status, status.as_ref(), app);
    draw_footer(canvas, layout.footer, app);
    for dialog in &app.dialogs {
        canvas.caret = None;
        dialog.draw(canvas, layout, cx);
    }
}

fn marks(app: &App, status: Option<&Notice>) -> Marks {
    let (activity, cx) = (&*app.activity, &app.cx);
    let mut marks = Marks::new(cx.prompt.is_none().then_some(cx.hand.cursor), cx.hand.flipped);
    activity.mark_under(&mut marks);
    if let Some(notice) = status {
        marks.set(notice.line, Mark::Line);
        marks.set(notice.blame, Mark::Blame);
    }
    marks.set(activity.rules().check(), Mark::Check);
    let mut destinations = Vec::from_iter(candidates(activity, cx).into_iter().map(|(it, _)| it));
    if let Some(from) = cx.hand.held
        && cx.settings().destinations
        && activity.follows_rules()
    {
        destinations.extend(activity.rules().destinations(from));
    }
    for Destination { from, to, captures } in destinations {
        marks.set([from], Mark::Selected);
        marks.set([to], if captures { Mark::Capture } else { Mark::Destination });
    }
    marks.set(cx.hand.held, Mark::Selected);
    activity.mark_over(&mut marks);
    marks
}

/// A dragged piece travels with the mouse.
fn shown_pieces(app: &App) -> Board {
    if app.cx.look.pieces == PieceStyle::Hidden && !app.activity.always_shows_pieces() {
        return Board::new();
    }
    let mut board = app.activity.rules().board();
    if let Some(piece) = app.cx.hand.dragged().and_then(|from| board.remove(from)) {
        board.remove(app.cx.hand.cursor);
        board.place(piece, app.cx.hand.cursor).ok();
    }
    board
}

fn ask_for_room(area: Rect, canvas: &mut Canvas) {
    let (width, height) = SMALLEST;
    let text = format!("Arbiter needs more room: at least {width}×{height}.");
    let lines = wrap(&Line::styled(text, Style::new()), area.width);
    let top = area.height.saturating_sub(lines.len() as u16) / 2;
    canvas.lines(below(area, top), lines.into_iter().map(Line::centered));
}
