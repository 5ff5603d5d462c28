//! Where puzzles come from, and where the solver's progress is kept.

mod reader;
mod sample;

use std::{
    sync::{Arc, Weak},
    thread,
};

use arbiter::notation::puzzle::Puzzle;

use super::document::Source;
use crate::{
    profile::folders::Folders,
    training::puzzle::{Filter, Progress, Verdict},
};

pub use reader::first_of_csv;
pub use sample::{Gatherer, Sample};

/// The puzzles that are wanted. With no source, they are the built-in ones.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Selection {
    pub source: Option<Source>,
    pub filter: Filter,
}

/// Reading goes on for as long as whoever asked holds the [`Arc`] of this.
pub type Interest = Weak<Selection>;

#[derive(Debug, Clone)]
pub enum Errand {
    LoadProgress,
    Record(Box<Puzzle>, Verdict),
    Gather(Interest),
}

#[derive(Debug)]
pub enum News {
    /// What is stored, if it could be read and written, and any sentence about that.
    Progress(Option<Progress>, Option<String>),
    Gathered(Interest, Result<Sample, String>),
}

impl Errand {
    /// Gives the first news at once. The rest of a large file is told of from a thread.
    pub fn run(
        self,
        folders: Option<&Folders>,
        tell: impl Fn(News) + Send + 'static,
    ) -> Option<News> {
        Some(match self {
            Errand::LoadProgress => crate::profile::puzzle_progress::update(folders?, None),
            Errand::Record(puzzle, verdict) => match folders {
                Some(folders) => {
                    crate::profile::puzzle_progress::update(folders, Some((&puzzle, verdict)))
                }
                None => News::Progress(None, Some("There is no home folder to save in.".into())),
            },
            Errand::Gather(interest) => {
                let sample = gather(&interest.upgrade()?, tell);
                News::Gathered(interest, sample)
            }
        })
    }
}

fn gather(
    selection: &Arc<Selection>,
    tell: impl Fn(News) + Send + 'static,
) -> Result<Sample, String> {
    let mut gatherer = Gatherer::start(selection)?;
    let (first, interest) = (gatherer.sample(), Arc::downgrade(selection));
    if !first.is_whole {
        thread::spawn(move || {
            while interest.strong_count() > 0 && !gatherer.is_done() {
                if gatherer.read_on() {
                    tell(News::Gathered(interest.clone(), Ok(gatherer.sample())));
                }
            }
        });
    }
    Ok(first)
}
