//! Choosing from a file of many games or positions.

use crossterm::event::KeyCode;

use super::App;
use crate::{
    library::{
        collection::{Collection, Field, Kind},
        document::{Document, OpenError, Source},
    },
    ui::{
        dialog::{Dialog, Games, Preview},
        key::Key,
        message::{Effect, Purpose},
        notice::{Notice, Tone},
        screen::Screen,
    },
};

impl App {
    /// The list, while it is the topmost dialog.
    pub(super) fn listing(&mut self) -> Option<&mut Games> {
        self.games.as_mut().filter(|_| matches!(self.dialogs.last(), Some(Dialog::Games)))
    }

    /// The board stays as it is until a game is chosen.
    pub(super) fn list(&mut self, source: Source, collection: Collection) {
        let problem = self.listing().and_then(|games| games.problem.take());
        let mut games = Games::new(source, collection.clone(), self.games.take());
        games.problem = problem;
        self.games = Some(games);
        self.effects.push(Effect::Index(collection));
        self.open_list();
    }

    pub(super) fn open_list(&mut self) {
        self.pause_clock();
        (self.dialogs, self.prompt, self.hand.held) = (vec![Dialog::Games], None, None);
    }

    pub(super) fn list_key(&mut self, key: Key) {
        match key.code {
            KeyCode::Esc => drop(self.dialogs.pop()),
            KeyCode::Enter => self.fetch(self.games.as_ref().and_then(Games::row), Purpose::Open),
            _ => self.games.iter_mut().for_each(|games| games.key(key)),
        }
    }

    /// A game is chosen first, and opened by a second click.
    pub(super) fn list_click(&mut self, item: usize) {
        match self.listing() {
            Some(games) if games.selected != item => games.select(item),
            _ => self.list_key(KeyCode::Enter.into()),
        }
    }

    pub(super) fn fetch(&mut self, row: Option<usize>, purpose: Purpose) {
        if let (Some(games), Some(row)) = (&self.games, row) {
            self.effects.push(Effect::Fetch(games.collection.clone(), row, purpose));
        }
    }

    pub(super) fn preview_game(&mut self) {
        if let Some(games) = self.listing().filter(|games| games.previewed != games.row()) {
            let row = games.row();
            (games.previewed, games.preview) = (row, Preview::None);
            self.fetch(row, Purpose::Preview);
        }
    }

    pub(super) fn fetched(
        &mut self,
        row: usize,
        purpose: Purpose,
        document: Result<Document, OpenError>,
    ) {
        let is_listing = self.listing().is_some();
        let Some(games) = &mut self.games else { return };
        match (purpose, document) {
            (Purpose::Preview, Ok(document)) => {
                games.preview = Preview::Board(Box::new(Screen::new(document.at_end(), "")));
            }
            (Purpose::Preview, Err(error)) => games.preview = Preview::Problem(error.to_string()),
            (Purpose::Open, Ok(document)) => {
                let (source, title) = (games.source.clone(), title(games, row));
                self.dialogs.clear();
                // Else it would be taken for a reload.
                self.source = None;
                self.put_on_board(source, document, &title);
            }
            (Purpose::Open, Err(OpenError::Changed(_))) if is_listing => {
                games.problem = Some("The file had changed, and is listed anew.".to_owned());
                self.effects.push(Effect::Open(games.source.clone()));
            }
            (Purpose::Open, Err(error)) if is_listing => games.problem = Some(error.to_string()),
            (Purpose::Open, Err(error)) => {
                self.notice = Some(Notice::new(Tone::Bad, "Cannot open", error.to_string()));
            }
        }
    }
}

fn title(games: &Games, row: usize) -> String {
    let (kind, index) = (games.collection.kind(), games.collection.index());
    match index.value(row, Field::Id) {
        id if kind == Kind::Positions && !id.is_empty() => id.into_owned(),
        _ => format!("{}, {} {}", games.source.name(), kind.noun(), row + 1),
    }
}
