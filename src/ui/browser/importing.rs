//! Adding the person's games in the open file to My games.

use std::collections::HashMap;

use super::game_list;
use crate::{
    collections::{
        collection::{Collection, Field, Kind},
        error::OpenError,
        players::words,
        source::Source,
    },
    printable::printable,
    profile::my_games::Import,
    ui::{
        activity::{Command, Context},
        commands::Action,
        dialogs::{
            menu::Menu,
            waiting::{or_tell, wait_for, wait_to_the_end},
        },
        job::Worker,
        lobby::access::AnyError,
        notice::Notice,
    },
};

const MOST_PLAYERS: usize = 8;

/// Some games of a file.
#[derive(Clone)]
struct Games {
    name: String,
    collection: Collection,
    rows: Vec<u32>,
}

/// The file of the game on the board, unless that is the one that is listed.
fn unlisted_file(cx: &Context) -> Option<Source> {
    let listed = game_list::closed(cx).and_then(|it| it.games()).map(|it| it.0);
    cx.services.file.source.clone().filter(|it| Some(it) != listed.as_ref())
}

pub fn has_file(cx: &Context) -> bool {
    unlisted_file(cx).is_some() || game_list::closed(cx).is_some_and(|it| it.games().is_some())
}

pub fn ask(cx: &mut Context) {
    let (Some(source), encoding) = (unlisted_file(cx), cx.user.places.encoding) else {
        return ask_from_list(cx);
    };
    let read = move |worker: &Worker<_>| {
        let (mut collection, rest) =
            Collection::open(source.input_without_waiting()?, encoding, None, Kind::Games);
        if let Some(rest) = rest {
            collection.index = rest.run(&worker.stop, |_| {});
        }
        let rows = (0..collection.index.len() as u32).collect();
        Ok::<_, OpenError>(Games { name: source.name().into_owned(), collection, rows })
    };
    wait_for(cx, "Reading the file", read, |read| or_tell("Not added", read, ask_who));
}

/// Of the games that its filter lets through.
pub fn ask_from_list(cx: &mut Context) {
    let list = game_list::closed(cx);
    let Some(((source, _), (collection, rows))) =
        list.and_then(|it| it.games().zip(it.matching_in_file()))
    else {
        return;
    };
    if list.is_some_and(|it| it.is_reading()) {
        return cx.notify(Notice::plain("The list is not complete yet."));
    }
    ask_who(Games { name: source.name().into_owned(), collection, rows }, cx);
}

fn ask_who(games: Games, cx: &mut Context) {
    let (counted, own_name) = (games.clone(), cx.settings().name.clone());
    wait_for(
        cx,
        "Finding the players",
        move |_| likely_players(&counted, &own_name),
        move |players| {
            if players.is_empty() {
                return Command::new(|cx| cx.notify(Notice::plain("These games name no player.")));
            }
            let mut menu = Menu::new("Which of them are you?", "None of them");
            for (name, count) in players {
                let games = games.clone();
                menu.add(format!("{name} ({count})"), Command::new(|cx| import(games, name, cx)));
            }
            Command::new(|cx| cx.open(menu))
        },
    );
}

/// Those with the person's name, and then those with the most games.
fn likely_players(Games { collection, rows, .. }: &Games, own_name: &str) -> Vec<(String, usize)> {
    let (mut counts, own) = (HashMap::<_, usize>::new(), words(own_name));
    for (&row, field) in rows.iter().flat_map(|row| [(row, Field::White), (row, Field::Black)]) {
        *counts.entry(collection.index.value(row as usize, field)).or_default() += 1;
    }
    let mut players = Vec::from_iter(counts.into_iter().filter(|it| !it.0.is_empty()));
    let is_other = |name: &str| own.is_empty() || !own.is_subset(&words(name));
    players.sort_by_cached_key(|(name, count)| (is_other(name), usize::MAX - count, name.clone()));
    players.into_iter().take(MOST_PLAYERS).map(|(name, count)| (name.into_owned(), count)).collect()
}

fn import(Games { name, collection, rows }: Games, player: String, cx: &mut Context) {
    let (folders, own_name) = (cx.user.folders.clone(), cx.settings().name.clone());
    let job = cx.jobs.start_to_finish(move || -> Result<_, AnyError> {
        let (mut import, wanted) = (Import::of(&player), words(&player));
        for row in rows.into_iter().map(|it| it as usize) {
            let is_named = |field| words(&collection.index.value(row, field)) == wanted;
            if is_named(Field::White) || is_named(Field::Black) {
                import.read(&name, collection.text(row)?.as_bytes(), row as u64 + 1)?;
            }
        }
        Ok(import.finish(folders.as_ref(), &own_name)?)
    });
    wait_to_the_end(cx, "Adding the games", job, |done| {
        or_tell("Not added", done, |done, cx| {
            cx.services.explorer.forget_mine();
            let said = printable(&done.in_words()).into_owned();
            cx.notify(match done.faulty.first() {
                Some(game) => {
                    Notice::bad("Warning", format!("{said} Game {}: {}", game.number, game.fault))
                }
                None => {
                    Notice::plain(format!("{said} {} lists them.", cx.key_for(Action::MyGames)))
                }
            });
        })
    });
}
