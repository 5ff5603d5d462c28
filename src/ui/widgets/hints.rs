//! Keys with what they do, which a click presses.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use crate::ui::{
    canvas::{Canvas, right_of},
    commands::{Action, keymap::Keymap},
    input::mouse::Target,
};

/// As many hints as fit. The last `essential` ones are the last to go.
pub fn draw_hints(canvas: &mut Canvas, area: Rect, hints: &[(String, &str)], essential: usize) {
    let palette = &canvas.look.palette;
    let mut hints = hints.to_vec();
    let width = |hints: &[(String, &str)]| {
        hints.iter().map(|(key, hint)| key.width() + hint.width() + 3).sum::<usize>()
    };
    while width(&hints) > usize::from(area.width) + 2 {
        hints.remove(hints.len().saturating_sub(essential + 1));
    }
    let mut rest = area;
    for (key, hint) in hints {
        let hint = Span::styled(format!(" {hint}  "), palette.muted);
        let line = Line::from_iter([Span::styled(&key, palette.accent), hint]);
        let width = line.width() as u16;
        if let Ok(key) = key.parse() {
            canvas.target(Rect { width: width - 2, ..rest }, Target::Key(key));
        }
        canvas.line(rest, line);
        rest = right_of(rest, width);
    }
}

/// One key and its label.
pub fn button(canvas: &mut Canvas, area: Rect, keymap: &Keymap, action: Action, label: &str) {
    let key = Span::styled(keymap.label(action), canvas.look.palette.accent);
    canvas.line(area, Line::from_iter([key, " ".into(), label.into()]));
    if let Some(key) = keymap.keys(action).next() {
        canvas.target(area, Target::Key(key));
    }
}
