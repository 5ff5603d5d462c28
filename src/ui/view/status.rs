//! The lines under the board: what just happened, and the keys to press next.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, below, cut, right_of, wrap};
use crate::{
    printable::printable,
    ui::{
        app::App,
        keymap::Action,
        look::PieceStyle,
        message::Target,
        narration,
        notice::{Notice, Tone},
    },
};

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let muted = canvas.look.palette.muted;
    let status = super::lesson::status(canvas, app);
    let lines = status.map(|it| wrap(&styled(canvas, &it), area.width)).unwrap_or_default();
    let rows = lines.len().min(area.bottom().into()) as u16;
    if rows > area.height {
        // A message is never cut off: it grows upwards.
        let tall = Rect { y: area.bottom() - rows, height: rows, ..area };
        canvas.clear(Rect { x: 0, width: canvas.area().width, ..tall });
        return canvas.lines(tall, lines);
    }
    canvas.lines(area, lines);
    if let Some(why) = app.saving_failure() {
        let warning = cut(&format!("Not saved: {}", printable(why)), area.width);
        canvas.line(below(area, rows), Span::styled(warning, canvas.look.palette.bad));
    } else if app.prompt.is_none() && app.look.pieces != PieceStyle::Hidden {
        let square = narration::square(app.screen.rules(), app.hand.cursor, app.labels);
        canvas.line(below(area, rows), Span::styled(square, muted));
    }
}

fn styled<'a>(canvas: &Canvas, notice: &'a Notice) -> Line<'a> {
    let palette = &canvas.look.palette;
    let tone = match notice.tone {
        Tone::Plain => palette.accent,
        Tone::Good => palette.good,
        Tone::Bad => palette.bad,
    };
    match (notice.heading, notice.tone) {
        ("", Tone::Plain) => Line::raw(&notice.text),
        ("", _) => Line::styled(&notice.text, tone),
        (heading, _) => {
            let heading = Span::styled(format!(" {heading} "), palette.chip(tone));
            Line::from_iter([heading, " ".into(), notice.text.as_str().into()])
        }
    }
}

pub fn draw_footer(canvas: &mut Canvas, area: Rect, app: &App) {
    if let Some(prompt) = &app.prompt {
        canvas.input(area, "Move › ", prompt, "e4, Nf3, e2e4, O-O");
        let keys = [("Enter".to_owned(), "play"), ("Esc".to_owned(), "close")];
        return draw_hints(canvas, right_of(area, 28), &keys, 1);
    }
    let actions = match app.hand.held {
        Some(_) => vec![Action::Up, Action::Next, Action::Choose, Action::Cancel],
        None => {
            let mut hints = app.screen.hints();
            hints.insert(hints.len().min(2), Action::Games);
            hints
        }
    };
    let actions = actions.into_iter().chain([Action::Help, Action::Quit]);
    let keys = app.keys();
    let hint = |action: Action| {
        let label = keys.label(action);
        let label =
            if label == "Arrows" && app.look.unicode { "←↑↓→".to_owned() } else { label };
        (app.offers(action) && !label.is_empty()).then(|| (label, action.binding().hint))
    };
    draw_hints(canvas, area, &actions.filter_map(hint).collect::<Vec<_>>(), 2);
}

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
