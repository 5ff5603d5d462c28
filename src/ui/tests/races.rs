//! What happens while a dialog is open or a job is slow.

use std::fs;

use super::driver::Driver;

/// The computer's reply to e4 comes between the two lots of keys.
fn reply_between(before: &str, after: &str) -> Driver {
    let mut driver = Driver::new();
    driver.start_game(&[("Opponent", "level 10")]).play("e4").press(before).after(1.0);
    assert_eq!(driver.game().main_line().count(), 2);
    driver.press(after);
    driver
}

fn notes(driver: &Driver) -> Vec<(String, Vec<u8>)> {
    let game = driver.game();
    game.main_line()
        .map(|id| game[id].notes())
        .map(|it| (it.comment.clone(), it.nags.clone()))
        .collect()
}

#[test]
fn a_dialog_edits_the_move_that_it_was_opened_on() {
    let none = (String::new(), vec![]);
    for (before, after) in [("C h", "i Enter"), ("m", "Enter h i Enter")] {
        assert_eq!(notes(&reply_between(before, after)), [("hi".into(), vec![]), none.clone()]);
    }
    assert_eq!(notes(&reply_between("m", "Down Enter")), [(String::new(), vec![1]), none]);
    assert_eq!(notes(&reply_between("m", "Up Enter")), []);
}

#[test]
fn a_position_is_saved_as_it_was_meant_and_a_game_whole() {
    let saved = |keys, name| fs::read_to_string(reply_between("s a", keys).path(name)).unwrap();
    assert!(saved("Down Enter", "a.fen").contains(" b KQkq"));
    assert!(!saved("Enter", "a.pgn").contains("1. e4 *"));
}

#[test]
fn a_question_that_the_clock_overtakes_changes_nothing() {
    for (keys, answer) in [("R", "Enter"), ("d", "Enter"), ("/ a 1 Enter", "q")] {
        let mut driver = Driver::at("4k3/7P/8/8/8/8/p7/4K3 w - - 0 1");
        driver.start_game(&[("Start", "this position"), ("Clock", "1+0")]).play("Kd2");
        driver.press(keys).after(61.0).press(answer).shows("over");
        assert_eq!(driver.game().result().unwrap().to_string(), "White wins on time");
    }
}

#[test]
fn a_review_that_ends_beneath_the_editor_is_there_afterwards() {
    let mut driver = Driver::new();
    driver.play("f3 e5 g4 Qh4").hold_jobs().press("v e").release_jobs().shows("Edit the position");
    driver.press("Esc").shows("Accuracy");
    assert!(fs::read_to_string(&driver.saved()[0]).unwrap().contains("Blunder."));
}

#[test]
fn typing_ahead_of_slow_jobs_gives_the_same_screen() {
    let games = "[White \"Ann\"] 1. e4 *\n\n[White \"Bo\"] 1. d4 d5 *\n\n[White \"Bob\"] 1. c4 *";
    for keys in [
        "o c l a Enter . .",
        "o s u b Enter Up Enter End",
        "o g a m e s . Tab Enter b o Down Enter / e 5 Enter Esc",
        "/ e 4 Enter Esc n Enter / d 4 Enter Esc o m y Enter e 4 Enter / c 5 Enter",
        "p Enter Enter / a 1 a 5 Enter Enter",
        "p Down Enter V . N",
        "S Right Enter s a Enter f",
    ] {
        let screen = |is_slow: bool| {
            let mut driver = Driver::new();
            driver.write("class.txt", "rook a1\nmove a1 a5\nmove a5 b6");
            driver.write("sub/inner.txt", "queen d4\nmove d4 d8");
            driver.write("games.pgn", games);
            if is_slow {
                driver.hold_jobs();
            }
            let text = driver.press(keys).release_jobs().text();
            text.replace(driver.path("").to_str().unwrap(), "")
        };
        assert_eq!(screen(true), screen(false), "{keys}");
    }
}

#[test]
fn a_long_wait_is_shown_and_esc_cancels_it_with_what_was_typed_meanwhile() {
    for (early, late) in [("f", "Esc"), ("f Esc", "")] {
        let mut driver = Driver::new();
        driver.hold_jobs().paste("1. d4").press(early).lacks("Opening");
        if !late.is_empty() {
            driver.after(1.0).shows("Opening the paste").press(late);
        }
        assert!(!driver.after(1.0).lacks("Opening").release_jobs().lacks("d4").hand.flipped);
    }
    let mut driver = Driver::new();
    assert_eq!(driver.hold_jobs().paste("1. d4").press("Ctrl-C").after(1.0).outside, ["Quit"]);
}

#[test]
fn a_slow_preview_never_shows_under_another_line() {
    let mut driver = Driver::new();
    let expected = driver.press("o Down").text();
    driver.press("Esc").hold_jobs().press("o Down");
    while let Some(last) = driver.tasks.len().checked_sub(1) {
        driver.run_job(last).after(0.0);
    }
    assert_eq!(driver.text(), expected);
}
