//! The moves of the current line.

use std::cmp::Ordering;

use arbiter::{
    engine::Color,
    game::{Game, NodeId, Notes},
};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use crate::ui::{
    canvas::{Canvas, right_of, window},
    input::mouse::Target,
    look::Palette,
    narration::{assessment, move_name},
};

pub fn draw_moves(canvas: &mut Canvas, area: Rect, game: &Game) {
    let palette = &canvas.look.palette;
    let start = game[NodeId::START].position();
    let line = game.current_line();
    // A game that Black begins leaves White's first place empty.
    let gap = usize::from(start.turn() == Color::Black && !line.is_empty());
    let rows = (line.len() + gap).div_ceil(2);
    let current = line.iter().position(|&id| id == game.current());
    let on_main_line = line.iter().zip(game.main_line()).take_while(|(a, b)| *a == b).count();
    let digits = (start.move_number() as usize + rows).to_string().len().max(2) as u16;
    let column = (area.width.saturating_sub(digits + 1) / 2).min(12);
    let shown = window(rows, current.map_or(0, |ply| (ply + gap) / 2), area.height);
    for (area, index) in area.rows().zip(shown) {
        let number = format!("{:>1$}.", start.move_number() as usize + index, digits.into());
        canvas.line(area, Span::styled(number, palette.muted));
        for half in 0..2 {
            let cell = Rect { width: column, ..right_of(area, digits + 1 + half * column) };
            let Some(ply) = (2 * index + usize::from(half)).checked_sub(gap) else {
                canvas.line(cell, Span::styled(" …", palette.muted));
                continue;
            };
            let Some(&id) = line.get(ply) else { break };
            let graded = grade_style(palette, game[id].notes());
            let style = match Some(ply).cmp(&current) {
                Ordering::Less => graded.unwrap_or_default(),
                Ordering::Equal => graded.map_or(palette.chosen(), |it| palette.chip(it)),
                Ordering::Greater => graded.unwrap_or(palette.muted),
            };
            let style = if ply < on_main_line { style } else { style.italic() };
            let standing = assessment(game[id].notes(), canvas.look.unicode).unwrap_or_default();
            let name = Span::styled(format!(" {}{standing} ", move_name(game, id)), style);
            canvas.target(cell, Target::Move(ply));
            canvas
                .line(cell, Line::from_iter([name, Span::styled(sign(game, id), palette.accent)]));
        }
    }
}

/// The colour of a move that is judged good or bad.
pub fn grade_style(palette: &Palette, notes: &Notes) -> Option<Style> {
    notes.shown_nags().find_map(|nag| match nag {
        1 | 3 => Some(palette.good),
        2 => Some(palette.mistake),
        4 => Some(palette.blunder),
        6 => Some(palette.inaccuracy),
        _ => None,
    })
}

fn has_words(notes: &Notes) -> bool {
    let reviewed =
        notes.review.as_ref().is_some_and(|it| !it.text.is_empty() || !it.summary.is_empty());
    reviewed || !notes.comment.is_empty() || !notes.after_variations.is_empty()
}

/// Shows that a move has alternatives, or else a comment.
fn sign(game: &Game, id: NodeId) -> &'static str {
    match game[id].parent().map_or(0, |parent| game[parent].children().len()) {
        2.. => "›",
        _ if has_words(game[id].notes()) => "·",
        _ => "",
    }
}
