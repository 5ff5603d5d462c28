//! Playing the computer.

use arbiter::bot::uci::Program;

use super::driver::Driver;
use crate::{
    play::{Plan, Seat},
    ui::program::start::Start,
};

fn against_level_2(position: Option<&str>) -> Driver {
    let mut driver = position.map_or_else(Driver::new, Driver::at);
    let start = if position.is_some() { "this position" } else { "standard" };
    driver.start_game(&[("Opponent", "level 2"), ("Start", start)]);
    driver
}

fn plies(driver: &Driver) -> usize {
    driver.game().main_line().count()
}

#[test]
fn the_computer_replies_and_a_take_back_undoes_both_moves() {
    let mut driver = against_level_2(None);
    driver.shows("Level 2").shows("You").play("e4").shows("thinking").waits_for("White to move");
    assert_eq!(plies(driver.press("u")), 0);
    assert_eq!(plies(driver.press("U")), 2);
    assert_eq!(driver.app.next_tick(), None);
}

#[test]
fn the_computer_opens_when_the_person_is_black_and_the_opponent_is_kept() {
    let mut driver = Driver::new();
    driver.start_game(&[("Opponent", "level 1"), ("You play", "Black")]).waits_for("Black to move");
    driver
        .play("Nf6")
        .restart()
        .after(0.0)
        .waits_for("Black to move")
        .shows("Level 1")
        .shows("h g f e d c b a");
    assert_eq!(plies(&driver), 3);
    driver.press("n").shows("level 1").shows("‹ Black ›");
}

#[test]
fn an_answer_that_comes_after_a_take_back_is_dropped() {
    let mut driver = against_level_2(None);
    // The search after e4 is done, and its answer is waiting, when the move is taken back.
    driver.hold_jobs().play("e4");
    while !driver.tasks.is_empty() {
        driver.run_job(0);
    }
    assert_eq!(plies(driver.press("u").play("d4").after(1.0)), 1);
    assert_eq!(plies(driver.release_jobs().shows("1. d4")), 2);
}

#[test]
fn a_premove_follows_the_reply_or_is_refused_with_its_reason() {
    let mut driver = against_level_2(None);
    driver.play("e4").choose("g1 f3").shows("g1 to f3 follows the reply").waits_for("2. Nf3");
    driver.choose("a1 a5").waits_for("Premove refused").shows("in the way");
    driver.play("h3").choose("a2 a3").press("Esc").lacks("Premove").waits_for("White to move");
    assert_eq!(plies(&driver), 6);
}

#[test]
fn a_reply_leaves_the_person_where_they_are_looking() {
    let mut driver = against_level_2(None);
    driver.play("e4").press("Home").waits_until(|driver| plies(driver) == 2);
    assert!(driver.fen().contains("PPPPPPPP"));
    driver.play("d4").waits_for("White to move").shows("1. d4");
}

#[test]
fn a_draw_is_accepted_only_when_that_is_sensible() {
    against_level_2(None).press("d Enter").shows("too much left to play for");
    against_level_2(Some("q3k3/8/8/8/8/8/7P/7K w - - 0 60"))
        .press("d Enter")
        .shows("stands better");
    against_level_2(Some("4k3/7p/8/8/8/8/8/Q6K w - - 0 5"))
        .press("d Enter")
        .shows("Draw by agreement");
}

#[test]
fn two_levels_play_each_other_until_paused() {
    let mut driver = Driver::new();
    driver.start_game(&[("Opponent", "level 1"), ("You play", "watch"), ("Against", "level 3")]);
    driver.waits_until(|driver| plies(driver) == 6).press("P").shows("Level 3").shows("Level 1");
    assert!(!driver.app.activity.pending(driver.now).is_working);
    driver.choose("e1").shows("plays both sides");
}

#[test]
fn an_engine_that_fails_says_so_and_the_game_is_kept() {
    let opponent =
        Seat::Engine(Program { path: "/no/such/engine".into(), args: vec!["-x \"y\"".into()] });
    let mut driver = Driver::starting(Start::NewGame(Box::new(Plan {
        opponent: opponent.clone(),
        ..Plan::default()
    })));
    driver
        .play("e4")
        .waits_for("Engine failed")
        .shows("1. e4")
        .press("P")
        .waits_for("Engine failed");
    assert_eq!(driver.restart().view().state.seats()[1], opponent);
}

#[test]
fn an_engine_loads_off_the_clock_and_can_be_stopped() {
    let opponent = Seat::Engine(Program { path: "/no/such/lc0".into(), args: Vec::new() });
    let plan = Plan { opponent, clock: "1+0".parse().ok(), ..Plan::default() };
    let mut driver = Driver::starting(Start::NewGame(Box::new(plan)));
    driver.hold_jobs().play("e4").after(90.0).shows("Waiting for Leela Chess Zero to get ready");
    driver.press("Esc").shows("Stopped").release_jobs().lacks("Engine failed");
    assert_eq!(driver.game().result(), None);
}

#[test]
fn an_engine_keeps_the_options_of_the_dialog() {
    let engines = || vec![Program { path: "/no/such/stockfish".into(), args: Vec::new() }];
    let mut driver = Driver::new();
    driver.app.cx.user.find_engines = engines;
    driver.start_game(&[("Opponent", "Stockfish"), ("Strength", "1600"), ("Threads", "2")]);
    let options = driver.restart().settings().engines.options(&engines()[0]);
    let expected = [("UCI_LimitStrength", "true"), ("UCI_Elo", "1600"), ("Threads", "2")];
    assert_eq!(Vec::from_iter(options.iter()), expected);
}

#[test]
fn a_premove_asks_what_the_pawn_becomes_before_or_after_the_reply() {
    for is_slow in [false, true] {
        let mut driver = against_level_2(Some("8/P7/8/7k/7p/8/8/1K5R w - -"));
        driver.play("Kb2").choose("a7 a8").shows("Promote to");
        if is_slow {
            driver.waits_until(|driver| plies(driver) == 2);
        }
        driver.press("n").waits_for("a8=N");
    }
}
