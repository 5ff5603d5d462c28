//! What is noted on the current move: its alternatives, evaluation, arrows and comment.

use ratatui::{
    style::Style,
    text::{Line, Span},
};

use crate::ui::{look::Look, narration, screen::Play, view::canvas::wrap};

pub fn lines(look: &Look, play: &Play, width: u16) -> Vec<Line<'static>> {
    let (game, palette) = (&play.game, &look.palette);
    let mut lines = Vec::new();
    if let siblings @ [_, _, ..] = play.siblings() {
        let names = siblings.iter().flat_map(|&id| {
            let style =
                if id == game.current() { Style::new().bold().underlined() } else { Style::new() };
            [Span::styled(narration::move_name(game, id), style), "  ".into()]
        });
        lines.push(Line::from_iter([Span::styled("› ", palette.accent)].into_iter().chain(names)));
    } else if play.is_in_variation() {
        lines.push(Line::styled("In a variation", palette.muted));
    }
    let notes = game[game.current()].notes();
    lines.extend(narration::signs(notes).map(|signs| Line::styled(signs, palette.muted)));
    lines.extend(narration::comment(notes).map(Line::raw));
    lines.iter().flat_map(|line| wrap(line, width)).collect()
}
