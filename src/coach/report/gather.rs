//! Finding the reviews of many games, and making those that are missing.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use arbiter::{bot::tablebase::Tablebases, engine::Color, game::Game};

use super::{Entry, Report, played::PlayedGame};
use crate::coach::{
    analyst::Analyst,
    review::{Review, explain_mistakes, quick_review},
    searcher::{SearchError, Searcher},
};

/// A report takes no more than the newest so many.
pub const MOST_GAMES: usize = 5000;
/// Of one's own games, unless more are asked for. Older ones say little about today's habits.
pub const USUAL_GAMES: usize = 200;

/// Where the reviews of games that came without one are kept.
pub trait ReviewCache: Sync {
    /// A game with the same moves, and a review of that side's moves written in.
    fn load(&self, game: &Game, side: Color) -> Option<Game>;
    fn store(&self, reviewed: &Game, side: Color);
}

/// How the games that have no review are analysed.
pub struct Analysis<'a> {
    pub tablebases: Option<&'a Arc<Tablebases>>,
    /// Each takes one game at a time.
    pub threads: usize,
    pub stop: &'a AtomicBool,
    /// Hears the report on the games that had a review, and then again after each other game.
    pub tell: &'a (dyn Fn(&Report) + Sync),
}

impl<'a> Analysis<'a> {
    /// On every core.
    pub fn new(stop: &'a AtomicBool) -> Analysis<'a> {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        Analysis { tablebases: None, threads, stop, tell: &|_| {} }
    }
}

/// Over those of the games that have a review already. It never searches.
///
/// The entries come newest first. `rating` is the player's, for games whose tags give none.
pub fn stored(
    entries: impl IntoIterator<Item = Entry>,
    cache: &impl ReviewCache,
    rating: Option<u16>,
) -> Report {
    split(entries, cache, rating).0
}

/// The same over all the games. Those with no review get a quick one, the newest first.
pub fn gather(
    entries: impl IntoIterator<Item = Entry>,
    cache: &impl ReviewCache,
    rating: Option<u16>,
    &Analysis { tablebases, threads, stop, tell }: &Analysis,
) -> Result<Report, SearchError> {
    let (report, waiting) =
        split(entries.into_iter().take_while(|_| !stop.load(Relaxed)), cache, rating);
    if stop.load(Relaxed) {
        return Err(SearchError::Stopped);
    }
    tell(&report);
    let workers = threads.min(waiting.len());
    let (waiting, report) = (Mutex::new(waiting.into_iter()), Mutex::new(report));
    let work = || {
        let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        let mut searcher = None;
        while let Some((age, mut entry)) = next() {
            let searcher = searcher.get_or_insert_with(|| Searcher::for_the_coach_with(tablebases));
            let mut analyst = Analyst::for_game(&entry.game, searcher, stop);
            let (review, is_new) = analyse(&mut entry, cache, &mut analyst)?;
            let played = PlayedGame::new(age, entry, &review);
            let mut report = report.lock().unwrap_or_else(PoisonError::into_inner);
            report.analysed += usize::from(is_new);
            report.waiting -= 1;
            report.add(played);
            tell(&report);
        }
        Ok::<(), SearchError>(())
    };
    thread::scope(|scope| {
        let helpers = Vec::from_iter((1..workers).map(|_| scope.spawn(work)));
        let own = work();
        helpers
            .into_iter()
            .try_for_each(|it| it.join().unwrap_or(Err(SearchError::NoLine)))
            .and(own)
    })?;
    Ok(report.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// The report on the games that have a review, and the other games with their ages.
fn split(
    entries: impl IntoIterator<Item = Entry>,
    cache: &impl ReviewCache,
    rating: Option<u16>,
) -> (Report, Vec<(usize, Entry)>) {
    let (mut report, mut waiting) = (Report { stated_rating: rating, ..Report::default() }, vec![]);
    let with_moves = entries.into_iter().filter(|it| it.game.main_line().next().is_some());
    for (age, mut entry) in with_moves.take(MOST_GAMES).enumerate() {
        match known_review(&mut entry, cache) {
            Some(review) => report.add(PlayedGame::new(age, entry, &review)),
            None => waiting.push((age, entry)),
        }
    }
    report.waiting = waiting.len();
    (report, waiting)
}

/// One with reasons, in the game or stored.
fn known_review(entry: &mut Entry, cache: &impl ReviewCache) -> Option<Review> {
    Review::read_own(&entry.game).or_else(|| {
        let twin = cache.load(&entry.game, entry.side)?;
        Some(adopt(Review::read(&twin)?, &twin, entry))
    })
}

/// The game gets only the marks on the player's mistakes, so it never opens as fully reviewed.
fn adopt(review: Review, twin: &Game, entry: &mut Entry) -> Review {
    let review = review.moved_to(twin, &entry.game);
    review.mark_mistakes(&mut entry.game, entry.side);
    review
}

/// With whether the game had no review of any kind.
fn analyse(
    entry: &mut Entry,
    cache: &impl ReviewCache,
    analyst: &mut Analyst,
) -> Result<(Review, bool), SearchError> {
    let foreign = Review::read(&entry.game);
    let is_new = foreign.is_none();
    // A file may hold the same game twice.
    if let Some(review) = known_review(entry, cache) {
        return Ok((review, is_new));
    }
    let review = match foreign {
        Some(mut foreign) => {
            explain_mistakes(&mut foreign, &entry.game, entry.side, analyst)?;
            foreign
        }
        None => quick_review(&entry.game, entry.side, analyst)?,
    };
    let mut twin = entry.game.clone();
    review.annotate(&mut twin);
    cache.store(&twin, entry.side);
    // As it is read back, so that the next report has the same figures.
    Ok((adopt(Review::read(&twin).unwrap_or(review), &twin, entry), is_new))
}
