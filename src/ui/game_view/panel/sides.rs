//! A side's line: its name, what it has captured, and its time.

use arbiter::{
    bot::lead,
    engine::{Color, Piece, Role},
    game::{Game, NodeId},
};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use crate::{
    play::Match,
    ui::{
        canvas::{Canvas, cut, right_of},
        game_view::{
            clock::{SHORT_OF_TIME, clock_text, shown_time},
            speech::player_name,
        },
        look::Wash,
    },
};

pub fn draw(canvas: &mut Canvas, mut area: Rect, state: &Match, side: Color) {
    let (look, game) = (canvas.look, state.game());
    let palette = &look.palette;
    if let Some(left) = shown_time(state, side) {
        let style = match state.running_clock() == Some(side) {
            true if left < SHORT_OF_TIME => palette.chip(palette.bad),
            true => palette.chosen(),
            false => Style::new(),
        };
        let time = Line::from(Span::styled(format!(" {} ", clock_text(left)), style));
        let width = time.width() as u16;
        canvas.line(area, time.right_aligned());
        area.width = area.width.saturating_sub(width + 1);
    }

    let lead = lead(game.position(), side);
    let lead = if lead > 0 { format!(" +{lead}") } else { String::new() };
    let ground = Style::new().bg(palette.square(Wash::Plain, side == Color::Black));
    let king = look.symbol(Piece::new(side, Role::King));
    let to_move = game.outcome().is_none() && game.position().turn() == side;
    let name = cut(&player_name(state, side), area.width.saturating_sub(4));
    let name = Line::from_iter([
        Span::styled(format!(" {king} "), ground.fg(palette.piece(Some(side)))),
        Span::styled(format!(" {name}"), if to_move { Style::new().bold() } else { Style::new() }),
    ]);
    let room = right_of(area, name.width() as u16 + 1);
    canvas.line(area, name);

    if let Some(width) = room.width.checked_sub(lead.len() as u16).filter(|&width| width > 0) {
        let taken = captures(game, side).into_iter();
        let symbols: String = taken.map(|role| look.symbol(Piece::new(!side, role))).collect();
        let captured = [Span::styled(cut(&symbols, width), palette.muted), lead.into()];
        canvas.line(room, Line::from_iter(captured).right_aligned());
    }
}

/// What a side has captured up to the current move, the most valuable first.
fn captures(game: &Game, side: Color) -> Vec<Role> {
    let played = std::iter::successors(Some(game.current()), |&id| game[id].parent());
    let capture = |id: NodeId| {
        let before = game[game[id].parent()?].position();
        if before.turn() == side { before.captured_by(game[id].last_move()?) } else { None }
    };
    let mut taken: Vec<Role> = played.filter_map(capture).collect();
    taken.sort_by(|a, b| b.cmp(a));
    taken
}
