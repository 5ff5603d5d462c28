//! One square: its piece and its marks, at any size.

use arbiter::engine::{Color as Side, Piece, Role};
use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use super::marks::Mark;
use crate::ui::{
    canvas::Canvas,
    look::{Palette, PieceStyle, Wash, art},
};

/// All that is drawn in one square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    pub piece: Option<Piece>,
    pub is_light: bool,
    pub mark: Mark,
    pub cursor: Cursor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cursor {
    Absent,
    /// While something else is being pointed at.
    Faint,
    Plain,
}

impl From<bool> for Cursor {
    fn from(is_here: bool) -> Cursor {
        if is_here { Cursor::Plain } else { Cursor::Absent }
    }
}

impl Tile {
    fn has_cursor(self) -> bool {
        self.cursor != Cursor::Absent
    }

    pub fn ground(self, palette: &Palette) -> Color {
        let wash = if self.cursor == Cursor::Plain && !self.mark.is_weighty() {
            Wash::Cursor
        } else {
            self.mark.wash()
        };
        palette.square(wash, self.is_light)
    }
}

pub fn centre(cells: Rect) -> (u16, u16) {
    (cells.x + (cells.width - 1) / 2, cells.y + (cells.height - 1) / 2)
}

pub(super) fn draw_text_tile(canvas: &mut Canvas, cells: Rect, mut tile: Tile) {
    let palette = &canvas.look.palette;
    let ground = tile.ground(palette);
    canvas.paint(cells, ground);
    match (tile.piece, tile.mark) {
        (Some(piece), _) => draw_piece(canvas, cells, piece, ground),
        (None, Mark::Destination | Mark::Capture) => draw_dot(canvas, cells, ground),
        (None, Mark::Plain) if !palette.has_color() && !tile.is_light => {
            canvas.fill(cells, "░", Style::new().dim());
        }
        (None, _) => {}
    }
    if tile.piece.is_none()
        && tile.mark == Mark::Target
        && cells.height >= 3
        && canvas.look.pieces == PieceStyle::Pixels
    {
        draw_goal(canvas, cells, ground);
        tile.mark = Mark::Plain;
    }
    let sign = match tile.mark {
        Mark::Noted(_, sign) => Some(sign),
        Mark::Target => Some(TARGET),
        _ => None,
    };
    if let (None, Some(sign)) = (tile.piece, sign) {
        let (x, y) = centre(cells);
        canvas.put(x, y, sign, bright(canvas));
        tile.mark = Mark::Plain;
    }
    match (cells.width, cells.height) {
        (..=2, _) => draw_mark_beside(canvas, cells, tile),
        (_, ..=2) => draw_marks_around(canvas, cells, tile),
        _ => draw_marks_on_edges(canvas, cells, tile, ground),
    }
}

/// Without half blocks nothing can be centred in an even number of rows, so it is drawn in two.
fn takes_two_rows(cells: Rect) -> bool {
    cells.height.is_multiple_of(2)
}

fn draw_piece(canvas: &mut Canvas, cells: Rect, piece: Piece, ground: Color) {
    let look = canvas.look;
    let ink = look.palette.piece(piece.color());
    if look.pieces == PieceStyle::Pixels
        && let Some(rows) = art::piece(piece.role(), cells.height)
    {
        return draw_art(canvas, cells, rows, ink, ground);
    }
    let (x, y) = centre(cells);
    let style = if look.has_letters || look.palette.is_paper() {
        look.palette.letter(piece.color())
    } else {
        Style::new().fg(ink)
    };
    canvas.put(x, y, look.symbol(piece), style);
    if takes_two_rows(cells) {
        let foot = if piece.role() == Role::Pawn { " ^ " } else { "/_\\" };
        for (x, c) in (x - 1..).zip(foot.chars()) {
            canvas.put_char(x, y + 1, c, style);
        }
    }
}

fn draw_dot(canvas: &mut Canvas, cells: Rect, ground: Color) {
    let (ink, (x, y)) = (canvas.look.palette.dot(), centre(cells));
    if !canvas.look.unicode && takes_two_rows(cells) {
        draw_art(canvas, cells, &[".-.", "'-'"], ink, ground);
    } else if cells.height >= 3 && cells.width.is_multiple_of(2) {
        draw_art(canvas, cells, art::dot(cells.height), ink, ground);
    } else {
        canvas.put(x, y, "●", Style::new().fg(ink));
    }
}

/// A diamond of half blocks, as large as the square allows.
fn draw_goal(canvas: &mut Canvas, cells: Rect, ground: Color) {
    let (ink, width, height) = (canvas.look.palette.piece(None), cells.width, 2 * cells.height);
    let color = |x: u16, y: u16| {
        let distance = (2 * x + 1).abs_diff(width) + (2 * y + 1).abs_diff(height);
        if distance <= (height * 3 / 4).max(5) { ink } else { ground }
    };
    for (x, y) in (0..width).flat_map(|x| (0..cells.height).map(move |y| (x, y))) {
        put_halves(canvas, cells.x + x, cells.y + y, [color(x, 2 * y), color(x, 2 * y + 1)]);
    }
}

pub(super) fn put_halves(canvas: &mut Canvas, x: u16, y: u16, [upper, lower]: [Color; 2]) {
    canvas.put(x, y, if upper == lower { " " } else { "▄" }, Style::new().bg(upper).fg(lower));
}

