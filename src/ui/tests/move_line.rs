//! Several moves typed on one line.

use super::driver::Driver;

#[test]
fn a_typed_result_is_recorded_or_its_refusal_is_told() {
    let mut driver = Driver::new();
    driver.press("/").type_text("1. e4 e5 2. Nf3 Nc6 0-1").press("Enter").shows("Black wins");
    let mut driver = Driver::new();
    driver.press("/").type_text("1. f3 e5 2. g4 Qh4# 1-0").press("Enter");
    driver.shows("Not recorded").shows("The board decides");
}

#[test]
fn a_refused_move_is_named_and_kept_until_it_is_corrected() {
    let mut driver = Driver::new();
    driver.press("/").type_text("e4 e5 Nf3 Nc6 Bb6 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6");
    for _ in 0..3 {
        driver.press("Enter").shows("3. Bb6: ");
        driver.shows("Bb6 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6").lacks("Esc close");
    }
    driver.press("Backspace 5 Enter");
    assert_eq!(driver.game().main_line().count(), 14);
}
