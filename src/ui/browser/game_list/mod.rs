//! The list of a file's games or positions, or of My games. It is kept when it closes, so that it comes
//! back as it was.

mod changes;
mod dialog;
mod keeping;
mod matches;
mod mine;
mod opening;
mod table;
mod view;

use std::{collections::BTreeSet, sync::Arc};

use arbiter::engine::Position;

use self::{changes::Changed, matches::Matches, mine::Mine, table::spoken_rows};
use super::{my_games, opening::Opened, preview::Previewer};
use crate::{
    collections::{
        collection::{
            Collection, Field, Index, Indexer, Kind, Query, State, database::LazyDatabase,
        },
        error::OpenError,
        in_file::Removed,
        source::Source,
    },
    counted::counted,
    ui::{
        activity::Context,
        job::{Job, Jobs, newest},
        services::explorer::Games,
        widgets::line_field::LineField,
    },
};

pub use self::keeping::{closed, list_reaching, reopen, show, show_mine, update_closed};

/// In characters.
const LONGEST_FILTER: usize = 120;

pub struct Selection {
    /// Nothing if the list is of My games.
    pub file: Option<(Source, Index)>,
    pub words: String,
    /// Counted from 0.
    pub rows: Vec<u32>,
    pub is_narrowed: bool,
}

pub struct GameList {
    source: Source,
    collection: Collection,
    mine: Option<Mine>,
    database: LazyDatabase,
    indexing: Option<Job<Index>>,
    field: LineField,
    /// The position that the games must reach.
    reaching: Option<Position>,
    matches: Matches,
    filtering: Option<Job<Matches>>,
    /// A place among the matches.
    selected: usize,
    /// A row to select as soon as it has been indexed.
    awaited: Option<usize>,
    previewer: Previewer<usize>,
    /// A row that is opened once the game on the board is saved.
    to_open: Option<usize>,
    opening: Option<Job<Result<Opened, OpenError>>>,
    /// The rows with edits that are not in the file, and how many rows had been indexed then.
    edited: BTreeSet<usize>,
    marked: Option<usize>,
    marking: Option<Job<BTreeSet<usize>>>,
    /// Whether the next Enter deletes the selected game.
    is_deleting: bool,
    changing: Option<Job<Changed>>,
    /// Each with its row. The latest is last.
    removed: Vec<(Removed, usize)>,
    /// Why the last key did nothing, and what it did.
    problem: Option<String>,
    news: Option<String>,
}

impl GameList {
    /// The same file read again keeps the filter and the place of its `earlier` list.
    pub fn new(
        source: Source,
        collection: Collection,
        indexer: Option<Box<Indexer>>,
        earlier: Option<GameList>,
        cx: &mut Context,
    ) -> GameList {
        let mut list = earlier.filter(|it| it.source == source).unwrap_or_else(|| GameList {
            database: LazyDatabase::new(source.clone(), cx.user.places.encoding, None),
            mine: (source == Mine::source()).then(Mine::default),
            source,
            collection: collection.clone(),
            indexing: None,
            field: LineField::new(LONGEST_FILTER),
            reaching: None,
            matches: Matches::default(),
            filtering: None,
            selected: 0,
            awaited: None,
            previewer: Previewer::default(),
            to_open: None,
            opening: None,
            edited: BTreeSet::new(),
            marked: None,
            marking: None,
            is_deleting: false,
            changing: None,
            removed: Vec::new(),
            problem: None,
            news: None,
        });
        if list.mine.is_none() {
            list.changing = None;
            list.list(collection, indexer, list.row(), cx);
        }
        list
    }

    fn list(
        &mut self,
        collection: Collection,
        indexer: Option<Box<Indexer>>,
        row: Option<usize>,
        cx: &mut Context,
    ) {
        (self.collection, self.awaited, self.selected) = (collection, row, 0);
        (self.filtering, self.marked, self.previewer) = (None, None, Previewer::default());
        self.renew_database(cx);
        self.indexing = indexer.map(|indexer| {
            cx.jobs.start(|worker| indexer.run(&worker.stop, |index| worker.report(index)))
        });
        // Opening indexes so little that its tags can be filtered at once.
        self.matches = Matches::default();
        if !self.needs_moves() {
            let index = self.collection.index.clone();
            self.matches = Matches::asking(self.field.text(), None).find(
                index,
                &self.database,
                &Arc::default(),
            );
        }
    }

