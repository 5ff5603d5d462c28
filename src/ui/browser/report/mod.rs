//! A player's strengths and weaknesses, over My games or the open file. It fills in as games are reviewed.

mod view;

use std::{collections::HashMap, sync::atomic::AtomicBool};

use crossterm::event::KeyCode;

use crate::{
    coach::{
        analyst::Analyst,
        report::{self, Entry, Example, MOST_GAMES, Report, gather},
        searcher::{SearchError, Searcher},
    },
    collections::{
        collection::{Field, Index},
        error::OpenError,
        players::{PlayerError, games_of},
        puzzles::Selection,
        source::Source,
    },
    printable::printable,
    profile::{
        folders::Folders,
        my_games::{MyGame, MyGames},
        reviews::Reviews,
    },
    ui::{
        activities::{analysis::Analysis, puzzle},
        activity::{Command, Context, Dialog, Provenance, Question, Reply},
        canvas::Canvas,
        commands::Action,
        dialogs::{menu::Menu, waiting::wait_for},
        input::{key::Key, mouse::Target},
        job::{Job, Worker, newest},
        layout::Layout,
        notice::Notice,
        widgets::selection::moved_selection,
    },
};

const MOST_PLAYERS: usize = 8;
const MOST_HABITS: usize = 8;
const MOST_EXAMPLES: usize = 3;

#[derive(Debug, thiserror::Error)]
enum ReportError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Player(#[from] PlayerError),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("There is nothing under My games yet. Play a game, or open a file of games.")]
    NoGames,
}

/// The report so far, and how many games it will have.
type Progress = Result<(Report, usize), ReportError>;

pub struct ReportDialog {
    title: String,
    job: Option<Job<Progress>>,
    report: Report,
    total: usize,
    problem: Option<String>,
    /// The top of the report, or else one of its examples, counted from 1.
    selected: usize,
}

/// Over My games. With a file of games open, it asks whose games are meant.
pub fn open_report(file: Option<(Source, Index)>, cx: &mut Context) {
    let Some((source, index)) = file else { return start(None, cx) };
    wait_for(
        cx,
        "Finding the players",
        move |_| commonest_players(&index),
        move |players| {
            let mut menu = Menu::new("Whose games?", "Not now");
            for (name, games) in players {
                let (label, source) = (format!("{} ({games})", printable(&name)), source.clone());
                menu.add(label, Command::new(move |cx| start(Some((source, name)), cx)));
            }
            menu.add("My games", Command::new(|cx| start(None, cx)));
            Command::new(|cx| cx.open(menu))
        },
    );
}

fn commonest_players(index: &Index) -> Vec<(String, usize)> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for (row, field) in (0..index.len()).flat_map(|row| [(row, Field::White), (row, Field::Black)])
    {
        *counts.entry(index.value(row, field).into_owned()).or_default() += 1;
    }
    let mut players = Vec::from_iter(
        counts.into_iter().filter(|(name, _)| !name.trim_matches(['?', ' ']).is_empty()),
    );
    players.sort_by(|one, other| other.1.cmp(&one.1).then(one.0.cmp(&other.0)));
    players.truncate(MOST_PLAYERS);
    players
}

pub fn start(player: Option<(Source, String)>, cx: &mut Context) {
    let title =
        player.as_ref().map_or("My games".to_owned(), |(_, name)| printable(name).into_owned());
    let (folders, own_name) = (cx.user.folders.clone(), cx.settings().name.clone());
    let tablebases = cx.user.tablebases.clone();
    let encoding = cx.user.places.encoding;
    let job = cx.jobs.start(move |worker: &Worker<Progress>| {
        let entries = match player {
            Some((source, name)) => {
                let input = source.input_without_waiting()?.bounded(worker.stop.clone(), u64::MAX);
                games_of(input.games(encoding).0, &name, |_| {})?.1
            }
            None => Some(my_games(folders.as_ref(), &own_name))
                .filter(|it| !it.is_empty())
                .ok_or(ReportError::NoGames)?,
        };
        let (total, cache) = (entries.len(), Reviews::new(folders.as_ref()));
        worker.report(Ok((Report::default(), total)));
        // Games that are reviewed already come faster than they can be shown.
        let tell = |report: &Report| {
            if report.analysed > 0 {
                worker.report(Ok((report.clone(), total)));
            }
        };
        let analysis = report::Analysis {
            tablebases: tablebases.as_ref(),
            tell: &tell,
            ..report::Analysis::new(&worker.stop)
        };
        Ok((gather(entries, &cache, None, &analysis)?, total))
    });
    cx.open(ReportDialog {
        title,
        job: Some(job),
        report: Report::default(),
        total: 0,
        problem: None,
        selected: 0,
    });
}

