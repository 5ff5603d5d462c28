//! The open dialog: browse, filter by typing, or type a path.

use std::path::{self, Path, PathBuf};

use crossterm::event::{Event, KeyCode};
use tui_input::{Input, InputRequest, backend::crossterm::EventHandler};

use super::{Reply, moved_selection};
use crate::{
    store::{
        document::{Document, OpenError, Source},
        folder::{FolderEntry, Places, unquote},
        input::ReadError,
        printable::printable,
        samples::SAMPLES,
    },
    ui::{key::Key, message::Effect, screen::Screen},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Item {
    Folder(PathBuf),
    Document(Source),
}

#[derive(Debug)]
pub enum Preview {
    None,
    Board(Box<Screen>),
    Problem(String),
}

#[derive(Debug)]
pub struct Picker {
    places: Places,
    pub input: Input,
    /// The folder whose entries are shown: the current one, or the one that is typed.
    pub listed: PathBuf,
    entries: Result<Vec<FolderEntry>, ReadError>,
    /// What passes the filter, with the name to show.
    pub items: Vec<(String, Item)>,
    pub selected: usize,
    pub preview: Preview,
}

impl Picker {
    pub fn new(places: Places) -> (Picker, Effect) {
        let list = Effect::List(places.current.clone());
        let picker = Picker {
            listed: places.current.clone(),
            places,
            input: Input::default(),
            entries: Ok(Vec::new()),
            items: Vec::new(),
            selected: 0,
            preview: Preview::None,
        };
        (picker, list)
    }

    pub fn listed(
        &mut self,
        folder: &Path,
        entries: Result<Vec<FolderEntry>, ReadError>,
    ) -> Vec<Effect> {
        if folder != self.listed {
            return Vec::new();
        }
        self.entries = entries;
        self.filter()
    }

    pub fn previewed(&mut self, source: Source, document: Result<Document, OpenError>) {
        let name = source.name().into_owned();
        if self.chosen() == Some(&Item::Document(source)) {
            self.preview = match document {
                Ok(document) => Preview::Board(Box::new(Screen::new(document, &name))),
                Err(error) => Preview::Problem(error.to_string()),
            };
        }
    }

    pub(super) fn key(&mut self, key: Key) -> Reply {
        if let Some(selected) = moved_selection(self.selected, self.items.len(), key, None) {
            return Reply::Stay(self.select(selected));
        }
        let browsing = self.input.value().is_empty();
        Reply::Stay(match (key.code, self.chosen().cloned()) {
            (KeyCode::Enter, Some(Item::Document(source))) => vec![Effect::Open(source)],
            (KeyCode::Enter | KeyCode::Tab, Some(Item::Folder(folder))) => self.enter(folder),
            (KeyCode::Right, Some(Item::Folder(folder))) if browsing => self.enter(folder),
            (KeyCode::Left | KeyCode::Backspace, _) if browsing => self.enter(parent(&self.listed)),
            (KeyCode::Tab, Some(Item::Document(Source::File(path)))) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                self.input = Input::new(format!("{}{}", self.typed().0, printable(&name)));
                self.retyped()
            }
            _ => match self.input.handle_event(&Event::Key(key.event())) {
                Some(change) if change.value => self.retyped(),
                _ => Vec::new(),
            },
        })
    }

    pub fn paste(&mut self, text: &str) -> Vec<Effect> {
        for c in printable(text).chars() {
            self.input.handle(InputRequest::InsertChar(c));
        }
        self.retyped()
    }

    fn chosen(&self) -> Option<&Item> {
        self.items.get(self.selected).map(|(_, item)| item)
    }

    /// The typed text, split into a folder (with its last separator) and the start of a name.
    fn typed(&self) -> (&str, &str) {
        let typed = unquote(self.input.value());
        typed.split_at(typed.rfind(path::is_separator).map_or(0, |at| at + 1))
    }

    fn enter(&mut self, folder: PathBuf) -> Vec<Effect> {
        self.places.current = folder;
        self.input.reset();
        self.retyped()
    }

    fn retyped(&mut self) -> Vec<Effect> {
        let folder = self.places.resolve(self.typed().0);
        if folder == self.listed {
            return self.filter();
        }
        self.listed = folder.clone();
        vec![Effect::List(folder)]
    }

    fn filter(&mut self) -> Vec<Effect> {
        let (folder, name) = self.typed();
        let mut items = self.everything(folder.is_empty(), name.starts_with('.'));
        if !name.is_empty() {
            let names: Vec<&str> = items.iter().map(|(name, _)| name.as_str()).collect();
            let mut found =
                frizbee::Matcher::new(name, &frizbee::Config::default()).match_list(&names);
            found.sort_by_key(|it| names[it.index as usize].trim_end_matches('/') != name);
            items = found.iter().map(|it| items[it.index as usize].clone()).collect();
        }
        // A path means that very file: a similar name must not open in its place.
        let is_exact = items.first().is_some_and(|(first, _)| first.trim_end_matches('/') == name);
        let is_path = name.contains('.') || name.is_empty() && !folder.is_empty() || name == "~";
        if !is_exact && (is_path || items.is_empty()) {
            let typed = unquote(self.input.value());
            let path = self.places.resolve(typed);
            let is_folder = ["", ".", "~"].contains(&name);
            let item =
                if is_folder { Item::Folder(path) } else { Item::Document(Source::File(path)) };
            items.insert(0, (printable(if name.is_empty() { "./" } else { name }).into(), item));
        }
        self.items = items;
        self.select(0)
    }

    fn everything(&self, with_samples: bool, with_hidden: bool) -> Vec<(String, Item)> {
        let samples = SAMPLES.iter().filter(|_| with_samples);
        let samples =
            samples.map(|&it| (it.title().to_owned(), Item::Document(Source::Sample(it))));
        let up = ("../".to_owned(), Item::Folder(parent(&self.listed)));
        let entries = self.entries.iter().flatten().map(|entry| {
            let (name, path) = (entry.name.to_string_lossy(), self.listed.join(&entry.name));
            match entry.is_folder {
                true => (format!("{}/", printable(&name)), Item::Folder(path)),
                false => (printable(&name).into_owned(), Item::Document(Source::File(path))),
            }
        });
        let entries = entries.filter(|(name, _)| with_hidden || !name.starts_with('.'));
        samples.chain([up]).chain(entries).collect()
    }

    pub fn select(&mut self, selected: usize) -> Vec<Effect> {
        self.selected = selected;
        self.preview = match &self.entries {
            Ok(_) => Preview::None,
            Err(error) => Preview::Problem(error.to_string()),
        };
        match self.chosen() {
            Some(Item::Document(source)) => vec![Effect::Preview(source.clone())],
            _ => Vec::new(),
        }
    }
}

fn parent(folder: &Path) -> PathBuf {
    match folder.components().next_back() {
        Some(path::Component::Normal(_)) => folder.parent().unwrap_or(folder).to_owned(),
        Some(path::Component::RootDir) => folder.to_owned(),
        _ => folder.join(".."),
    }
}
