//! The help: every key that works now, and what the marks mean.

use arbiter::engine::{Color, Piece, Role};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, below, right_of, row, window},
    dialog::frame,
    marks::Mark,
    tile::{Tile, draw_tile},
};
use crate::ui::{dialog::Help, keymap::Keymap, message::Target};

const COLUMN: u16 = 36;
const LEGEND: [(Mark, &str); 7] = [
    (Mark::Plain, "cursor"),
    (Mark::Selected, "in hand"),
    (Mark::Destination, "can go here"),
    (Mark::Capture, "can capture"),
    (Mark::LastMove, "last move"),
    (Mark::Check, "in check"),
    (Mark::Blame, "to blame"),
];

pub fn draw(canvas: &mut Canvas, help: &Help, keymap: &Keymap) {
    let (screen, palette) = (canvas.area(), &canvas.look.palette);
    let columns = if screen.width >= 2 * COLUMN + 4 { 2 } else { 1 };
    let rows = help.actions.len().div_ceil(columns.into());
    let legend_rows = LEGEND.len().div_ceil(2 * usize::from(columns)) as u16;
    let size = (columns * COLUMN, rows as u16 + 1 + legend_rows);
    let hints = [("↑↓", "choose"), ("Enter", "do it"), ("Esc", "close")];
    let inside = frame(canvas, screen, size, "Keys", &hints);
    let height = inside.height.saturating_sub(legend_rows + 1);
    let shown = window(rows, help.selected % rows, height);
    for (index, &action) in
        help.actions.iter().enumerate().filter(|(i, _)| shown.contains(&(i % rows)))
    {
        let area = right_of(
            row(inside, (index % rows - shown.start) as u16),
            (index / rows) as u16 * COLUMN,
        );
        let area = Rect { width: area.width.min(COLUMN), ..area };
        let keys = Span::styled(format!(" {:<12} ", keymap.help_label(action)), palette.accent);
        canvas.line(area, Line::from_iter([keys, action.binding().help.into()]));
        canvas.target(area, Target::Item(index));
        if index == help.selected {
            canvas.restyle(area, palette.chosen());
        }
    }
    if shown.end < rows {
        canvas.line(row(inside, height), Span::styled(" ↓ more", palette.muted));
    }
    draw_legend(canvas, below(inside, height + 1), 2 * columns);
}

fn draw_legend(canvas: &mut Canvas, area: Rect, per_row: u16) {
    for (index, (mark, meaning)) in (0..).zip(LEGEND) {
        let place = right_of(row(area, index / per_row), index % per_row * COLUMN / 2 + 1);
        let piece = match mark {
            Mark::Destination => None,
            Mark::Check => Some(Piece::new(Color::White, Role::King)),
            Mark::Capture | Mark::Blame => Some(Piece::new(Color::Black, Role::Bishop)),
            _ => Some(Piece::new(Color::White, Role::Knight)),
        };
        let has_cursor = mark == Mark::Plain;

        let cells = Rect { width: 5, height: 1, ..place };
        draw_tile(canvas, cells, Tile { piece, is_light: true, mark, has_cursor });
        canvas.line(right_of(place, 6), Span::styled(meaning, Style::new()));
    }
}