    fn renew_database(&mut self, cx: &mut Context) {
        let cache = cx.user.folders.as_ref().map(|it| it.cache.clone());
        self.database = match &self.mine {
            Some(mine) => mine.database(),
            None => LazyDatabase::new(self.source.clone(), cx.user.places.encoding, cache),
        };
        self.share_filter(cx);
    }

    /// The opening tree obeys it.
    fn share_filter(&self, cx: &mut Context) {
        if self.mine.is_some() {
            return cx.services.explorer.list_mine(self.field.text());
        }
        let games = Games { database: self.database.clone(), words: self.field.text().to_owned() };
        cx.services.explorer.list_file(Some(games).filter(|_| self.collection.kind == Kind::Games));
    }

    /// Whether it has yet to catch up with its file.
    pub fn is_reading(&self) -> bool {
        self.is_changing() || self.indexing.is_some() || self.filtering.is_some()
    }

    /// Whether its rows are about to be others.
    fn is_changing(&self) -> bool {
        self.changing.is_some() || self.mine.as_ref().is_some_and(Mine::is_loading)
    }

    fn is_opening(&self) -> bool {
        self.to_open.is_some()
            || self.opening.is_some()
            || self.mine.as_ref().is_some_and(Mine::is_opening)
    }

    /// A number that is typed in plain mode means the row that was read out, so those rows stay.
    fn as_last_shown(&mut self) -> Option<&Mine> {
        let mine = self.mine.as_mut()?;
        mine.keep_rows();
        Some(mine)
    }

    pub fn len(&self) -> usize {
        self.collection.index.len()
    }

    /// Its file and what is known of that, if it holds games.
    pub fn games(&self) -> Option<(Source, Index)> {
        (self.collection.kind == Kind::Games && self.mine.is_none())
            .then(|| (self.source.clone(), self.collection.index.clone()))
    }

    /// The games that its filter lets through.
    pub fn selection(&self) -> Option<Selection> {
        (self.collection.kind == Kind::Games).then(|| Selection {
            file: self.games(),
            words: self.matches.words.clone(),
            rows: self.matches.rows.clone(),
            is_narrowed: self.matches.rows.len() < self.matches.index.len(),
        })
    }

    /// Its games with the rows that match, unless those are My games.
    pub fn matching_in_file(&self) -> Option<(Collection, Vec<u32>)> {
        self.games().map(|_| (self.collection.clone(), self.matches.rows.clone()))
    }

    /// What it has to say of the last thing done.
    pub fn message(&self) -> Option<&str> {
        self.problem.as_deref().or(self.news.as_deref())
    }

    pub fn search(&mut self, words: &str) {
        self.field.set("");
        self.reaching = None;
        self.problem = self.field.paste(words).err().map(|error| error.to_string());
    }

    /// Opens a game, counted from 0 in the file.
    pub fn open_row(&mut self, row: usize, _: &mut Context) {
        self.as_last_shown();
        (self.to_open, self.problem, self.news) = (Some(row), None, None);
    }

    /// The list in sentences, for plain mode.
    pub fn speech(&self) -> Vec<String> {
        let mut lines = vec![format!("{}: {}.", self.source.name(), self.count())];
        lines.extend(self.trouble());
        lines.extend(spoken_rows(self));
        lines.push(
            "Type \"game\" and a number to open one, or \"list\" and words to search.".into(),
        );
        lines
    }

    /// Boards and exercises are listed with My games, and are not counted among them.
    fn count(&self) -> String {
        let Some(Mine { games, .. }) = &self.mine else {
            return self.matches.count(self.collection.kind);
        };
        let rows = &self.matches.rows;
        let own = rows.iter().filter(|&&row| games.side_at(row as usize).is_some()).count();
        let mut text = counted(games.count(), "game");
        if own < games.count() {
            text = format!("{own} of {text}");
        }
        if own < rows.len() {
            text += &format!(", and {}", counted(rows.len() - own, "other board"));
        }
        text
    }

