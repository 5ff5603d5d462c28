//! The frame of every dialog, and the small ones.

use arbiter::engine::Piece;
use ratatui::{
    layout::{Margin, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Block, BorderType},
};
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::{Canvas, row, window},
    grid::Grid,
    marks::Mark,
    status::draw_hints,
    tile::{Tile, draw_tile},
};
use crate::ui::{
    dialog::{Menu, Promotion},
    message::Target,
    notice::capitalized,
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

pub fn draw_menu(canvas: &mut Canvas, over: Rect, menu: &Menu) {
    let widest = menu.items.iter().map(|(label, _)| label.width()).max().unwrap_or(0);
    let size = (widest.max(24) as u16 + 2, menu.items.len() as u16);
    let inside = frame(canvas, over, size, menu.title, &[("Enter", "choose"), ("Esc", "close")]);
    let shown = window(menu.items.len(), menu.selected, inside.height);
    for (area, (index, (label, _))) in
        inside.rows().zip(menu.items.iter().enumerate().skip(shown.start))
    {
        let style =
            if index == menu.selected { canvas.look.palette.chosen() } else { Style::new() };
        canvas.line(area, Line::styled(format!(" {label}"), style));
        canvas.target(area, Target::Item(index));
    }
}

pub fn draw_promotion(canvas: &mut Canvas, grid: Grid, promotion: &Promotion) {
    let has_pixels = grid.pitch.1 >= 3 && canvas.look.palette.has_color();
    let (width, height) = if has_pixels { grid.pitch } else { (7, 3) };
    let size = (4 * (width + 1) - 1, height + 1);
    let hints = [("q r b n", "choose"), ("Esc", "cancel")];
    let inside = frame(canvas, grid.area(), size, "Promote to", &hints);
    let roles = promotion.moves.iter().filter_map(|mv| mv.promotion());
    for (index, role) in roles.enumerate() {
        let cells = Rect::new(inside.x + index as u16 * (width + 1), inside.y, width, height);
        let has_cursor = index == promotion.selected;

        let piece = Some(Piece::new(promotion.color, role));
        draw_tile(canvas, cells, Tile { piece, is_light: true, mark: Mark::Plain, has_cursor });
        canvas.target(Rect { height: height + 1, ..cells }, Target::Item(index));
        let style = if has_cursor { canvas.look.palette.accent } else { Style::new() };
        let name = Line::styled(capitalized(role.name()), style).centered();
        canvas.line(Rect { y: cells.bottom(), ..cells }, name);
    }
}
