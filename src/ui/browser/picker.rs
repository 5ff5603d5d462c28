//! The open dialog: browse, filter by typing, or type a path.

use std::{mem, path::PathBuf, sync::Arc, time::Instant};

use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    items::{Item, Items, Leads, matching_files, of_folder, parent},
    my_games,
    opening::open,
    preview::{Preview, Previewer},
};
use crate::{
    collections::{document::Document, source::Source},
    files::places::Places,
    printable::printable,
    ui::{
        activity::{Context, Dialog, Reply},
        board::grid::Grid,
        canvas::{Canvas, below, cut, right_of, row, window},
        commands::Action,
        input::{key::Key, mouse::Target},
        job::{Job, newest},
        layout::Layout,
        lobby::access::address_in,
        widgets::{
            file_names::{split_typed, tail},
            frame::{draw_problem, frame},
            line_field::{LONGEST_PATH, LineField, single_line},
            selection::{chooses, moved_selection},
        },
    },
};

const NARROWEST_LIST: u16 = 30;

/// What a folder holds, or why it cannot be read.
#[derive(Default)]
struct Found {
    items: Items,
    problem: Option<String>,
}

pub struct Picker {
    places: Places,
    field: LineField,
    /// The current folder, or the one that is typed.
    listed: PathBuf,
    found: Arc<Found>,
    reading: Option<Job<Found>>,
    /// What passes the filter.
    items: Items,
    filtering: Option<Job<Items>>,
    /// Whether more has been found since the filter last started.
    has_more: bool,
    /// Whether the items are still those for an earlier text.
    is_stale: bool,
    selected: usize,
    previewer: Previewer<Arc<Item>>,
}

impl Picker {
    pub fn new(cx: &mut Context) -> Picker {
        let places = cx.user.places.clone();
        let mut picker = Picker {
            listed: places.current.clone(),
            places: places.clone(),
            field: LineField::new(LONGEST_PATH),
            found: Arc::default(),
            reading: None,
            items: Vec::new(),
            filtering: None,
            has_more: false,
            is_stale: false,
            selected: 0,
            previewer: Previewer::default(),
        };
        picker.enter(places.current, cx);
        picker
    }

    #[cfg(test)]
    pub fn folder(&self) -> &PathBuf {
        &self.listed
    }

    fn chosen(&self) -> Option<&Arc<Item>> {
        self.items.get(self.selected)
    }

    fn enter(&mut self, folder: PathBuf, cx: &mut Context) {
        self.places.current = folder.clone();
        self.field.set("");
        self.list(folder, cx);
    }

    fn list(&mut self, listed: PathBuf, cx: &mut Context) {
        let folder = listed.clone();
        self.reading = Some(cx.jobs.start(move |_| match of_folder(&folder) {
            Ok(items) => Found { items, problem: None },
            Err(error) => Found { items: Vec::new(), problem: Some(error.to_string()) },
        }));
        (self.listed, self.found, self.filtering) = (listed, Arc::default(), None);
        // With nothing found yet, the filter has nothing to look through.
        (self.items, self.selected) = (self.filter()(), 0);
        (self.is_stale, self.has_more) = (false, false);
    }

    fn retyped(&mut self, cx: &mut Context) {
        let folder = self.places.resolve(split_typed(self.field.text()).0);
        if self.listed != folder {
            return self.list(folder, cx);
        }
        (self.filtering, self.is_stale) = (Some(self.start_filter(cx)), true);
    }

    fn start_filter(&mut self, cx: &mut Context) -> Job<Items> {
        let filter = self.filter();
        self.has_more = false;
        cx.jobs.start(|_| filter())
    }

    /// The work of finding what to list.
    fn filter(&self) -> impl FnOnce() -> Items + use<> {
        let (found, typed, places) =
            (self.found.clone(), self.field.text().to_owned(), self.places.clone());
        move || matching_files(&found.items, &typed, &places)
    }

    fn draw_items(&self, canvas: &mut Canvas, area: Rect) {
        let palette = &canvas.look.palette;
        for (area, index) in area.rows().zip(window(self.items.len(), self.selected, area.height)) {
            let Item { name, note, leads } = &*self.items[index];
            let style = if matches!(leads, Leads::Folder(_) | Leads::MyGames) {
                palette.accent
            } else {
                Style::new()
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
            if index == self.selected {
                canvas.restyle(area, palette.chosen());
            }
        }
    }
}

impl Dialog for Picker {
    fn key(&mut self, key: Key, _: Option<Action>, cx: &mut Context) -> Reply {
        if let Some(selected) = moved_selection(self.selected, self.items.len(), key, None) {
            self.selected = selected;
            return Reply::Stay;
        }
        let is_browsing = self.field.text().is_empty();
        match (key.code, self.chosen().map(|item| item.leads.clone())) {
            (KeyCode::Enter, Some(Leads::Document(source))) => open(source, cx),
            (KeyCode::Enter | KeyCode::Right, Some(Leads::MyGames)) => my_games::list(cx),
            (KeyCode::Enter | KeyCode::Tab, Some(Leads::Folder(folder))) => self.enter(folder, cx),
            (KeyCode::Right, Some(Leads::Folder(folder))) if is_browsing => self.enter(folder, cx),
            (KeyCode::Left | KeyCode::Backspace, _) if is_browsing => {
                self.enter(parent(&self.listed), cx);
            }
            (KeyCode::Tab, Some(Leads::Document(Source::File(path)))) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                self.field.set(&format!("{}{name}", split_typed(self.field.text()).0));
                self.retyped(cx);
            }
            _ => {
                if self.field.key(key) {
                    self.retyped(cx);
                }
            }
        }
        Reply::Stay
    }

