//! The panel beside a guessed game: the question or the answer, the moves so far, and the score.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    GuessActivity,
    speech::{origin, remarks, score, task},
};
use crate::ui::{
    activity::Context,
    canvas::{Canvas, below, cut, row, wrap},
    commands::Action,
    widgets::{hints::button, move_list::draw_moves},
};

pub fn draw(canvas: &mut Canvas, area: Rect, it: &GuessActivity, cx: &Context) {
    let palette = &canvas.look.palette;
    let last = area.height.saturating_sub(1);
    canvas.line(area, Span::styled(cut(&it.title, area.width), Style::new().bold()));
    canvas.rule(row(area, 1));
    canvas.rule(row(area, last.saturating_sub(1)));
    if it.guessing.guesses > 0 {
        canvas.line(row(area, last), score(it));
    }

    let body = below(Rect { height: last.saturating_sub(1), ..area }, 2);
    let mut lines = wrap(&Line::styled(task(it, cx), palette.accent), body.width);
    for remark in remarks(it, cx) {
        lines.extend((body.height > 10).then(Line::default));
        lines.extend(wrap(&Line::raw(remark), body.width));
    }
    let is_waiting = !it.asks_for_a_move();
    let room = usize::from(body.height).saturating_sub(is_waiting.into());
    if lines.len() + 4 <= room {
        lines.splice(
            ..0,
            [Line::styled(cut(&origin(it), body.width), palette.muted), Line::default()],
        );
    }
    lines.truncate(room);
    let used = lines.len() as u16;
    canvas.lines(body, lines);
    if is_waiting {
        let foot = row(body, (used + 1).min(body.height.saturating_sub(1)));
        button(canvas, foot, &cx.keymap, Action::Choose, "go on");
    } else if used + 1 < body.height {
        draw_moves(canvas, below(body, used + 1), &it.guessing.game);
    }
}
