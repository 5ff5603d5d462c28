//! The panel beside a game: the two sides, what they have captured, and the moves.

use arbiter::{
    engine::{Color, Piece, Role},
    game::{Game, NodeId},
    notation::san,
};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::canvas::{Canvas, below, cut, right_of, row, window, wrap};
use crate::ui::{look::Wash, message::Target, narration, screen::Play};

pub fn draw(canvas: &mut Canvas, area: Rect, play: &Play, flipped: bool) {
    let palette = &canvas.look.palette;
    let near = if flipped { Color::Black } else { Color::White };
    let last = area.height.saturating_sub(1);
    draw_side(canvas, row(area, 0), &play.game, !near);
    canvas.rule(row(area, 1));
    canvas.rule(row(area, last.saturating_sub(1)));
    draw_side(canvas, row(area, last), &play.game, near);

    let mut list = below(Rect { height: last.saturating_sub(1), ..area }, 2);
    if let Some(title) = play.title.as_ref().filter(|_| list.height > 5) {
        canvas.line(list, Span::styled(cut(title, list.width), palette.muted));
        list = below(list, 2);
    }
    let style = if play.game.outcome().is_some() { palette.good.bold() } else { palette.accent };
    let turn = wrap(&Line::styled(narration::turn(&play.game), style), area.width);
    let height = list.height.saturating_sub(turn.len() as u16);
    canvas.lines(below(list, height), turn);
    draw_moves(canvas, Rect { height: height - u16::from(height > 6), ..list }, &play.game);
}

fn draw_side(canvas: &mut Canvas, area: Rect, game: &Game, side: Color) {
    let look = canvas.look;
    let ground = Style::new().bg(look.palette.square(Wash::Plain, side == Color::Black));
    let king = look.symbol(Piece::new(side, Role::King));
    let to_move = game.outcome().is_none() && game.position().turn() == side;
    let name = Line::from_iter([
        Span::styled(format!(" {king} "), ground.fg(look.palette.piece(Some(side)))),
        Span::styled(format!(" {side}"), if to_move { Style::new().bold() } else { Style::new() }),
    ]);
    let room = right_of(area, name.width() as u16 + 1);
    canvas.line(area, name);

    let taken = captures(game, side);
    let lead = material(game, side) - material(game, !side);
    let lead = if lead > 0 { format!(" +{lead}") } else { String::new() };
    let symbols: String = taken.iter().map(|&role| look.symbol(Piece::new(!side, role))).collect();
    let symbols = cut(&symbols, room.width.saturating_sub(lead.len() as u16));
    let captured = Line::from_iter([Span::styled(symbols, look.palette.muted), lead.into()]);
    canvas.line(room, captured.right_aligned());
}

/// What a side has captured up to the current move, the most valuable first.
fn captures(game: &Game, side: Color) -> Vec<Role> {
    let played = std::iter::successors(Some(game.current()), |&id| game[id].parent());
    let capture = |id: NodeId| {
        let before = game[game[id].parent()?].position();
        before.captured_by(game[id].last_move()?).filter(|_| before.turn() == side)
    };
    let mut taken: Vec<Role> = played.filter_map(capture).collect();
    taken.sort_by(|a, b| b.cmp(a));
    taken
}

fn material(game: &Game, side: Color) -> i32 {
    let count = |role| game.position().pieces(side, role).len() as i32;
    Role::ALL.into_iter().zip([1, 3, 3, 5, 9]).map(|(role, points)| count(role) * points).sum()
}

fn draw_moves(canvas: &mut Canvas, area: Rect, game: &Game) {
    let palette = &canvas.look.palette;
    let start = game[NodeId::START].position();
    let line = game.current_line();
    // A game that Black begins leaves White's first place empty.
    let gap = usize::from(start.turn() == Color::Black && !line.is_empty());
    let rows = (line.len() + gap).div_ceil(2);
    let current = line.iter().position(|&id| id == game.current());
    let digits = (start.move_number() as usize + rows).to_string().len().max(2) as u16;
    let column = (area.width.saturating_sub(digits + 1) / 2).min(11);
    let shown = window(rows, current.map_or(0, |ply| (ply + gap) / 2), area.height);
    for (area, index) in area.rows().zip(shown) {
        let number = format!("{:>1$}.", start.move_number() as usize + index, digits.into());
        canvas.line(area, Span::styled(number, palette.muted));
        for half in 0..2 {
            let cell = right_of(area, digits + 1 + half * column);
            let Some(ply) = (2 * index + usize::from(half)).checked_sub(gap) else {
                canvas.line(cell, Span::styled(" …", palette.muted));
                continue;
            };
            let Some(&id) = line.get(ply) else { break };
            let style = match Some(ply).cmp(&current) {
                std::cmp::Ordering::Less => Style::new(),
                std::cmp::Ordering::Equal => palette.chosen(),
                std::cmp::Ordering::Greater => palette.muted,
            };
            canvas.target(Rect { width: column, ..cell }, Target::Move(ply));
            canvas.line(cell, Span::styled(format!(" {} ", name(game, id)), style));
        }
    }
}

fn name(game: &Game, id: NodeId) -> String {
    let played = game[id].parent().zip(game[id].last_move());
    played.map_or("--".to_owned(), |(parent, mv)| san::write(game[parent].position(), mv))
}
