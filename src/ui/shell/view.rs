//! Drawing the screen. It only reads the state.

use arbiter::{
    engine::{Board, Square},
    game::ShapeColor,
};
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::Line,
};

use super::{
    app::App,
    banner::{draw_banner, make_room},
    move_line::candidates,
    painter::Drawn,
    status_line::{draw_footer, draw_status, status_fits},
};
use crate::ui::{
    activity::Layer,
    board::{
        draw::{draw_board, draw_labels, redraw_board, tiles},
        marks::{Mark, Marks},
        tile::Tile,
    },
    canvas::{Canvas, below, wrap},
    input::mouse::Target,
    layout::{Layout, SMALLEST},
    look::{PieceStyle, ascii},
    notice::Notice,
    rules::Destination,
};

/// What a frame showed, as far as a move of the cursor can change it.
pub struct Frame {
    revision: u64,
    area: Rect,
    tiles: [Tile; 64],
}

/// Draws the screen over the last frame. If only the cursor has moved since then, only what that
/// changes is drawn, so a key costs the same in a long game and in a large terminal.
pub fn draw(app: &App, last: &mut Option<Frame>, buffer: &mut Buffer) -> Drawn {
    let (area, look) = (buffer.area, &app.cx.look);
    let earlier = last.take().filter(|it| (it.revision, it.area) == (app.revision, area));
    let mut drawn = Drawn { changed: vec![area], graphics: look.graphics, ..Drawn::default() };
    if let Some(layout) = layout(app, area) {
        let status = app.status(Some(make_room(app, layout).1.panel));
        let marks = marks(app, status.as_ref());
        let tiles = tiles(&shown_pieces(app), &marks, layout.grid, look);
        let canvas = &mut Canvas::new(buffer, look);
        let is_simple = app.activity.board().is_some()
            && app.dialogs.is_empty()
            && app.cx.prompt.is_none()
            && look.graphics.is_none()
            && marks.shapes.is_empty()
            && status_fits(canvas, layout.status, status.as_ref());
        match earlier.filter(|_| is_simple) {
            Some(earlier) => {
                drawn.changed = redraw_board(canvas, layout.grid, &earlier.tiles, &tiles);
                drawn.changed.extend(draw_labels(
                    canvas,
                    layout.grid,
                    app.cx.labels,
                    Some(app.cx.hand.cursor),
                ));
                canvas.clear(layout.status);
                draw_status(canvas, layout.status, status.as_ref(), app);
                drawn.changed.push(layout.status);
            }
            None => {
                canvas.clear(area);
                compose(app, &layout, canvas);
            }
        }
        (drawn.caret, drawn.pictures) = (canvas.caret, std::mem::take(&mut canvas.pictures));
        *last = is_simple.then_some(Frame { revision: app.revision, area, tiles });
    } else {
        buffer.reset();
        ask_for_room(area, &mut Canvas::new(buffer, look));
    }
    if !look.unicode {
        ascii::transliterate(buffer);
    }
    drawn
}

/// What is under the mouse. It is found by drawing, so it cannot differ from what is seen.
pub fn target_at(app: &App, area: Rect, position: Position) -> Target {
    let mut unseen = Buffer::empty(area);
    let mut canvas = Canvas::new(&mut unseen, &app.cx.look);
    if let Some(layout) = layout(app, area) {
        compose(app, &layout, &mut canvas);
    }
    canvas.target_at(position)
}

fn layout(app: &App, area: Rect) -> Option<Layout> {
    let layout = Layout::new(area, &app.cx.look)?;
    let whole = Rect {
        x: layout.status.x,
        width: layout.status.width,
        ..layout.panel.union(layout.grid.area())
    };
    let panel = if app.activity.board().is_some() { layout.panel } else { whole };
    Some(Layout { grid: layout.grid.flipped(app.cx.hand.flipped), panel, ..layout })
}

fn compose(app: &App, layout: &Layout, canvas: &mut Canvas) {
    let cx = &app.cx;
    let (banner, own) = make_room(app, *layout);
    app.activity.draw(canvas, &own, cx);
    if let Some((area, running)) = banner.zip(cx.workout_step()) {
        draw_banner(canvas, area, running);
    }
    let (grid, status) = (layout.grid, app.status(Some(own.panel)));
    if app.activity.board().is_some() {
        let marks = marks(app, status.as_ref());
        let tiles = tiles(&shown_pieces(app), &marks, grid, &cx.look);
        draw_board(canvas, grid, &tiles, &marks.shapes, &app.motion.slides(cx.now));
        for square in Square::all() {
            canvas.target(grid.reach(square), Target::Square(square));
        }
        draw_labels(canvas, grid, cx.labels, Some(cx.hand.cursor));
    }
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
    marks.is_cursor_busy = cx.hand.is_busy || cx.hand.held.is_some();
    activity.mark(&mut marks, Layer::Under);
    if let Some(notice) = status {
        marks.set(notice.line, Mark::Line);
        for (mv, color) in [(notice.reply, ShapeColor::Red), (notice.better, ShapeColor::Green)] {
            if let Some(mv) = mv {
                marks.arrow(mv.from(), mv.to(), color);
            }
        }
        let unmarked = notice.attackers.into_iter().filter(|&it| {
            [notice.better, notice.reply]
                .into_iter()
                .flatten()
                .all(|mv| ![mv.from(), mv.to()].contains(&it))
        });
        marks.set(unmarked, Mark::Noted(ShapeColor::Yellow, "×"));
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
    activity.mark(&mut marks, Layer::Over);
    app.dialogs.iter().for_each(|it| it.mark(&mut marks, activity.rules()));
    marks
}

/// A dragged piece travels with the mouse.
fn shown_pieces(app: &App) -> Board {
    if app.cx.look.pieces == PieceStyle::Hidden
        && !app.activity.board().is_some_and(|it| it.always_shows_pieces)
    {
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
