//! The rows of a file's games, in columns and in sentences.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use crate::{
    library::collection::{Field, Filter, Index, Kind},
    ui::{
        canvas::{Canvas, below, cut, window, wrap},
        input::mouse::Target,
        narration,
    },
};

/// A column of names is not cut to less than this to make room for another.
const NARROWEST_NAME: u16 = 11;
const MOST_SPOKEN: usize = 20;

/// The rows that match some words, among those that were indexed then.
pub struct Matches {
    pub words: String,
    pub rows: Vec<u32>,
    pub index: Index,
}

impl Matches {
    pub fn find(words: String, filter: &mut Filter, index: Index) -> Matches {
        filter.catch_up(&index);
        Matches { words, rows: filter.matches().to_vec(), index }
    }

    /// `6 games`, or `2 of 6 games`.
    pub fn count(&self, kind: Kind) -> String {
        let all = narration::counted(self.index.len(), kind.noun());
        if self.rows.len() < self.index.len() {
            format!("{} of {all}", self.rows.len())
        } else {
            all
        }
    }
}

pub fn draw_rows(canvas: &mut Canvas, area: Rect, kind: Kind, matches: &Matches, selected: usize) {
    let (palette, index) = (&canvas.look.palette, &matches.index);
    let matches = &matches.rows;
    if matches.is_empty() {
        let advice = "Nothing matches. Every word must be found; white:, black:, event:, date: or \
                      result: before one says where.";
        let advice = if kind == Kind::Games { advice } else { "Nothing matches." };
        return canvas.lines(area, wrap(&Line::styled(advice, palette.muted), area.width));
    }
    let digits = index.len().to_string().len();
    let columns = columns(kind, index, area.width.saturating_sub(digits as u16 + 1));
    let line = |number: &str, text: &dyn Fn(Field, &str) -> String| {
        let cells = columns.iter().map(|&(field, heading, width)| {
            let text = cut(&text(field, heading), width);
            format!(" {text}{}", " ".repeat(usize::from(width).saturating_sub(text.width())))
        });
        let number = Span::styled(format!(" {number:>digits$}"), palette.muted);
        Line::from_iter([number, cells.collect::<String>().into()])
    };
    canvas.line(area, line("#", &|_, heading| heading.to_owned()).style(Style::new().bold()));
    let list = below(area, 1);
    for (area, item) in list.rows().zip(window(matches.len(), selected, list.height)) {
        let row = matches[item] as usize;
        let value = |field, _: &str| match index.value(row, field) {
            value if field == Field::Result && value == "1/2-1/2" => "draw".to_owned(),
            value if field == Field::Date => value.trim_end_matches(['?', '.']).to_owned(),
            value => value.into_owned(),
        };
        canvas.line(area, line(&(row + 1).to_string(), &value));
        canvas.target(area, Target::Item(item));
        if item == selected {
            canvas.restyle(area, palette.chosen());
        }
    }
}

/// The columns that have something to say and fit, with their widths. Each has a space before it.
fn columns(kind: Kind, index: &Index, mut room: u16) -> Vec<(Field, &'static str, u16)> {
    let wanted = |field, heading: &str| match field {
        Field::Result => heading.len() as u16,
        _ => index.longest(field).max(heading.len()) as u16 + 1,
    };
    let mut columns = Vec::new();
    for &(field, heading) in kind.columns() {
        let least = wanted(field, heading).min(NARROWEST_NAME);
        let least = if field == Field::Date { least.min(10) } else { least };
        if index.longest(field) > 0 && least < room {
            room -= least + 1;
            columns.push((field, heading, least));
        }
    }
    while let Some((.., width)) = (columns.iter_mut())
        .filter(|(field, heading, width)| room > 0 && *width < wanted(*field, heading))
        .min_by_key(|(.., width)| *width)
    {
        (*width, room) = (*width + 1, room - 1);
    }
    columns
}

/// The first rows, for plain mode.
pub fn spoken_rows(kind: Kind, Matches { rows, index, .. }: &Matches) -> Vec<String> {
    let mut lines = Vec::new();
    for row in rows.iter().take(MOST_SPOKEN).map(|&row| row as usize) {
        let parts = kind.columns().iter().filter_map(|&(field, _)| {
            let value = index.value(row, field);
            Some(match (field, &*value) {
                (_, "") => return None,
                (Field::White | Field::Black, name) => format!("{name} as {field:?}"),
                (Field::Result, "1-0") => "White won".to_owned(),
                (Field::Result, "0-1") => "Black won".to_owned(),
                (Field::Result, "1/2-1/2") => "drawn".to_owned(),
                (Field::Result, "*") => "unfinished".to_owned(),
                (Field::Date, date) => date.trim_end_matches(['?', '.']).to_owned(),
                (Field::Turn, side @ ("White" | "Black")) => format!("{side} to move"),
                (_, text) => text.to_owned(),
            })
        });
        let parts = parts.collect::<Vec<_>>().join("; ");
        lines.push(format!("{}: {}.", row + 1, if parts.is_empty() { "no names" } else { &parts }));
    }
    if let Some(more @ 1..) = rows.len().checked_sub(MOST_SPOKEN) {
        lines.push(format!("And {more} more."));
    }
    lines
}
