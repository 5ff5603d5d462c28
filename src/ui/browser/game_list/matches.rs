//! Finding the rows that the list shows.

use std::sync::{Arc, atomic::AtomicBool};

use arbiter::engine::Position;

use crate::{
    collections::collection::{
        Filter, Index, Kind, Query, Sort,
        database::{LazyDatabase, again_if_damaged},
    },
    counted::counted,
    ui::services::explorer::ExploreError,
};

/// The rows that match, among those that were indexed then.
#[derive(Default)]
pub struct Matches {
    pub words: String,
    pub reaching: Option<Position>,
    pub rows: Vec<u32>,
    pub index: Index,
    pub sort: Option<Sort>,
    /// It goes on from here when more rows come. Words that cannot be used match nothing.
    filter: Option<Result<Filter, ExploreError>>,
}

impl Matches {
    /// The same question, with no rows. It takes the filter's progress along.
    pub fn take_question(&mut self) -> Matches {
        let filter = self.filter.take_if(|it| it.is_ok());
        Matches { filter, sort: self.sort, ..Matches::asking(&self.words, self.reaching) }
    }

    pub fn asking(words: &str, reaching: Option<Position>) -> Matches {
        Matches { words: words.to_owned(), reaching, ..Matches::default() }
    }

    /// It may have to index the games' positions, and then belongs in a job.
    pub fn find(
        mut self,
        index: Index,
        database: &LazyDatabase,
        stop: &Arc<AtomicBool>,
    ) -> Matches {
        let begin = || -> Result<_, ExploreError> {
            let query = Query::parse(&self.words)?;
            let by_moves = match query.materials.is_empty() && self.reaching.is_none() {
                true => None,
                false => Some(again_if_damaged(|| {
                    database.get(stop, &|_| {})?.by_moves(&query, self.reaching.as_ref())
                })?),
            };
            self.sort = query.sort;
            Ok(Filter::new(query, by_moves))
        };
        if let Ok(filter) = self.filter.get_or_insert_with(begin) {
            self.rows = filter.rows(&index);
        }
        Matches { index, ..self }
    }

    pub fn problem(&self) -> Option<String> {
        self.filter.as_ref()?.as_ref().err().map(ToString::to_string)
    }

    /// `6 games`, or `2 of 6 games`.
    pub fn count(&self, kind: Kind) -> String {
        let all = counted(self.index.len(), kind.noun());
        if self.rows.len() < self.index.len() {
            format!("{} of {all}", self.rows.len())
        } else {
            all
        }
    }
}
