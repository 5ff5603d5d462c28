//! What `u` and `U` do to edits, to one's own moves and to a file's.

use arbiter::notation::pgn;

use super::driver::Driver;

const GAME: &str =
    "[White \"Ann\"]\n[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 (2. f4) 2... Nc6 {Last} 1-0";

fn on_game() -> Driver {
    let mut driver = Driver::new();
    driver.write("game.pgn", GAME);
    driver.press("o").type_text("game.pgn").press("Enter Home");
    driver
}

#[test]
fn a_files_moves_and_result_are_only_stepped_over() {
    let mut driver = on_game();
    let whole = pgn::write(driver.game());
    driver.press(". . u").shows("Back to before 1... e5, which stays").shows("Black to move");
    driver.press("End u").shows("Back to before 2... Nc6").press("u u u u u");
    assert_eq!(pgn::write(driver.game()), whole);
    driver.lacks("unsaved");
}

#[test]
fn each_kind_of_edit_is_undone_and_redone_in_order() {
    let mut driver = on_game();
    let edits: [fn(&mut Driver) -> &mut Driver; 6] = [
        |it| it.press(". C").type_text("Best").press("Enter"),
        |it| it.press("A Up A"),
        |it| it.press("T").type_text("e").press("Enter"),
        |it| it.press("Home . . . m").click_on("Delete"),
        |it| it.press("Home .").play("c5"),
        |it| it.play("Bb5"),
    ];
    let mut states = vec![pgn::write(driver.game())];
    for edit in edits {
        let state = pgn::write(edit(&mut driver).game());
        assert!(!states.contains(&state), "{state}\n{}", driver.text());
        states.push(state);
    }
    for state in states.iter().rev().skip(1) {
        assert_eq!(pgn::write(driver.press("u").game()), *state);
    }
    for state in &states[1..] {
        assert_eq!(pgn::write(driver.press("U").game()), *state);
    }
}

#[test]
fn in_the_middle_of_ones_own_game_the_last_move_stays() {
    let mut driver = Driver::new();
    driver.play("e4 e5 Nf3 Nc6").press("Home . . u");
    assert_eq!((driver.game().main_line().count(), driver.has("Black to move")), (4, true));
    driver.press("End u").lacks("Nc6").press("U").shows("Nc6");
    driver.press("u").play("d6").press("U").shows("nothing to redo");
    driver.restart().press("u").lacks("d6");
}

#[test]
fn after_a_resignation_a_move_is_a_variation_and_the_result_stays() {
    let mut driver = Driver::new();
    driver.write("game.pgn", include_str!("../../../tests/fixtures/faults/after-resignation.pgn"));
    driver.press("o").type_text("game.pgn").press("Enter End i i").shows("Hint");
    driver.press("a").waits_for("Arbiter, depth").press("a").play("Be7").shows("The result stays");
    driver.play("Nxd8").press("Home End").play("Qe7");
    let text = Vec::from_iter(pgn::write(driver.game()).split_whitespace()).join(" ");
    assert!(text.ends_with("5. Nc6+ (5. Nc6+ Be7 (5... Qe7) 6. Nxd8) 1-0"), "{text}");
}