    /// The selected game, counted from 0 in the file.
    fn row(&self) -> Option<usize> {
        self.matches.rows.get(self.selected).map(|&row| row as usize)
    }

    fn title(&self, row: usize) -> String {
        let Collection { kind, index, .. } = &self.collection;
        match index.value(row, Field::Id) {
            id if *kind == Kind::Positions && !id.is_empty() => id.into_owned(),
            _ => format!("{}, {} {}", self.source.name(), kind.noun(), row + 1),
        }
    }

    fn select(&mut self, selected: usize) {
        self.selected = selected.min(self.matches.rows.len().saturating_sub(1));
        (self.awaited, self.problem, self.news) = (None, None, None);
    }

    /// What went wrong, in a sentence or two.
    fn trouble(&self) -> Option<String> {
        let of_mine = || my_games::problem(&self.mine.as_ref()?.games);
        self.problem.clone().or_else(|| self.matches.problem()).or_else(of_mine).or_else(|| {
            match &self.matches.index.state {
                State::Stopped(why) => Some(format!("The list ends early. {why}")),
                _ => None,
            }
        })
    }

    /// Whether the matches are still those for another question.
    fn is_stale(&self) -> bool {
        self.matches.words != self.field.text() || self.matches.reaching != self.reaching
    }

    fn needs_moves(&self) -> bool {
        self.reaching.is_some()
            || Query::parse(self.field.text()).is_ok_and(|it| !it.materials.is_empty())
    }

    /// One job at a time brings the matches up to date with the question and the index.
    fn update_matches(&mut self, jobs: &mut Jobs) {
        if let Some(matches) = newest(&mut self.filtering) {
            let is_same =
                (&matches.words, matches.reaching) == (&self.matches.words, self.matches.reaching);
            // More rows may have been sorted in before the selected one.
            let row = self.row().filter(|_| is_same && self.selected > 0);
            (self.matches, self.awaited, self.selected) = (matches, self.awaited.or(row), 0);
        }
        let is_whole = self.matches.index.state != State::Reading;
        if let Some(row) = self.awaited.take_if(|row| is_whole || *row < self.matches.index.len()) {
            let distance = |at: &usize| self.matches.rows[*at].abs_diff(row as u32);
            self.selected = (0..self.matches.rows.len()).min_by_key(distance).unwrap_or(0);
        }
        let (index, seen) = (&self.collection.index, &self.matches.index);
        let is_behind = self.is_stale() || (index.len(), &index.state) != (seen.len(), &seen.state);
        if is_behind && self.filtering.is_none() {
            let (index, database) = (index.clone(), self.database.clone());
            let question = match self.is_stale() {
                true => Matches::asking(self.field.text(), self.reaching),
                false => self.matches.take_question(),
            };
            self.filtering =
                Some(jobs.start(move |worker| question.find(index, &database, &worker.stop)));
        }
    }

    /// Both wait for the game on the board to be saved, since they read what is saved of it.
    fn update_edits(&mut self, cx: &mut Context) {
        if let Some(rows) = newest(&mut self.marking) {
            self.edited = rows;
        }
        if !cx.services.saver.is_settled(None) || self.changing.is_some() {
            return;
        }
        let (collection, folders) = (self.collection.clone(), cx.user.folders.clone());
        if let Some(row) = self.to_open.take() {
            let (title, at) = (self.title(row), self.reaching);
            let open =
                move |_: &_| opening::open_row(&collection, row, &title, at, folders.as_ref());
            self.opening = Some(cx.jobs.start(open));
        } else if self.marking.is_none() && self.marked.replace(self.len()) != Some(self.len()) {
            self.marking =
                Some(cx.jobs.start(move |_| opening::edited_rows(&collection, folders.as_ref())));
        }
    }
}
