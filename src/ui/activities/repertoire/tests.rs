use std::fs;

use crate::ui::tests::driver::Driver;

const LINES: &str = "[Event \"Open games\"]\n\n1. e4 e5 (1... c5 2. c3) 2. Nf3 {Attack the pawn.} Nc6 3. Bb5 {The Spanish.} *\n";

fn drilling(keys: &str) -> Driver {
    let mut driver = Driver::on_file(LINES);
    driver.press("B").press(keys);
    driver
}

#[test]
fn a_wrong_move_shows_the_files_and_the_lines_follow_one_another() {
    let mut driver = drilling("Enter");
    driver
        .shows("4 new")
        .play("e4 Bc4")
        .shows("Bc4 is not in your repertoire. The file has 2. Nf3. Attack the pawn.");
    assert_eq!(driver.game().main_line().count(), 2);
    driver.play("Nf3 Bb5").shows("The Spanish.").after(60.0).shows("That line is done");
    driver.press("Enter").shows("1... c5").play("c3").waits_for("1... e5").play("Nf3");
    driver
        .press("Enter")
        .shows("3 of 4 moves right at the first try. The next move is due tomorrow.");
    driver
        .restart()
        .press("B")
        .shows("file.txt, as White")
        .press("Enter")
        .shows("Nothing is due today");
    driver.press("Enter").shows("4 to review");
}

#[test]
fn as_black_the_board_turns_and_white_has_moved() {
    let mut driver = drilling("Down Enter");
    assert!(driver.hand.flipped);
    driver.shows("1. e4").press("i").shows("The file has 1... e5 or 1... c5.");
    Driver::new().press("B").shows("Build my repertoire as White").lacks("Drill");
}

#[test]
fn a_gap_opens_the_file_at_its_reply_and_the_answer_is_saved_there() {
    let mut driver = drilling("Enter");
    driver.write("games.pgn", "1. e4 e6 1-0\n\n1. e4 e6 0-1\n\n1. e4 e5 1-0\n\n1. e4 d5 *\n");
    driver
        .press("o")
        .type_text("games.pgn")
        .press("Enter Esc X")
        .shows("1. e4 e6 2 games, 50% of the replies");
    driver.press("Enter").play("d4").press("s Enter").shows("Game 1 of file.txt is updated");
    assert!(fs::read_to_string(driver.path("file.txt")).unwrap().contains("(1... e6 2. d4)"));
    driver.press("B Enter").shows("5 new").press("H").shows("None of your games");
}

#[test]
fn my_games_show_where_they_left_it() {
    let mut driver = Driver::new();
    driver.write("data/my-games.pgn", "[ArbiterSide \"white\"]\n\n1. e4 e5 2. Bc4 Nf6 1-0\n");
    driver.write("lines.pgn", LINES);
    driver.press("o").type_text("lines.pgn").press("Enter B Enter H").shows("1. e4 e5 2. Bc4");
    driver.shows("you left it, and it has Nf3").press("Enter");
    assert!(driver.fen().starts_with("rnbqkbnr/pppp1ppp/8/4p3/2B1P3"));
}

#[test]
fn the_board_turns_to_each_chapters_side_and_the_choice_is_remembered() {
    let mut driver = Driver::on_file(
        "[Orientation \"white\"]\n\n1. d4 *\n\n[Orientation \"black\"]\n\n1. e4 c6 *\n",
    );
    driver.press("Esc B").shows("as White or Black").press("Enter");
    assert!(!driver.hand.flipped);
    driver.play("d4").waits_for("1. e4");
    assert!(driver.hand.flipped);
    driver.restart().press("B").shows("as White or Black");
}

/// Plays the move that is asked for, after a hint unless it is known, or else goes on.
pub fn answer(driver: &mut Driver, is_known: bool) {
    let Some(drill) = driver.activity::<super::RepertoireActivity>() else {
        // The builder, on a reply that a game has brought.
        driver.press("Enter");
        return;
    };
    let asked = drill.session.answers().next().filter(|_| drill.is_asking()).map(|it| it.0);
    match asked {
        Some(mv) => {
            driver.press(if is_known { "" } else { "i" }).play(&arbiter::notation::uci::write(mv))
        }
        None => driver.press("Enter"),
    };
}
