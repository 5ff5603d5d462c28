//! A review's accuracy and graph.

use arbiter::{engine::Color, game::Game};
use ratatui::{
    layout::Rect,
    style::{Color as Ink, Style},
    text::{Line, Span},
};

use crate::{
    coach::{chances::Grade, review::Review},
    ui::{
        canvas::{Canvas, below, row},
        input::mouse::Target,
        look::Palette,
    },
};

/// One column of a bar or graph, filled from the bottom to a share of its height.
pub fn draw_column(canvas: &mut Canvas, column: Rect, share: f32, style: Style) {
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
pub fn shades(canvas: &Canvas, upper: Color) -> Style {
    shades_of(&canvas.look.palette, upper, false)
}

/// Under the cursor both shades turn blue, so the edge between them is still seen.
fn shades_of(palette: &Palette, upper: Color, is_current: bool) -> Style {
    let [white, black] = match (palette.dot(), is_current) {
        (Ink::Reset, _) => return Style::new(),
        (Ink::Rgb(..) | Ink::Indexed(_), false) => [Ink::Indexed(252), Ink::Indexed(238)],
        (Ink::Rgb(..) | Ink::Indexed(_), true) => [Ink::Indexed(117), Ink::Indexed(25)],
        (_, false) => [Ink::Gray, Ink::Black],
        (_, true) => [Ink::Cyan, Ink::Blue],
    };
    if upper == Color::Black {
        Style::new().fg(white).bg(black)
    } else {
        Style::new().fg(black).bg(white)
    }
}

fn sign(palette: &Palette, grade: Grade) -> Span<'static> {
    match grade {
        Grade::Blunder => Span::styled("▲", palette.blunder),
        Grade::Mistake => Span::styled("?", palette.mistake),
        Grade::Inaccuracy => Span::styled("·", palette.inaccuracy),
    }
}

pub fn draw_review(canvas: &mut Canvas, area: Rect, game: &Game, review: &Review) {
    let palette = &canvas.look.palette;
    let accuracy =
        |side: Color| review.accuracy[side as usize].map(|it| format!(" {side} {it:.0}%"));
    let figures: String = Color::ALL.into_iter().filter_map(accuracy).collect();
    let title = Span::styled(if area.width >= 30 { "Accuracy" } else { "" }, palette.muted);
    canvas.line(area, Line::from_iter([title, figures.into()]));

    let current = review.moves.iter().find(|it| it.node == game.current());
    let chances = current.map_or(String::new(), |it| format!(": {:.0}% here", it.chances));
    let key = Grade::ALL.into_iter().rev().flat_map(|grade| {
        [
            sign(palette, grade),
            Span::styled(format!(" {} ", grade.name().to_lowercase()), palette.muted),
        ]
    });
    let legend =
        [Line::from_iter(key), Line::styled(format!("White's chances{chances}"), palette.muted)];
    let rows = if area.width < 30 { 0 } else { area.height.saturating_sub(4).min(2) };
    let graph = below(Rect { height: area.height - rows, ..area }, 1);
    draw_graph(canvas, graph, game, review);
    canvas.lines(below(area, area.height - rows), legend);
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
        // A column that stands for several moves shows the current one, or else the worst.
        let current = moves.iter().enumerate().find(|(_, it)| it.node == game.current());
        let worst = moves.iter().enumerate().max_by(|a, b| a.1.lost.total_cmp(&b.1.lost));
        let Some((offset, shown)) = current.or(worst) else { continue };
        let style = shades_of(palette, Color::Black, current.is_some());
        draw_column(canvas, Rect::new(x, area.y, 1, height), shown.chances / 100.0, style);
        let is_first_column = column == 0 || (column - 1) * count / width < first;
        let sign = match shown.grade() {
            Some(grade) if is_first_column && current.is_some() => {
                sign(palette, grade).patch_style(Style::new().reversed())
            }
            Some(grade) if is_first_column => sign(palette, grade),
            _ if is_first_column && current.is_some() => Span::styled("↑", palette.accent),
            _ => Span::raw(" "),
        };
        canvas.line(Rect { x, width: 1, ..row(area, height) }, sign);
        canvas.target(Rect { x, width: 1, ..area }, Target::MainMove(first + offset));
    }
}
