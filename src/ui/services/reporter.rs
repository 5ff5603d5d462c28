//! The report that is being made. It goes on while the person does something else.

use std::{any::Any, sync::Arc};

use crate::{
    coach::{
        report::{Analysis, Entry, MOST_GAMES, Report, USUAL_GAMES, gather},
        searcher::SearchError,
    },
    collections::{
        collection::{Query, QueryError},
        error::OpenError,
        players::{PlayerError, newest_games_of},
        source::Source,
    },
    profile::{my_games::MyGames, reviews::Reviews},
    ui::{
        job::{Job, Jobs, Worker, newest},
        user::User,
    },
};

/// Whose games a report is on.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Subject {
    /// A file and a player in it, or else My games.
    pub player: Option<(Source, String)>,
    /// The filter of the list.
    pub words: String,
    /// If only some rows of the list are meant: those, counted from 0 and in order.
    pub rows: Option<Arc<[u32]>>,
}

#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Query(#[from] QueryError),
    #[error(transparent)]
    Player(#[from] PlayerError),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("There is nothing under My games yet. Play a game, or open a file of games.")]
    NoGames,
    #[error("None of these games matches the filter of the list.")]
    NoMatch,
}

#[derive(Clone, Default)]
pub struct Progress {
    pub report: Report,
    /// How many games there are, of which it takes the newest.
    pub total: usize,
    /// How many of those could not be read to their end.
    pub faulty: usize,
}

#[derive(Default)]
pub struct Reporter {
    job: Option<Job<Result<Progress, ReportError>>>,
    news: Option<Result<Progress, ReportError>>,
    /// Whether a dialog shows it, so that its end need not be announced.
    pub is_shown: bool,
    /// While the board has one of its examples: the count of switches, and the way back.
    pub left_at: Option<(u64, Box<dyn Any>)>,
}

impl Reporter {
    /// It starts afresh, to take in new games. The reviews that are done were stored.
    pub fn start(&mut self, subject: Subject, user: &User, jobs: &mut Jobs) {
        self.news = None;
        let (cache, tablebases) = (Reviews::new(user.folders.as_ref()), user.tablebases.clone());
        let (settings, encoding) = (&user.preferences.settings, user.places.encoding);
        let (own_name, own_rating) = (settings.name.clone(), settings.experience.rating());
        let my_games = user.my_games();
        self.job = Some(jobs.start(move |worker: &Worker<_>| {
            let (entries, total, faulty, rating) = match &subject.player {
                Some((source, name)) => {
                    let input = source.input_without_waiting()?;
                    let text = input.bounded(worker.stop.clone(), u64::MAX).games(encoding).0;
                    let found = newest_games_of(text, name, MOST_GAMES, |row, _| subject.has(row))?;
                    let rating = own_rating.filter(|_| found.is_of(&own_name));
                    (found.entries, found.total, found.faults.len(), rating)
                }
                None => {
                    let (entries, total) = newest_of_mine(&my_games(), &subject)?;
                    let faulty = total.min(USUAL_GAMES) - entries.len();
                    (entries, total, faulty, own_rating)
                }
            };
            if total == 0 {
                return Err(ReportError::NoMatch);
            }
            let tell =
                |it: &Report| worker.report(Ok(Progress { report: it.clone(), total, faulty }));
            let usual = Analysis::new(&worker.stop);
            // One core is left for whatever the person does meanwhile.
            let threads = (usual.threads - 1).max(1);
            let analysis =
                Analysis { tablebases: tablebases.as_ref(), threads, tell: &tell, ..usual };
            Ok(Progress { report: gather(entries, &cache, rating, &analysis)?, total, faulty })
        }));
    }

    /// Takes the job's results, and says whether a whole report has just come.
    pub fn update(&mut self) -> bool {
        let Some(news) = newest(&mut self.job) else { return false };
        self.news.insert(news).is_ok() && self.job.is_none()
    }

    /// The latest state, if it has changed since it was last taken.
    pub fn take_news(&mut self) -> Option<Result<Progress, ReportError>> {
        self.news.take()
    }

    pub fn stop(&mut self) {
        *self = Reporter::default();
    }
}

impl Subject {
    fn has(&self, row: usize) -> bool {
        self.rows.as_ref().is_none_or(|it| it.binary_search(&(row as u32)).is_ok())
    }
}

/// With how many there are in all.
fn newest_of_mine(games: &MyGames, subject: &Subject) -> Result<(Vec<Entry>, usize), ReportError> {
    if games.count() == 0 {
        return Err(ReportError::NoGames);
    }
    let mut matching = games.matching(&Query::parse(&subject.words)?)?;
    matching.retain(|it| subject.has(it.number - 1));
    let entries = matching.iter().take(USUAL_GAMES).filter_map(|it| it.entry().ok());
    Ok((entries.collect(), matching.len()))
}
