//! The course on the screen: its tests, its puzzles, and the way into it from the coach.

use arbiter::engine::Square;

use super::tests::{at, class, finish, take_step};
use crate::ui::tests::driver::Driver;

fn pass(driver: &mut Driver) {
    driver.press(".").shows("The answer starts with").press("Enter");
}

#[test]
fn a_test_has_one_try_and_no_hints_and_is_passed_with_one_miss() {
    let mut driver = at("test-check", 1);
    driver.shows("Question 1 of 5").press("i").shows("no hints");
    driver.play("Qg2").shows("The answer starts with Qg8#").press("Enter").shows("✗");
    (0..4).for_each(|_| take_step(&mut driver));
    driver.shows("Passed: 4 of 5 right").shows("Next: Castling");
    assert!(driver.user.progress.lessons.contains("test-check"));

    let mut driver = at("test-check", 1);
    (0..2).for_each(|_| pass(&mut driver));
    (0..3).for_each(|_| take_step(&mut driver));
    driver.shows("Not yet: 3 of 5 right").press("Enter").shows("Step 1");
    assert!(driver.user.progress.lessons.is_empty());
}

#[test]
fn the_placement_test_skips_the_units_that_are_known() {
    let mut driver = Driver::new();
    driver.press(":").type_text("placement").press("Enter").shows("Placement test");
    (0..5).for_each(|_| take_step(&mut driver));
    (0..2).for_each(|_| pass(&mut driver));
    driver.shows("You start in stage 2").shows("Next: Pins");
    driver.restart().press("p").click_on("Lessons").press("Enter").shows("A piece that shields");
}

#[test]
fn a_lesson_leads_to_its_puzzles_and_those_to_the_next_lesson() {
    let mut driver = at("forks", 1);
    finish(&mut driver).shows("Practise it with puzzles").press("Enter");
    for _ in 0..3 {
        driver.shows("Forks").press("V").shows("The solution").press("N");
    }
    driver.shows("Practice finished").press("Enter").shows("A skewer is");
}

#[test]
fn one_key_leads_from_a_reason_to_its_lesson_and_back() {
    let mut driver = Driver::on_file("r4k2/pp3ppp/8/3N4/8/8/PPP2PPP/6K1 b - - 0 1");
    driver.press("J").shows("needs a reason");
    driver.play("Ke8").press("w").shows("forks the king").shows("J lesson");
    driver.press("J").shows("A fork attacks").press("Esc").shows("forks the king");
    assert_eq!(driver.piece(Square::E8), "black king");
}

#[test]
fn a_good_move_that_was_not_asked_for_is_no_miss_and_gets_no_praise_of_another() {
    let mut driver = at("development", 2);
    driver.play("d4").shows("d4 is a fair move");
    assert_eq!(class(&driver).hints[1], Some(0));
    driver.play("Nxe5").shows("Try again");

    let mut driver = at("counting", 3);
    assert_eq!(driver.app.cx.hand.cursor, Square::B3);
    driver.play("Bxd5").shows("Had the queen gone first");
    at("checkmate", 2).play("Qg8#").shows("You found another way");
}

#[test]
fn a_goal_that_cannot_be_met_is_reported() {
    let file = |fen: &str, goal: &str| {
        format!("format = 1\nlesson = \"Mine\"\n[[step]]\ntext = \"Go.\"\nfen = \"{fen}\"\n{goal}")
    };
    for (fen, goal, fault) in [
        (
            "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1",
            "goal = \"mate\"\nwithin = 2\nsolution = \"h3 Ra2 Rd8#\"",
            "The mate cannot be forced",
        ),
        (
            "r5k1/5pp1/7p/8/8/7P/5PP1/3R2K1 w - - 0 1",
            "goal = \"win\"\npoints = 5\nwithin = 2\nsolution = \"Kh2 Rd8 Rxd8+\"",
            "That much cannot be won",
        ),
        ("k7/8/1K6/P7/8/8/8/8 w - - 0 1", "goal = \"win-ending\"", "The engine finds no win"),
    ] {
        Driver::on_file(&file(fen, goal)).shows("Faulty lesson").shows(&format!("Step 1: {fault}"));
    }
}
