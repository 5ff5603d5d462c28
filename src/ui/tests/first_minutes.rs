//! What a newcomer is offered, the list of commands, the end of a game, and sound.

use super::driver::Driver;

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/4R1K1 w - - 0 1";

#[test]
fn the_guard_is_offered_at_the_lowest_levels() {
    let mut driver = Driver::new();
    driver.press("n").shows("Guard").press("Right Right Right").shows("level 4").lacks("Guard");
    driver.press("Esc").start_game(&[("Opponent", "level 1"), ("Guard", "on")]);
    assert!(driver.restart().settings().guard);
}

#[test]
fn any_command_is_found_by_a_word_and_says_why_if_it_cannot_act() {
    let mut driver = Driver::new();
    driver.press(":").type_text("sett").press("Enter").shows("The colours of the board.");
    driver.press("Esc :").type_text("next mis").press("Enter").shows("That needs a review");
    driver.press(":").type_text("qqq").shows("No command has those words").press("Enter Esc");
    driver.press(":").type_text("legal").press("Enter").shows("legal?");
    assert!(driver.outside.is_empty());
}

#[test]
fn the_end_is_named_once_and_offers_review_rematch_and_the_next_level() {
    let ended = || {
        let mut driver = Driver::at(MATE_IN_ONE);
        driver.start_game(&[("Opponent", "level 2"), ("Start", "this position")]).play("Re8");
        driver
    };
    assert_eq!(ended().shows("You won by checkmate").text().matches("checkmate").count(), 1);
    ended().click_on("Review the game").shows("Accuracy");
    assert_eq!(ended().click_on("Rematch").shows("Level 2").fen(), MATE_IN_ONE);
    ended().click_on("Play level 3").shows("Level 3").press("=").shows("once the game is over");
}

#[test]
fn a_loss_is_told_as_one_and_is_never_followed_by_a_harder_opponent() {
    let lost = |choices: &[(&str, &str)]| {
        let mut driver = Driver::new();
        driver
            .start_game(choices)
            .press("R Enter")
            .shows("You lost by resignation")
            .shows("0 Home");
        driver
    };
    lost(&[("Opponent", "level 3")]).click_on("Play level 2").shows("Level 2");
    lost(&[("Opponent", "level 1")]).lacks("Play level").press("+").shows("No other opponent");
    lost(&[("Opponent", "human-like"), ("Rating", "1500")]).shows("Play Arbiter 1400");
}

#[test]
fn a_beginners_review_starts_at_the_move_that_decided_the_game() {
    // White hangs a knight that is not taken, and later allows the mate.
    let game = "1. e4 e5 2. Nf3 Nc6 3. Ng5 a6 4. Nh3 Bc5 5. d3 Qh4 6. Ng5 Qxf2# 0-1";
    let reviewed = |settings: &str| {
        let mut driver = Driver::new();
        driver.write("config/settings.toml", settings);
        driver.restart().paste(game).press("End").shows("Black wins");
        driver.press("v");
        driver
    };
    let mut driver = reviewed("experience = 'new'");
    driver.shows("This move decided the game. White played knight to g5 (Ng5).");
    assert_eq!(driver.game().position().move_number(), 6);
    driver.shows("King's Knight").lacks("C44");
    let mut driver = reviewed("experience = 1600");
    assert!(driver.shows("% accuracy").shows("C44").game().at_main_end());
}

#[test]
fn a_rematch_changes_sides_and_keeps_the_clock() {
    let mut driver = Driver::new();
    driver.start_game(&[("Opponent", "level 1"), ("Clock", "5+3")]).press("R Enter =");
    assert_eq!(driver.game().tag("White"), Some("Arbiter Level 1"));
    assert_eq!(driver.game().tag("TimeControl"), Some("300+3"));
    let mut theirs = Driver::on_file("[White \"A\"]\n\n1. e4 1-0");
    theirs.press("End").shows("Review the game").lacks("Rematch");
}

#[test]
fn sound_is_off_until_chosen_and_then_tells_events_apart() {
    let mut driver = Driver::new();
    assert!(driver.play("e4").outside.is_empty());
    driver.write("config/settings.toml", "sound = true");
    driver.restart().play("d5 exd5 e6 Bb5").press("u").press("R Enter");
    assert_eq!(driver.outside, ["Move", "Capture", "Move", "Check", "End"]);
    driver.start_game(&[("Opponent", "a person"), ("Clock", "1+0")]).play("e4 e5").outside.clear();
    assert_eq!(driver.after(51.0).after(1.0).after(9.0).outside, ["LowTime", "End"]);
}

#[test]
fn enter_gives_the_card_the_focus() {
    let mut driver = Driver::at(MATE_IN_ONE);
    driver.start_game(&[("Opponent", "level 2"), ("Start", "this position")]).play("Re8");
    driver.press("Enter Down Enter").shows("Level 3").lacks("You won");
}
