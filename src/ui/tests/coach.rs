//! Hints, threats, analysis, the guard and the review.

use super::driver::Driver;

const FORK: &str = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1";

#[test]
fn nothing_is_on_until_it_is_asked_for() {
    let mut driver = Driver::new();
    driver.start_game(&[("Opponent", "level 1")]).play("g4");
    assert!(
        !driver.app.awaits_advice()
            && driver.app.analysis().is_none()
            && driver.app.dangers().is_none()
    );
}

#[test]
fn a_hint_gives_the_idea_then_the_piece_then_the_move() {
    let mut driver = Driver::at(FORK);
    driver
        .press("i")
        .waits_for("fork")
        .lacks("d5")
        .press("i")
        .shows("Move the knight on d5.")
        .lacks("c7");
    driver.press("i").shows("Play Nc7+.").play("Nc7").lacks("Hint");
}

#[test]
fn threats_mark_what_hangs_and_is_pinned_and_follow_the_game() {
    let mut driver = Driver::new();
    driver
        .play("e4 e5 Bc4 Nc6 Qh5")
        .press("t")
        .waits_for("Qxf7#")
        .shows("Pinned: black pawn on f7");
    driver.play("g6").shows("white queen on h5").shows("♛?").press("t").lacks("Hanging");
}

#[test]
fn analysis_shows_three_lines_and_follows_the_position() {
    let mut driver = Driver::at(FORK);
    driver.press("a").waits_for("1. Nc7+");
    assert_eq!(driver.app.analysis().flatten().unwrap().lines.len(), 3);
    driver.play("Nc7").shows("Analysing").waits_for("1... K").press("a").lacks("1... K");
}

#[test]
fn the_guard_holds_the_computer_after_a_blunder_and_says_what_it_loses() {
    let mut driver = Driver::at("4k3/7p/3p4/8/8/8/7P/Q3K3 w - - 0 1");
    driver.write("config/settings.toml", "guard = true");
    driver.start_game(&[("Opponent", "level 6"), ("Start", "this position")]).restart();
    driver.play("Qe5").waits_for("Blunder").shows("queen").shows("dxe5");
    assert!(!driver.app.is_thinking());
    driver.press("u").play("Qa7").waits_for("White to move");
}

fn reviewed() -> Driver {
    let mut driver = Driver::new();
    driver.play("f3 e5 g4 Qh4").press("v").shows("Reviewing").waits_for("Accuracy");
    driver
}

#[test]
fn a_review_grades_the_moves_and_is_kept_with_the_game() {
    let mut driver = reviewed();
    driver.shows("1 blunder").press("<").shows("Blunder").shows("2. g4??").shows("Qh4#");
    assert!(driver.press("Y").outside[0].contains("$4"));
    driver.press("End u").lacks("Accuracy");
}

#[test]
fn a_retry_refuses_the_old_move_and_takes_any_good_one() {
    let mut driver = reviewed();
    while !driver.press("x").has("played g4") {
        driver.shows("Find a better move");
    }
    driver.play("g4").waits_for("Try again").play("Nc3").waits_for("Nc3 is a good move");
    driver.press("x").shows("last of White's mistakes");
}

#[test]
fn a_review_can_be_cancelled_and_an_engine_that_fails_is_named() {
    let mut driver = Driver::new();
    driver.play("e4 e5").press("v Esc").lacks("Reviewing");
    assert!(!driver.app.awaits_advice());
    driver.write("config/settings.toml", "coach = \"/no/such/engine\"");
    driver.restart().press("a").waits_for("Engine failed").lacks("Analysing");
}
