//! What the panel offers before a game and after it.

use arbiter::game::Outcome;
use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
    widgets::{Block, BorderType},
};

use crate::ui::{
    activity::Context,
    canvas::{Canvas, below, cut, right_of, row, wrap},
    commands::Action,
    game_view::{
        ending,
        state::{Additions, GameView},
    },
    widgets::hints::button,
};

const WIDEST_CARD: u16 = 44;

/// Each with a shorter name for a narrow panel, and a line about it for a tall one.
const OFFERS: [(Action, &str, &str, &str); 7] = [
    (Action::NewGame, "Play the computer", "Play computer", "By level, or like a person"),
    (Action::Online, "Play people", "Play people", "At Lichess, or on your network"),
    (Action::Train, "Learn the game", "Learn", "Short lessons, on the board"),
    (Action::Puzzles, "Solve puzzles", "Puzzles", "They follow your rating"),
    (Action::Open, "Open a game or a file", "Open", "A coach explains any move"),
    (Action::Commands, "Find any command", "Commands", "Review, analysis, settings"),
    (Action::Choose, "Or just move a piece", "", "Arrow keys and Enter, or the mouse"),
];

pub fn draw_welcome(canvas: &mut Canvas, area: Rect, cx: &Context) {
    let (muted, count) = (canvas.look.palette.muted, OFFERS.len() as u16);
    let pitch = ((area.height + 1) / count).clamp(1, if area.width >= 38 { 3 } else { 2 });
    let mut rest = below(area, area.height.saturating_sub(pitch * count - 1) / 2);
    for (action, name, short, about) in OFFERS {
        let name = if area.width >= 26 { name } else { short };
        if action == Action::Choose {
            canvas.line(right_of(rest, 3), Span::styled(name, muted));
        } else {
            button(
                canvas,
                row(right_of(rest, u16::from(area.width >= 26)), 0),
                &cx.keymap,
                action,
                name,
            );
        }
        if pitch == 3 {
            canvas.line(right_of(row(rest, 1), 3), Span::styled(about, muted));
        }
        rest = below(rest, pitch);
    }
}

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
    let is_won = view.state.lone_person().is_none_or(|side| outcome.winner() == Some(side));
    let tone = if is_won { palette.good } else { palette.accent };
    let margin = if has_frame && !is_studying { Margin::new(2, 1) } else { Margin::new(0, 0) };
    let width = area.width.min(WIDEST_CARD);
    let score = Span::styled(format!(" {} ", outcome.score()), palette.chip(tone));
    let how = Span::styled(ending::headline(outcome, &view.state), tone.bold());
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
