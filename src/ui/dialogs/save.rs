//! Saving to a file of the person's choice.

use std::path::{Path, PathBuf};

use crossterm::event::KeyCode;
use ratatui::{style::Style, text::Line};

use super::{menu::Menu, waiting::wait_to_the_end};
use crate::{
    files::{
        input::ReadError,
        places::unquote,
        save::{self, Existing, Format, IfExists, SaveRequest, Saved},
    },
    picture::diagram,
    ui::{
        activity::{Activity, Command, Context, Dialog, Reply, Request},
        canvas::{Canvas, row},
        export::Export,
        input::{key::Key, keymap::Action, mouse::Target},
        layout::Layout,
        notice::{Notice, Tone},
        saver::NOT_SAVED,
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
        (!exports.is_empty()).then(|| SaveAs { field: LineField::new(LONGEST_PATH), exports })
    }

    /// Saves under a name, whose ending tells the format.
    pub fn command(&self, name: &str) -> Command {
        let (name, format) = (name.to_owned(), self.format_of(name));
        let ending = save::ending(Path::new(&name));
        let is_written = |it: Format| {
            it == format && (ending.is_none() || Format::of(Path::new(&name)).is_some())
        };
        let Some(at) = self.exports.iter().position(|&(it, _)| is_written(it)) else {
            let known = Vec::from_iter(self.exports.iter().map(|(it, _)| it.extension()));
            let (known, ending) = (known.join(", ."), ending.unwrap_or_default());
            let why = format!("This can be saved as .{known}, and not as .{ending}.");
            return Command::new(move |cx| cx.notify(Notice::bad(NOT_SAVED, why)));
        };
        let export = self.exports[at].1.clone();
        Command::on_board(move |activity, cx| {
            // "This position" is the one that was meant, but the whole game includes a late reply.
            let latest = if format == Format::Pgn { activity.export(format) } else { None };
            let file = File {
                path: cx.person.places.resolve(&name),
                format,
                is_whole: at == 0 && !format.is_picture(),
            };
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
            KeyCode::Enter if !self.name().is_empty() => {
                if save::ending(Path::new(self.name())).is_none() {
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
        let inside = frame(canvas, screen, size, "Save as", &hints);
        self.field.draw(canvas, inside, "› ", "A file's name or path");
        canvas.rule(row(inside, 1));
        for (index, &(format, _)) in self.exports.iter().enumerate() {
            let meaning = match format {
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

#[derive(Clone)]
struct File {
    path: PathBuf,
    format: Format,
    /// Whether that format holds all that is on the board.
    is_whole: bool,
}

fn write(cx: &mut Context, file: File, export: Export, if_exists: IfExists) {
    let (path, format) = (file.path.clone(), file.format);
    let job = cx.jobs.start_to_finish(move || {
        let request = SaveRequest { path, format, bytes: export.into_bytes(), if_exists };
        (save::save(&request), request.bytes)
    });
    wait_to_the_end(cx, "Saving", job, |(result, bytes)| {
        Command::new(|cx| written(cx, file, bytes, result))
    });
}

fn written(cx: &mut Context, file: File, bytes: Vec<u8>, result: Result<Saved, ReadError>) {
    let path = file.path.display();
    match result {
        Err(error) => cx.notify(Notice::bad(NOT_SAVED, error)),
        Ok(Saved::Done) => {
            cx.notify(Notice::new(Tone::Good, "Saved", path.to_string()));
            if file.is_whole {
                cx.request(Request::ForgetUnsaved);
            }
        }
        Ok(Saved::Exists(existing)) => ask(cx, &file, &bytes, &existing),
    }
}

fn ask(cx: &mut Context, file: &File, bytes: &[u8], existing: &Existing) {
    let name = file.path.file_name().unwrap_or_default().display();
    let said = match &existing.loss {
        Some(loss) => format!("{name} {loss}"),
        None => format!("{name} exists already, and holds nothing that this lacks."),
    };
    if !existing.may_append && existing.replacing().is_none() {
        let why = format!("{said} This cannot be added to it. Choose another name.");
        return cx.notify(Notice::bad(NOT_SAVED, why));
    }
    let again = |if_exists| {
        let (file, bytes) = (file.clone(), bytes.to_vec());
        Command::new(move |cx| write(cx, file, Export::Bytes(bytes), if_exists))
    };
    let mut menu = Menu::new("That file exists", "Leave it as it is");
    if existing.may_append {
        menu.add("Add this at its end", again(IfExists::Append));
    }
    if let Some(replace) = existing.replacing() {
        let label =
            if existing.loss.is_some() { "Replace it, and lose that" } else { "Replace it" };
        menu.add(label, again(replace));
    }
    if !existing.may_append {
        menu.select_decline();
    }
    cx.notify(Notice::plain(said));
    cx.open(menu);
}
