//! The list when it is of My games, which are in several files and change between two looks.

use super::{GameList, changes::Change};
use crate::{
    collections::{
        collection::{
            Collection,
            database::{LazyDatabase, Progress},
        },
        source::Source,
    },
    profile::{
        deleted,
        my_games::{MY_GAMES, MyGames, MyGamesError, Stored},
        saved_games::SavedGames,
    },
    ui::{
        activities::{analysis::Analysis, for_snapshot},
        activity::Context,
        browser::{game_list::changes::ChangeError, my_games::Chosen, preview::Preview},
        job::{Job, newest},
    },
};

#[derive(Default)]
pub struct Mine {
    pub games: MyGames,
    pub has_loaded: bool,
    /// They are loaded again once the game on the board is saved.
    pub is_outdated: bool,
    loading: Option<Job<MyGames>>,
    opening: Option<Job<Result<Chosen, MyGamesError>>>,
}

impl Mine {
    pub fn source() -> Source {
        Source::Made(MY_GAMES, "".into())
    }

    pub fn is_loading(&self) -> bool {
        self.is_outdated || self.loading.is_some()
    }

    pub fn keep_rows(&mut self) {
        if self.has_loaded {
            (self.is_outdated, self.loading) = (false, None);
        }
    }

    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    pub fn cancel_opening(&mut self) {
        self.opening = None;
    }

    pub fn database(&self) -> LazyDatabase {
        let games = self.games.clone();
        let open = move |stop: &_, progress: Progress| games.open_database(stop, progress);
        LazyDatabase::opened_by(Mine::source(), open)
    }

    pub fn start_preview(&self, row: usize, cx: &mut Context) -> Job<Preview> {
        let (games, saved) = (self.games.clone(), cx.user.folders.as_ref().map(SavedGames::new));
        cx.jobs.start(move |_| match (games.stored(row), saved) {
            (Ok(Stored::Saved(name)), Some(saved)) => (saved.load(&name))
                .map_or_else(Preview::problem, |it| Preview::of(&*for_snapshot(it.snapshot))),
            (Ok(Stored::Imported(mut game, _)), _) => {
                game.go_to_end();
                Preview::of(&Analysis::new(*game, MY_GAMES, None))
            }
            (Ok(Stored::Saved(_)), None) => Preview::None,
            (Err(error), _) => Preview::problem(error),
        })
    }
}

impl GameList {
    pub(super) fn update_mine(&mut self, cx: &mut Context) {
        let row = self.row().filter(|_| self.selected > 0);
        let Some(mine) = &mut self.mine else { return };
        if let Some(games) = newest(&mut mine.loading) {
            // A deleted game's place goes to the next.
            let row = row.map(|row| games.row_of(&mine.games, row).unwrap_or(row));
            let collection = Collection::of_index(MY_GAMES, games.index().clone());
            (mine.games, mine.has_loaded) = (games, true);
            self.list(collection, None, row, cx);
            return self.update_mine(cx);
        }
        match newest(&mut mine.opening) {
            Some(Ok(chosen)) => chosen.show(self.reaching, None, cx),
            Some(Err(error)) => (self.problem, mine.is_outdated) = (Some(error.to_string()), true),
            None => {}
        }
        if !cx.services.saver.is_settled(None) || self.changing.is_some() {
            return;
        }
        if std::mem::take(&mut mine.is_outdated) {
            let load = cx.user.my_games();
            mine.loading = Some(cx.jobs.start(move |_| {
                let games = load();
                games.index();
                games
            }));
        } else if let Some(row) = self.to_open.take_if(|_| mine.loading.is_none()) {
            let games = mine.games.clone();
            mine.opening = Some(cx.jobs.start(move |_| Chosen::read(&games, row)));
        }
    }

    /// The work of taking an imported game out. Any notes on it stay, as a board.
    pub(super) fn deletion_of_mine(
        games: MyGames,
        row: usize,
        cx: &Context,
    ) -> impl FnOnce() -> Result<Change, ChangeError> + use<> {
        let folders = cx.user.folders.clone();
        move || {
            let place = games.in_file(row)?.ok_or(ChangeError::PlayedHere)?;
            let keep = |text: &str| deleted::keep(folders.as_ref(), &place.path, text);
            Ok(Change::Deleted(place.remove(Default::default(), keep)?, row))
        }
    }
}
