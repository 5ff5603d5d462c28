//! The list of a file's games, and a preview of the chosen one.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::{Canvas, below, cut, right_of, row, window, wrap},
    dialog::frame,
    grid::Grid,
    picker::draw_preview,
};
use crate::{
    library::collection::{Field, Index, Kind, State},
    ui::{
        dialog::{Games, Preview},
        message::Target,
    },
};

/// A column of names is not cut to less than this to make room for another.
const NARROWEST_NAME: u16 = 11;
const NARROWEST_PREVIEW: u16 = 18;

pub fn draw(canvas: &mut Canvas, games: &Games) {
    let (screen, palette) = (canvas.area(), &canvas.look.palette);
    let size = (screen.width.min(156).saturating_sub(4), screen.height.min(42).saturating_sub(2));
    let hints = [("Enter", "open"), ("↑↓", "choose"), ("Esc", "close")];
    let title = cut(&games.source.name(), size.0.saturating_sub(2));
    let inside = frame(canvas, screen, size, &title, &hints);
    let (placeholder, narrowest_list) = match games.collection.kind() {
        Kind::Games if inside.width < 60 => ("Type to filter", 55),
        Kind::Games => ("Filter by player, event, date or result", 55.max(inside.width * 3 / 5)),
        Kind::Positions => ("Type to filter", 30),
    };
    canvas.input(inside, "› ", &games.input, placeholder);
    canvas.rule(row(inside, 1));
    let progress = match (&games.state, games.collection.percent()) {
        (State::Reading, Some(percent)) => format!(" so far, {percent}%"),
        (State::Reading, None) => " so far".to_owned(),
        _ => String::new(),
    };
    let count = Line::styled(format!(" {}{progress}", games.count()), palette.muted);
    canvas.line(row(inside, 1), count.right_aligned());

    let trouble = games.trouble().map(|it| wrap(&Line::styled(it, palette.bad), inside.width));
    let trouble = trouble.unwrap_or_default();
    let mut body = below(inside, 2);
    let height = body.height.saturating_sub(trouble.len() as u16);
    canvas.lines(below(body, height), trouble);
    body.height = height;

    let room = |grid: Grid| grid.area().width.max(NARROWEST_PREVIEW) + 2;
    let fits = |&grid: &Grid| {
        room(grid) + narrowest_list <= body.width && grid.area().height + 2 <= body.height
    };
    let grid = Grid::sizes(canvas.look).find(fits);
    let width = body.width - grid.map_or(0, room);
    draw_rows(canvas, Rect { width, ..body }, games);
    if let Some(grid) = grid {
        let side = below(right_of(body, width + 2), 1);
        draw_preview(canvas, side, grid, &games.preview);
        // The event's column is the first to be cut or left out.
        if let (Some(row), Preview::Board(_)) = (games.row(), &games.preview) {
            let event = games.collection.index().value(row, Field::Event).into_owned();
            let lines = wrap(&event.into(), side.width).into_iter().map(Line::centered);
            canvas.lines(below(side, grid.area().height + 3), lines);
        }
    }
}

fn draw_rows(canvas: &mut Canvas, area: Rect, games: &Games) {
    let (palette, index) = (&canvas.look.palette, games.collection.index());
    let matches = games.filter.matches();
    if matches.is_empty() {
        let advice = "Nothing matches. Every word must be found; white:, black:, event:, date: or \
                      result: before one says where.";
        let advice =
            if games.collection.kind() == Kind::Games { advice } else { "Nothing matches." };
        return canvas.lines(area, wrap(&Line::styled(advice, palette.muted), area.width));
    }
    let digits = games.filter.seen().to_string().len();
    let columns = columns(games, &index, area.width.saturating_sub(digits as u16 + 1));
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
    for (area, item) in list.rows().zip(window(matches.len(), games.selected, list.height)) {
        let row = matches[item] as usize;
        let value = |field, _: &str| match index.value(row, field) {
            value if field == Field::Result && value == "1/2-1/2" => "draw".to_owned(),
            value if field == Field::Date => value.trim_end_matches(['?', '.']).to_owned(),
            value => value.into_owned(),
        };
        canvas.line(area, line(&(row + 1).to_string(), &value));
        canvas.target(area, Target::Item(item));
        if item == games.selected {
            canvas.restyle(area, palette.chosen());
        }
    }
}

/// The columns that have something to say and fit, with their widths. Each has a space before it.
fn columns(games: &Games, index: &Index, mut room: u16) -> Vec<(Field, &'static str, u16)> {
    let wanted = |field, heading: &str| match field {
        Field::Result => heading.len() as u16,
        _ => index.longest(field).max(heading.len()) as u16 + 1,
    };
    let mut columns = Vec::new();
    for &(field, heading) in games.collection.kind().columns() {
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
