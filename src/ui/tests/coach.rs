//! Hints, threats, analysis, the guard and the review.

use super::driver::Driver;
use crate::{
    play::{Match, Permission},
    ui::{activities::local_game::LocalGame, game_view::GameView},
};

const FORK: &str = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1";

#[test]
fn a_threat_has_its_arrow() {
    let mut driver = Driver::new();
    driver.play("e4 e5 Qh5 Nc6 Bc4").press("t").waits_for("threatens");
    let threat = driver.view().coach.threat();
    assert_eq!(threat.map(|it| it.to().to_string()).as_deref(), Some("f7"));
}

#[test]
fn nothing_is_on_until_it_is_asked_for() {
    let mut driver = Driver::new();
    driver.start_game(&[("Opponent", "level 1")]).play("g4");
    let coach = &driver.view().coach;
    assert!(
        !coach.is_working() && coach.analysis().is_none() && coach.dangers(driver.game()).is_none()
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
    assert_eq!(driver.view().coach.analysis().flatten().unwrap().lines.len(), 3);
    driver
        .hold_jobs()
        .play("Nc7")
        .shows("Analysing")
        .release_jobs()
        .shows("1... K")
        .press("a")
        .lacks("1... K");
}

#[test]
fn the_guard_holds_the_computer_after_a_blunder_and_says_what_it_loses() {
    let mut driver = Driver::at("4k3/7p/3p4/8/8/8/7P/Q3K3 w - - 0 1");
    driver.write("config/settings.toml", "guard = true");
    driver.start_game(&[("Opponent", "level 6"), ("Start", "this position")]).restart();
    driver.choose("a1 e5").waits_for("Blunder").shows("queen").shows("dxe5");
    assert!(!driver.app.activity.pending(driver.now).is_working);
    driver.press("u").play("Qa7").waits_for("White to move");
}

fn reviewed() -> Driver {
    let mut driver = Driver::new();
    driver
        .play("f3 e5 g4 Qh4")
        .hold_jobs()
        .press("v")
        .shows("Reviewing")
        .release_jobs()
        .shows("Accuracy");
    driver
}

#[test]
fn a_review_grades_the_moves_and_is_kept_with_the_game() {
    let mut driver = reviewed();
    driver.shows("1 blunder").press("<").shows("Blunder").shows("2. g4??").shows("Qh4#");
    assert!(driver.press("Y").outside[0].contains("$4"));
    driver
        .press("End u")
        .play("Nc6")
        .lacks("Accuracy")
        .press(">")
        .shows("That needs a review, which v makes.");
}

#[test]
fn a_retry_refuses_the_old_move_and_takes_any_good_one() {
    let mut driver = reviewed();
    while !driver.press("x").has("played g4") {
        driver.shows("Find a better move");
    }
    driver.play("g4").waits_for("Try again").play("Nc3").waits_for("Nc3 is a good move");
    driver.shows("It develops");
    driver.press("x").shows("last of White's mistakes");
}

#[test]
fn a_review_can_be_cancelled_and_an_engine_that_fails_is_named() {
    let mut driver = Driver::new();
    driver
        .play("e4 e5")
        .hold_jobs()
        .press("v Esc")
        .lacks("Reviewing")
        .release_jobs()
        .lacks("Accuracy");
    assert!(!driver.app.activity.pending(driver.now).is_working);
    driver.write("config/settings.toml", "coach = \"/no/such/engine\"");
    driver.restart().press("a").waits_for("Engine failed").lacks("Analysing");
}

#[test]
fn a_review_comes_back_with_its_game_and_from_its_file() {
    let mut driver = reviewed();
    let accuracy = |driver: &Driver| {
        driver
            .text()
            .lines()
            .find(|it| it.contains("Accuracy"))
            .map(|it| it[it.find("Accuracy").unwrap()..].to_owned())
    };
    let (fresh, text) = (accuracy(&driver), driver.press("Y").outside.remove(0));
    driver.restart().press("o").type_text("my games").press("Enter Enter");
    for mut driver in [driver, Driver::on_file(&text)] {
        assert_eq!(accuracy(&driver), fresh);
        driver.press("End <").shows("Blunder").shows("2. g4??").shows("Qh4#");
        driver.press("x").shows("Find a better move");
    }
}

#[test]
fn a_denied_coach_says_why_on_every_key() {
    let mut state = Match::default();
    state.permissions.denied.push(Permission::Coach);
    let mut driver = Driver::new();
    driver.show(LocalGame::new(GameView::new(state)), None);
    driver.after(0.0).play("e4").hold_jobs();
    for key in ["i", "t", "a", "v", "x"] {
        assert!(driver.press("Esc").press(key).shows("The coach does not help").tasks.is_empty());
    }
}

#[test]
fn any_move_can_be_asked_about_and_its_point_played_out() {
    let mut driver = Driver::at(FORK);
    let game = driver.play("h3").press("w").shows("Nc7+, which forks the king").fen();
    driver.press("W . .").shows("Nc7+");
    assert_ne!(driver.fen(), game);
    assert_eq!(driver.press("Esc").fen(), game);
    assert_eq!(driver.game().main_line().count(), 1);
}

#[test]
fn the_threat_is_told_after_the_reviews_sentence_and_a_review_can_be_undone() {
    let mut driver = Driver::new();
    driver.play("e4 e5 Qh5 Nc6 Bc4 Nf6").press("v").waits_for("accuracy");
    driver.press("t").waits_for("Blunder").shows("Qxf7#");
    driver.press("t u").shows("undone").press(", .").lacks("Blunder");
    driver.press("U , .").shows("Blunder");
}

#[test]
fn one_key_explains_the_position_and_a_quiet_hint_is_the_plan() {
    let mut driver = Driver::at("r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - - 0 1");
    driver.press("K").shows("› Carlsbad structure").press("Down").shows("› White: minority attack");
    driver.shows("Send the b-pawn").shows("↑").press("Esc").lacks("Carlsbad");
    driver.press("i").shows("Send the b-pawn against the pawn majority.");
}

#[test]
fn a_move_can_be_asked_about_by_cursor_or_by_typing_and_is_not_played() {
    let mut driver = Driver::new();
    let before = driver.play("e4 e5 Qh5 Nc6 Bc4").fen();
    driver.choose("g8").press("Down Down Left w").shows("If 3... Nf6: This allows mate in 1");
    driver.press("/").type_text("why not g6").press("Enter").shows("If 3... g6:");
    driver.type_text("why Ke6").press("Enter").shows("Illegal move");
    assert_eq!(driver.fen(), before);
}

#[test]
fn a_review_is_for_the_persons_own_rating() {
    let mut driver = Driver::new();
    driver.write("config/settings.toml", "experience = 1500");
    driver.restart().play("f3 e5 g4 Qh4").press("v").shows("the most avoidable first");
    assert!(driver.view().review.done().unwrap().moves[2].findable.is_some());
    driver.press(">").shows("2. g4??").press("x").shows("played g4");
}

#[test]
fn walking_into_mate_in_a_lost_game_is_not_called_an_inaccuracy() {
    let mut driver = Driver::at("6k1/5ppp/8/8/8/1N6/PP3PPP/2BR2K1 b - - 0 1");
    driver.play("Kh8").press("w").shows("Allows mate").shows("Rd8#").lacks("Inaccuracy");
}
