//! Choosing a game to guess, and what is offered at its end.

use arbiter::{engine::Color, game::Game};

use super::GuessActivity;
use crate::{
    collections::classics::{Classic, classics},
    training::guess::Guessing,
    ui::{
        activities::{lesson::LessonActivity, progress::with_progress},
        activity::{Command, Context},
        dialogs::menu::Menu,
        notice::Notice,
    },
};

fn start(game: Game, classic: Option<Classic>, side: Option<Color>, cx: &mut Context) {
    match Guessing::new(game, side) {
        Ok(guessing) => cx.show(GuessActivity::new(guessing, classic), None),
        Err(error) => cx.notify(Notice::bad("", error)),
    }
}

fn best(classic: &Classic, cx: &Context) -> Option<u32> {
    cx.user.progress.classics.get(classic.title()).copied()
}

/// The given built-in game, or else the first that is not done.
pub fn start_next(chosen: Option<Classic>, side: Option<Color>, cx: &mut Context) {
    with_progress(cx, move |warning, cx| {
        let weakest = || classics().into_iter().min_by_key(|it| best(it, cx));
        if let Some(classic) = chosen.or_else(weakest) {
            start(classic.0.clone(), Some(classic), side, cx);
        }
        warning.into_iter().for_each(|it| cx.announce(it));
    });
}

/// `open` is the game on the board, if it has moves.
pub fn list_games(open: Option<Game>, cx: &mut Context) {
    with_progress(cx, move |warning, cx| {
        let mut menu = Menu::new("Guess the move", "Close");
        let mut has_choice = open.is_some();
        for (game, side) in open.iter().flat_map(|it| Color::ALL.map(|side| (it.clone(), side))) {
            let begin = Command::new(move |cx| start(game, None, Some(side), cx));
            menu.add_with_tick(&format!("The game on the board, as {side}"), false, begin);
        }
        for classic in classics() {
            let best = best(&classic, cx);
            let score = best.map(|it| format!(", {it}%")).unwrap_or_default();
            let label = format!("{}{score}", classic.title());
            let begin = Command::new(|cx| start(classic.0.clone(), Some(classic), None, cx));
            menu.add_with_tick(&label, best.is_some(), begin);
            if best.is_none() && !has_choice {
                menu.select_last();
                has_choice = true;
            }
        }
        cx.notice = warning;
        cx.open(menu);
    });
}

pub fn finished(it: &GuessActivity) -> Menu {
    let Guessing { points, .. } = it.guessing;
    let title = format!("Game over: {points} of {} points", it.guessing.most_points());
    let mut menu = Menu::new(title, "Stay here");
    menu.add("Another game", Command::new(|cx| list_games(None, cx)));
    if let Some(lesson) = it.classic.as_ref().and_then(Classic::lesson) {
        let open = Command::new(move |cx| cx.show(LessonActivity::of(lesson), None));
        menu.add(format!("Its lesson: {}", lesson.title()), open);
    }
    menu
}
