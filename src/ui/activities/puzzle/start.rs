//! Choosing puzzles by theme and difficulty, and starting on them.

use std::collections::BTreeSet;

use super::{
    state::{PuzzleActivity, RESULTS},
    supply::Supply,
};
use crate::{
    collections::{error::OpenError, puzzles::Selection, source::Source},
    files::stored::StoreError,
    printable::printable,
    profile::puzzle_progress,
    training::puzzle::{Filter, PuzzleProgress, Ratings, in_words},
    ui::{
        activity::{Command, Context, Event, Request},
        dialogs::{
            form::FormDialog,
            waiting::{after_saving, wait_for},
        },
        job::Worker,
        notice::Notice,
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
    let then = Command::on_board(|activity, cx| {
        activity.handle(Event::Pause, cx);
        let name = selection.source.as_ref().map_or("the puzzles".into(), Source::name);
        let (label, folders) = (format!("Looking through {name}"), cx.user.folders.clone());
        let encoding = cx.user.places.encoding;
        let load = move |worker: &Worker<_>| {
            let progress = folders.as_ref().map(puzzle_progress::load).transpose();
            (Supply::open(selection, encoding, &worker.stop), progress)
        };
        wait_for(cx, label, load, |(supply, progress)| {
            Command::new(|cx| show(supply, progress, cx))
        });
    });
    after_saving(cx, Some(RESULTS), then);
}

fn show(
    supply: Result<Supply, OpenError>,
    progress: Result<Option<PuzzleProgress>, StoreError>,
    cx: &mut Context,
) {
    cx.request(Request::CloseDialogs);
    let supply = match supply {
        Ok(supply) => supply,
        Err(error) => return cx.notify(Notice::bad("No puzzles", error)),
    };
    if let Some(why) = supply.pool.lack(&supply.selection.filter) {
        return cx.notify(Notice::bad("No puzzles", why));
    }
    let damage = progress.as_ref().err().map(ToString::to_string);
    let warnings =
        damage.into_iter().chain(supply.pool.warning()).reduce(|one, other| one + " " + &other);
    let warn = Command::new(|cx| cx.notice = warnings.map(|text| Notice::bad("Warning", text)));
    let progress = progress.ok().flatten().unwrap_or_default();
    if let Some(solving) = PuzzleActivity::new(supply, progress, &mut cx.rng) {
        cx.show(solving, Some(warn));
    }
}

pub fn choice_dialog(now: &Selection, themes: &BTreeSet<String>) -> FormDialog {
    let is_chosen = |theme: &&String| {
        now.filter.theme.is_some() && now.filter.fits_themes([theme.as_str()].into_iter())
    };
    let theme = themes.iter().find(is_chosen).cloned();
    let themes: Vec<_> = [None].into_iter().chain(themes.iter().cloned().map(Some)).collect();
    let mut ratings: Vec<_> = [None].into_iter().chain(DIFFICULTIES.map(Some)).collect();
    if !ratings.contains(&now.filter.ratings) {
        ratings.push(now.filter.ratings);
    }
    let (mut form, source) = (Form::new("Puzzles", "start"), now.source.clone());
    let theme = form.add(Field::choice("Theme", themes, &theme, |theme| {
        theme.as_ref().map_or("any".to_owned(), |theme| in_words(&printable(theme)))
    }));
    let ratings = form.add(Field::choice("Difficulty", ratings, &now.filter.ratings, |ratings| {
        ratings.map_or("my rating".to_owned(), |ratings| ratings.to_string())
    }));
    FormDialog::new(form, move |form| {
        let filter = Filter { theme: theme.get(form), ratings: ratings.get(form) };
        let selection = Selection { source: source.clone(), filter };
        Ok(Command::new(|cx| start(selection, cx)))
    })
}
