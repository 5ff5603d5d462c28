//! What the coach draws: the evaluation bar, the best lines, and a review's progress.

use arbiter::{
    bot::{Report, Score},
    engine::{Color, Position},
    game::Game,
};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::graph::{draw_column, draw_review, shades};
use crate::{
    coach::{advice::ANALYSIS_LINES, chances::winning, sentence::numbered},
    ui::{
        activity::Context,
        board::grid::{Grid, Seam},
        canvas::{Canvas, below, cut, right_of},
        commands::Action,
        game_view::{analysis, state::GameView},
        widgets::hints::draw_hints,
    },
};

/// Draws at the foot of an area, and gives the rows that it took.
pub fn draw(canvas: &mut Canvas, area: Rect, view: &GameView, cx: &Context) -> u16 {
    let foot = |rows: u16| below(area, area.height.saturating_sub(rows));
    if let Some(report) = view.coach.analysis() {
        let area = foot(ANALYSIS_LINES as u16 + u16::from(area.height > 5));
        draw_lines(canvas, area, view.game(), report, cx);
        area.height
    } else if let Some(review) = view.review.done() {
        let area = foot((area.height / 2).clamp(3, 12));
        draw_review(canvas, area, view.game(), review);
        area.height
    } else if let Some(share) = view.review.progress() {
        draw_progress(canvas, foot(1), share);
        foot(1).height
    } else {
        0
    }
}

fn draw_progress(canvas: &mut Canvas, area: Rect, share: f32) {
    let label = format!("Reviewing {:>2.0}% ", share * 100.0);
    let room = f32::from(area.width.saturating_sub(label.len() as u16));
    let bar = Span::styled("━".repeat((room * share) as usize), canvas.look.palette.accent);
    canvas.line(area, Line::from_iter([label.into(), bar]));
}

fn for_white(position: &Position, score: Score) -> Score {
    if position.turn() == Color::White { score } else { -score }
}

fn draw_lines(canvas: &mut Canvas, area: Rect, game: &Game, report: Option<&Report>, cx: &Context) {
    let (position, muted) = (game.position(), canvas.look.palette.muted);
    let Some(report) = report else {
        let state = if game.is_over_on_board() { "The game is over" } else { "Analysing…" };
        return canvas.line(area, Span::styled(state, muted));
    };
    let area = if usize::from(area.height) > ANALYSIS_LINES {
        let (heading, key) =
            (analysis::heading(report, cx), [(cx.keymap.label(Action::Show), "in full")]);
        let room = key[0].0.len() + key[0].1.len() + 1;
        canvas.line(area, Span::styled(cut(&heading, area.width), muted));
        if heading.len() + 2 + room <= area.width.into() {
            draw_hints(canvas, right_of(area, area.width - room as u16), &key, 1);
        }
        below(area, 1)
    } else {
        area
    };
    let lines = report.lines.iter().enumerate().map(|(index, line)| {
        let score = analysis::score(position, line.score);
        let room = area.width.saturating_sub(7);
        let starts = (2..=line.moves.len()).map(|count| numbered(position, &line.moves[..count]));
        let moves = starts.take_while(|it| it.len() <= room.into()).last();
        let moves = moves.unwrap_or_else(|| {
            cut(&numbered(position, &line.moves[..line.moves.len().min(1)]), room)
        });
        let style = if index == 0 { Style::new() } else { muted };
        Line::from_iter([
            Span::styled(format!("{score:>6} "), style.bold()),
            Span::styled(moves, style),
        ])
    });
    canvas.lines(area, lines);
}

/// Beside the board, with each side's share of the chances at its own end.
pub fn draw_bar(canvas: &mut Canvas, grid: Grid, view: &GameView) {
    let (game, Some(report)) = (view.game(), view.coach.analysis()) else { return };
    let by_result = game
        .outcome()
        .map(|it| it.winner().map_or(50.0, |side| if side == Color::White { 100.0 } else { 0.0 }));
    let by_score =
        report.and_then(Report::score).map(|score| winning(for_white(game.position(), score)));
    let white = by_score.or(by_result).unwrap_or(50.0) / 100.0;
    let (board, inset) = (grid.area(), u16::from(grid.seam != Seam::None));
    let column = Rect::new(
        board.right() + u16::from(grid.pitch.1 > 1),
        board.y + inset,
        1,
        board.height - 2 * inset,
    );
    let (share, upper) =
        if grid.is_flipped { (1.0 - white, Color::White) } else { (white, Color::Black) };
    draw_column(canvas, column, share, shades(canvas, upper));
}