fn my_games(folders: Option<&Folders>, name: &str) -> Vec<Entry> {
    let games = MyGames::load(folders, name);
    let entry =
        |it: MyGame| Some(Entry { number: it.number as u64, game: it.load().ok()?, side: it.side });
    games.iter().filter_map(entry).take(MOST_GAMES).collect()
}

impl ReportDialog {
    /// Those that are listed, in their order.
    fn examples(&self) -> Vec<&Example> {
        let habits = self.report.reasons().into_iter().take(MOST_HABITS);
        habits.flat_map(|it| it.examples.into_iter().take(MOST_EXAMPLES)).collect()
    }

    fn open_example(&self, index: usize) -> Reply {
        let Some(example) = self.examples().get(index).map(|&it| it.clone()) else {
            return Reply::Stay;
        };
        let mut game = (*example.game).clone();
        game.go_to(example.node);
        let title = format!("{}, game {}", self.title, example.number);
        let analysis = Analysis::new(game, &title, None).facing(example.before().turn());
        Reply::Done(Command::new(|cx| cx.switch(Box::new(analysis), Provenance::Shown, None)))
    }

    fn practise(&self) -> Reply {
        let report = self.report.clone();
        let make = move |worker: &Worker<_>| make_puzzles(&report, &worker.stop);
        Reply::Done(Command::new(|cx| {
            wait_for(cx, "Making puzzles", make, |text| {
                Command::new(|cx| match text {
                    Some(text) => puzzle::start(
                        Selection {
                            source: Some(Source::Made("My mistakes", text.into())),
                            ..Selection::default()
                        },
                        cx,
                    ),
                    None => cx.notify(Notice::plain(
                        "No mistake has a clear answer to make a puzzle of.",
                    )),
                })
            })
        }))
    }
}

fn make_puzzles(report: &Report, stop: &AtomicBool) -> Option<String> {
    report
        .puzzles(&mut Analyst::new(&mut Searcher::for_the_coach(), stop))
        .ok()
        .filter(|it| !it.is_empty())
}

impl Dialog for ReportDialog {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        self.selected = moved_selection(self.selected, self.examples().len() + 1, key, action)
            .unwrap_or(self.selected);
        match (key.code, action) {
            (KeyCode::Char('x'), _) => self.practise(),
            (_, Some(Action::Choose)) => {
                self.selected.checked_sub(1).map_or(Reply::Stay, |it| self.open_example(it))
            }
            (_, Some(Action::Quit)) => Reply::Done(Command::act(Action::Quit)),
            _ => Reply::Stay,
        }
    }

    fn click(&mut self, target: Target, _: &mut Context) -> Reply {
        if let Target::Item(index) = target { self.open_example(index) } else { Reply::Stay }
    }

    fn update(&mut self, _: &mut Context) -> Reply {
        match newest(&mut self.job) {
            Some(Err(error @ ReportError::NoGames)) => {
                return Reply::Done(Command::new(move |cx| {
                    cx.notify(Notice::plain(error.to_string()))
                }));
            }
            Some(Ok((report, total))) => (self.report, self.total) = (report, total),
            Some(Err(error)) => self.problem = Some(error.to_string()),
            None => {}
        }
        Reply::Stay
    }

    fn is_working(&self) -> bool {
        self.job.is_some()
    }

    fn question(&self) -> Option<Question> {
        let title = self.problem.clone().unwrap_or_else(|| view::spoken(&self.report));
        let examples = self
            .examples()
            .into_iter()
            .map(|it| format!("Open {}", it.in_words().trim_end_matches('.')));
        let answers = ["Solve my mistakes as puzzles".to_owned()].into_iter().chain(examples);
        Some(Question {
            title: title.trim_end_matches('.').to_owned(),
            answers: answers.map(|it| (it, Vec::new())).collect(),
        })
    }

    fn answer(&mut self, index: usize) -> Reply {
        index.checked_sub(1).map_or_else(|| self.practise(), |it| self.open_example(it))
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, _: &Context) {
        view::draw(canvas, self);
    }
}
