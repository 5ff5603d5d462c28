//! Saving to a file of the person's choice.

use std::path::Path;

use crossterm::event::KeyCode;
use ratatui::{style::Style, text::Line};

use super::{
    in_place,
    writing::{File, write},
};
use crate::{
    collections::in_file::GameInFile,
    counted::counted,
    files::{
        places::unquote,
        save::{self, Format, IfExists},
    },
    picture::diagram,
    printable::printable,
    ui::{
        activity::{Activity, Command, Context, Dialog, Reply},
        canvas::{Canvas, row},
        commands::Action,
        export::Export,
        input::{key::Key, mouse::Target},
        layout::Layout,
        notice::Notice,
        widgets::{
            frame::frame,
            line_field::{LONGEST_PATH, LineField},
        },
    },
};

pub struct SaveAs {
    field: LineField,
    /// What was on the board when it opened, in each format that can hold it, the fullest first.
    exports: Vec<(Format, Export)>,
    subject: Subject,
}

enum Subject {
    /// With its place in a file, if it has one.
    Board(Option<GameInFile>),
    /// So many games of a list.
    Games(usize),
}

impl SaveAs {
    pub fn new(activity: &dyn Activity, cx: &Context) -> Option<SaveAs> {
        let formats = [Format::Pgn, Format::Fen, Format::Setup, Format::Lesson].into_iter();
        let mut exports: Vec<_> =
            formats.filter_map(|it| Some((it, activity.export(it)?))).collect();
        let style = diagram::Style {
            squares: cx.look.squares,
            is_flipped: cx.hand.flipped,
            ..Default::default()
        };
        let picture = |it| Some((it, Export::of_picture(activity.rules(), it, style)?));
        exports.extend([Format::Svg, Format::Png, Format::Gif].into_iter().filter_map(picture));
        let subject = Subject::Board(activity.in_file().cloned());
        (!exports.is_empty()).then(|| SaveAs {
            field: LineField::new(LONGEST_PATH),
            exports,
            subject,
        })
    }

    pub fn of_games(text: String, count: usize) -> SaveAs {
        let exports = vec![(Format::Pgn, Export::Text(text))];
        SaveAs { field: LineField::new(LONGEST_PATH), exports, subject: Subject::Games(count) }
    }

    fn in_file(&self) -> Option<&GameInFile> {
        if let Subject::Board(in_file) = &self.subject { in_file.as_ref() } else { None }
    }

    /// Saves under a name, whose ending tells the format. With none, a game of a file is updated there.
    pub fn command(&self, name: &str) -> Command {
        if name.is_empty() {
            return Command::on_board(in_place::save);
        }
        let (name, format) = (name.to_owned(), self.format_of(name));
        let ending = save::ending(Path::new(&name));
        let is_written = |it: Format| {
            it == format && (ending.is_none() || Format::of(Path::new(&name)).is_some())
        };
        let Some(at) = self.exports.iter().position(|&(it, _)| is_written(it)) else {
            let known = Vec::from_iter(self.exports.iter().map(|(it, _)| it.extension()));
            let (known, ending) = (known.join(", ."), ending.unwrap_or_default());
            let why = format!("This can be saved as .{known}, and not as .{ending}.");
            return Command::new(move |cx| cx.notify(Notice::not_saved(why)));
        };
        let export = self.exports[at].1.clone();
        let is_of_board = matches!(self.subject, Subject::Board(_));
        Command::on_board(move |activity, cx| {
            let (path, is_game) =
                (cx.user.places.resolve(&name), is_of_board && format == Format::Pgn);
            if is_game && activity.in_file().is_some_and(|it| it.is_in(&path)) {
                return in_place::save(activity, cx);
            }
            // "This position" is the one that was meant, but the whole game includes a late reply.
            let latest = if is_game { activity.export(format) } else { None };
            let is_whole = is_of_board && at == 0 && !format.is_picture();
            let game =
                if let Some(Export::Pgn(game)) = &latest { Some(game.clone()) } else { None };
            let file = File { path, format, is_whole, game: game.map(|it| (cx.switches(), it)) };
            write(cx, file, latest.unwrap_or(export), IfExists::Ask);
        })
    }

    fn name(&self) -> &str {
        unquote(self.field.text())
    }

    fn format_of(&self, name: &str) -> Format {
        Format::of(Path::new(name)).unwrap_or(self.exports[0].0)
    }

    fn choose(&mut self, index: usize) {
        let (path, format) = (Path::new(self.name()), self.exports[index % self.exports.len()].0);
        let stem = if Format::of(path).is_some() { path.with_extension("") } else { path.into() };
        self.field.set(&format!("{}.{}", stem.display(), format.extension()));
    }
}

impl Dialog for SaveAs {
    fn key(&mut self, key: Key, _: Option<Action>, _: &mut Context) -> Reply {
        let format = self.format_of(self.name());
        let at = self.exports.iter().position(|(it, _)| *it == format).unwrap_or(0);
        match key.code {
            KeyCode::Tab | KeyCode::Down => self.choose(at + 1),
            KeyCode::BackTab | KeyCode::Up => self.choose(at + self.exports.len() - 1),
            KeyCode::Enter if !self.name().is_empty() || self.in_file().is_some() => {
                if !self.name().is_empty() && save::ending(Path::new(self.name())).is_none() {
                    self.choose(at);
                }
                return Reply::Done(self.command(self.name()));
            }
            _ => _ = self.field.key(key),
        }
        Reply::Stay
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn click(&mut self, target: Target, _: &mut Context) -> Reply {
        if let Target::Item(index) = target {
            self.choose(index);
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        cx.notice = self.field.paste(text).err().map(|error| Notice::bad("Not pasted", error));
        true
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, _: &Context) {
        let (screen, palette) = (canvas.area(), &canvas.look.palette);
        let size = (screen.width.min(56) - 4, 2 + self.exports.len() as u16);
        let hints = [("Enter", "save"), ("Tab", "format"), ("Esc", "close")];
        let title = if self.in_file().is_some() { "Save" } else { "Save as" };
        let inside = frame(canvas, screen, size, title, &hints);
        let placeholder = match self.in_file() {
            Some(it) => format!("Enter updates it in {}", printable(&it.file_name())),
            None => "A file's name or path".to_owned(),
        };
        self.field.draw(canvas, inside, "› ", &placeholder);
        canvas.rule(row(inside, 1));
        for (index, &(format, _)) in self.exports.iter().enumerate() {
            let games = if let Subject::Games(count) = self.subject {
                Some(counted(count, "game"))
            } else {
                None
            };
            let meaning = match format {
                Format::Pgn if games.is_some() => games.as_deref().unwrap_or_default(),
                Format::Pgn => "the whole game, as PGN",
                Format::Fen => "this position, as FEN",
                Format::Setup => "a setup file",
                Format::Lesson => "this lesson, to change",
                Format::Svg => "a diagram, for any size",
                Format::Png => "a diagram, in pixels",
                Format::Gif => "the whole game, moving",
            };
            let style =
                if format == self.format_of(self.name()) { palette.chosen() } else { Style::new() };
            let area = row(inside, 2 + index as u16);
            canvas.line(area, Line::styled(format!(" .{}  {meaning}", format.extension()), style));
            canvas.target(area, Target::Item(index));
        }
    }
}
