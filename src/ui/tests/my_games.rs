//! My games on the screen: adding a file's, and listing, opening and deleting them.

use std::fs;

use super::driver::Driver;

const GAMES: &str = r#"[White "Ann"] [Black "Bo"] [Date "2020.01.01"] 1. e4 c5 2. Nf3 0-1

[White "Cy"] [Black "Ann"] [Date "2022.03.04"] 1. d4 d5 2. c4 e6 0-1

[White "Di"] [Black "Ed"] 1. e4 e5 1/2-1/2
"#;

/// With no file open.
fn with_games() -> Driver {
    let mut driver = Driver::on_file(GAMES);
    driver.press("Ctrl-G").shows("Ann (2)").press("Enter").shows("Added 2 games of Ann");
    driver.restart();
    driver
}

#[test]
fn a_file_gives_its_matches_or_its_one_game() {
    let mut driver = Driver::on_file(GAMES);
    driver.type_text("2022").press("Ctrl-G Enter").shows("Added 1 game of Ann");
    driver.write("one.pgn", "[White \"Ann\"] [Black \"Fay\"] 1. g3 1-0");
    driver.press("o").type_text("one.pgn").press("Enter :").type_text("add this file");
    driver
        .press("Enter Enter")
        .shows("Added 1 game of Ann")
        .press("2")
        .shows("2 games")
        .shows("Fay");
}

#[test]
fn they_are_listed_with_the_boards_filtered_by_my_part_and_opened_from_my_side() {
    let mut driver = with_games();
    driver.play("g4").press(", 2").shows("2 games, and 1 other board").shows("Cy Ann won");
    driver.type_text("me:lost").shows("1 of 2 games").shows("Ann Bo lost").lacks("Cy");
    driver.press("Ctrl-T").shows("My games, me:lost").shows("e4 1").lacks("d4 1").restart();
    assert!(driver.press("2").type_text("me:black").press("Enter").shows("Cy").hand.flipped);
    assert_eq!(driver.saved().len(), 1);
}

#[test]
fn an_edit_comes_back_with_its_game_and_is_no_second_game() {
    let mut driver = with_games();
    driver.press("2 Enter C").type_text("Too slow").press("Enter").start_game(&[]).restart();
    driver.press("2").shows("2 games").lacks("other board").press("Enter Home").shows("Too slow");
    driver.press("2 Enter").play("Nf3").press("2").lacks("other board").press("Ctrl-E");
    driver.type_text("all.pgn").press("Enter");
    let exported = fs::read_to_string(driver.path("all.pgn")).unwrap();
    assert!(exported.contains("Too slow") && exported.contains("c5"), "{exported}");
    assert!(!exported.contains("Arbiter"), "{exported}");
    assert_eq!(driver.saved().len(), 1);
}

#[test]
fn an_imported_game_is_deleted_and_put_back() {
    let mut driver = with_games();
    driver.play("g4").press("2 Ctrl-D Enter").shows("Only a game that was imported");
    driver.press("Down Ctrl-D Enter").shows("Game 2 is deleted").shows("1 game,").lacks("Cy");
    assert!(fs::read_to_string(driver.path("data/deleted.pgn")).unwrap().contains("Cy"));
    driver.press("Ctrl-Y").shows("2 games").shows("Cy Ann won");
}

#[test]
fn the_tree_and_its_list_have_my_games_and_no_scratch_board() {
    let mut driver = with_games();
    driver.size = (170, 30);
    driver.play("d4 d5 Bf4").press(", E E").shows("c4 1").lacks("Bf4 1");
    driver.press("G").shows("1 of 2 games").press("Enter").shows("Cy").shows("c4 1");
}

#[test]
fn the_card_of_an_imported_game_speaks_to_the_person() {
    let mut driver = with_games();
    driver.press("2 Enter End").shows("You won").lacks("Black wins");
    driver.press("C").type_text("Good").press("Enter").start_game(&[]).restart();
    driver.press("2 Enter End").shows("You won");
    driver.press("2").type_text("me:lost").press("Enter End").shows("You lost");
}
