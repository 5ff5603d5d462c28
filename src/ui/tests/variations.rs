//! Variations and notes.

use arbiter::engine::Square;

use super::driver::Driver;

fn pgn(driver: &mut Driver) -> String {
    let text = driver.press("Y").outside.pop().unwrap();
    text.lines()
        .filter(|line| !line.starts_with('['))
        .collect::<Vec<_>>()
        .join(" ")
        .trim()
        .to_owned()
}

#[test]
fn another_move_starts_a_variation_to_switch_to_promote_or_delete() {
    let mut driver = Driver::new();
    driver.play("e4 e5 Nf3").press(", ,").play("c5").shows("› e5 c5");
    assert_eq!(pgn(&mut driver), "1. e4 e5 (1... c5) 2. Nf3 *");
    assert_eq!(driver.press("]").piece(Square::E5), "black pawn");
    assert_eq!(pgn(driver.press("[ m Enter")), "1. e4 c5 (1... e5 2. Nf3) *");
    assert_eq!(pgn(driver.press("m Up Enter")), "1. e4 e5 2. Nf3 *");
    assert_eq!(pgn(driver.press("u")), "1. e4 c5 (1... e5 2. Nf3) *");
}

#[test]
fn a_move_takes_a_judgement_and_a_comment() {
    let mut driver = Driver::new();
    driver.play("e4").press("m Down Enter").shows("e4!").press("C").paste("Best by\rtest, quite.");
    driver.press("Enter").shows("Best by test, quite.");
    let text = pgn(driver.restart());
    assert!(text.contains("$1") && text.contains("Best by test, quite."), "{text}");
}

#[test]
fn a_file_shows_its_players_clocks_arrows_and_whole_comments() {
    let comment = "word ".repeat(150) + "last";
    let mut driver = Driver::new();
    driver.paste(&format!(
        "[White \"Anna\"]\r[WhiteElo \"1500\"]\r\r1. e4 $14 {{[%clk 0:03:01] [%eval 0.3] [%cal Gd1h5]}} e5 {{{comment}}} 1-0"
    ));
    driver
        .press("Home .")
        .shows("Anna (1500)")
        .shows("3:01")
        .shows("slightly better")
        .shows("d1→h5")
        .shows("↗");
    driver.press(".").shows("C shows it all").lacks("last").press("C").shows("last");
}
