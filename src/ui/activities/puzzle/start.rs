//! Choosing puzzles by theme and difficulty, and starting on them.

use std::collections::BTreeSet;

use arbiter::notation::puzzle::Puzzle;

use super::{state::PuzzleActivity, supply::Supply};
use crate::{
    coach::habit::Habit,
    collections::{
        error::OpenError,
        puzzles::{Pool, Selection},
        source::Source,
    },
    printable::printable,
    training::{
        practice::{
            PuzzleSource, Record,
            choice::{Difficulty, choose, trains},
        },
        puzzle::{Filter, Ratings, Run, RunKind, in_words, is_telling},
    },
    ui::{
        activities::progress::with_progress,
        activity::{Command, Context, Event, Request},
        dialogs::form::FormDialog,
        job::Worker,
        notice::Notice,
        practice::{downloaded_puzzles, with_record},
        widgets::form::{Field, Form},
    },
};

const DIFFICULTIES: [Ratings; 6] = [
    Ratings(0, 799),
    Ratings(800, 1099),
    Ratings(1100, 1399),
    Ratings(1400, 1799),
    Ratings(1800, 2199),
    Ratings(2200, u16::MAX),
];

/// What is on the board stays there until a puzzle is found.
pub fn start(selection: Selection, cx: &mut Context) {
    start_as(selection, None, cx);
}

pub fn start_as(selection: Selection, run: Option<RunKind>, cx: &mut Context) {
    cx.request(Request::Run(Command::on_board(|activity, cx| {
        _ = activity.handle(Event::Pause, cx)
    })));
    let name = selection.source.as_ref().map_or("the puzzles".into(), Source::name);
    let (label, encoding) = (format!("Looking through {name}"), cx.user.places.encoding);
    let downloaded = downloaded_puzzles(cx);
    let open = move |record, worker: &Worker<_>| {
        (Supply::open(selection, downloaded.as_deref(), encoding, &worker.stop), record)
    };
    with_record(cx, label, open, move |(supply, record), damage, cx| match run {
        Some(_) => {
            with_progress(cx, move |warning, cx| show(supply, record, run, damage.or(warning), cx))
        }
        None => show(supply, record, run, damage, cx),
    });
}

fn show(
    supply: Result<Supply, OpenError>,
    record: Record,
    run: Option<RunKind>,
    damage: Option<Notice>,
    cx: &mut Context,
) {
    cx.request(Request::CloseDialogs);
    let mut supply = match supply {
        Ok(supply) => supply,
        Err(error) => return cx.notify(Notice::bad("No puzzles", error)),
    };
    if let Some(why) = supply.pool.lack(&supply.selection.filter) {
        return cx.notify(Notice::bad("No puzzles", why));
    }
    let warnings = damage.map(|it| it.text).into_iter().chain(supply.pool.warning());
    let warnings = warnings.reduce(|one, other| one + " " + &other);
    let warn = Command::new(|cx| cx.notice = warnings.map(|text| Notice::bad("Warning", text)));
    if let Some(run) = run.map(Run::new) {
        let Some(puzzle) = supply.near(run.aim(), &record, &mut cx.rng) else { return };
        let mut solving = PuzzleActivity::new(puzzle, PuzzleSource::Run, Some(supply), record);
        (solving.title, solving.best) = (run.kind.title(), cx.user.progress.best(&run.kind.code()));
        solving.run = Some(run);
        return cx.show(solving, Some(warn));
    }
    // What was asked for comes before any missed puzzle, unless nothing was.
    let missed =
        (supply.selection == Selection::default()).then(|| supply.missed(&record, cx.today));
    if let Some((puzzle, source)) = missed.flatten().or_else(|| supply.fresh(&record, &mut cx.rng))
    {
        cx.show(PuzzleActivity::new(puzzle, source, Some(supply), record), Some(warn));
    }
}

