//! The dialogs that take a text.

use ratatui::{
    layout::Position,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthChar;

use super::{
    canvas::{Canvas, row, window, wrap},
    dialog::frame,
};
use crate::{
    files::save::Format,
    ui::{
        dialog::{Comment, SaveAs},
        message::Target,
    },
};

pub fn draw_save(canvas: &mut Canvas, save: &SaveAs) {
    let (screen, palette) = (canvas.area(), &canvas.look.palette);
    let size = (screen.width.min(56) - 4, 2 + save.formats.len() as u16);
    let hints = [("Enter", "save"), ("Tab", "format"), ("Esc", "close")];
    let inside = frame(canvas, screen, size, "Save as", &hints);
    canvas.input(inside, "› ", &save.input, "A file's name or path");
    canvas.rule(row(inside, 1));
    for (index, &format) in save.formats.iter().enumerate() {
        let meaning = match format {
            Format::Pgn => "the whole game, as PGN",
            Format::Fen => "this position, as FEN",
            Format::Setup => "a setup file",
            Format::Lesson => "this lesson, to change",
        };
        let style = if format == save.format() { palette.chosen() } else { Style::new() };
        let area = row(inside, 2 + index as u16);
        canvas.line(area, Line::styled(format!(" .{}  {meaning}", format.extension()), style));
        canvas.target(area, Target::Item(index));
    }
}

pub fn draw_comment(canvas: &mut Canvas, comment: &Comment) {
    let screen = canvas.area();
    let width = screen.width.min(70) - 5;
    let lines = wrap(&Line::from(Span::raw(comment.input.value())), width);
    let size = (width + 1, lines.len().clamp(3, (screen.height - 2).into()) as u16);
    let inside = frame(canvas, screen, size, "Comment", &[("Enter", "keep"), ("Esc", "close")]);

    let mut places = lines.iter().enumerate().flat_map(|(row, line)| {
        let chars = line.spans.iter().flat_map(|span| span.content.chars());
        chars.scan(0, move |column, c| {
            Some((row, std::mem::replace(column, *column + c.width().unwrap_or(0))))
        })
    });
    let end = (lines.len() - 1, lines.last().map_or(0, Line::width));
    let (line, column) = places.nth(comment.input.cursor()).unwrap_or(end);
    let shown = window(lines.len(), line, inside.height);
    let caret = Position::new(
        inside.x + (column as u16).min(width),
        inside.y + (line - shown.start) as u16,
    );
    canvas.lines(inside, lines[shown].iter().cloned());
    canvas.caret = Some(caret);
}
