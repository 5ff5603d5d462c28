//! Piece letters in the person's own language.

use super::driver::Driver;
use crate::{letters::Letters, profile::settings::Settings, ui::dialogs::settings::adopt};

fn with(letters: Letters) -> Driver {
    let mut driver = Driver::new();
    adopt(Settings { letters, ..driver.settings().clone() }, &mut driver);
    driver
}

#[test]
fn moves_are_typed_and_shown_in_the_chosen_letters_and_saved_in_english() {
    let mut driver = with(Letters::French);
    driver
        .play("e4 e5 Re2 Cc6 Re1 Fc5")
        .shows("2. Re2 Cc6")
        .press("C")
        .type_text("Dh4 menace.")
        .shows("Dh4")
        .press("Enter");
    driver.shows("Dh4 menace.").press("/").type_text("Re2 Cf3 Re1").press("Enter").shows("Cf3 Re1");
    let saved = std::fs::read_to_string(&driver.saved()[0]).unwrap();
    assert!(saved.contains("2. Ke2 Nc6 3. Ke1 Bc5 {Qh4 menace.} 4. Ke2"), "{saved}");
    with(Letters::Figurines).play("Nf3").shows("1. ♘f3");
}

#[test]
fn a_move_in_another_language_is_refused_with_that_cause() {
    let mut driver = Driver::new();
    driver
        .play("Sf3")
        .shows("S is the knight in German")
        .play("Cf3")
        .shows("Spanish, French and Italian");
    driver
        .play("c3 e5 Nf3 Nc6 d4 exd4 Cxd4")
        .shows("C is the knight")
        .play("cxd4")
        .shows("4. cxd4");
}
