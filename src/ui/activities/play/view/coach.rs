//! What the coach draws: the evaluation bar, the best lines, and a review's graph.

use arbiter::{
    bot::{Report, Score},
    engine::{Color, Position},
    game::Game,
};
use ratatui::{
    layout::Rect,
    style::{Color as Ink, Style},
    text::{Line, Span},
};

use crate::{
    coach::{
        advice::ANALYSIS_LINES,
        chances::{Grade, winning},
        review::{Review, evaluation},
        sentence::numbered,
    },
    ui::{
        activities::play::state::Play,
        board::grid::{Grid, Seam},
        canvas::{Canvas, below, cut, row},
        input::mouse::Target,
        look::Wash,
    },
};

const DARK_GREY: Ink = Ink::Indexed(238);

/// Draws at the foot of an area, and gives the rows that it took.
pub fn draw(canvas: &mut Canvas, area: Rect, play: &Play) -> u16 {
    let foot = |rows: u16| below(area, area.height.saturating_sub(rows));
    if let Some(report) = play.coach.analysis() {
        let area = foot(ANALYSIS_LINES as u16);
        draw_lines(canvas, area, play.game(), report);
        area.height
    } else if let Some(review) = play.review.done() {
        let area = foot((area.height / 2).clamp(3, 10));
        draw_review(canvas, area, play.game(), review);
        area.height
    } else if let Some(share) = play.review.progress() {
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

fn draw_lines(canvas: &mut Canvas, area: Rect, game: &Game, report: Option<&Report>) {
    let (position, muted) = (game.position(), canvas.look.palette.muted);
    let Some(report) = report else {
        let state = if game.outcome().is_some() { "The game is over" } else { "Analysing…" };
        return canvas.line(area, Span::styled(state, muted));
    };
    let lines = report.lines.iter().enumerate().map(|(index, line)| {
        let score = evaluation(for_white(position, line.score));
        let moves = cut(
            &numbered(position, &line.moves[..line.moves.len().min(8)]),
            area.width.saturating_sub(7),
        );
        let style = if index == 0 { Style::new() } else { muted };
        Line::from_iter([
            Span::styled(format!("{score:>6} "), style.bold()),
            Span::styled(moves, style),
        ])
    });
    canvas.lines(area, lines);
}

/// One column of a bar or graph, filled from the bottom to a share of its height.
fn draw_column(canvas: &mut Canvas, column: Rect, share: f32, style: Style) {
    const BLOCKS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    let eighths = (share.clamp(0.0, 1.0) * f32::from(column.height) * 8.0).round() as u16;
    for (level, y) in (0..).zip((column.y..column.bottom()).rev()) {
        match eighths.saturating_sub(8 * level).min(8) {
            // A full block leaves seams, and a coloured ground does not.
            8 if style.fg.is_some() => {
                canvas.put(column.x, y, " ", style.bg(style.fg.unwrap_or_default()))
            }
            ..4 if !canvas.look.unicode => canvas.put(column.x, y, " ", style),
            filled => canvas.put(column.x, y, BLOCKS[usize::from(filled)], style),
        }
    }
}

/// Colours that tell the sides apart on any background, as the pieces' own would not.
fn shades(canvas: &Canvas, upper: Color) -> Style {
    let palette = &canvas.look.palette;
    let shade = |side| match (side, palette.piece(Some(side))) {
        (Color::White, _) => palette.square(Wash::Plain, true),
        (Color::Black, Ink::Rgb(..) | Ink::Indexed(_)) => DARK_GREY,
        (Color::Black, basic) => basic,
    };
    if palette.has_color() { Style::new().fg(shade(!upper)).bg(shade(upper)) } else { Style::new() }
}

/// Beside the board, with each side's share of the chances at its own end.
pub fn draw_bar(canvas: &mut Canvas, grid: Grid, play: &Play) {
    let (game, Some(report)) = (play.game(), play.coach.analysis()) else { return };
    let by_result = game
        .outcome()
        .map(|it| it.winner().map_or(50.0, |side| if side == Color::White { 100.0 } else { 0.0 }));
    let by_score =
        report.and_then(Report::score).map(|score| winning(for_white(game.position(), score)));
    let white = by_result.or(by_score).unwrap_or(50.0) / 100.0;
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

fn draw_review(canvas: &mut Canvas, area: Rect, game: &Game, review: &Review) {
    let palette = &canvas.look.palette;
    let accuracy =
        |side: Color| review.accuracy[side as usize].map(|it| format!(" {side} {it:.0}%"));
    let figures: String = Color::ALL.into_iter().filter_map(accuracy).collect();
    let title = Span::styled(if area.width >= 30 { "Accuracy" } else { "" }, palette.muted);
    canvas.line(area, Line::from_iter([title, figures.into()]));
    draw_graph(canvas, below(area, 1), game, review);
}

/// White's chances after each move, over a row that marks the mistakes and the current move.
fn draw_graph(canvas: &mut Canvas, area: Rect, game: &Game, review: &Review) {
    let (palette, count) = (&canvas.look.palette, review.moves.len());
    if count == 0 {
        return;
    }
    let (height, width) = (area.height.saturating_sub(1), usize::from(area.width));
    for (column, x) in (area.x..area.right()).enumerate() {
        let first = column * count / width;
        let moves = &review.moves[first..((column + 1) * count / width).max(first + 1)];
        // A column that stands for several moves shows the worst of them.
        let Some((offset, worst)) =
            moves.iter().enumerate().max_by(|a, b| a.1.lost.total_cmp(&b.1.lost))
        else {
            continue;
        };
        let is_current = moves.iter().any(|it| it.node == game.current());
        let style = match shades(canvas, Color::Black) {
            style if is_current && palette.has_color() => {
                style.fg(palette.square(Wash::Cursor, true))
            }
            style => style,
        };
        draw_column(canvas, Rect::new(x, area.y, 1, height), worst.chances / 100.0, style);
        let is_first_column = column == 0 || (column - 1) * count / width < first;
        let (sign, style) = match worst.grade() {
            _ if is_current => ("↑", palette.accent),
            Some(Grade::Blunder) if is_first_column => ("?", palette.bad.bold()),
            Some(Grade::Mistake) if is_first_column => ("?", Style::new()),
            Some(Grade::Inaccuracy) if is_first_column => ("·", palette.muted),
            _ => (" ", Style::new()),
        };
        canvas.line(Rect { x, width: 1, ..row(area, height) }, Span::styled(sign, style));
        canvas.target(Rect { x, width: 1, ..area }, Target::MainMove(first + offset));
    }
}
