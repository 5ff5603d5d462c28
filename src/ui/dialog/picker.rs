//! The open dialog: browse, filter by typing, or type a path.

use std::path::{self, Path, PathBuf};

use arbiter::game::NodeId;
use crossterm::event::{Event, KeyCode};
use tui_input::{Input, InputRequest, backend::crossterm::EventHandler};

use super::{Command, Reply, moved_selection};
use crate::{
    files::{
        input::ReadError,
        places::{FolderEntry, Places, unquote},
    },
    library::{
        document::{Document, OpenError, Source},
        samples::SAMPLES,
    },
    printable::printable,
    profile::saved_games::{Kept, Snapshot},
    ui::{key::Key, message::Effect, narration, screen::Screen},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Item {
    MyGames,
    /// One of my games, by its place in their list, and how it stands.
    Kept(usize, String),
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
    /// My games, while they are shown in place of a folder.
    pub kept: Option<Vec<Kept>>,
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
            kept: None,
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

    pub fn listed_kept(&mut self, kept: Vec<Kept>, problems: &[String]) {
        self.kept = Some(kept);
        self.input.reset();
        self.filter();
        if !problems.is_empty() {
            self.preview = Preview::Problem(printable(&problems.join(" ")).into_owned());
        }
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
            (KeyCode::Enter | KeyCode::Right, Some(Item::MyGames)) => vec![Effect::ListKept],
            (KeyCode::Enter, Some(Item::Kept(index, _))) => {
                let kept = self.kept.iter().flatten().nth(index).cloned();
                return kept
                    .map_or(Reply::STAY, |kept| Reply::Done(Command::Resume(Box::new(kept))));
            }
            (KeyCode::Left | KeyCode::Backspace, _) if browsing && self.kept.is_some() => {
                self.enter(self.listed.clone())
            }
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
        (self.places.current, self.kept) = (folder, None);
        self.input.reset();
        self.retyped()
    }

    fn retyped(&mut self) -> Vec<Effect> {
        let folder = self.places.resolve(self.typed().0);
        if folder == self.listed || self.kept.is_some() {
            return self.filter();
        }
        self.listed = folder.clone();
        vec![Effect::List(folder)]
    }

    fn filter(&mut self) -> Vec<Effect> {
        self.items = self
            .kept
            .as_deref()
            .map_or_else(|| self.matching_files(), |kept| self.matching_games(kept));
        self.select(0)
    }

    fn matching_games(&self, kept: &[Kept]) -> Vec<(String, Item)> {
        let typed = self.input.value().to_lowercase();
        let games = kept.iter().enumerate().filter_map(|(index, kept)| {
            let (name, standing) = describe(kept);
            let text = format!("{name} {standing}").to_lowercase();
            typed
                .split_whitespace()
                .all(|word| text.contains(word))
                .then_some((name, Item::Kept(index, standing)))
        });
        games.chain([("../".to_owned(), Item::Folder(self.listed.clone()))]).collect()
    }

    fn matching_files(&self) -> Vec<(String, Item)> {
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
        items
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
        let mine = with_samples.then(|| ("My games".to_owned(), Item::MyGames));
        samples.chain(mine).chain([up]).chain(entries).collect()
    }

    pub fn select(&mut self, selected: usize) -> Vec<Effect> {
        self.selected = selected;
        self.preview = match &self.entries {
            Ok(_) => Preview::None,
            Err(error) => Preview::Problem(error.to_string()),
        };
        if let (Some(&Item::Kept(index, _)), Some(kept)) = (self.chosen(), &self.kept) {
            self.preview =
                Preview::Board(Box::new(Screen::resumed(kept[index].snapshot.clone()).0));
        }
        match self.chosen() {
            Some(Item::Document(source)) => vec![Effect::Preview(source.clone())],
            _ => Vec::new(),
        }
    }
}

/// A kept game's name, and how it stands.
pub fn describe(kept: &Kept) -> (String, String) {
    let (name, standing) = match &kept.snapshot {
        Snapshot::Exercise(exercise) => (exercise.title.clone(), "exercise".to_owned()),
        Snapshot::Game(kept) => {
            let game = &kept.game;
            let players =
                game.tag("White").zip(game.tag("Black")).filter(|names| *names != ("?", "?"));
            let name =
                players.map(|(white, black)| format!("{white} – {black}")).or(kept.title.clone());
            let opening = game.main_line().take(4).map(|id| narration::move_name(game, id));
            let next =
                game[game.main_line().last().unwrap_or(NodeId::START)].position().move_number();
            let standing = game.result().map_or(format!("move {next}"), |it| it.score().to_owned());
            (name.unwrap_or_else(|| opening.collect::<Vec<_>>().join(" ")), standing)
        }
    };
    (printable(&format!("{} {name}", kept.day())).into_owned(), standing)
}

fn parent(folder: &Path) -> PathBuf {
    match folder.components().next_back() {
        Some(path::Component::Normal(_)) => folder.parent().unwrap_or(folder).to_owned(),
        Some(path::Component::RootDir) => folder.to_owned(),
        _ => folder.join(".."),
    }
}
