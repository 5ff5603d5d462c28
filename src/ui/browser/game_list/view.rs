//! The list's box: its filter, its rows and the preview.

use ratatui::{layout::Rect, text::Line};

use super::{GameList, table::draw_rows};
use crate::{
    collections::collection::{Field, Kind, State},
    ui::{
        board::grid::Grid,
        browser::preview::Preview,
        canvas::{Canvas, below, cut, right_of, row, wrap},
        widgets::frame::{draw_problem, frame},
    },
};

const NARROWEST_PREVIEW: u16 = 18;

pub fn draw(canvas: &mut Canvas, list: &GameList, is_beginner: bool) {
    let (screen, palette) = (canvas.area(), &canvas.look.palette);
    let size = (screen.width.min(156).saturating_sub(4), screen.height.min(42).saturating_sub(2));
    let mut hints = vec![("Ctrl-S", "sort")];
    hints.extend(list.games().map(|_| ("Ctrl-G", "add to mine")));
    if list.collection.kind == Kind::Games {
        hints.extend([("Ctrl-T", "tree"), ("Ctrl-E", "export"), ("Ctrl-D", "delete")]);
    }
    hints.extend([("Enter", "open"), ("Esc", "close")]);
    let title = cut(&list.source.name(), size.0.saturating_sub(2));
    let inside = frame(canvas, screen, size, &title, &hints);
    let (placeholder, narrowest_list) = match list.collection.kind {
        Kind::Games if inside.width < 60 => ("Type to filter", 55),
        Kind::Games => (
            match list.mine {
                Some(_) => "Filter: a name, an opening, me:black, me:lost, date:2024+",
                None => "Filter: a name, an opening, black:tal, rating:2200+, KRP-KR",
            },
            (inside.width * 3 / 4).clamp(55, 100),
        ),
        Kind::Positions => ("Type to filter", 30),
    };
    list.field.draw(canvas, inside, "› ", placeholder);
    canvas.rule(row(inside, 1));
    let progress = match (&list.matches.index.state, list.collection.percent()) {
        _ if list.is_stale() && list.needs_moves() => ", searching the moves".to_owned(),
        (State::Reading, Some(percent)) => format!(" so far, {percent}%"),
        (State::Reading, None) => " so far".to_owned(),
        _ => String::new(),
    };
    if list.reaching.is_some() {
        canvas.line(
            row(inside, 1),
            Line::styled("Reaching this position (Backspace for all) ", palette.accent),
        );
    }
    let count = Line::styled(format!(" {}{progress}", list.count()), palette.muted);
    if list.mine.as_ref().is_some_and(|it| !it.has_loaded) {
        return;
    }
    canvas.line(row(inside, 1), count.right_aligned());

    let mut body = draw_problem(canvas, below(inside, 2), list.trouble());
    if let Some(news) = &list.news {
        let lines = wrap(&Line::styled(news, palette.accent), body.width);
        body.height = body.height.saturating_sub(lines.len() as u16);
        canvas.lines(below(inside, 2 + body.height), lines);
    }

    let room = |grid: Grid| grid.area().width.max(NARROWEST_PREVIEW) + 2;
    let fits = |&grid: &Grid| {
        room(grid) + narrowest_list <= body.width && grid.area().height + 2 <= body.height
    };
    let grid = Grid::sizes(canvas.look).find(fits);
    let width = body.width - grid.map_or(0, room);
    draw_rows(canvas, Rect { width, ..body }, list, is_beginner);
    if let Some(grid) = grid {
        let side = below(right_of(body, width + 2), 1);
        list.previewer.preview.draw(canvas, side, grid);
        // The event's column is the first to be cut or left out.
        if let (Some(row), Preview::Board(..)) = (list.row(), &list.previewer.preview) {
            let event = list.collection.index.value(row, Field::Event).into_owned();
            let lines = wrap(&event.into(), side.width).into_iter().map(Line::centered);
            canvas.lines(below(side, grid.area().height + 3), lines);
        }
    }
}
