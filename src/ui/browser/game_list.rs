//! The list of a file's games or positions. The shell keeps it when it closes, so that it comes
//! back as it was.

use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::{layout::Rect, text::Line};

use super::{
    game_table::{Matches, draw_rows, spoken_rows},
    opening::{Opened, open},
    preview::{Preview, Previewer},
};
use crate::{
    library::{
        collection::{Collection, Field, Filter, Index, Indexer, Kind, State},
        document::Document,
        error::OpenError,
        source::Source,
    },
    ui::{
        activity::{Context, Dialog, Reply},
        board::grid::Grid,
        canvas::{Canvas, below, cut, right_of, row, wrap},
        input::{key::Key, keymap::Action, mouse::Target},
        job::{Job, Jobs, newest},
        layout::Layout,
        widgets::{
            frame::{draw_problem, frame},
            line_field::{LineField, single_line},
            selection::chooses,
        },
    },
};

/// In characters. It keeps the words fewer than a filter can hold.
const LONGEST_FILTER: usize = 64;
const NARROWEST_PREVIEW: u16 = 18;
const PAGE: usize = 10;

pub struct GameList {
    source: Source,
    collection: Collection,
    indexing: Option<Job<Index>>,
    field: LineField,
    matches: Matches,
    /// The filter that found the matches, while no job has it.
    filter: Option<Filter>,
    filtering: Option<Job<(Filter, Matches)>>,
    /// A place among the matches.
    selected: usize,
    /// A row to select as soon as it has been indexed.
    awaited: Option<usize>,
    previewer: Previewer<usize>,
    opening: Option<Job<Result<Opened, OpenError>>>,
    /// Why the last Enter opened nothing.
    problem: Option<String>,
}

impl GameList {
    /// The same file read again keeps the filter and the place of its `earlier` list.
    pub fn new(
        source: Source,
        collection: Collection,
        indexer: Option<Box<Indexer>>,
        earlier: Option<GameList>,
        jobs: &mut Jobs,
    ) -> GameList {
        let (field, awaited, problem) = match earlier {
            Some(earlier) if earlier.source == source => {
                (earlier.field.clone(), earlier.row(), earlier.problem)
            }
            _ => (LineField::new(LONGEST_FILTER), None, None),
        };
        // Opening indexes so little that it can be filtered at once.
        let mut filter = Filter::new(field.text());
        let matches = Matches::find(field.text().to_owned(), &mut filter, collection.index.clone());
        let indexing = indexer.map(|indexer| {
            jobs.start(|worker| indexer.run(&worker.stop, |index| worker.report(index)))
        });
        GameList {
            source,
            collection,
            indexing,
            field,
            matches,
            filter: Some(filter),
            filtering: None,
            selected: 0,
            awaited,
            previewer: Previewer::default(),
            opening: None,
            problem,
        }
    }

    pub fn len(&self) -> usize {
        self.collection.index.len()
    }

    /// Its file and what is known of that, if it holds games.
    pub fn games(&self) -> Option<(Source, Index)> {
        (self.collection.kind == Kind::Games)
            .then(|| (self.source.clone(), self.collection.index.clone()))
    }

    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    pub fn search(&mut self, words: &str) {
        self.field.set("");
        self.problem = self.field.paste(words).err().map(|error| error.to_string());
    }

    /// Opens a game, counted from 0 in the file.
    pub fn open_row(&mut self, row: usize, cx: &mut Context) {
        let (collection, title) = (self.collection.clone(), self.title(row));
        self.problem = None;
        self.opening = Some(
            cx.jobs.start(move |_| Ok(Opened::new(Document::of_row(&collection, row)?, &title))),
        );
    }

    /// The list in sentences, for plain mode.
    pub fn speech(&self) -> Vec<String> {
        let kind = self.collection.kind;
        let mut lines = vec![format!("{}: {}.", self.source.name(), self.matches.count(kind))];
        lines.extend(self.trouble());
        lines.extend(spoken_rows(kind, &self.matches));
        lines.push(
            "Type \"game\" and a number to open one, or \"list\" and words to search.".into(),
        );
        lines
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
        (self.awaited, self.problem) = (None, None);
    }

    /// What went wrong, in a sentence or two.
    fn trouble(&self) -> Option<String> {
        self.problem.clone().or_else(|| match &self.matches.index.state {
            State::Stopped(why) => Some(format!("The list ends early. {why}")),
            _ => None,
        })
    }

    /// Whether the matches are still those for other words.
    fn is_stale(&self) -> bool {
        self.matches.words != self.field.text()
    }

    /// One job at a time brings the matches up to date with the words and the index.
    fn follow_filter(&mut self, jobs: &mut Jobs) {
        if let Some((filter, matches)) = newest(&mut self.filtering) {
            if matches.words != self.matches.words {
                self.select(0);
            }
            (self.filter, self.matches) = (Some(filter), matches);
        }
        if let Some(row) = self.awaited.take_if(|row| *row < self.matches.index.len()) {
            self.selected = self.matches.rows.binary_search(&(row as u32)).unwrap_or(0);
        }
        let (index, seen) = (&self.collection.index, &self.matches.index);
        let is_behind = self.is_stale() || (index.len(), &index.state) != (seen.len(), &seen.state);
        if is_behind && let Some(filter) = self.filter.take() {
            let (words, index) = (self.field.text().to_owned(), index.clone());
            let mut filter = if self.is_stale() { Filter::new(&words) } else { filter };
            self.filtering = Some(jobs.start(move |_| {
                let matches = Matches::find(words, &mut filter, index);
                (filter, matches)
            }));
        }
    }
}

