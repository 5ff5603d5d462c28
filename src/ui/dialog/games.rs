//! The list of a file's games or positions. It outlives its dialog, so that `g` finds it as it was.

use crossterm::event::{Event, KeyCode};
use tui_input::{Input, InputRequest, backend::crossterm::EventHandler};

use super::Preview;
use crate::{
    library::{
        collection::{Collection, Filter, State},
        document::Source,
    },
    printable::printable,
    ui::key::Key,
};

/// In characters. It keeps the words fewer than a filter can hold.
const LONGEST_FILTER: usize = 64;

#[derive(Debug)]
pub struct Games {
    pub source: Source,
    pub collection: Collection,
    pub input: Input,
    pub filter: Filter,
    /// How far indexing was when the filter last caught up.
    pub state: State,
    /// A place among the filter's matches.
    pub selected: usize,
    /// A row to select as soon as it has been indexed.
    awaited: Option<usize>,
    pub preview: Preview,
    /// The row that the preview was asked for.
    pub previewed: Option<usize>,
    /// Why the last Enter opened nothing.
    pub problem: Option<String>,
}

impl Games {
    /// The same file read again keeps the filter and the place of its `earlier` list.
    pub fn new(source: Source, collection: Collection, earlier: Option<Games>) -> Games {
        let earlier = earlier.filter(|earlier| earlier.source == source);
        let awaited = earlier.as_ref().and_then(Games::row);
        let input = earlier.map(|earlier| earlier.input).unwrap_or_default();
        let mut games = Games {
            source,
            collection,
            filter: Filter::new(input.value()),
            input,
            state: State::Reading,
            selected: 0,
            awaited,
            preview: Preview::None,
            previewed: None,
            problem: None,
        };
        games.catch_up();
        games
    }

    /// The selected game, counted from 0 in the file.
    pub fn row(&self) -> Option<usize> {
        self.filter.matches().get(self.selected).map(|&row| row as usize)
    }

    pub fn catch_up(&mut self) {
        let index = self.collection.index();
        self.filter.catch_up(&index);
        self.state = index.state.clone();
        if let Some(row) = self.awaited.take_if(|row| *row < index.len()) {
            self.selected = self.filter.matches().binary_search(&(row as u32)).unwrap_or(0);
        }
    }

    pub fn select(&mut self, selected: usize) {
        self.selected = selected.min(self.filter.matches().len().saturating_sub(1));
        (self.awaited, self.problem) = (None, None);
    }

    pub fn key(&mut self, key: Key) {
        const PAGE: usize = 10;
        match key.code {
            KeyCode::Up | KeyCode::BackTab => self.select(self.selected.saturating_sub(1)),
            KeyCode::Down | KeyCode::Tab => self.select(self.selected + 1),
            KeyCode::PageUp => self.select(self.selected.saturating_sub(PAGE)),
            KeyCode::PageDown => self.select(self.selected + PAGE),
            KeyCode::Home => self.select(0),
            KeyCode::End => self.select(usize::MAX),
            _ if key.character().is_some() && self.room() == 0 => {}
            _ => {
                if self.input.handle_event(&Event::Key(key.event())).is_some_and(|it| it.value) {
                    self.retyped();
                }
            }
        }
    }

    pub fn paste(&mut self, text: &str) {
        for c in printable(text).chars().take(self.room()) {
            self.input.handle(InputRequest::InsertChar(c));
        }
        self.retyped();
    }

    /// `6 games`, or `2 of 6 games`.
    pub fn count(&self) -> String {
        let (matches, all) = (self.filter.matches().len(), self.filter.seen());
        let some = if matches < all { format!("{matches} of ") } else { String::new() };
        format!("{some}{all} {}{}", self.collection.kind().noun(), if all == 1 { "" } else { "s" })
    }

    /// What went wrong, in a sentence or two.
    pub fn trouble(&self) -> Option<String> {
        self.problem.clone().or_else(|| match &self.state {
            State::Stopped(why) => Some(format!("The list ends early. {}", printable(why))),
            _ => None,
        })
    }

    fn room(&self) -> usize {
        LONGEST_FILTER.saturating_sub(self.input.value().chars().count())
    }

    fn retyped(&mut self) {
        self.filter = Filter::new(self.input.value());
        self.select(0);
        self.catch_up();
    }
}
