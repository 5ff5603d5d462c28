//! Saving to a file of the person's choice.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    in_place,
    writing::{File, write},
};
use crate::{
    collections::in_file::GameInFile,
    counted::counted,
    files::{
        input::ReadError,
        listing,
        places::unquote,
        save::{self, Format, IfExists},
    },
    picture::diagram,
    printable::printable,
    ui::{
        activity::{Activity, Command, Context, Dialog, Reply},
        canvas::{Canvas, below, cut, right_of, row, window},
        commands::Action,
        export::Export,
        input::{key::Key, mouse::Target},
        job::{Job, newest},
        layout::Layout,
        notice::Notice,
        widgets::{
            file_names::{best_first, is_hidden, split_typed, tail},
            frame::{draw_problem, frame},
            line_field::{LONGEST_PATH, LineField, TooLong},
            selection::{chooses, moved_selection},
        },
    },
};

pub struct SaveAs {
    field: LineField,
    /// What was on the board when it opened, in each format that can hold it, the fullest first.
    exports: Vec<(Format, Export)>,
    subject: Subject,
    /// The export for a name that has no ending.
    format: usize,
    folder: Folder,
    /// The selected one of the folder's matches, while no format is.
    selected_name: Option<usize>,
    refused_paste: Option<TooLong>,
}

/// The folder that the typed path names.
#[derive(Default)]
struct Folder {
    path: PathBuf,
    reading: Option<Job<Result<Vec<String>, ReadError>>>,
    /// Its folders, and the files of the kinds that can be saved.
    names: Vec<String>,
    matches: Vec<String>,
    problem: Option<String>,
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
        (!exports.is_empty()).then(|| SaveAs::of(exports, subject))
    }

    pub fn of_games(text: String, count: usize) -> SaveAs {
        SaveAs::of(vec![(Format::Pgn, Export::Text(text))], Subject::Games(count))
    }

    fn of(exports: Vec<(Format, Export)>, subject: Subject) -> SaveAs {
        let (field, folder) = (LineField::new(LONGEST_PATH), Folder::default());
        SaveAs {
            field,
            exports,
            subject,
            format: 0,
            folder,
            selected_name: None,
            refused_paste: None,
        }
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
        Format::of(Path::new(name)).unwrap_or(self.exports[self.format].0)
    }

    /// The selected row: the formats come first, and then the names.
    fn row(&self) -> usize {
        let format = self.format_of(self.name());
        match self.selected_name {
            Some(at) => self.exports.len() + at,
            None => self.exports.iter().position(|it| it.0 == format).unwrap_or(self.format),
        }
    }

    /// Choosing a format changes the ending, if one is typed.
    fn select(&mut self, row: usize) {
        self.selected_name = row.checked_sub(self.exports.len());
        if self.selected_name.is_none() {
            let path = PathBuf::from(self.name());
            self.format = row;
            if Format::of(&path).is_some() {
                let ending = self.exports[row].0.extension();
                self.set(&path.with_extension(ending).to_string_lossy());
            }
        }
    }

    fn set(&mut self, text: &str) {
        self.field.set(text);
        self.retyped();
    }

    fn retyped(&mut self) {
        let typed = split_typed(self.field.text()).1;
        let names = self.folder.names.iter().filter(|it| !is_hidden(it, typed));
        self.folder.matches = best_first(names, typed, |it| it).into_iter().cloned().collect();
        self.selected_name = None;
    }

    /// Takes the selected name, or else the one that fits best.
    fn complete(&mut self) {
        if let Some(name) = self.folder.matches.get(self.selected_name.unwrap_or(0)) {
            self.set(&format!("{}{name}", split_typed(self.field.text()).0));
        }
    }

    /// Goes into a folder, or saves.
    fn enter(&mut self) -> Reply {
        if self.selected_name.is_some() {
            self.complete();
        }
        let name = self.name();
        match split_typed(name) {
            ("", "") if self.in_file().is_some() => Reply::Done(self.command("")),
            (_, "") => Reply::Stay,
            _ if save::ending(Path::new(name)).is_some() => Reply::Done(self.command(name)),
            _ => Reply::Done(self.command(&format!("{name}.{}", self.format_of(name).extension()))),
        }
    }

    fn draw_folder(&self, canvas: &mut Canvas, area: Rect) {
        let (palette, folder) = (&canvas.look.palette, &self.folder);
        let path = tail(&printable(&folder.path.to_string_lossy()), area.width.saturating_sub(4));
        canvas.rule(area);
        canvas.line(right_of(area, 1), Span::styled(format!(" {path} "), palette.muted));
        let problem = self.refused_paste.map(|it| it.to_string()).or(folder.problem.clone());
        let list = draw_problem(canvas, below(area, 1), problem);
        let shown = window(folder.matches.len(), self.selected_name.unwrap_or(0), list.height);
        for (area, at) in list.rows().zip(shown) {
            let name = &folder.matches[at];
            let style = if name.ends_with('/') { palette.accent } else { Style::new() };
            canvas.line(area, Span::styled(cut(&format!(" {name}"), area.width), style));
            canvas.target(area, Target::Item(self.exports.len() + at));
            if self.selected_name == Some(at) {
                canvas.restyle(area, palette.chosen());
            }
        }
    }
}

