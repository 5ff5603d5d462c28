//! Sharing the screen between the board, the panel, the status line and the footer.

use ratatui::layout::Rect;

use super::{board::grid::Grid, look::Look};

pub const SMALLEST: (u16, u16) = (40, 16);
/// The columns for the ranks' labels.
const LABELS: u16 = 3;
const NARROWEST_PANEL: u16 = 18;
const WIDEST_PANEL: u16 = 72;
/// The rows of a panel that has to go under the board.
const LOWEST_PANEL: u16 = 7;
const STATUS_ROWS: u16 = 3;

#[derive(Debug, Clone, Copy)]
pub struct Layout {
    pub grid: Grid,
    pub panel: Rect,
    pub status: Rect,
    pub footer: Rect,
}

impl Layout {
    /// The layout with the largest board that fits.
    pub fn new(area: Rect, look: &Look) -> Option<Layout> {
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            return None;
        }
        Grid::sizes(look).find_map(|grid| side_by_side(area, grid).or_else(|| stacked(area, grid)))
    }
}

fn side_by_side(area: Rect, grid: Grid) -> Option<Layout> {
    let board = grid.area();
    let gap = (grid.pitch.1 + 1).min(5);
    let spare_columns = area.width.checked_sub(LABELS + board.width + gap + 1)?;
    let spare_rows = area.height.checked_sub(board.height + 1 + STATUS_ROWS + 1)?;
    let panel_width = Some(spare_columns.min(WIDEST_PANEL)).filter(|&it| it >= NARROWEST_PANEL)?;
    let left = (spare_columns - panel_width) / 2;
    let grid = grid.at(left + LABELS, spare_rows / 2 - u16::from(spare_rows > 3));
    let board = grid.area();
    // Half of a seam's row is blank, so the panel starts level with the first whole row.
    let panel = Rect::new(
        board.right() + gap,
        board.y,
        panel_width,
        board.height + u16::from(grid.pitch.1 == 1),
    );
    let status_top = board.bottom() + 1 + u16::from(spare_rows > 0);
    Some(with_text(area, grid, panel, left + 1, status_top))
}

fn stacked(area: Rect, grid: Grid) -> Option<Layout> {
    let board = grid.area();
    let left = area.width.checked_sub(LABELS + board.width + 1)? / 2;
    let panel_rows = area.height.checked_sub(board.height + 3 + STATUS_ROWS + 2)?;
    let grid = grid.at(left + LABELS, 0);
    let panel = Rect::new(grid.x, board.height + 2, board.width, panel_rows);
    (panel_rows >= LOWEST_PANEL).then(|| with_text(area, grid, panel, left + 1, panel.bottom() + 1))
}

fn with_text(area: Rect, grid: Grid, panel: Rect, left: u16, status_top: u16) -> Layout {
    let width = area.width - 2 * left;
    let footer = Rect::new(left, area.height - 1, width, 1);
    Layout {
        grid,
        panel,
        status: Rect::new(left, status_top, width, footer.y - status_top),
        footer,
    }
}
