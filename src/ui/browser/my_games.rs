//! Listing the saved games. Each is read in turn, and only its line is kept.

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use super::items::{Item, Items, Leads, item};
use crate::{
    profile::{
        folders::Folders,
        saved_games::{SavedGames, Snapshot},
    },
    ui::{
        activity::{Command, Context, Request},
        dialogs::{menu::Menu, waiting::wait_for},
        job::Worker,
        narration,
        notice::Notice,
    },
};

const BETWEEN_REPORTS: Duration = Duration::from_millis(50);
/// As many as plain mode reads out.
const MOST_ANSWERS: usize = 20;

/// The lines found so far, and why any others cannot be had.
#[derive(Clone, Default)]
pub struct Found {
    pub items: Items,
    pub first_problem: Option<String>,
    pub problems: usize,
}

impl Found {
    pub fn problem(&self) -> Option<String> {
        Some(narration::first_of(self.first_problem.as_ref()?, self.problems))
    }
}

/// The last played first, up to so many. It reports as it goes.
pub fn find(folders: Option<Folders>, most: usize, worker: &Worker<Found>) -> Found {
    let (mut found, mut reported) = (Found::default(), Instant::now());
    let Some(games) = folders.as_ref().map(SavedGames::new) else { return found };
    for name in games.names() {
        if worker.is_stopped() || found.items.len() == most {
            break;
        }
        match games.load(&name) {
            Ok(saved) => found.items.push(describe(&saved.snapshot, name)),
            Err(error) => {
                found.first_problem.get_or_insert_with(|| error.to_string());
                found.problems += 1;
            }
        }
        if reported.elapsed() >= BETWEEN_REPORTS {
            worker.report(found.clone());
            reported = Instant::now();
        }
    }
    found
}

/// The latest games as a question, for plain mode.
pub fn ask_which(cx: &mut Context) {
    let folders = cx.user.folders.clone();
    wait_for(
        cx,
        "Listing My games",
        |worker| find(folders, MOST_ANSWERS, worker),
        |found| {
            let mut menu = Menu::new("My games", "Stay here");
            for item in &found.items {
                if let Leads::SavedGame(name) = &item.leads {
                    menu.add(
                        format!("{}, {}", item.name, item.note),
                        Command::request(Request::Resume(name.clone())),
                    );
                }
            }
            Command::new(move |cx| {
                cx.notice = found.problem().map(|problem| Notice::bad("Warning", problem));
                cx.open(menu);
            })
        },
    );
}

fn describe(snapshot: &Snapshot, file: PathBuf) -> Arc<Item> {
    let (name, standing) = match snapshot {
        Snapshot::Exercise(exercise) => (exercise.title.clone(), "exercise".to_owned()),
        Snapshot::Game(saved) => {
            let game = &saved.game;
            let players =
                game.tag("White").zip(game.tag("Black")).filter(|names| *names != ("?", "?"));
            let name =
                players.map(|(white, black)| format!("{white} – {black}")).or(saved.title.clone());
            let opening = game.main_line().take(4).map(|id| narration::move_name(game, id));
            let next = game[game.main_end()].position().move_number();
            let standing = game.result().map_or(format!("move {next}"), |it| it.score().to_owned());
            (name.unwrap_or_else(|| opening.collect::<Vec<_>>().join(" ")), standing)
        }
    };
    // The name of its file starts with the day that it was first saved.
    let day: String = file.to_string_lossy().chars().take("2000-01-01".len()).collect();
    item(&format!("{day} {name}"), &standing, Leads::SavedGame(file))
}