fn draw_art(canvas: &mut Canvas, cells: Rect, rows: &[&str], ink: Color, ground: Color) {
    let top = cells.y + (cells.height - rows.len() as u16) / 2;
    let mut previous = "";
    for (y, row) in (top..).zip(rows) {
        let left = cells.x + cells.width.saturating_sub(row.chars().count() as u16) / 2;
        let above = previous.chars().chain(std::iter::repeat(' '));
        for ((x, block), above) in (left..).zip(row.chars()).zip(above) {
            if block != ' ' {
                draw_block(canvas, (x, y), art::printed(block, above), ink, ground);
            }
        }
        previous = row;
    }
}

fn draw_block(
    canvas: &mut Canvas,
    (x, y): (u16, u16),
    printed: (char, bool),
    ink: Color,
    ground: Color,
) {
    let (fg, bg) = if printed.1 { (ground, ink) } else { (ink, ground) };
    canvas.put_char(x, y, printed.0, Style::new().fg(fg).bg(bg));
}

const TARGET: &str = "◆";
const CURSOR: [&str; 3] = ["[", "]", "◂"];

/// A mark's characters: left of the piece, right of it, and alone in the smallest squares.
fn shape(mark: Mark) -> Option<[&'static str; 3]> {
    match mark {
        Mark::Selected => Some(["›", "‹", "="]),
        Mark::Capture => Some(["(", ")", "×"]),
        Mark::Check => Some(["+", "+", "+"]),
        Mark::Blame => Some(["!", "!", "!"]),
        Mark::Target => Some([TARGET; 3]),
        Mark::Line => Some(["-", "-", "-"]),
        Mark::Noted(_, sign) => Some([" ", sign, sign]),
        Mark::LastMove => Some(["·", "·", "·"]),
        Mark::Plain | Mark::Destination => None,
    }
}

/// Marks that only remind are dark, and those that call for attention are bright.
fn mark_style(canvas: &Canvas, mark: Mark) -> Style {
    if mark.is_weighty() {
        bright(canvas)
    } else {
        Style::new().fg(canvas.look.palette.piece(Some(Side::Black)))
    }
}

fn bright(canvas: &Canvas) -> Style {
    canvas.look.palette.letter(Some(Side::White)).not_dim()
}

fn cursor_style(canvas: &Canvas, tile: Tile) -> Style {
    if tile.cursor == Cursor::Faint { mark_style(canvas, Mark::Plain) } else { bright(canvas) }
}

fn draw_mark_beside(canvas: &mut Canvas, cells: Rect, tile: Tile) {
    let is_weighty = tile.mark.is_weighty();
    if tile.has_cursor() && !is_weighty {
        canvas.put(cells.x + 1, cells.y, CURSOR[2], cursor_style(canvas, tile));
    } else if let Some([_, _, alone]) = shape(tile.mark) {
        canvas.put(cells.x + 1, cells.y, alone, mark_style(canvas, tile.mark));
    }
    if tile.has_cursor() && !canvas.look.palette.has_color() {
        canvas.restyle(cells, Style::new().reversed());
    } else if tile.has_cursor() && is_weighty {
        canvas.restyle(cells, Style::new().underlined());
    }
}

fn draw_marks_around(canvas: &mut Canvas, cells: Rect, tile: Tile) {
    let (x, y) = centre(cells);
    if let Some([left, right, _]) = shape(tile.mark) {
        canvas.put(x - 1, y, left, mark_style(canvas, tile.mark));
        canvas.put(x + 1, y, right, mark_style(canvas, tile.mark));
    }
    if !tile.has_cursor() {
        return;
    }
    for y in y..cells.bottom() {
        canvas.put(x - 2, y, CURSOR[0], cursor_style(canvas, tile));
        canvas.put(x + 2, y, CURSOR[1], cursor_style(canvas, tile));
    }
    if !canvas.look.palette.has_color() {
        canvas.restyle(Rect { x: x - 2, width: 5, ..cells }, Style::new().reversed().not_dim());
    }
}

/// The pixel pieces leave the first and last column of a square free for these.
fn draw_marks_on_edges(canvas: &mut Canvas, cells: Rect, tile: Tile, ground: Color) {
    let (left, right, top, bottom) = (cells.x, cells.right() - 1, cells.y, cells.bottom() - 1);
    let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
    let has_blocks = canvas.look.unicode && canvas.look.palette.has_color();
    let dark = canvas.look.palette.piece(Some(Side::Black));
    let style = mark_style(canvas, tile.mark);
    match (tile.mark, shape(tile.mark)) {
        (Mark::Capture, _) if has_blocks && !tile.has_cursor() => {
            for (corner, block) in corners.into_iter().zip("▛▜▙▟".chars()) {
                draw_block(canvas, corner, art::printed(block, ' '), dark, ground);
            }
        }
        (Mark::LastMove, _) => {
            for (x, y) in corners {
                canvas.put(x, y, "·", style);
            }
        }
        (mark, Some([open, close, _])) => {
            let (open, close) = if mark == Mark::Selected { ("▸", "◂") } else { (open, close) };
            for y in centre(cells).1..=top + cells.height / 2 {
                canvas.put(left, y, open, style);
                canvas.put(right, y, close, style);
            }
        }
        (_, None) => {}
    }
    if tile.has_cursor() {
        let style = cursor_style(canvas, tile).bg(ground);
        let symbols =
            if canvas.look.unicode { ["┏", "┓", "┗", "┛"] } else { ["[", "]", "[", "]"] };
        for ((x, y), symbol) in corners.into_iter().zip(symbols) {
            canvas.put(x, y, symbol, style);
        }
    }
}
