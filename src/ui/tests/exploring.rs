//! The opening tree, and the list's sorting and export.

use std::fs;

use super::driver::Driver;

const GAMES: &str = r#"[White "Ann"] [Black "Tal"] [WhiteElo "900"] [Date "2020.01.01"] [Result "0-1"] 1. e4 c5 2. Nf3 0-1

[White "Bo"] [Black "Tal"] [WhiteElo "2100"] [Date "2022.03.04"] [Result "1-0"] 1. Nf3 c5 2. e4 d6 1-0

[White "Cy"] [Black "Di"] [WhiteElo "1500"] [Result "1/2-1/2"] 1. e4 e5 1/2-1/2
"#;

fn listed() -> Driver {
    let mut driver = Driver::on_file(GAMES);
    driver.size = (170, 30);
    driver
}

fn order(driver: &Driver) -> String {
    let mut names = ["Ann", "Bo", "Cy"];
    names.sort_by_key(|it| driver.text().find(&format!(" {it} ")).unwrap());
    names.join(" ")
}

#[test]
fn the_tree_follows_the_board_and_obeys_the_filter() {
    let mut driver = listed();
    driver
        .press("Ctrl-T")
        .shows("e4 2")
        .shows("1200 2020.01.01")
        .shows("Nf3 1")
        .shows("list 3 games");
    driver.click_on("e4 ").shows("c5 1").shows("e5 1");
    driver
        .press("g")
        .type_text("black:tal")
        .press("Esc")
        .shows("file.txt, black:tal")
        .shows("c5 1")
        .lacks("e5 1");
    driver.press("g").type_text(" rating:x").press("Esc").shows("is no range of ratings");
    driver
        .press("E")
        .shows("Players rated")
        .press("E")
        .shows("My games")
        .press("E")
        .lacks("My games");
}

#[test]
fn with_no_file_the_tree_is_built_in_and_an_estimate_follows_its_games() {
    for size in [(80, 24), (120, 40)] {
        let mut driver = Driver::new();
        driver.size = size;
        driver
            .press("E")
            .shows("Players rated 1400 to 1800")
            .shows("Masters")
            .click_on("e4 ")
            .shows("c5");
        driver
            .lacks("estimate")
            .play("h5 a4 Rh6 Ra3")
            .shows("An estimate")
            .shows("about")
            .lacks("Masters");
    }
}

#[test]
fn the_analysis_names_its_engine_and_shows_a_whole_line() {
    let mut driver = Driver::new();
    driver.play("e4").press("a").shows("Arbiter, depth").lacks("5. ").press("W").shows("5. ");
}

#[test]
fn the_tree_tells_of_faulty_games() {
    listed().press("Ctrl-T").shows("list 3 games").lacks("fault");
    for size in [(170, 30), (80, 24)] {
        let mut driver = Driver::on_file(&format!("{GAMES}\n[White \"Ed\"] 1. e4 e5 2. Ke3 *"));
        driver.size = size;
        driver.press("Ctrl-T").shows("4 games").shows("Game 4 has a fault");
    }
}

#[test]
fn the_games_of_a_position_are_listed_and_open_at_that_move() {
    let mut driver = listed();
    driver
        .press("Esc E")
        .play("e4 c5 Nf3")
        .press("G")
        .shows("2 of 3 games")
        .lacks("Cy")
        .press("Down Enter");
    driver
        .shows("2. e4: White's pawn")
        .shows("d6 1")
        .press("g")
        .shows("2 of 3")
        .press("Backspace")
        .shows(" 3 games");
}

#[test]
fn a_late_tree_does_not_stand_for_a_later_position() {
    let mut driver = listed();
    driver
        .press("Esc")
        .hold_jobs()
        .press("E")
        .play("e4 c5")
        .release_jobs()
        .shows("Nf3 1")
        .lacks("e4 2");
}

#[test]
fn the_list_names_openings_sorts_by_any_column_and_exports_its_matches() {
    let mut driver = listed();
    assert_eq!(order(driver.shows("Sicilian").click_on("Elo").shows("↑Elo")), "Ann Cy Bo");
    assert_eq!(order(driver.click_on("Elo").shows("sort:-whiteelo")), "Bo Cy Ann");
    assert_eq!(order(driver.press("Ctrl-S").shows("↑Black")), "Cy Ann Bo");
    assert_eq!(order(driver.click_on("Date")), "Ann Bo Cy");
    assert_eq!(order(driver.click_on("Date")), "Bo Ann Cy");
    driver
        .type_text("sicilian")
        .press("Ctrl-E")
        .shows(".pgn 2 games")
        .type_text("found")
        .press("Enter")
        .shows("Saved");
    let games = Vec::from_iter(GAMES.split("\n\n"));
    assert_eq!(
        fs::read_to_string(driver.path("found.pgn")).unwrap(),
        format!("{}\n\n{}\n\n", games[1], games[0])
    );
}
