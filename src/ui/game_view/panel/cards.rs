//! What the panel offers after a game.

use arbiter::game::Outcome;
use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
    widgets::{Block, BorderType},
};

use crate::ui::{
    activity::Context,
    canvas::{Canvas, below, cut, right_of, wrap},
    game_view::{
        ending,
        state::{Additions, GameView},
    },
    widgets::hints::button,
};

const WIDEST_CARD: u16 = 44;

/// Draws at the foot of an area, and gives the rows that it took.
pub fn draw_end(
    canvas: &mut Canvas,
    area: Rect,
    outcome: Outcome,
    view: &GameView,
    own: &Additions,
    cx: &Context,
) -> u16 {
    let (palette, has_frame) = (&canvas.look.palette, area.height >= 11 && area.width >= 30);
    let (is_studying, offers) = (ending::is_studying(view), ending::offers(view, own));
    let is_won = view.own_side().is_none_or(|side| outcome.winner() == Some(side));
    let tone = if is_won { palette.good } else { palette.accent };
    let margin = if has_frame && !is_studying { Margin::new(2, 1) } else { Margin::new(0, 0) };
    let width = area.width.min(WIDEST_CARD);
    let score = Span::styled(format!(" {} ", outcome.score()), palette.chip(tone));
    let how = Span::styled(ending::headline(outcome, view), tone.bold());
    let has_room = margin.vertical == 0 && score.width() + how.width() < width.into();
    let how = if has_room { Line::from_iter([score.clone(), " ".into(), how]) } else { how.into() };
    let mut how = wrap(&how, width - 2 * margin.horizontal);
    if let Some(sentence) = own.rating.clone().filter(|_| !offers.is_empty()) {
        how.extend(wrap(&sentence.into(), width - 2 * margin.horizontal));
    }
    let offers_from = how.len() as u16 + u16::from(margin.vertical > 0 && area.height > 16);
    let height = (offers_from + offers.len() as u16 + 2 * margin.vertical).min(area.height);
    let card = Rect { width, ..below(area, area.height - height) };
    if margin.vertical > 0 {
        canvas.render(card, Block::bordered().border_type(BorderType::Rounded).border_style(tone));
        canvas.line(right_of(card, 2), score);
    }
    let inside = card.inner(margin);
    canvas.lines(inside, how);
    for (line, (action, name)) in below(inside, offers_from).rows().zip(offers) {
        button(canvas, line, &cx.keymap, action, &cut(&name, line.width));
    }
    height
}
