//! The opening tree that is built in, or that of the open file, of My games or of Lichess. It outlasts
//! the game on the board.

use std::{collections::HashMap, sync::Arc};

use arbiter::{
    bot::{Situation, book::Players},
    engine::Position,
    game::Game,
};

use crate::{
    collections::{
        collection::{
            Query, QueryError,
            database::{Chosen, Database, LazyDatabase, Progress, Tree, again_if_damaged},
        },
        error::OpenError,
        source::Source,
    },
    online::{
        error::NetError,
        lichess::{Lichess, reading::Book},
    },
    profile::my_games::MY_GAMES,
    ui::{
        job::{Job, Jobs, Worker, newest},
        user::User,
    },
};

const MOST_REMEMBERED: usize = 2000;

#[derive(Debug, thiserror::Error)]
pub enum ExploreError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Query(#[from] QueryError),
    #[error(transparent)]
    Net(#[from] NetError),
}

/// Games, and the words that they are filtered by.
#[derive(Clone)]
pub struct Games {
    pub database: LazyDatabase,
    pub words: String,
}

pub struct Answer {
    /// Those of Lichess are not here.
    pub games: Option<Games>,
    key: u64,
    pub tree: Result<Tree, ExploreError>,
    /// With the built-in tree, whose games those are, and the masters' tree.
    pub built_in: Option<(Players, Tree)>,
    /// For the next position.
    chosen: Option<Filtered>,
}

/// What the filter let through, with the database whose rows those are.
type Filtered = (Arc<Database>, Arc<Chosen>);

pub enum Report {
    /// How many per cent of the file are indexed.
    Progress(u64),
    Done(Box<Answer>),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Showing {
    #[default]
    Nothing,
    File,
    BuiltIn,
    MyGames,
    Book,
}

#[derive(Default)]
pub struct Explorer {
    /// Those of the list.
    pub file: Option<Games>,
    /// The filter of the list, while that is of My games.
    my_words: String,
    showing: Showing,
    answer: Option<Box<Answer>>,
    /// It is left to finish when the board moves on, since it may be indexing.
    job: Option<Job<Report>>,
    pub progress: Option<u64>,
    /// Once the person has chosen one, with what it has answered.
    book: Option<(Book, Lichess)>,
    book_trees: HashMap<u64, Tree>,
}

impl Games {
    fn is(&self, other: &Games) -> bool {
        self.database.is(&other.database) && self.words == other.words
    }

    pub fn title(&self) -> String {
        let name = self.database.source.name();
        if self.words.trim().is_empty() {
            name.into_owned()
        } else {
            format!("{name}, {}", self.words.trim())
        }
    }
}

impl Answer {
    /// What is to be said of games that could not be read to their end.
    pub fn faults(&self) -> Option<String> {
        self.chosen.as_ref()?.0.faults()
    }
}

impl Explorer {
    pub fn is_shown(&self) -> bool {
        self.showing != Showing::Nothing
    }

    /// Goes on to Lichess if that was chosen, to the open file, the built-in tree, My games, and nothing.
    pub fn switch(&mut self) {
        self.show(match (self.showing, &self.file) {
            (Showing::Nothing, _) if self.book.is_some() => Showing::Book,
            (Showing::Nothing | Showing::Book, Some(_)) => Showing::File,
            (Showing::Nothing | Showing::Book | Showing::File, _) => Showing::BuiltIn,
            (Showing::BuiltIn, _) => Showing::MyGames,
            _ => Showing::Nothing,
        });
    }

    pub fn shows_built_in(&self) -> bool {
        self.showing == Showing::BuiltIn
    }

    pub fn hide(&mut self) {
        self.show(Showing::Nothing);
    }

    pub fn book(&self) -> Option<&(Book, Lichess)> {
        self.book.as_ref()
    }

    pub fn set_book(&mut self, book: Option<(Book, Lichess)>) {
        (self.book, self.book_trees) = (book, HashMap::new());
        self.hide();
    }

    /// The one that is shown.
    pub fn shown_book(&self) -> Option<Book> {
        self.book.as_ref().filter(|_| self.showing == Showing::Book).map(|it| it.0)
    }

    /// The games of the list: a file's, or else My games.
    pub fn show_file(&mut self) {
        self.show(if self.file.is_some() { Showing::File } else { Showing::MyGames });
    }

    /// The list is of a file's games, or of positions.
    pub fn list_file(&mut self, file: Option<Games>) {
        self.list_mine("");
        self.file = file;
    }

    pub fn list_mine(&mut self, words: &str) {
        self.file = None;
        if self.my_words != words {
            self.my_words = words.to_owned();
            self.forget_mine();
        }
    }

    /// They are read again when they are next needed.
    pub fn forget_mine(&mut self) {
        if self.showing == Showing::MyGames {
            self.show(Showing::MyGames);
        }
    }

    /// My games as they will be when a job first asks about them.
    pub fn mine(&self, user: &User) -> Games {
        let load = user.my_games();
        let open = move |stop: &_, progress: Progress| load().open_database(stop, progress);
        let database = LazyDatabase::opened_by(Source::Made(MY_GAMES, "".into()), open);
        Games { database, words: self.my_words.clone() }
    }

    fn show(&mut self, showing: Showing) {
        (self.showing, self.answer, self.job, self.progress) = (showing, None, None, None);
    }

    /// The games that are explored, or would be. Nothing stands for My games, still to be read.
    pub fn games(&self) -> Option<Games> {
        match self.showing {
            Showing::MyGames => self.answer.as_ref().and_then(|it| it.games.clone()),
            _ => self.file.clone(),
        }
    }

    /// The last answer, which may be about the position before. It says whether it is about this one.
    pub fn answer(&self, position: &Position) -> Option<(&Answer, bool)> {
        self.answer.as_deref().map(|it| (it, it.key == position.key()))
    }

    pub fn look_at(&mut self, game: &Game, user: &User, jobs: &mut Jobs) {
        let position = game.position();
        match newest(&mut self.job) {
            Some(Report::Progress(share)) => self.progress = Some(share),
            Some(Report::Done(answer)) => (self.answer, self.progress) = (Some(answer), None),
            None => {}
        }
        if !self.is_shown() || self.job.is_some() {
            return;
        }
        if self.showing == Showing::File && self.file.is_none() {
            self.show(Showing::MyGames);
        }
        if self.showing == Showing::Book {
            return self.ask_book(position, jobs);
        }
        if self.showing == Showing::BuiltIn {
            return self.look_in_built_in(game, Players::Rated(user.rating_or_usual()), jobs);
        }
        let games = self.games();
        self.answer.take_if(|it| {
            !games.as_ref().zip(it.games.as_ref()).is_some_and(|(now, then)| now.is(then))
        });
        if !self.answer(position).is_some_and(|it| it.1) {
            let chosen = self.answer.as_ref().and_then(|it| it.chosen.clone());
            let (position, games) = (*position, games.unwrap_or_else(|| self.mine(user)));
            self.job = Some(jobs.start(move |worker| {
                Report::Done(Box::new(look_up(games, chosen, &position, worker, Report::Progress)))
            }));
        }
    }

    fn look_in_built_in(&mut self, game: &Game, players: Players, jobs: &mut Jobs) {
        let is_of_them = |it: &Answer| it.built_in.as_ref().is_some_and(|it| it.0 == players);
        if self.answer(game.position()).is_some_and(|it| it.1 && is_of_them(it.0)) {
            return;
        }
        let (key, situation) = (game.position().key(), Situation::of(game, game.current()));
        self.job = Some(jobs.start(move |_| {
            let [tree, masters] =
                [players, Players::Masters].map(|it| Tree::built_in(&situation, it));
            let (tree, built_in) = (Ok(tree), Some((players, masters)));
            Report::Done(Box::new(Answer { games: None, key, tree, built_in, chosen: None }))
        }));
    }

    /// Lichess is asked about each position once.
    fn ask_book(&mut self, position: &Position, jobs: &mut Jobs) {
        if let Some(Answer { key, tree: Ok(tree), .. }) = self.answer.as_deref()
            && self.book_trees.len() < MOST_REMEMBERED
        {
            self.book_trees.entry(*key).or_insert_with(|| tree.clone());
        }
        let (key, position) = (position.key(), *position);
        let answer =
            move |tree| Box::new(Answer { games: None, key, tree, built_in: None, chosen: None });
        match (self.book_trees.get(&key), &self.book) {
            _ if self.answer(&position).is_some_and(|it| it.1) => {}
            (Some(tree), _) => self.answer = Some(answer(Ok(tree.clone()))),
            (None, Some((book, lichess))) => {
                let (book, lichess) = (*book, lichess.clone());
                self.job = Some(jobs.start(move |_| {
                    Report::Done(answer(lichess.tree(book, &position).map_err(Into::into)))
                }));
            }
            (None, None) => {}
        }
    }
}

/// `progress` makes the job's report of how many per cent are indexed.
pub fn look_up<T: Send + 'static>(
    games: Games,
    mut chosen: Option<Filtered>,
    position: &Position,
    worker: &Worker<T>,
    progress: fn(u64) -> T,
) -> Answer {
    let tree = Query::parse(&games.words).map_err(ExploreError::from).and_then(|query| {
        Ok(again_if_damaged(|| {
            let database = games.database.get(&worker.stop, &|it| worker.report(progress(it)))?;
            let rows = match chosen.take() {
                Some((of, rows)) if Arc::ptr_eq(&of, &database) => rows,
                _ => Arc::new(database.choose(&query)?),
            };
            let (database, rows) = chosen.insert((database, rows));
            database.tree(position, rows)
        })?)
    });
    Answer { games: Some(games), key: position.key(), tree, built_in: None, chosen }
}