/// One that has come back, as a step of a workout.
pub fn start_missed(puzzle: Puzzle, then: Command, cx: &mut Context) {
    let make = |record, _: &_| PuzzleActivity::new(puzzle, PuzzleSource::Missed, None, record);
    with_record(cx, "Reading your progress", make, |solving, _, cx| cx.show(solving, Some(then)));
}

/// A new one, as a step of a workout. A habit that has no puzzle left near the rating gets any.
pub fn start_new(habit: Option<Habit>, then: Command, cx: &mut Context) {
    const FURTHEST: u16 = 400;
    let (mut rng, downloaded) = (cx.rng.fork(), downloaded_puzzles(cx));
    let make = move |record: Record, _: &_| {
        let pool = Pool::of_usual(Filter::default(), downloaded.as_deref())?;
        let mut pick = |habit: Option<Habit>| {
            let fitting =
                pool.puzzles.iter().filter(|it| !record.has_met_puzzle(it.0) || habit.is_none());
            let fitting = fitting.filter(|it| habit.is_none_or(|habit| trains(&it.1, habit)));
            choose(fitting, Difficulty::ThreeInFour, &record, &mut rng).cloned()
        };
        let is_near = |it: &Puzzle| {
            it.rating.is_some_and(|it| it < record.puzzle_rating.number.saturating_add(FURTHEST))
        };
        let (puzzle, source) =
            match habit.and_then(|it| Some((pick(Some(it)).filter(is_near)?, it))) {
                Some((puzzle, habit)) => (puzzle, PuzzleSource::Habit(habit)),
                None => (pick(None)?, PuzzleSource::BuiltIn),
            };
        Some(PuzzleActivity::new(puzzle, source, None, record))
    };
    with_record(cx, "Looking through the puzzles", make, |solving, _, cx| {
        if let Some(solving) = solving {
            cx.show(solving, Some(then));
        }
    });
}

pub fn choice_dialog(now: &Selection, themes: &BTreeSet<String>, record: &Record) -> FormDialog {
    let is_chosen = |theme: &&String| {
        now.filter.theme.is_some() && now.filter.fits_themes([theme.as_str()].into_iter())
    };
    let theme = themes.iter().find(is_chosen).cloned();
    let themes: Vec<_> = [None]
        .into_iter()
        .chain(themes.iter().filter(|it| is_telling(it) || is_chosen(it)).cloned().map(Some))
        .collect();
    let mut ratings: Vec<_> = [None].into_iter().chain(DIFFICULTIES.map(Some)).collect();
    if !ratings.contains(&now.filter.ratings) {
        ratings.push(now.filter.ratings);
    }
    let (mut form, source) = (Form::new("Puzzles", "start"), now.source.clone());
    let name = |theme: &Option<String>| {
        theme.as_ref().map_or("any".to_owned(), |it| in_words(&printable(it)))
    };
    let results = |theme: &Option<String>| match theme.as_ref().map(|it| record.themes.get(it)) {
        None => "Type a theme's first letters.".to_owned(),
        Some(None) => "You have not tried these yet.".to_owned(),
        Some(Some(it)) => format!("You got {} of {} right.", it.right, it.tried),
    };
    let theme =
        form.add(Field::choice("Theme", themes, &theme, name).searched().each_about(results));
    let ratings = form.add(Field::choice("Difficulty", ratings, &now.filter.ratings, |ratings| {
        ratings.map_or("my rating".to_owned(), |ratings| ratings.to_string())
    }));
    let runs = [None, Some(RunKind::Streak), Some(RunKind::Timed(3)), Some(RunKind::Timed(5))];
    let run = form.add(Field::choice("Mode", runs, &None, |run| {
        run.map_or("practice".to_owned(), |it| it.title().to_lowercase())
    }));
    FormDialog::new(form, move |form| {
        let filter = Filter { theme: theme.get(form), ratings: ratings.get(form) };
        let selection = Selection { source: source.clone(), filter };
        let run = run.get(form);
        Ok(Command::new(move |cx| start_as(selection, run, cx)))
    })
}