/// A name that could not be typed is left out.
fn names_in(folder: &Path, formats: &[Format]) -> Result<Vec<String>, ReadError> {
    let names = listing::list(folder)?.into_iter().filter_map(|entry| {
        let name = entry.name.into_string().ok().filter(|it| printable(it) == **it)?;
        let is_savable = Format::of(Path::new(&name)).is_some_and(|it| formats.contains(&it));
        if entry.is_folder { Some(name + "/") } else { is_savable.then_some(name) }
    });
    Ok(names.collect())
}

impl Dialog for SaveAs {
    fn key(&mut self, key: Key, _: Option<Action>, _: &mut Context) -> Reply {
        self.refused_paste = None;
        let rows = self.exports.len() + self.folder.matches.len();
        match (key.code, moved_selection(self.row(), rows, key, None)) {
            (KeyCode::Enter, _) => return self.enter(),
            (KeyCode::Tab, _) => self.complete(),
            (_, Some(row)) => self.select(row),
            _ if self.field.key(key) => self.retyped(),
            _ => {}
        }
        Reply::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Reply {
        let path = cx.user.places.resolve(split_typed(self.field.text()).0);
        if path != self.folder.path {
            let (read, formats) =
                (path.clone(), Vec::from_iter(self.exports.iter().map(|it| it.0)));
            let reading = Some(cx.jobs.start(move |_| names_in(&read, &formats)));
            self.folder = Folder { path, reading, ..Folder::default() };
        }
        match newest(&mut self.folder.reading) {
            Some(Ok(names)) => {
                self.folder.names = names;
                self.retyped();
            }
            Some(Err(error)) => self.folder.problem = Some(error.to_string()),
            None => {}
        }
        Reply::Stay
    }

    /// Typing and saving never wait for the folder. Choosing among its names does.
    fn defers(&self, key: Option<Key>, _: Instant) -> bool {
        self.folder.reading.is_some()
            && key.is_some_and(|it| chooses(it) && it.code != KeyCode::Enter)
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn click(&mut self, target: Target, _: &mut Context) -> Reply {
        match target {
            // A name is chosen first, and taken by a second click.
            Target::Item(row) if self.selected_name.is_some() && row == self.row() => {
                return self.enter();
            }
            Target::Item(row) => self.select(row),
            _ => {}
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> bool {
        self.refused_paste = self.field.paste(text).err();
        self.retyped();
        true
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, _: &Context) {
        let (screen, palette) = (canvas.area(), &canvas.look.palette);
        let top = 2 + self.exports.len() as u16;
        let size = (screen.width.min(60) - 4, (top + 1 + screen.height / 4).min(screen.height - 2));
        let hints = [("↑↓", "choose"), ("Tab", "complete"), ("Enter", "save"), ("Esc", "close")];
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
            let style = if index == self.row() { palette.chosen() } else { Style::new() };
            let area = row(inside, 2 + index as u16);
            canvas.line(area, Line::styled(format!(" .{}  {meaning}", format.extension()), style));
            canvas.target(area, Target::Item(index));
        }
        self.draw_folder(canvas, below(inside, top));
    }
}
