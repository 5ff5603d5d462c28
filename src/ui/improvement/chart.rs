//! A rating over time, as a line.

use jiff::civil::Date;
use ratatui::text::{Line, Span};

use crate::{training::schedule::day_of, ui::look::Palette};

/// A narrower range would make the ordinary swings of a rating look like a trend.
const LEAST_RANGE: u16 = 200;
const LABEL: usize = 5;

/// The ratings are not empty, and the last line has the dates.
pub fn lines(
    ratings: &[(Date, u16)],
    today: Date,
    (width, height): (u16, u16),
    palette: &Palette,
) -> Vec<Line<'static>> {
    let Some(&(first, _)) = ratings.first() else { return Vec::new() };
    let (columns, rows) =
        (usize::from(width).saturating_sub(LABEL).max(2), usize::from(height.max(3)) - 1);
    let values = || ratings.iter().map(|it| it.1);
    let (least, most) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let spare = LEAST_RANGE.saturating_sub(most - least) / 2;
    let low = usize::from(least.saturating_sub(spare)) / 10 * 10;
    let high = (usize::from(most) + usize::from(spare)).next_multiple_of(10).max(low + 10);
    let days = (day_of(today) - day_of(first)).max(0) as usize;
    let row_at = |column: usize| {
        let day = day_of(first) + ((column * days + columns / 2) / (columns - 1)).min(days) as i64;
        let rating = ratings[ratings.partition_point(|it| day_of(it.0) <= day).max(1) - 1].1;
        ((high - usize::from(rating)) * (rows - 1) + (high - low) / 2) / (high - low)
    };
    let mut cells = vec![vec![' '; columns]; rows];
    for column in 0..columns {
        let (from, to) = (row_at(column.saturating_sub(1)), row_at(column));
        for (row, line) in cells.iter_mut().enumerate().take(from.max(to) + 1).skip(from.min(to)) {
            line[column] = match (row == from, row == to, to < from) {
                (true, true, _) => '─',
                (true, _, true) => '╯',
                (true, _, false) => '╮',
                (_, true, true) => '╭',
                (_, true, false) => '╰',
                _ => '│',
            };
        }
    }
    let line = |(row, cells): (usize, Vec<char>)| {
        let label = [(0, high), (rows - 1, low)].into_iter().find(|it| it.0 == row);
        let label = label.map(|it| it.1.to_string()).unwrap_or_default();
        let label = Span::styled(format!("{label:>4} "), palette.muted);
        Line::from_iter([label, Span::styled(String::from_iter(cells), palette.accent)])
    };
    let start = first
        .strftime(if first.year() == today.year() { "%-d %b" } else { "%-d %b %Y" })
        .to_string();
    let gap = columns.saturating_sub(start.len());
    let dates = Line::styled(format!("{:LABEL$}{start}{:>gap$}", "", "today"), palette.muted);
    cells.into_iter().enumerate().map(line).chain([dates]).collect()
}