    /// A line is chosen first, and opened by a second click.
    fn click(&mut self, target: Target, cx: &mut Context) -> Reply {
        match target {
            Target::Item(item) if item == self.selected => {
                return self.key(KeyCode::Enter.into(), None, cx);
            }
            Target::Item(item) => self.selected = item,
            _ => {}
        }
        Reply::Stay
    }

    /// What is no path, by its lines or its length, is opened as it is.
    fn takes_text(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        let path = single_line(text).filter(|it| address_in(it, cx).is_none());
        let is_taken = path.is_some_and(|line| self.field.paste(line).is_ok());
        if is_taken {
            self.retyped(cx);
        }
        is_taken
    }

    fn update(&mut self, cx: &mut Context) -> Reply {
        if let Some(found) = newest(&mut self.reading) {
            (self.found, self.has_more) = (Arc::new(found), true);
        }
        if let Some(items) = newest(&mut self.filtering) {
            let selected = if mem::take(&mut self.is_stale) { 0 } else { self.selected };
            (self.selected, self.items) = (selected.min(items.len().saturating_sub(1)), items);
        }
        if self.has_more && self.filtering.is_none() {
            self.filtering = Some(self.start_filter(cx));
        }
        self.previewer.show(self.chosen().cloned(), |item| start_preview(&item.leads, cx));
        Reply::Stay
    }

    /// Typing never waits. Choosing does, unless what is still to come cannot change the choice.
    fn defers(&self, key: Option<Key>, _: Instant) -> bool {
        let Some(key) = key.filter(|&key| chooses(key) || key.code == KeyCode::Right) else {
            return false;
        };
        if !self.is_working() {
            return false;
        }
        let only_grows = self.field.text().is_empty();
        let [now, later] = [0, usize::MAX / 2]
            .map(|more| moved_selection(self.selected, self.items.len() + more, key, None));
        self.is_stale || !only_grows || now != later || self.items.is_empty()
    }

    fn is_working(&self) -> bool {
        self.reading.is_some() || self.filtering.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, _: &Context) {
        let (screen, palette) = (canvas.area(), &canvas.look.palette);
        let size =
            (screen.width.min(116).saturating_sub(4), screen.height.min(33).saturating_sub(2));
        let hints = [
            ("Enter", "open"),
            ("↑↓", "choose"),
            ("Tab", "complete"),
            ("←", "up"),
            ("Esc", "close"),
        ];
        let inside = frame(canvas, screen, size, "Open", &hints);
        self.field.draw(canvas, inside, "› ", "Type to filter, or type a path");
        canvas.rule(row(inside, 1));
        if self.reading.is_some() {
            canvas.line(row(inside, 1), Line::styled(" reading", palette.muted).right_aligned());
        }
        let body = draw_problem(canvas, below(inside, 2), self.found.problem.clone());

        let fits = |grid: &Grid| {
            grid.area().width + 2 + NARROWEST_LIST <= body.width
                && grid.area().height + 2 <= body.height
        };
        let grid = Grid::sizes(canvas.look).find(fits);
        let width = body.width
            - grid.map_or(0, |grid| grid.area().width.max(24).min(body.width / 2 + 12) + 2);
        let title = self.listed.to_string_lossy();
        canvas.line(body, Span::styled(tail(&printable(&title), width), palette.muted));
        self.draw_items(canvas, Rect { width, ..below(body, 1) });
        if let Some(grid) = grid {
            self.previewer.preview.draw(canvas, right_of(body, width + 2), grid);
        }
    }
}

fn start_preview(leads: &Leads, cx: &mut Context) -> Option<Job<Preview>> {
    let encoding = cx.user.places.encoding;
    match leads.clone() {
        Leads::Document(source) => Some(cx.jobs.start(move |worker| {
            Preview::of_document(Document::preview(&source, encoding, worker.stop.clone()))
        })),
        Leads::MyGames | Leads::Folder(_) => None,
    }
}
