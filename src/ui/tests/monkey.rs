//! Random keys, clicks, pastes and resizes, while time passes and jobs end late and out of order.

use std::{iter, path::Path, thread};

use arbiter::{
    engine::Move,
    game::{Game, NodeId},
    notation::san,
};
use fastrand::Rng;

use super::driver::Driver;
use crate::{
    coach::searcher::tests::MOST_NODES,
    profile::saved_games::{SavedGames, Snapshot},
    ui::{
        activity::Reply, browser::picker::Picker, commands::keymap::rebindable,
        input::mouse::Gesture, job::Task, shell::view,
    },
};

const GESTURES: [Gesture; 10] = [
    Gesture::Press,
    Gesture::Press,
    Gesture::Press,
    Gesture::Drag,
    Gesture::Release,
    Gesture::RightPress,
    Gesture::RightDrag,
    Gesture::RightRelease(None),
    Gesture::WheelUp,
    Gesture::WheelDown,
];
const PASTES: [&str; 5] = [
    "[White \"国际\"] 1. e4 (1. d4) e5 1-0\n\n[Event \"\x1b\"] 1. Ke2 *",
    "8/PPPP4/8/7k/K7/8/4pppp/8 w - - 0 1",
    "国际象棋 \x1b[31m\npawn 9 9\nwhite pawn b7\nturn white\nrook a1\nmove a1 a9 move a1 a5",
    "♞ é 国",
    "",
];

#[rustfmt::skip]
const OTHER_KEYS: [&str; 17] = [
    "a", "e", "4", "x", "N", "é", "国", "Backspace", "Delete", "PageUp", "PageDown", "Ctrl-N",
    "Ctrl-S", "Ctrl-T", "Ctrl-E", "Ctrl-D", "Ctrl-Y",
];

fn driver() -> Driver {
    let mut driver = Driver::new();
    MOST_NODES.set(Some(200));
    driver.hold_jobs();
    driver
}

/// Time passes, or a job ends, which the program may hear of only later.
fn background(driver: &mut Driver, rng: &mut Rng) {
    if rng.u8(..4) == 0 {
        driver.after(rng.choice([0.01, 0.4, 0.4, 5.0]).unwrap());
    } else if !driver.tasks.is_empty() {
        let index = rng.usize(..driver.tasks.len());
        if driver.run_job(index).tasks.len() > 20 || rng.bool() {
            driver.after(0.0);
        }
    }
}

/// Random input must not wander through the machine's files, so no path may leave the home folder.
fn stay_at_home(driver: &mut Driver) {
    let home = driver.path("");
    let strays = |path: &Path| !path.starts_with(&home) || path.iter().any(|part| part == "..");
    if driver.app.dialog::<Picker>().map(|it| it.folder().as_path()).is_some_and(strays) {
        driver.app.take_reply(Reply::Close);
    }
    driver.tasks.retain(Task::is_wanted);
}

