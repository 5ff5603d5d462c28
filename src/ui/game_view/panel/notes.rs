//! What is noted on the current move: its alternatives, evaluation, arrows and comment.

use ratatui::{
    style::Style,
    text::{Line, Span},
};

use crate::ui::{canvas::wrap, game_view::state::GameView, look::Look, narration};

/// In characters. More than any panel shows.
const LONGEST_COMMENT: usize = 3000;

pub fn lines(look: &Look, view: &GameView, width: u16) -> Vec<Line<'static>> {
    let (game, palette) = (view.game(), &look.palette);
    let mut lines = Vec::new();
    if let siblings @ [_, _, ..] = view.siblings() {
        let names = siblings.iter().flat_map(|&id| {
            let style =
                if id == game.current() { Style::new().bold().underlined() } else { Style::new() };
            [Span::styled(narration::move_name(game, id), style), "  ".into()]
        });
        lines.push(Line::from_iter([Span::styled("› ", palette.accent)].into_iter().chain(names)));
    } else if !view.state.is_on_main_line(game.current()) {
        lines.push(Line::styled("In a variation", palette.muted));
    }
    let notes = game[game.current()].notes();
    lines.extend(narration::signs(notes).map(|signs| Line::styled(signs, palette.muted)));
    lines.extend(narration::people_comment(notes, LONGEST_COMMENT).map(Line::raw));
    // The status line has the coach's words already.
    if view.review.remark(game, false).is_none() {
        lines.extend(narration::review_comment(notes).map(|it| Line::styled(it, palette.muted)));
    }
    lines.iter().flat_map(|line| wrap(line, width)).collect()
}
