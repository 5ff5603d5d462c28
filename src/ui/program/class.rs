//! What every profile on this computer has done, as a table.

use ratatui::{layout::Rect, text::Line};

use crate::{
    collections::courses::Course,
    printable::printable,
    profile::{folders::Folders, summary::Summary},
    ui::{
        activity::{Command, Context, Dialog, Reply},
        canvas::{Canvas, below, cut, right_of, row, window},
        commands::Action,
        dialogs::waiting::{after_saving, wait_for},
        input::key::Key,
        layout::Layout,
        narration::first_of,
        notice::Notice,
        widgets::{
            frame::{draw_problem, frame},
            selection::moved_selection,
        },
    },
};

const NAME_WIDTH: u16 = 14;
/// A narrow screen leaves out the last ones.
const COLUMNS: [&str; 6] = ["Lessons", "Puzzles", "Games", "Puzzle rating", "Rating", "Endgames"];

struct Class {
    rows: Vec<(String, [String; 6])>,
    problem: Option<String>,
    selected: usize,
}

pub fn open(cx: &mut Context) {
    let Some(folders) = cx.user.folders.clone() else {
        return cx.notify(Notice::plain("There is no home folder to keep profiles in."));
    };
    let show = |class: Class| {
        Command::new(|cx| match cx.is_spoken {
            true => class.sentences().for_each(|it| cx.announce(Notice::plain(it))),
            false => cx.open(class),
        })
    };
    let read = move |_: &_| Class::read(&folders);
    after_saving(
        cx,
        None,
        Command::new(move |cx| wait_for(cx, "Reading the profiles", read, show)),
    );
}

impl Class {
    fn read(folders: &Folders) -> Class {
        let ((profiles, mut errors), mut rows) = (folders.profiles(), Vec::new());
        let (people, faults) = Summary::of_each(profiles.into_iter().map(|it| folders.of(it)));
        errors.extend(faults);
        for it in people {
            let done = |count, course: Course| format!("{count} of {}", course.lessons().len());
            let rating = |it: Option<u16>| it.map_or("none".to_owned(), |it| it.to_string());
            let cells = [
                done(it.lessons.len(), Course::Lessons),
                it.puzzles_solved.to_string(),
                it.games.to_string(),
                rating(it.puzzle_rating),
                rating(it.rating),
                done(it.endgames.len(), Course::Endgames),
            ];
            rows.push((printable(&it.profile).into_owned(), cells));
        }
        let problem = errors.first().map(|it| first_of(&it.to_string(), errors.len()));
        Class { rows, problem, selected: 0 }
    }

    fn sentences(&self) -> impl Iterator<Item = String> {
        let sentence = |(name, cells): &(String, [String; 6])| {
            let parts = COLUMNS.iter().zip(cells).map(|(column, cell)| format!("{column} {cell}"));
            format!("{name}: {}.", Vec::from_iter(parts).join(", ").to_lowercase())
        };
        self.rows.iter().map(sentence).chain(self.problem.clone())
    }
}

impl Dialog for Class {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        let moved = moved_selection(self.selected, self.rows.len(), key, action);
        self.selected = moved.unwrap_or(self.selected);
        match action {
            Some(Action::Choose | Action::Cancel) => Reply::Close,
            Some(action @ (Action::Quit | Action::Profile)) => Reply::Done(Command::act(action)),
            _ => Reply::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, cx: &Context) {
        let (screen, palette) = (canvas.area(), &canvas.look.palette);
        let widths = COLUMNS.map(|it| it.len() as u16 + 2);
        let width = (NAME_WIDTH + widths.iter().sum::<u16>() + 1).min(screen.width - 4);
        let height = 1 + self.rows.len() as u16 + if self.problem.is_some() { 4 } else { 0 };
        let key = cx.keymap.label(Action::Profile);
        let hints = [(&*key, "add or change a person"), ("Esc", "close")];
        let inside = frame(canvas, screen, (width, height), "The class", &hints);
        let inside = draw_problem(canvas, inside, self.problem.clone());
        let line = |name: &str, cells: [&str; 6], canvas: &mut Canvas, area: Rect| {
            canvas.line(right_of(area, 1), cut(name, NAME_WIDTH - 1));
            let mut rest = right_of(area, NAME_WIDTH);
            for (cell, width) in cells.into_iter().zip(widths) {
                if width <= rest.width {
                    canvas.line(Rect { width, ..rest }, Line::raw(cell).right_aligned());
                }
                rest = right_of(rest, width);
            }
        };
        line("", COLUMNS, canvas, inside);
        canvas.restyle(row(inside, 0), palette.muted);
        let list = below(inside, 1);
        for (area, at) in list.rows().zip(window(self.rows.len(), self.selected, list.height)) {
            let (name, cells) = &self.rows[at];
            line(name, cells.each_ref().map(String::as_str), canvas, area);
            if at == self.selected {
                canvas.restyle(area, palette.chosen());
            }
        }
    }
}
