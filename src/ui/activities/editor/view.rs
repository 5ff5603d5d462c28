//! The panel beside the editor: the palette, the turn and the castling rights.

use arbiter::engine::{Color, Wing};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::state::{Editor, ROLES, SIDES, piece};
use crate::ui::{
    board::{
        draw::draw_tile,
        marks::Mark,
        tile::{Cursor, Tile, centre},
    },
    canvas::{Canvas, right_of},
    commands::Action,
    input::mouse::Target,
};

/// The columns from which everything is spelled out.
const WIDE: u16 = 28;

#[derive(Clone, Copy)]
enum Row {
    Title,
    Rule,
    Gap,
    Letters,
    Side(usize),
    Advice,
    Turn,
    Castling(Color),
    Board,
}

/// Each row with its need: in a low panel, those with the least go first.
const ROWS: [(Row, u8); 14] = [
    (Row::Title, 4),
    (Row::Rule, 2),
    (Row::Letters, 6),
    (Row::Side(0), 6),
    (Row::Side(1), 6),
    (Row::Side(2), 6),
    (Row::Gap, 0),
    (Row::Advice, 3),
    (Row::Gap, 1),
    (Row::Turn, 6),
    (Row::Castling(Color::White), 6),
    (Row::Castling(Color::Black), 6),
    (Row::Gap, 1),
    (Row::Board, 5),
];

pub fn draw(canvas: &mut Canvas, area: Rect, editor: &Editor) {
    let palette = &canvas.look.palette;
    let rows = |least| ROWS.iter().filter(move |(_, need)| *need >= least);
    let least = (0..6).find(|&least| rows(least).count() <= area.height.into()).unwrap_or(6);
    let is_wide = area.width >= WIDE;
    for (area, &(row, _)) in area.rows().zip(rows(least)) {
        match row {
            Row::Title => canvas.line(area, Span::styled("Edit the position", Style::new().bold())),
            Row::Rule => canvas.rule(area),
            Row::Gap => {}
            Row::Letters => draw_letters(canvas, area),
            Row::Side(index) => draw_side(canvas, area, editor, index),
            Row::Advice => {
                let side = editor.side.map_or("no colour", Color::name);
                let advice = if is_wide { "Letters place pieces:" } else { "Placing" };
                canvas.line(area, Span::styled(format!("{advice} {side}"), palette.muted));
            }
            Row::Turn => {
                let turn = format!("{} to move", editor.turn());
                button(canvas, area, Action::Turn, turn.into());
            }
            Row::Castling(color) => draw_castling(canvas, area, editor, color),
            Row::Board => {
                let rest = button(canvas, area, Action::Clear, "clear".into());
                let start = if is_wide { "start position" } else { "start" };
                button(canvas, right_of(rest, u16::from(is_wide)), Action::Reset, start.into());
            }
        }
    }
}

/// Draws a key and what it does, and gives the rest of the row.
fn button(canvas: &mut Canvas, area: Rect, action: Action, label: Span) -> Rect {
    let key = action.spec().keys.split(' ').next().unwrap_or_default();
    let line = Line::from_iter([Span::styled(key, canvas.look.palette.accent), " ".into(), label]);
    let width = line.width() as u16;
    if let Ok(key) = key.parse() {
        canvas.target(Rect { width: width.min(area.width), ..area }, Target::Key(key));
    }
    canvas.line(area, line);
    right_of(area, width + 1)
}

/// The cells of one of the palette's columns.
fn column(area: Rect, index: usize) -> Rect {
    let (left, width) = match area.width {
        38.. => (8, 5),
        26.. => (8, 3),
        _ => (6, 2),
    };
    Rect { width, ..right_of(area, left + index as u16 * width) }
}

fn draw_letters(canvas: &mut Canvas, area: Rect) {
    button(canvas, area, Action::NextSide, "↓".into());
    for (index, role) in ROLES.into_iter().enumerate() {
        let ((x, y), letter) = (centre(column(area, index)), role.letter().to_ascii_lowercase());
        canvas.put_char(x, y, letter, canvas.look.palette.accent);
    }
}

fn draw_side(canvas: &mut Canvas, area: Rect, editor: &Editor, row: usize) {
    let (palette, side) = (&canvas.look.palette, SIDES[row]);
    let name = side.map_or("None".to_owned(), |color| color.to_string());
    let label = Rect { width: column(area, 0).x - area.x, ..area };
    let gap = if label.width > 6 { " " } else { "" };
    let (sign, style) =
        if side == editor.side { ("▸", palette.accent.bold()) } else { (" ", palette.muted) };
    canvas.line(label, Span::styled(format!("{sign}{gap}{name}"), style));
    canvas.target(label, Target::Item(row));
    for (index, role) in ROLES.into_iter().enumerate() {
        let is_brush = side == editor.side && editor.brush == Some(role);
        let mark = if is_brush { Mark::Selected } else { Mark::Plain };
        let (cells, piece) = (column(area, index), piece(side, role));
        let is_light = (index + row).is_multiple_of(2);
        draw_tile(
            canvas,
            cells,
            Tile { piece: Some(piece), is_light, mark, cursor: Cursor::Absent },
        );
        canvas.target(cells, Target::Piece(piece));
    }
}

fn draw_castling(canvas: &mut Canvas, area: Rect, editor: &Editor, color: Color) {
    let (palette, is_wide) = (&canvas.look.palette, area.width >= WIDE);
    let mut rest = area;
    for (wing, name) in [(Wing::King, "O-O"), (Wing::Queen, "O-O-O")] {
        let (sign, style) = match editor.castling(color, wing) {
            Some(true) => ("✓", palette.good),
            Some(false) => ("✗", Style::new()),
            None => ("·", palette.muted),
        };
        let label = match (is_wide, wing) {
            (true, Wing::King) => format!("{sign} {color} {name} "),
            (true, Wing::Queen) => format!("{sign} {name}"),
            (false, Wing::King) => format!("{sign}{} {name}", &color.to_string()[..1]),
            (false, Wing::Queen) => format!("{sign}{name}"),
        };
        rest = button(canvas, rest, Action::Castle(color, wing), Span::styled(label, style));
    }
}
