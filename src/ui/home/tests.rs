use crate::ui::tests::driver::Driver;

#[test]
fn home_stands_beside_a_live_board_and_asks_nothing() {
    let mut driver = Driver::new();
    driver.shows("Today 15 minutes").shows("Teach").shows("White to move").lacks("How well");
    driver.press("Enter Up Up Enter").shows("1. e4").lacks("Teach").shows("0 home");
}

#[test]
fn with_the_focus_it_takes_the_arrows_and_leaves_the_game_as_it_was() {
    let mut driver = Driver::new();
    driver.play("e4 e5").press("0").shows("› Today").press("Down Down").shows("› Learn");
    driver
        .press("Enter")
        .shows("How well")
        .press("Esc")
        .shows("Endgames")
        .press("Esc")
        .shows("› Learn")
        .press("Esc")
        .shows("1. e4 e5");
    assert_eq!(driver.press("0 Up Up Esc").hand.cursor.to_string(), "e2");
}

#[test]
fn a_row_can_be_clicked_without_the_focus() {
    Driver::new().click_on("Teach").shows("Build a lesson");
}

#[test]
fn every_row_fits_every_size() {
    let mut driver = Driver::new();
    for keys in ["", "0"] {
        driver.press(keys);
        for size in [(40, 16), (60, 20), (80, 24), (120, 40), (50, 50)] {
            driver.size = size;
            for row in ["Today", "Play", "Learn", "Study", "Teach"] {
                driver.shows(row);
            }
        }
    }
}

#[test]
fn an_open_menu_has_the_only_highlighted_row() {
    let mut driver = Driver::new();
    driver.size = (200, 50);
    driver.press("0 Down Down Down Down").shows("› Teach").press("Enter").shows("Build a lesson");
    driver.shows("Teach homework and lessons").lacks("› Teach").press("Esc").shows("› Teach");
}
