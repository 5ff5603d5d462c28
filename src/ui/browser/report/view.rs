//! The report as one page, or the examples of one of its lines.

use std::mem;

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{
    dialog::{ExampleList, ReportDialog},
    page::{Figures, Page, Row, heading},
};
use crate::{
    coach::report::{Change, HabitFigures},
    counted::counted,
    printable::printable,
    ui::{
        canvas::{Canvas, below, cut, wrap},
        input::mouse::Target,
        look::Palette,
        widgets::frame::{draw_problem, frame},
    },
};

/// The widths of the first column, and of the bar that sets the player beside the others.
const TITLE: u16 = 23;
const BAR: usize = 16;
/// What a habit's name and its three figures need.
const NARROW: u16 = TITLE + 18;
/// Narrower than this, the bars are left out.
const WIDE: u16 = 72;
/// More examples than fit on a screen.
const NEAR: usize = 16;

/// With the row or example that it belongs to.
type Item = (Line<'static>, Option<usize>);

pub fn draw(canvas: &mut Canvas, dialog: &ReportDialog) {
    let (screen, palette) = (canvas.area(), &canvas.look.palette);
    let size = (screen.width.min(82).saturating_sub(6), screen.height.min(32).saturating_sub(2));
    let report = &dialog.page.report;
    let leave = if report.waiting > 0 { "let it go on" } else { "close" };
    let (title, hints) = match &dialog.list {
        Some(list) => (
            list.topic.title(),
            [("Enter", "open"), ("x", "practise"), ("J", "lesson"), ("Esc", "back")],
        ),
        None => (
            format!("Report: {}", dialog.title),
            [("Enter", "examples"), ("x", "practise"), ("J", "lesson"), ("Esc", leave)],
        ),
    };
    let inside = frame(canvas, screen, size, &cut(&title, size.0.saturating_sub(2)), &hints);
    let area = draw_problem(canvas, inside, dialog.problem.clone());
    if let Some(list) = &dialog.list {
        return draw_items(canvas, area, examples(list, area.width, palette), list.selected);
    }
    let selected = dialog.selected();
    // The foot explains the selected row.
    let foot = if area.width >= WIDE { 2 } else { 3 };
    let body = Rect { height: area.height.saturating_sub(foot + 1), ..area };
    draw_items(canvas, body, overview(dialog, area.width, palette), selected);
    if let Some(row) = dialog.page.rows.get(selected) {
        let about = wrap(&Line::styled(row.about.clone(), palette.muted), area.width);
        canvas.lines(below(area, body.height + 1), about);
    }
}

/// Scrolled as little as shows the selected one.
fn draw_items(canvas: &mut Canvas, area: Rect, items: Vec<Item>, selected: usize) {
    let last = items.iter().rposition(|(_, it)| *it == Some(selected)).unwrap_or(0);
    let skipped = (last + 1).saturating_sub(area.height.into());
    let mut is_marked = false;
    for (place, (line, index)) in area.rows().zip(items.into_iter().skip(skipped)) {
        canvas.line(place, line);
        if let Some(index) = index {
            canvas.target(place, Target::Item(index));
        }
        if index == Some(selected) && !is_marked {
            canvas.restyle(place, canvas.look.palette.chosen());
            is_marked = true;
        }
    }
}

fn overview(dialog: &ReportDialog, width: u16, palette: &Palette) -> Vec<Item> {
    let (page, mut lines) = (&dialog.page, Vec::new());
    let (done, waiting) = (page.report.games(), page.report.waiting);
    if dialog.problem.is_none() && (dialog.is_waiting || waiting > 0) {
        let text = match done + waiting {
            0 => "Finding the games…".to_owned(),
            all => format!("Reviewing, the newest first: {done} of {}…", counted(all, "game")),
        };
        lines.push(Line::styled(text, palette.accent));
    }
    lines.extend(page.summary.iter().flat_map(|it| wrap(&Line::raw(it), width)));
    let mut items = Vec::from_iter(lines.into_iter().map(|it| (it, None)));
    let rates = page.rows.iter().filter_map(|row| match &row.figures {
        Figures::Habit(it, _) => Some(it.per_100.max(it.peers_per_100.unwrap_or(0.0))),
        _ => None,
    });
    let (highest, mut kind) = (rates.fold(1.0, f64::max), None);
    for (index, row) in page.rows.iter().enumerate() {
        let own_kind = Some(mem::discriminant(&row.figures));
        if mem::replace(&mut kind, own_kind) != own_kind {
            items.push((Line::default(), None));
            let columns = columns(row, dialog.is_mine, width);
            items.extend(columns.map(|it| (Line::styled(it, Style::new().bold()), None)));
        }
        let line = match &row.figures {
            Figures::Habit(figures, change) => habit_line(
                figures,
                *change,
                page,
                ((width >= WIDE).then_some(highest), width),
                palette,
            ),
            Figures::Words(words) => {
                Line::raw(cut(&(padded(&row.topic.title(), TITLE) + words), width))
            }
            Figures::Games(tally) => {
                let percent = |it: Option<f64>| it.map_or("-".to_owned(), |it| format!("{it:.0}%"));
                Line::raw(format!(
                    "{}{:>5}{:>7}{:>10}",
                    padded(&row.topic.title(), name_width(width)),
                    tally.games,
                    percent(tally.score()),
                    percent(tally.accuracy.map(f64::from))
                ))
            }
        };
        items.push((line, Some(index)));
    }
    items
}

/// The heading over the rows of one kind.
fn columns(row: &Row, is_mine: bool, width: u16) -> Option<String> {
    match row.figures {
        Figures::Habit(..) => Some(format!(
            "{}{:>4}{:>8}{}{:>6}",
            padded(
                if width < NARROW { "In 100 moves" } else { "Mistakes in 100 moves" },
                title_width(width)
            ),
            if is_mine { "You" } else { "Own" },
            "Others",
            if width >= WIDE { padded("  (│ is others)", BAR as u16 + 2) } else { String::new() },
            "Cost"
        )),
        Figures::Words(_) => None,
        Figures::Games(_) => {
            Some(padded("By opening", name_width(width)) + "Games  Score  Accuracy")
        }
    }
}

/// The names give way, so that the figures beside them stay whole.
fn title_width(width: u16) -> u16 {
    TITLE - NARROW.saturating_sub(width).min(TITLE)
}

fn name_width(width: u16) -> u16 {
    width.saturating_sub(22).min(42)
}

fn padded(text: &str, width: u16) -> String {
    let text = cut(text, width.saturating_sub(1));
    let room = usize::from(width).saturating_sub(text.width());
    text + &" ".repeat(room)
}

/// `highest` is the rate that fills a bar, if there is room for one.
fn habit_line(
    figures: &HabitFigures,
    change: Change,
    page: &Page,
    (highest, width): (Option<f64>, u16),
    palette: &Palette,
) -> Line<'static> {
    let is_weak = page.weakness == Some(figures.habit);
    let peers = figures.peers_per_100.map_or("-".to_owned(), |it| format!("{it:.1}"));
    let own =
        format!("{}{:>4.1}", padded(figures.habit.title(), title_width(width)), figures.per_100);
    let mut spans = vec![
        Span::styled(own, if is_weak { palette.bad } else { Style::new() }),
        Span::styled(format!("{peers:>8}"), palette.muted),
    ];
    if let Some(highest) = highest {
        let cells = |rate: f64| (rate / highest * (BAR - 1) as f64).round() as usize;
        let (filled, mark) = (cells(figures.per_100), figures.peers_per_100.map(cells));
        spans.push("  ".into());
        spans.extend((0..BAR).map(|cell| match cell {
            _ if Some(cell) == mark => Span::raw("│"),
            _ if cell >= filled => Span::raw(" "),
            _ => Span::styled("━", if is_weak { palette.bad } else { palette.accent }),
        }));
    }
    let is_costliest = page.costliest == Some(figures.habit);
    let cost = if is_costliest { palette.accent.bold() } else { Style::new() };
    spans.push(Span::styled(format!("{:>6.0}  ", figures.points), cost));
    spans.extend(change.word().map(|it| Span::raw(format!("{it} lately"))));
    Line::from(spans)
}

fn examples(list: &ExampleList, width: u16, palette: &Palette) -> Vec<Item> {
    if list.examples.is_empty() {
        return vec![(Line::raw("These games have no such mistake."), None)];
    }
    // There may be thousands, and a screen holds a few.
    let near = list.selected.saturating_sub(NEAR)..list.selected + NEAR;
    let mut items = Vec::new();
    for (index, example) in list.examples.iter().enumerate().filter(|it| near.contains(&it.0)) {
        let place = format!("{} of {}", index + 1, list.examples.len());
        let name = padded(&printable(&heading(example)), width.saturating_sub(place.len() as u16));
        let spans =
            vec![Span::styled(name, Style::new().bold()), Span::styled(place, palette.muted)];
        items.push((Line::from(spans), Some(index)));
        let message = wrap(&Line::raw(printable(&example.message)), width);
        items.extend(message.into_iter().map(|line| (line, Some(index))));
        items.push((Line::default(), None));
    }
    items
}
