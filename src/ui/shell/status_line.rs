//! The lines under the board: what just happened, and the keys to press next.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::app::App;
use crate::{
    printable::printable,
    training::practice::Kind,
    ui::{
        activity::Offer,
        canvas::{Canvas, below, cut, right_of, wrap},
        commands::Action,
        look::PieceStyle,
        narration,
        notice::{NOT_SAVED, Notice, Tone, Topic},
        widgets::hints::draw_hints,
    },
};

pub fn draw_status(canvas: &mut Canvas, area: Rect, status: Option<&Notice>, app: &App) {
    let muted = canvas.look.palette.muted;
    let cx = &app.cx;
    let lines = status.map(|it| wrap(&styled(canvas, it), area.width)).unwrap_or_default();
    let rows = lines.len().min(area.bottom().into()) as u16;
    if rows > area.height {
        // A message is never cut off: it grows upwards.
        let tall = Rect { y: area.bottom() - rows, height: rows, ..area };
        canvas.clear(Rect { x: 0, width: canvas.area().width, ..tall });
        return canvas.lines(tall, lines);
    }
    canvas.lines(area, lines);
    if let Some((_, why)) = cx.services.saver.failure(None)
        && status.is_none_or(|it| it.topic != Topic::Saving)
    {
        let warning = cut(&format!("{NOT_SAVED}: {}", printable(&why.to_string())), area.width);
        canvas.line(below(area, rows), Span::styled(warning, canvas.look.palette.bad));
    } else if cx.prompt.is_none()
        && app.activity.board().is_some()
        && cx.look.pieces != PieceStyle::Hidden
    {
        let square = narration::square(app.activity.rules(), cx.hand.cursor, cx.labels);
        canvas.line(below(area, rows), Span::styled(square, muted));
    }
}

/// Whether it stays within its area.
pub fn status_fits(canvas: &Canvas, area: Rect, status: Option<&Notice>) -> bool {
    status.is_none_or(|it| wrap(&styled(canvas, it), area.width).len() <= area.height.into())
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
    if let Some(prompt) = &app.cx.prompt {
        // The keys give way to a long line.
        let is_short = prompt.text().width() < 20;
        prompt.draw(canvas, area, "Move › ", "e4, Nf3, e2e4, O-O");
        let keys = [("Enter".to_owned(), "play"), ("Esc".to_owned(), "close")];
        if is_short {
            draw_hints(canvas, right_of(area, 28), &keys, 1);
        }
        return;
    }
    let actions = match app.cx.hand.held {
        Some(_) => vec![Action::Up, Action::Next, Action::Choose, Action::Cancel],
        None => {
            let mut hints = app.activity.footer();
            hints.insert(hints.len().min(2), Action::Games);
            hints.insert(hints.len().min(3), Action::Lesson);
            hints
        }
    };
    let actions = actions.into_iter().chain([Action::Home, Action::Help, Action::Quit]);
    let keys = &app.cx.keymap;
    let hint = |action: Action| {
        let label = keys.label(action);
        let label = if label == "Arrows" && app.cx.look.unicode {
            "←↑↓→".to_owned()
        } else {
            label
        };
        (app.offers(action) == Offer::Yes && !label.is_empty())
            .then_some((label, action.spec().hint))
    };
    let mut hints = Vec::from_iter(actions.filter_map(hint));
    // A game or a review has no last move that would lead on.
    if app
        .cx
        .workout_step()
        .is_some_and(|it| matches!(it.part().task.kind(), Kind::Review | Kind::Game))
    {
        hints.insert(0, (keys.label(Action::Today), "go on"));
    }
    // Pupils who share a computer must see whose progress this is.
    let name = app.cx.user.folders.as_ref().and_then(|it| it.profile.name()).map(|it| cut(it, 12));
    hints.extend(name.as_deref().map(|name| (keys.label(Action::Profile), name)));
    draw_hints(canvas, area, &hints, 3 + usize::from(name.is_some()));
}
