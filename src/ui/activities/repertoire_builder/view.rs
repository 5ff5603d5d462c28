//! The panel beside the builder: the line, the choices, and how much is covered.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    speech::{covered, how_often, label},
    state::{RepertoireBuilder, Row},
};
use crate::{
    coach::sentence::numbered,
    training::repertoire::building::Choices,
    ui::{
        activity::Context,
        canvas::{Canvas, below, cut, right_of, row, window, wrap},
        commands::Action,
        input::mouse::Target,
        widgets::hints::draw_hints,
    },
};

const WIDEST: u16 = 44;
/// The tick and the move, and each column of figures.
const MOVE: u16 = 8;
const COLUMN: u16 = 7;

pub fn draw(canvas: &mut Canvas, area: Rect, it: &RepertoireBuilder, cx: &Context) {
    let (palette, area) = (&canvas.look.palette, Rect { width: area.width.min(WIDEST), ..area });
    let last = area.height.saturating_sub(1);
    canvas.line(area, Span::styled(cut(&it.title, area.width), Style::new().bold()));
    canvas.rule(row(area, 1));
    let bar = row(area, last.saturating_sub(1));
    canvas.rule(bar);
    canvas.fill(
        Rect { width: (f32::from(bar.width) * it.page.covered) as u16, ..bar },
        "━",
        palette.good,
    );
    canvas.line(row(area, last), cut(&covered(it), area.width));

    let mut body = below(Rect { height: last.saturating_sub(1), ..area }, 2);
    let is_roomy = body.height > 16;
    if body.height >= 10 {
        let done = it.done.as_ref().map(|it| format!("✓ {it}")).unwrap_or_default();
        canvas.line(body, Span::styled(cut(&done, body.width), palette.good));
        let situation = &it.page.situation;
        let line = match situation.last() {
            Some(_) => numbered(situation.start(), situation.moves()),
            None => "The first move".to_owned(),
        };
        let mut lines = wrap(&Line::styled(line, palette.accent), body.width);
        lines.drain(..lines.len().saturating_sub(if is_roomy { 3 } else { 1 }));
        lines.extend(how_often(it).map(|it| Line::styled(cut(&it, body.width), palette.muted)));
        canvas.lines(below(body, 1), lines);
        // The list holds still from one position to the next.
        body = below(body, if is_roomy { 6 } else { 3 });
    }
    let headings: &[&str] = match it.page.choices {
        Choices::Own(_) => &["Score", "Games", "To learn"],
        Choices::Theirs(_) => &["Played", "Games"],
    };
    draw_figures(canvas, body, headings.iter().map(ToString::to_string), palette.muted);
    body = below(body, 1);
    let shown = window(it.rows.len(), it.selected.unwrap_or(0), body.height);
    for (line, at) in body.rows().zip(shown.clone()) {
        let (is_known, figures) = figures(it, it.rows[at]);
        canvas.line(line, Span::styled(if is_known { "✓" } else { "" }, palette.good));
        canvas.line(right_of(line, 2), cut(&label(it, it.rows[at]), line.width.saturating_sub(2)));
        draw_figures(canvas, line, figures.into_iter(), Style::new());
        if it.selected == Some(at) {
            canvas.restyle(line, palette.chosen());
        }
        canvas.target(line, Target::Item(at));
    }
    if it.selected.is_some() && usize::from(body.height) > shown.len() {
        let arrows = if canvas.look.unicode { "↑↓" } else { "Arrows" };
        let verb = match (it.selected_row(), &it.page.choices) {
            (Some(row @ Row::Move(_)), Choices::Own(_)) if !figures(it, row).0 => "add",
            _ => "go",
        };
        let keys = [(arrows.to_owned(), "choose"), (cx.keymap.label(Action::Choose), verb)];
        draw_hints(canvas, row(body, (shown.len() as u16 + 1).min(body.height - 1)), &keys, 1);
    }
}

/// Whether the repertoire has the row's move, and its columns.
fn figures(it: &RepertoireBuilder, row: Row) -> (bool, Vec<String>) {
    let found = match &it.page.choices {
        Choices::Own(all) => {
            all.iter().find(|it| Row::Move(it.candidate.mv) == row).map(|choice| {
                let score = choice.candidate.score(&it.page.situation);
                let score = score.map_or("-".to_owned(), |it| format!("{it:.0}%"));
                let games = choice.candidate.played.games().to_string();
                (choice.is_known, vec![score, games, choice.to_learn.to_string()])
            })
        }
        Choices::Theirs(all) => all.iter().find(|it| Row::Move(it.mv) == row).map(|reply| {
            let about = if reply.games == 0 { "~" } else { "" };
            (
                reply.is_answered,
                vec![format!("{about}{:.0}%", 100.0 * reply.chance), reply.games.to_string()],
            )
        }),
    };
    found.unwrap_or_default()
}

/// As many as fit.
fn draw_figures(
    canvas: &mut Canvas,
    area: Rect,
    cells: impl Iterator<Item = String>,
    style: Style,
) {
    let mut rest = right_of(area, MOVE);
    for (cell, width) in cells.zip([COLUMN - 1, COLUMN, COLUMN + 2]) {
        if width <= rest.width {
            canvas.line(Rect { width, ..rest }, Line::styled(cell, style).right_aligned());
        }
        rest = right_of(rest, width);
    }
}