impl Dialog for GameList {
    fn key(&mut self, key: Key, _: Option<Action>, cx: &mut Context) -> Reply {
        match key.code {
            KeyCode::Enter => {
                if let Some(row) = self.row() {
                    self.open_row(row, cx);
                }
            }
            KeyCode::Up | KeyCode::BackTab => self.select(self.selected.saturating_sub(1)),
            KeyCode::Down | KeyCode::Tab => self.select(self.selected + 1),
            KeyCode::PageUp => self.select(self.selected.saturating_sub(PAGE)),
            KeyCode::PageDown => self.select(self.selected + PAGE),
            KeyCode::Home => self.select(0),
            KeyCode::End => self.select(usize::MAX),
            _ => _ = self.field.key(key),
        }
        Reply::Stay
    }

    /// A game is chosen first, and opened by a second click.
    fn click(&mut self, target: Target, cx: &mut Context) -> Reply {
        match target {
            Target::Item(item) if item == self.selected => {
                return self.key(KeyCode::Enter.into(), None, cx);
            }
            Target::Item(item) => self.select(item),
            _ => {}
        }
        Reply::Stay
    }

    fn takes_text(&self) -> bool {
        true
    }

    /// What starts like a game or a path is opened instead.
    fn paste(&mut self, text: &str, _: &mut Context) -> bool {
        let Some(words) = single_line(text).filter(|line| !line.starts_with(['[', '/', '~']))
        else {
            return false;
        };
        self.problem = self.field.paste(words).err().map(|error| error.to_string());
        true
    }

    fn update(&mut self, cx: &mut Context) -> Reply {
        if let Some(index) = newest(&mut self.indexing) {
            self.collection.index = index;
        }
        self.follow_filter(&mut cx.jobs);
        match newest(&mut self.opening) {
            Some(Ok(opened)) => opened.show(self.source.clone(), false, cx),
            Some(Err(OpenError::Changed(_))) => {
                self.problem = Some("The file had changed, and is listed anew.".to_owned());
                open(self.source.clone(), cx);
            }
            Some(Err(error)) => self.problem = Some(error.to_string()),
            None => {}
        }
        self.previewer.follow(self.row(), |row| {
            let collection = self.collection.clone();
            Some(cx.jobs.start(move |_| {
                Preview::of_document(collection.read(row).map(|it| Document::from(it).at_end()))
            }))
        });
        Reply::Stay
    }

    fn defers(&self, key: Option<Key>, _: Instant) -> bool {
        let is_choice =
            key.is_some_and(|key| chooses(key) || matches!(key.code, KeyCode::Home | KeyCode::End));
        let has_no_choice = self.is_stale() || self.matches.rows.is_empty() && self.is_working();
        self.opening.is_some() || is_choice && has_no_choice
    }

    fn is_working(&self) -> bool {
        self.indexing.is_some() || self.filtering.is_some() || self.opening.is_some()
    }

    fn close(&mut self, _: &mut Context) {
        self.opening = None;
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, _: &Context) {
        let (screen, palette) = (canvas.area(), &canvas.look.palette);
        let size =
            (screen.width.min(156).saturating_sub(4), screen.height.min(42).saturating_sub(2));
        let hints = [("Enter", "open"), ("↑↓", "choose"), ("Esc", "close")];
        let title = cut(&self.source.name(), size.0.saturating_sub(2));
        let inside = frame(canvas, screen, size, &title, &hints);
        let (placeholder, narrowest_list) = match self.collection.kind {
            Kind::Games if inside.width < 60 => ("Type to filter", 55),
            Kind::Games => {
                ("Filter by player, event, date or result", 55.max(inside.width * 3 / 5))
            }
            Kind::Positions => ("Type to filter", 30),
        };
        self.field.draw(canvas, inside, "› ", placeholder);
        canvas.rule(row(inside, 1));
        let progress = match (&self.matches.index.state, self.collection.percent()) {
            (State::Reading, Some(percent)) => format!(" so far, {percent}%"),
            (State::Reading, None) => " so far".to_owned(),
            _ => String::new(),
        };
        let count = Line::styled(
            format!(" {}{progress}", self.matches.count(self.collection.kind)),
            palette.muted,
        );
        canvas.line(row(inside, 1), count.right_aligned());

        let body = draw_problem(canvas, below(inside, 2), self.trouble());

        let room = |grid: Grid| grid.area().width.max(NARROWEST_PREVIEW) + 2;
        let fits = |&grid: &Grid| {
            room(grid) + narrowest_list <= body.width && grid.area().height + 2 <= body.height
        };
        let grid = Grid::sizes(canvas.look).find(fits);
        let width = body.width - grid.map_or(0, room);
        draw_rows(
            canvas,
            Rect { width, ..body },
            self.collection.kind,
            &self.matches,
            self.selected,
        );
        if let Some(grid) = grid {
            let side = below(right_of(body, width + 2), 1);
            self.previewer.preview.draw(canvas, side, grid);
            // The event's column is the first to be cut or left out.
            if let (Some(row), Preview::Board(..)) = (self.row(), &self.previewer.preview) {
                let event = self.collection.index.value(row, Field::Event).into_owned();
                let lines = wrap(&event.into(), side.width).into_iter().map(Line::centered);
                canvas.lines(below(side, grid.area().height + 3), lines);
            }
        }
    }
}
