//! The panel beside a repertoire: the chapter, the line so far, and how much is left.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    speech::{last_comment, left},
    state::RepertoireActivity,
};
use crate::{
    printable::printable,
    ui::{
        activity::Context,
        canvas::{Canvas, below, cut, row, wrap},
        narration,
        widgets::move_list::draw_moves,
    },
};

pub fn draw(canvas: &mut Canvas, area: Rect, drill: &RepertoireActivity, cx: &Context) {
    let (palette, session) = (&canvas.look.palette, &drill.session);
    let last = area.height.saturating_sub(1);
    canvas.line(area, Span::styled(cut(&drill.title, area.width), Style::new().bold()));
    canvas.rule(row(area, 1));
    let (due, new) = session.left();
    let done = usize::from(area.width) * session.right / (session.right + due + new).max(1);
    let done = if due + new == 0 { area.width } else { done as u16 };
    canvas.rule(row(area, last.saturating_sub(1)));
    canvas.fill(Rect { width: done, ..row(area, last.saturating_sub(1)) }, "━", palette.good);
    canvas.line(row(area, last), cut(&left(session), area.width));

    let mut body = below(Rect { height: last.saturating_sub(1), ..area }, 2);
    let chapter = session.chapter().and_then(|it| it.tag("ChapterName").or(it.tag("Event")));
    let chapter =
        chapter.filter(|it| *it != "?").map(|it| printable(&cut(it, area.width)).into_owned());
    let opening = narration::opening(&session.game, cx.user.is_beginner());
    for heading in chapter.into_iter().chain(opening).take(usize::from(body.height / 5)) {
        canvas.line(body, Span::styled(cut(&heading, body.width), palette.muted));
        body = below(body, 1);
    }
    body = below(body, u16::from(body.height > 16));
    let mut comment =
        last_comment(session).map(|it| wrap(&Line::raw(it), body.width)).unwrap_or_default();
    comment.truncate(usize::from(body.height * 2 / 3));
    let height = body.height - comment.len() as u16;
    let gap = u16::from(!comment.is_empty() && height > 3);
    canvas.lines(below(body, height), comment);
    draw_moves(canvas, Rect { height: height - gap, ..body }, &session.game);
}
