//! The help, the list of commands, the menus, and what only they lead to.

use std::fs;

use arbiter::bot::uci::Program;

use super::driver::Driver;
use crate::ui::commands::{Action, Group};

fn sized(size: (u16, u16)) -> Driver {
    let mut driver = Driver::new();
    driver.size = size;
    driver
}

fn find<'a>(driver: &'a mut Driver, words: &str) -> &'a mut Driver {
    driver.press(":").type_text(words).press("Enter")
}

/// The screen's rows from the one with a text on.
fn rows_from(driver: &Driver, text: &str) -> Vec<String> {
    driver.text().lines().skip_while(|it| !it.contains(text)).map(str::to_owned).collect()
}

#[test]
fn the_help_starts_with_what_matters_here() {
    let mut driver = sized((80, 24));
    assert!(rows_from(driver.press("?"), "Here ─")[1].contains("Move the cursor"));
    driver.press("Esc").play("f3 e5 g4 Qh4").press("?");
    assert!(rows_from(&driver, "Here ─")[1].contains("Review the game"), "{}", driver.text());
    driver.press("Enter").shows("Accuracy");
}

#[test]
fn every_page_of_the_help_has_whole_lines_under_their_headings() {
    for size in [(40, 16), (60, 20), (80, 24), (120, 40), (250, 16)] {
        for keys in ["?", "e ?"] {
            let (mut driver, mut seen) = (sized(size), String::new());
            let first = driver.press(keys).text();
            while seen.is_empty() || driver.text() != first {
                let rows =
                    Vec::from_iter(driver.text().lines().map(|it| Vec::from_iter(it.chars())));
                let is_heading = |it: &[char]| it[0].is_lowercase() && it[1..] == [' ', '─', '─'];
                for (row, next) in rows
                    .iter()
                    .zip(&rows[1..])
                    .filter(|it| !it.0.contains(&'╮') && !it.0.contains(&'╯'))
                {
                    for end in
                        (0..row.len().saturating_sub(3)).filter(|&it| is_heading(&row[it..it + 4]))
                    {
                        let under = &next[end.saturating_sub(8)..end + 16];
                        assert!(under.iter().any(|it| it.is_alphabetic()), "{}", driver.text());
                    }
                }
                seen += &driver.text();
                assert!(seen.matches("Keys").count() < 12 && driver.has("Keys"), "{seen}");
                driver.press("Tab");
            }
            for text in ["Move the cursor", "Find any command", "Quit", "To blame for a refusal"] {
                assert!(seen.contains(text), "no {text} in\n{seen}");
            }
            assert!(keys != "?" || !seen.contains('…'), "{seen}");
        }
    }
    sized((120, 40)).press("?").shows("Quit").lacks("page");
}

#[test]
fn the_list_opens_on_what_is_likely_and_leaves_out_what_cannot_act() {
    let mut driver = Driver::new();
    driver.play("f3 e5 g4 Qh4").press(":");
    assert!(rows_from(&driver, "Here")[0].contains("Review the game"), "{}", driver.text());
    driver.shows("Today's workout").press("Up").lacks("View the solution");
    driver.type_text("solution").shows("View the solution");
}

#[test]
fn the_words_that_people_try_come_first_in_the_list() {
    for (word, action) in [
        ("today", Action::Today),
        ("progress", Action::Progress),
        ("stockfish", Action::Engines),
        ("worksheet", Action::Worksheet),
        ("rules", Action::Lessons),
    ] {
        let mut driver = Driver::new();
        let first = &rows_from(driver.press(":").type_text(word), "›")[2];
        assert!(first.contains(action.spec().title), "{word}: {first}");
    }
}

#[test]
fn the_menus_of_home_are_short() {
    for group in [Group::Play, Group::Learn, Group::Study, Group::Teach] {
        assert!((3..=6).contains(&group.menu().count()), "{group:?}");
    }
    Driver::new().press("p").shows("Tactics at your level").lacks("Build a lesson");
}

#[test]
fn a_menu_is_declined_by_its_hint_and_has_no_row_for_that() {
    let mut driver = Driver::new();
    assert_eq!(driver.press("R").text().to_lowercase().matches("play on").count(), 1);
    assert_eq!(driver.click_on("Esc play on").lacks("resigns").game().result(), None);
}

#[test]
fn stockfish_is_put_to_use_or_its_absence_explained() {
    let mut driver = Driver::new();
    find(&mut driver, "stockfish").shows("Install Stockfish");
    driver.user.find_engines = || vec![Program { path: "/opt/stockfish".into(), args: Vec::new() }];
    find(&mut driver, "stockfish").click_on("Analyse and review with Stockfish");
    assert_eq!(driver.settings().coach, "/opt/stockfish");
    find(&mut driver, "stockfish").click_on("built-in coach");
    assert_eq!(driver.settings().coach, "");
    find(&mut driver, "stockfish").click_on("Play against Stockfish");
    assert_eq!(driver.game().tag("Black"), Some("Stockfish"));
}

#[test]
fn a_worksheet_is_written_and_replaces_only_an_unedited_one() {
    let mut driver = Driver::new();
    let path = driver.path("worksheet.html");
    find(&mut driver, "worksheet").press("Right Down Down Left Enter").shows("has 6 puzzles");
    let page = fs::read_to_string(&path).unwrap();
    assert!(page.contains("Mate in 1") && page.contains("<svg"), "{page}");
    find(&mut driver, "worksheet").press("Enter").shows("has 12 puzzles");
    fs::write(&path, page + "edited").unwrap();
    find(&mut driver, "worksheet").press("Enter").shows("Choose another name");
    assert!(fs::read_to_string(&path).unwrap().ends_with("edited"));
    find(&mut driver, "worksheet")
        .press("Up Up")
        .type_text(".pdf")
        .press("Enter")
        .shows("in .html");
}

#[test]
fn the_class_has_a_row_for_each_profile() {
    let mut driver = Driver::new();
    driver.press("@").click_on("Add a person").type_text("Ann").press("Enter");
    driver.start_game(&[("Opponent", "level 1")]).play("e4").press("R Enter");
    let rows = rows_from(find(&mut driver, "everyone"), "Puzzle rating");
    let games =
        |row: &str| row.split(" of ").nth(1).unwrap().split_whitespace().nth(2).unwrap().to_owned();
    assert!(rows[2].contains("Ann"), "{}", driver.text());
    assert_eq!([games(&rows[1]), games(&rows[2])], ["0", "1"]);
}

#[test]
fn save_lists_the_folder_and_completes_names() {
    let mut driver = Driver::new();
    for name in ["club/spring.pgn", "club/summer.pgn", "club/notes.doc", "club/.hidden.pgn"] {
        driver.write(name, "1. d4 *\n");
    }
    driver.play("e4").press("s").shows("club/").type_text("cl").press("Tab");
    driver.shows("spring.pgn").lacks("notes.doc").lacks("hidden").press("Enter").shows("Save as");
    driver.type_text("su").lacks("spring").press("Tab").shows("› club/summer.pgn");
    driver.press("Enter").click_on("Add this at its end");
    assert!(fs::read_to_string(driver.path("club/summer.pgn")).unwrap().contains("1. e4"));
    driver.press("s").type_text("nowhere/").shows("no such file").press("Esc");
    // Keys that are typed ahead of a slow disk do the same.
    driver.hold_jobs().press("s Down").type_text("cl").press("Tab").type_text("new").press("Enter");
    assert!(driver.release_jobs().path("club/new.fen").exists(), "{}", driver.text());
}
