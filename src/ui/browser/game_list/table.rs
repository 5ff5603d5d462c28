//! The rows of a file's games, in columns and in sentences.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{GameList, matches::Matches};
use crate::{
    collections::collection::{Field, Index, Kind, Sort},
    ui::{
        canvas::{Canvas, below, cut, right_of, row, window, wrap},
        input::mouse::Target,
    },
};

/// A column of names is not cut to less than this to make room for another.
const NARROWEST_NAME: u16 = 11;
const MOST_SPOKEN: usize = 20;
const NO_GAMES: &str = "The games that you play will be here. So will those that you fetch from \
                        Lichess or Chess.com, or add from a file.";

pub fn draw_rows(canvas: &mut Canvas, area: Rect, list: &GameList, is_beginner: bool) {
    let (kind, matches, selected) = (list.collection.kind, &list.matches, list.selected);
    let (palette, index, sort) = (&canvas.look.palette, &matches.index, matches.sort);
    let matches = &matches.rows;
    if matches.is_empty() {
        let advice = "Nothing matches. Every word must be found; white:, black:, event:, date:, \
                      result:, rating:, eco: or opening: before one says where.";
        let advice = if kind == Kind::Games { advice } else { "Nothing matches." };
        let advice = if list.mine.is_some() && index.len() == 0 { NO_GAMES } else { advice };
        return canvas.lines(area, wrap(&Line::styled(advice, palette.muted), area.width));
    }
    let digits = index.len().to_string().len();
    let columns =
        columns(kind, index, sort, is_beginner, area.width.saturating_sub(digits as u16 + 1));
    let line = |number: &str, text: &dyn Fn(Field, &str) -> String| {
        let cells = columns.iter().map(|&(field, heading, width)| {
            let text = cut(&text(field, heading), width);
            format!(" {text}{}", " ".repeat(usize::from(width).saturating_sub(text.width())))
        });
        let number = Span::styled(format!(" {number:>digits$}"), palette.muted);
        Line::from_iter([number, cells.collect::<String>().into()])
    };
    let heading = |field, heading: &str| match sort.filter(|it| it.fields.contains(&field)) {
        Some(sort) => format!("{}{heading}", if sort.is_descending { '↓' } else { '↑' }),
        None => heading.to_owned(),
    };
    canvas.line(area, line("#", &heading).style(Style::new().bold()));
    let mut rest = right_of(row(area, 0), digits as u16 + 2);
    for &(field, _, width) in &columns {
        let at = kind.columns().iter().position(|it| it.0 == field).unwrap_or(0);
        canvas.target(Rect { width: width.min(rest.width), ..rest }, Target::Column(at));
        rest = right_of(rest, width + 1);
    }
    let rows = below(area, 1);
    for (area, item) in rows.rows().zip(window(matches.len(), selected, rows.height)) {
        let row = matches[item] as usize;
        let side = list.mine.as_ref().map(|it| it.games.side_at(row));
        let own_name = side.flatten().map(|it| [Field::White, Field::Black][it as usize]);
        let value = |field, _: &str| match index.value(row, field) {
            value if own_name == Some(field) && value.is_empty() => "me".to_owned(),
            // The names show the side.
            value if field == Field::Me => value.split(' ').next().unwrap_or_default().to_owned(),
            value if field == Field::Result && value == "1/2-1/2" => "draw".to_owned(),
            value if field == Field::Date => value.trim_end_matches(['?', '.']).to_owned(),
            value => value.into_owned(),
        };
        canvas.line(area, line(&(row + 1).to_string(), &value));
        if side == Some(None) {
            canvas.restyle(area, palette.muted);
        }
        if list.edited.contains(&row) {
            canvas.put(area.x, area.y, "●", palette.accent);
        }
        canvas.target(area, Target::Item(item));
        if item == selected {
            canvas.restyle(area, palette.chosen());
        }
    }
}

/// The columns that have something to say and fit, with their widths. Each has a space before it.
fn columns(
    kind: Kind,
    index: &Index,
    sort: Option<Sort>,
    is_beginner: bool,
    mut room: u16,
) -> Vec<(Field, &'static str, u16)> {
    let is_sorted = |field| sort.is_some_and(|it| it.fields.contains(&field));
    let wanted = |field, heading: &str| match field {
        Field::Result | Field::Eco => heading.len() as u16 + u16::from(is_sorted(field)),
        Field::WhiteElo | Field::BlackElo => 4,
        Field::Date => 10,
        Field::Me => 8,
        _ => index.longest(field).max(heading.len()) as u16 + 1,
    };
    let importance = |field| match field {
        Field::White | Field::Black => 0,
        _ if is_sorted(field) => 1,
        Field::Me | Field::Result | Field::Date => 2,
        Field::Event | Field::Opening => 4,
        _ => 3,
    };
    let (mut all, mut columns) = (kind.columns().to_vec(), Vec::new());
    // My games have the result under "Me", and mostly the same event.
    if index.longest(Field::Me) > 0 {
        all.retain(|it| ![Field::Result, Field::Event].contains(&it.0) || is_sorted(it.0));
    }
    all.retain(|it| it.0 != Field::Eco || !is_beginner || is_sorted(it.0));
    all.sort_by_key(|it| importance(it.0));
    for (field, heading) in all {
        let least = wanted(field, heading).min(NARROWEST_NAME);
        if index.longest(field) > 0 && least < room {
            room -= least + 1;
            columns.push((field, heading, least));
        }
    }
    columns.sort_by_key(|column| kind.columns().iter().position(|it| it.0 == column.0));
    while let Some((.., width)) = (columns.iter_mut())
        .filter(|(field, heading, width)| room > 0 && *width < wanted(*field, heading))
        .min_by_key(|(.., width)| *width)
    {
        (*width, room) = (*width + 1, room - 1);
    }
    columns
}

/// The first rows, for plain mode.
pub fn spoken_rows(list: &GameList) -> Vec<String> {
    let (kind, Matches { rows, index, .. }) = (list.collection.kind, &list.matches);
    let mut lines = Vec::new();
    for row in rows.iter().take(MOST_SPOKEN).map(|&row| row as usize) {
        let parts = kind.columns().iter().filter_map(|&(field, _)| {
            let value = index.value(row, field);
            Some(match (field, &*value) {
                (_, "") => return None,
                (Field::White | Field::Black, name) => format!("{name} as {field:?}"),
                (Field::WhiteElo | Field::BlackElo, rating) => format!("rated {rating}"),
                (Field::Result, _)
                    if list.mine.as_ref().is_some_and(|it| it.games.side_at(row).is_some()) =>
                {
                    return None;
                }
                (Field::Result, "1-0") => "White won".to_owned(),
                (Field::Result, "0-1") => "Black won".to_owned(),
                (Field::Result, "1/2-1/2") => "drawn".to_owned(),
                (Field::Result, "*") => "unfinished".to_owned(),
                (Field::Date, date) => date.trim_end_matches(['?', '.']).to_owned(),
                (Field::Turn, side @ ("White" | "Black")) => format!("{side} to move"),
                (_, text) => text.to_owned(),
            })
        });
        let unsaved = list.edited.contains(&row).then(|| "edited and not saved".to_owned());
        let parts =
            parts.chain(unsaved).collect::<Vec<_>>().join("; ").replace("; rated", ", rated");
        lines.push(format!("{}: {}.", row + 1, if parts.is_empty() { "no names" } else { &parts }));
    }
    if let Some(more @ 1..) = rows.len().checked_sub(MOST_SPOKEN) {
        lines.push(format!("And {more} more."));
    }
    lines
}
