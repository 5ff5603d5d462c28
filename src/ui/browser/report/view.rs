//! The report as a page: its figures, and under them the reasons with their examples.

use ratatui::{
    style::Style,
    text::{Line, Span},
};

use super::{MOST_EXAMPLES, MOST_HABITS, ReportDialog};
use crate::{
    coach::report::{Division, Report, Tally},
    counted::counted,
    printable::printable,
    ui::{
        canvas::{Canvas, cut, wrap},
        input::mouse::Target,
        look::Palette,
        notice::capitalized,
        widgets::frame::{draw_problem, frame},
    },
};

const MOST_ROWS: usize = 4;
const BAR: usize = 16;

/// With the example that it belongs to.
type Row = (Line<'static>, Option<usize>);

pub fn draw(canvas: &mut Canvas, dialog: &ReportDialog) {
    let (screen, palette) = (canvas.area(), &canvas.look.palette);
    let size = (screen.width.min(100).saturating_sub(4), screen.height.min(44).saturating_sub(2));
    let hints = [("↑↓", "examples"), ("Enter", "open"), ("x", "puzzles"), ("Esc", "close")];
    let title = cut(&format!("Report: {}", dialog.title), size.0.saturating_sub(2));
    let inside = frame(canvas, screen, size, &title, &hints);
    let area = draw_problem(canvas, inside, dialog.problem.clone());
    let mut rows: Vec<Row> = Vec::new();
    if dialog.job.is_some() {
        let text = match dialog.total {
            0 => "Finding the games…".to_owned(),
            total => {
                format!("Reviewing: {} of {} done…", dialog.report.games(), counted(total, "game"))
            }
        };
        rows.push((Line::styled(text, palette.accent), None));
    }
    if dialog.report.games() > 0 {
        rows.extend(page(&dialog.report, area.width, palette));
    }
    let chosen = dialog.selected.checked_sub(1);
    let last = rows.iter().rposition(|(_, it)| chosen.is_some() && *it == chosen).unwrap_or(0);
    let skipped = (last + 3).min(rows.len()).saturating_sub(area.height.into());
    for (place, (line, example)) in area.rows().zip(rows.into_iter().skip(skipped)) {
        canvas.line(place, line);
        if let Some(index) = example {
            canvas.target(place, Target::Item(index));
            if example == chosen {
                canvas.restyle(place, palette.chosen());
            }
        }
    }
}

fn page(report: &Report, width: u16, palette: &Palette) -> Vec<Row> {
    let plain = |line| (line, None);
    let heading =
        |text: &'static str| [Line::default(), Line::styled(text, Style::new().bold())].map(plain);
    let mut rows = Vec::from_iter(
        report.findings().into_iter().flat_map(|it| wrap(&Line::raw(it), width)).map(plain),
    );
    for division in [Division::Phase, Division::Opening] {
        let groups = report.groups(division);
        if !groups.is_empty() {
            rows.extend(heading(division.title()));
        }
        rows.extend(
            groups
                .into_iter()
                .take(MOST_ROWS)
                .map(|(name, tally)| plain(group(&name.name(), &tally, width, palette))),
        );
    }
    let mut index = 0;
    for habit in report.reasons().into_iter().take(MOST_HABITS) {
        if index == 0 {
            rows.extend(heading("Reasons for mistakes and blunders"));
        }
        rows.push(plain(Line::styled(habit.theme.name(), palette.accent)));
        for example in habit.examples.into_iter().take(MOST_EXAMPLES) {
            for mut line in
                wrap(&Line::raw(printable(&example.in_words())), width.saturating_sub(2))
            {
                line.spans.insert(0, "  ".into());
                rows.push((line, Some(index)));
            }
            index += 1;
        }
    }
    rows
}

fn group(name: &str, tally: &Tally, width: u16, palette: &Palette) -> Line<'static> {
    let accuracy = tally.accuracy.unwrap_or(0.0);
    let room = if width >= 64 { width - 43 } else { width.saturating_sub(6) }.min(36);
    let label =
        format!("{:<1$} {accuracy:>3.0}%", cut(&capitalized(name), room), usize::from(room));
    let filled = (accuracy / 100.0 * BAR as f32).round() as usize;
    let errors =
        format!(" {:>4} moves {:>2}? {:>2}??", tally.moves, tally.mistakes, tally.blunders);
    let bar = [
        Span::styled(format!(" {}", "━".repeat(filled)), palette.accent),
        Span::styled(format!("{}{errors}", "─".repeat(BAR - filled)), palette.muted),
    ];
    Line::from_iter([label.into()].into_iter().chain(bar.into_iter().filter(|_| width >= 64)))
}

/// For plain mode.
pub fn spoken(report: &Report) -> String {
    let groups = [Division::Phase, Division::Opening]
        .into_iter()
        .flat_map(|it| report.groups(it).into_iter().take(MOST_ROWS));
    let groups =
        groups.map(|(name, tally)| format!("{}: {}.", capitalized(&name.name()), tally.in_words()));
    let habits =
        report.reasons().into_iter().take(MOST_HABITS).map(|it| it.theme.name().to_owned());
    Vec::from_iter(report.findings().into_iter().chain(groups).chain(habits)).join(" ")
}
