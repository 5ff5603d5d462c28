//! The open dialog: the list, and a preview of the chosen file.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{
    board,
    canvas::{Canvas, below, cut, right_of, row, window, wrap},
    dialog::frame,
    grid::Grid,
    marks::Marks,
};
use crate::{
    library::document::Source,
    printable::printable,
    ui::{
        dialog::{Item, Picker, Preview},
        message::Target,
        narration,
        screen::Screen,
    },
};

const NARROWEST_LIST: u16 = 30;

pub fn draw(canvas: &mut Canvas, picker: &Picker) {
    let (screen, palette) = (canvas.area(), &canvas.look.palette);
    let size = (screen.width.min(116).saturating_sub(4), screen.height.min(33).saturating_sub(2));
    let hints =
        [("Enter", "open"), ("↑↓", "choose"), ("Tab", "complete"), ("←", "up"), ("Esc", "close")];
    let inside = frame(canvas, screen, size, "Open", &hints);
    canvas.input(inside, "› ", &picker.input, "Type to filter, or type a path");
    canvas.rule(row(inside, 1));
    let body = below(inside, 2);

    let fits = |grid: &Grid| {
        grid.area().width + 2 + NARROWEST_LIST <= body.width
            && grid.area().height + 2 <= body.height
    };
    let grid = Grid::sizes(canvas.look).find(fits);
    let width =
        body.width - grid.map_or(0, |grid| grid.area().width.max(24).min(body.width / 2 + 12) + 2);
    let folder = printable(&picker.listed.to_string_lossy()).into_owned();
    let folder = if picker.kept.is_some() { "My games".to_owned() } else { folder };
    canvas.line(body, Span::styled(tail(&folder, width), palette.muted));
    draw_items(canvas, Rect { width, ..below(body, 1) }, picker);
    if let Some(grid) = grid {
        draw_preview(canvas, right_of(body, width + 2), grid, &picker.preview);
    }
}

/// The end of a path says more than its start.
fn tail(path: &str, width: u16) -> String {
    let fits = |&(at, _): &(usize, char)| path[at..].width() + usize::from(at > 0) <= width.into();
    match path.char_indices().find(fits) {
        Some((0, _)) | None => path.to_owned(),
        Some((at, _)) => format!("…{}", &path[at..]),
    }
}

fn draw_items(canvas: &mut Canvas, area: Rect, picker: &Picker) {
    let palette = &canvas.look.palette;
    for (area, index) in area.rows().zip(window(picker.items.len(), picker.selected, area.height)) {
        let (name, item) = &picker.items[index];
        let (style, note) = match item {
            Item::Folder(_) | Item::MyGames => (palette.accent, ""),
            Item::Kept(_, standing) => (Style::new(), standing.as_str()),
            Item::Document(Source::Sample(_)) => (Style::new(), "sample"),
            Item::Document(_) => (Style::new(), ""),
        };
        let note = &format!(" {note} ")[..];
        let name = cut(name, area.width.saturating_sub(note.len() as u16 + 1));
        canvas.line(area, Line::styled(note, palette.muted).right_aligned());
        canvas.restyle(
            Rect { width: area.width.saturating_sub(note.len() as u16), ..area },
            Style::reset(),
        );
        canvas.line(area, Span::styled(format!(" {name}"), style));
        canvas.target(area, Target::Item(index));
        if index == picker.selected {
            canvas.restyle(area, palette.chosen());
        }
    }
}

pub fn draw_preview(canvas: &mut Canvas, area: Rect, grid: Grid, preview: &Preview) {
    let muted = canvas.look.palette.muted;
    match preview {
        Preview::None => {}
        Preview::Problem(problem) => {
            canvas.lines(area, wrap(&Line::styled(problem, muted), area.width))
        }
        Preview::Board(screen) => {
            let grid = grid.at(area.x + area.width.saturating_sub(grid.area().width) / 2, area.y);
            board::draw(canvas, grid, &screen.rules().board(), &Marks::default());
            let caption = wrap(&Line::styled(caption(screen), muted), area.width);
            canvas.lines(below(area, grid.area().height), caption.into_iter().map(Line::centered));
        }
    }
}

fn caption(screen: &Screen) -> String {
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    match screen {
        Screen::Play(play) => narration::turn(&play.game),
        Screen::Editor(_) | Screen::Drill(_) | Screen::Puzzle(_) => String::new(),
        Screen::Lesson(class) => format!("A lesson in {}", counted(class.solved.len(), "step")),
        Screen::Exercise(exercise) => {
            let pieces = screen.rules().board().pieces().count();
            format!("{}, {}", counted(pieces, "piece"), counted(exercise.rows().len(), "step"))
        }
    }
}