fn rampage(seed: u64, events: usize) {
    let (mut driver, mut rng) = (driver(), Rng::with_seed(seed));
    let keys = Vec::from_iter(rebindable().flat_map(|it| it.keys.split(' ')));
    let long = ["word ".repeat(3000), "x".repeat(4000), "para graph\n\n".repeat(500)];
    let (mut last_frame, mut redrawn) = (None, ratatui::buffer::Buffer::default());
    for _ in 0..events {
        let (width, height) = driver.size;
        // A slash could become the start of a path to save to.
        let may_take_slash = driver.app.dialogs.is_empty();
        match rng.u8(..130) {
            0..45 => match *rng.choice(&keys).unwrap() {
                "/" if !may_take_slash => {}
                key => _ = driver.press(key),
            },
            45..53 => _ = driver.press(rng.choice(OTHER_KEYS).unwrap()),
            53..65 => _ = driver.press("Tab Enter"),
            65..70 => _ = driver.press("Esc"),
            70..88 => {
                let cell = (rng.u16(..=width), rng.u16(..=height));
                driver.mouse(rng.choice(GESTURES).unwrap(), cell);
            }
            88 if rng.u8(..4) == 0 => _ = driver.paste(rng.choice(&long).unwrap()),
            88 if rng.u8(..3) == 0 && may_take_slash && driver.prompt.is_none() => {
                let games = driver.write("games.pgn", [PASTES[0]; 2].join("\n\n"));
                driver.paste(&games.to_string_lossy());
            }
            88 => _ = driver.paste(rng.choice(PASTES).unwrap()),
            89..92 => driver.size = (rng.u16(1..42), rng.u16(1..18)),
            92 if rng.bool() => driver.size = (rng.u16(40..=250), rng.u16(16..=70)),
            92..100 => driver.size = (rng.u16(40..90), rng.u16(16..30)),
            _ => background(&mut driver, &mut rng),
        }
        stay_at_home(&mut driver);
        // The program draws once for each burst of events, too.
        if rng.u8(..4) == 0 {
            let buffer = driver.buffer();
            assert!(buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
            if driver.has_heard_all {
                let mut shown = redrawn.clone();
                redrawn.resize(buffer.area);
                let changed = view::draw(&driver.app, &mut last_frame, &mut redrawn).changed;
                assert!(redrawn == buffer, "seed {seed}: something was not drawn again");
                shown.resize(buffer.area);
                for at in changed.iter().flat_map(|it| it.intersection(buffer.area).positions()) {
                    shown[at] = redrawn[at].clone();
                }
                assert!(shown == buffer, "seed {seed}: a change was not sent");
            }
        }
        driver.outside.clear();
    }
    assert!(driver.end().is_empty(), "seed {seed}");
}

#[test]
fn twenty_thousand_events_cause_no_panic() {
    (0..4).for_each(|seed| rampage(seed, 5000));
}

#[test]
#[ignore = "takes a minute"]
fn a_hundred_thousand_more_cause_none() {
    thread::scope(|scope| {
        for seed in 4..8 {
            scope.spawn(move || rampage(seed, 25_000));
        }
    });
}

/// The moves that lead to a node, which name it in any copy of its game.
fn way_to(game: &Game, id: NodeId) -> Vec<Move> {
    let back = iter::successors(Some(id), |&id| game[id].parent());
    back.filter_map(|id| game[id].last_move()).collect()
}

/// The comment and the glyphs of every move in the game.
fn notes(game: &Game) -> Vec<(Vec<Move>, String, Vec<u8>)> {
    let (mut all, mut open) = (Vec::new(), vec![NodeId::START]);
    while let Some(id) = open.pop() {
        all.push((
            way_to(game, id),
            game[id].notes().comment.clone(),
            game[id].notes().nags.clone(),
        ));
        open.extend(game[id].children());
    }
    all
}

/// Plays and annotates games against the computer, keeping its own record of what it did where.
fn annotate_at_random(seed: u64, steps: usize) {
    let (mut driver, mut rng) = (driver(), Rng::with_seed(seed));
    let (mut comments, mut moves) = (Vec::new(), Vec::new());
    let dawdle = |driver: &mut Driver, rng: &mut Rng| {
        for _ in 0..rng.u8(..6) {
            background(driver, rng);
        }
    };
    for step in 0..steps {
        if step % 100 == 0 {
            driver
                .release_jobs()
                .start_game(&[("Opponent", "level 3"), ("Clock", "5+3")])
                .hold_jobs();
        }
        let (at, before) = (driver.game().current(), notes(driver.game()));
        let way = way_to(driver.game(), at);
        match rng.u8(..12) {
            0..4 if driver.app.activity.follows_rules() && driver.game().outcome().is_none() => {
                let position = *driver.game().position();
                let mv = *rng.choice(position.legal_moves().iter()).unwrap();
                driver.play(&san::write(&position, mv));
                let way = [&[mv][..], &way].concat();
                // A line that a review has added is the next review's to replace.
                moves.extend(Some(way).filter(|way| before.iter().all(|old| old.0 != *way)));
            }
            4..6 => {
                let word = format!("<{step}>");
                driver
                    .press("C Space")
                    .paste(&("long ".repeat(rng.choice([0, 0, 2000]).unwrap()) + &word));
                dawdle(&mut driver, &mut rng);
                driver.press("Enter");
                comments.push((way, word));
            }
            6 if at != NodeId::START => {
                driver.press("m");
                dawdle(&mut driver, &mut rng);
                let before = notes(driver.game());
                driver.click_on("interesting");
                let changed = notes(driver.game())
                    .into_iter()
                    .filter(|it| !before.contains(it) && before.iter().any(|old| old.0 == it.0));
                assert!(
                    changed
                        .filter(|it| it.2.contains(&5) || it.0 == way)
                        .map(|it| it.0)
                        .eq([way.clone()]),
                    "seed {seed}"
                );
            }
            7 => _ = driver.press(rng.choice([",", ".", "End", "End", "Home", "]"]).unwrap()),
            8 => _ = driver.press(rng.choice(["v", "i", "t", "a", "P"]).unwrap()),
            9 => {
                dawdle(driver.press("e"), &mut rng);
                driver.press("Esc");
            }
            10 if rng.u8(..8) == 0 && driver.game().result().is_none() => _ = driver.restart(),
            _ => dawdle(&mut driver, &mut rng),
        }
    }
    assert!(driver.end().is_empty());

    let games = SavedGames::new(driver.user.folders.as_ref().unwrap());
    assert_eq!(games.names().len(), steps.div_ceil(100), "seed {seed}");
    let mut stored = Vec::new();
    for name in games.names() {
        let Snapshot::Game(saved) = games.load(&name).unwrap().snapshot else { panic!("{name:?}") };
        stored.extend(notes(&saved.game));
    }
    assert!(moves.len() > 10 && comments.len() > 10);
    for way in moves {
        assert!(stored.iter().any(|it| it.0 == way), "seed {seed}: {way:?} is lost");
    }
    for (way, word) in comments {
        let places =
            Vec::from_iter(stored.iter().filter(|it| it.1.contains(&word)).map(|it| &it.0));
        assert_eq!(places, [&way], "seed {seed}: {word}");
    }
}

#[test]
fn no_edit_lands_on_another_move_and_nothing_acknowledged_is_lost() {
    for seed in 0..8 {
        annotate_at_random(seed, 400);
    }
}
