//! A player's habits, over My games or the open file. It fills in as games are reviewed.

mod dialog;
mod page;
mod speech;
#[cfg(test)]
mod tests;
mod view;

use std::{cmp::Reverse, collections::HashMap, sync::Arc};

use self::dialog::ReportDialog;
use super::game_list::{self, Selection};
use crate::{
    coach::{habit::Habit, report::Example},
    collections::collection::{Field, Index},
    printable::printable,
    ui::{
        activity::{Command, Context},
        commands::Action,
        dialogs::{menu::Menu, waiting::wait_for},
        notice::Notice,
        services::reporter::Subject,
    },
};

const MOST_PLAYERS: usize = 8;

/// Starts practice of a habit, with some of the player's own mistakes.
pub type Practise = fn(Habit, Vec<Example>, &mut Context);

/// Over the games that the list lets through. For a file, it asks whose games are meant.
pub fn open(practise: Practise, cx: &mut Context) {
    if let Some((switches, dialog)) = cx.services.reporter.left_at.take()
        && switches == cx.switches()
        && let Ok(dialog) = dialog.downcast::<ReportDialog>()
    {
        cx.services.reporter.is_shown = true;
        return cx.open(*dialog);
    }
    let list = game_list::closed(cx);
    let is_reading = list.is_some_and(|it| it.is_reading());
    let Some(Selection { file, words, mut rows, is_narrowed }) = list.and_then(|it| it.selection())
    else {
        return start(Subject::default(), practise, cx);
    };
    if is_narrowed && is_reading {
        return cx.notify(Notice::plain("The list is not complete yet."));
    }
    rows.sort_unstable();
    let rows = Arc::<[u32]>::from(rows);
    let Some((source, index)) = file else {
        // A new game shifts the rows, so they serve only where a position chose them, and no words.
        let rows = (is_narrowed && words.is_empty()).then_some(rows);
        return start(Subject { player: None, words, rows }, practise, cx);
    };
    let subject = Subject { player: None, words, rows: is_narrowed.then(|| rows.clone()) };
    let find = move |_: &_| commonest_players(&index, &rows);
    wait_for(cx, "Finding the players", find, move |players| {
        let mut menu = Menu::new("Whose games?", "Not now");
        for (name, games) in players {
            let label = format!("{} ({games})", printable(&name));
            let subject = Subject { player: Some((source.clone(), name)), ..subject.clone() };
            menu.add(label, Command::new(move |cx| start(subject, practise, cx)));
        }
        menu.add("My games", Command::new(move |cx| start(Subject::default(), practise, cx)));
        Command::new(|cx| cx.open(menu))
    });
}

fn commonest_players(index: &Index, rows: &[u32]) -> Vec<(String, usize)> {
    let mut counts: HashMap<_, usize> = HashMap::new();
    for (&row, field) in rows.iter().flat_map(|row| [(row, Field::White), (row, Field::Black)]) {
        *counts.entry(index.value(row as usize, field)).or_default() += 1;
    }
    let named = counts.into_iter().filter(|(name, _)| !name.trim_matches(['?', ' ']).is_empty());
    let mut players = Vec::from_iter(named.map(|(name, count)| (name.into_owned(), count)));
    players.sort_by_cached_key(|(name, count)| (Reverse(*count), name.clone()));
    players.truncate(MOST_PLAYERS);
    players
}

fn start(subject: Subject, practise: Practise, cx: &mut Context) {
    let dialog = ReportDialog::new(&subject, practise);
    cx.services.reporter.start(subject, &cx.user, &mut cx.jobs);
    cx.services.reporter.is_shown = true;
    cx.open(dialog);
}

/// Comes after each event.
pub fn update_service(cx: &mut Context) {
    if cx.fair_play_limit().is_some() {
        cx.services.reporter.stop();
    } else if cx.services.reporter.update() && !cx.services.reporter.is_shown {
        let text = format!("The report is ready. {} shows it.", cx.key_for(Action::Report));
        if cx.notice.is_none() || cx.is_spoken {
            cx.announce(Notice::plain(text));
        }
    }
}
