//! The list as a dialog: its keys, clicks and pastes, and taking the results of its jobs.

use std::time::Instant;

use crossterm::event::KeyCode;

use super::{GameList, mine::Mine, view};
use crate::{
    collections::{
        collection::{Kind, Query, Sort},
        document::Document,
        error::OpenError,
    },
    profile::my_games::MY_GAMES,
    ui::{
        activity::{Command, Context, Dialog, Reply},
        browser::{importing, opening::open, preview::Preview},
        canvas::Canvas,
        commands::Action,
        input::{key::Key, mouse::Target},
        job::newest,
        layout::Layout,
        widgets::{line_field::single_line, selection::chooses},
    },
};

const PAGE: usize = 10;

impl GameList {
    /// Sorts by a column, counted from 0, or the other way if it is sorted by that. Past the last
    /// column, it does not sort.
    fn sort_by(&mut self, column: usize) {
        let now = Query::parse(self.field.text()).ok().and_then(|it| it.sort);
        let word = self.collection.kind.columns().get(column).map(|&(field, _)| {
            Sort::word(field, now.is_some_and(|it| it.fields == [field] && !it.is_descending))
        });
        let words = self.field.text().split_whitespace().filter(|it| !it.starts_with("sort:"));
        self.field
            .set(&words.chain(word.as_deref()).map(|it| format!("{it} ")).collect::<String>());
    }

    /// Each column upwards and then downwards.
    fn sort_by_next(&mut self) {
        let (columns, index) = (self.collection.kind.columns(), &self.collection.index);
        let now = Query::parse(self.field.text()).ok().and_then(|it| it.sort);
        let place = |sort: Sort| {
            Some(
                columns.iter().position(|it| sort.fields == [it.0])?
                    + usize::from(sort.is_descending),
            )
        };
        let mut later = now.and_then(place).unwrap_or(0)..columns.len();
        self.sort_by(later.find(|&it| index.longest(columns[it].0) > 0).unwrap_or(columns.len()));
    }

    /// Gives nothing if the letter, pressed with Ctrl, is left to the filter.
    fn command(&mut self, letter: char, cx: &mut Context) -> Option<Reply> {
        match letter {
            's' => self.sort_by_next(),
            'e' => self.export(None, cx),
            'y' => self.undelete(cx),
            'g' if self.games().is_some() => {
                return Some(Reply::Done(Command::new(importing::ask_from_list)));
            }
            'd' => {
                let from = if self.mine.is_some() { MY_GAMES } else { "the file" };
                let ask = |row| {
                    format!("Enter deletes game {} from {from}. Any other key keeps it.", row + 1)
                };
                (self.is_deleting, self.news) = (self.row().is_some(), self.row().map(ask));
            }
            't' if self.collection.kind == Kind::Games => {
                cx.services.explorer.show_file();
                return Some(Reply::Close);
            }
            _ => return None,
        }
        Some(Reply::Stay)
    }
}

impl Dialog for GameList {
    fn key(&mut self, key: Key, _: Option<Action>, cx: &mut Context) -> Reply {
        let is_deleting = std::mem::take(&mut self.is_deleting);
        self.news = None;
        if let Some(reply) = key.with_control().and_then(|it| self.command(it, cx)) {
            return reply;
        }
        match key.code {
            KeyCode::Enter => match self.row() {
                Some(row) if is_deleting => self.delete_row(row, cx),
                Some(row) => self.open_row(row, cx),
                None => {}
            },
            KeyCode::Backspace if self.field.text().is_empty() => self.reaching = None,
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
        (self.is_deleting, self.news) = (false, None);
        match target {
            _ if self.is_changing() => {}
            Target::Column(column) => self.sort_by(column),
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
        (self.is_deleting, self.news) = (false, None);
        self.problem = self.field.paste(words).err().map(|error| error.to_string());
        true
    }

    fn update(&mut self, cx: &mut Context) -> Reply {
        self.take_change(cx);
        self.share_filter(cx);
        if let Some(index) = newest(&mut self.indexing) {
            self.collection.index = index;
        }
        self.update_mine(cx);
        self.update_matches(&mut cx.jobs);
        if self.mine.is_none() {
            self.update_edits(cx);
        }
        match newest(&mut self.opening) {
            Some(Ok(opened)) => opened.show(self.source.clone(), false, cx),
            Some(Err(OpenError::Changed(_))) => {
                self.problem = Some("The file had changed, and is listed anew.".to_owned());
                open(self.source.clone(), cx);
            }
            Some(Err(error)) => self.problem = Some(error.to_string()),
            None => {}
        }
        self.previewer.show(self.row(), |row| {
            if let Some(mine) = &self.mine {
                return Some(mine.start_preview(row, cx));
            }
            let collection = self.collection.clone();
            Some(cx.jobs.start(move |_| {
                Preview::of_document(collection.preview(row).map(|it| Document::from(it).at_end()))
            }))
        });
        Reply::Stay
    }

    fn defers(&self, key: Option<Key>, _: Instant) -> bool {
        let is_choice = key.is_some_and(|key| {
            chooses(key)
                || matches!(key.code, KeyCode::Home | KeyCode::End)
                || matches!(key.with_control(), Some('d' | 'e'))
        });
        let has_no_choice = self.is_stale() || self.matches.rows.is_empty() && self.is_working();
        let waits_for_file =
            key.is_some_and(|it| it.with_control() == Some('g')) && self.is_reading();
        self.is_opening() || self.is_changing() || is_choice && has_no_choice || waits_for_file
    }

    fn is_working(&self) -> bool {
        let is_marking = self.marking.is_some() || self.marked != Some(self.len());
        self.is_reading() || self.is_opening() || is_marking && self.mine.is_none()
    }

    fn close(mut self: Box<Self>, cx: &mut Context) {
        (self.to_open, self.opening, self.marked, self.marking) = (None, None, None, None);
        self.mine.iter_mut().for_each(Mine::cancel_opening);
        (self.is_deleting, self.news) = (false, None);
        cx.services.file.closed_list = Some(self);
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, cx: &Context) {
        view::draw(canvas, self, cx.user.is_beginner());
    }
}
