//! The settings dialog and the settings file.

use std::fs;

use super::driver::Driver;

const FILE: &str = "config/settings.toml";

#[test]
fn the_board_previews_a_choice_and_esc_undoes_it() {
    let mut driver = Driver::new();
    let before = driver.buffer();
    let a1 = driver.cell("a1");
    assert_ne!(driver.press("S Right").buffer()[a1].bg, before[a1].bg);
    assert_eq!(driver.press("Esc").buffer(), before);
    assert!(!driver.path(FILE).exists());
}

#[test]
fn a_saved_choice_holds_at_the_next_start() {
    let mut driver = Driver::new();
    driver.press("S Down Left Left Enter").shows("R N B Q K B N R");
    driver.restart().shows("R N B Q K B N R");
}

#[test]
fn the_form_takes_clicks() {
    let mut driver = Driver::new();
    driver.press("S").click_on("Show moves").shows("off").click_on("Enter save");
    driver.press("Enter").shows("Pawn on e2").lacks("●");
}

#[test]
fn blindfold_hides_every_piece() {
    Driver::new().press("S Down Left Enter").lacks("♞").lacks("pawn").play("e4").shows("1. e4");
}

#[test]
fn rebound_keys_work_and_show_in_the_footer() {
    let mut driver = Driver::new();
    driver.write(FILE, "[keys]\ntake-back = \"z\"\n");
    driver.size = (100, 24);
    driver.restart().play("e4").shows("z undo").press("u").shows("1. e4").press("z").lacks("1. e4");
}

#[test]
fn a_mistake_is_named_by_line_and_the_file_is_left_alone() {
    let (mut driver, text) = (Driver::new(), "mouse = true\npieces = \"leters\"\n");
    driver.write(FILE, text);
    driver.size = (200, 24);
    driver.restart().shows("settings.toml:2").shows("♞").press("S Right Enter").shows("Not saved");
    assert_eq!(fs::read_to_string(driver.path(FILE)).unwrap(), text);
}
