//! Pasting and copying.

use arbiter::engine::Square;

use super::driver::Driver;
use crate::ui::{activity::Now, clipboard::Clipboard};

const POSITION: &str = "4k2r/8/8/8/8/8/q7/4K3 b k - 0 9";

#[test]
fn a_pasted_fen_opens_wherever_it_is_pasted() {
    for keys in ["", "/", "o", "?"] {
        let mut driver = Driver::new();
        assert_eq!(driver.press(keys).paste(&format!("{POSITION}\r")).fen(), POSITION);
        assert_eq!(driver.outside, [""; 0]);
    }
}

#[test]
fn a_pasted_setup_opens() {
    assert_eq!(
        Driver::new().paste("queen 3 3\rmove 3 3 4 4\r").press(".").piece(Square::E5),
        "queen"
    );
}

#[test]
fn a_pasted_path_opens_however_it_is_escaped() {
    let spellings: [fn(&str) -> String; 4] = [
        |path| path.to_owned(),
        |path| format!("'{path}' "),
        |path| if cfg!(windows) { format!("\"{path}\"") } else { path.replace(' ', "\\ ") },
        |path| url::Url::from_file_path(path).unwrap().into(),
    ];
    for spell in spellings {
        let mut driver = Driver::new();
        let path = driver.write("b/n/k/q/week 1.txt", "queen d4");
        assert_eq!(driver.paste(&spell(path.to_str().unwrap())).piece(Square::D4), "queen");
    }
}

#[test]
fn a_paste_that_is_nothing_leaves_the_game() {
    Driver::new().play("e4").paste("quite a story").shows("Cannot open").shows("1. e4");
    Driver::new().paste("/no/such/file.txt").shows("no such file");
}

#[test]
fn a_pasted_move_goes_into_the_move_line() {
    Driver::new().press("/").paste("Nf3").press("Enter").shows("1. Nf3");
}

#[test]
fn what_is_copied_pastes_back_the_same() {
    assert_eq!(Driver::at(POSITION).press("y").outside, [POSITION]);
    let mut driver = Driver::on_file("coords rowcol\npawn 2 1\nwhite rook e4 moved\nmove 2 1 4 1");
    driver.press(".").choose("e4 e5").press("y");
    let [text] = &driver.outside[..] else { panic!("nothing was copied") };
    let pasted = Driver::new().paste(text).press("End").app.activity.rules().board();
    assert_eq!(pasted, driver.app.activity.rules().board());
}

fn burst<'a>(driver: &'a mut Driver, text: &str) -> &'a mut Driver {
    let now = Now(driver.now, driver.today);
    driver.app.take_burst(text.to_owned(), now);
    driver.after(0.0)
}

#[test]
fn a_paste_without_bracket_codes_runs_no_command() {
    let mut driver = Driver::new();
    assert_eq!(burst(&mut driver, POSITION).fen(), POSITION);
    burst(&mut driver, "[Event \"Quiet night\"]\r\r1. e4 e5 2. Nf3 *\r").shows("2. Nf3");
    burst(&mut driver, "quite an unusual request").shows("Cannot open");
    assert_eq!((driver.outside.len(), driver.saved().len()), (0, 2));
    burst(&mut driver, "/Nc6\rBb5\ra6\r").shows("3. Bb5 a6");
}

#[test]
fn several_moves_are_played_from_the_move_line() {
    Driver::new()
        .press("/")
        .paste("1. e4 e5\n2. Nf3")
        .shows("2. Nf3")
        .paste("2... Nc6 3.Bb5")
        .shows("3. Bb5");
    let mut driver = Driver::new();
    driver
        .type_text("/e4 e5 Nf3")
        .press("Enter")
        .type_text("/Nc6")
        .press("Enter")
        .shows("2. Nf3 Nc6");
    driver.type_text("d2 d4").press("Enter").shows("3. d4");
    driver.type_text("exd4 Ke3 Nf6").press("Enter").shows("4. Ke3: A king").shows("Move › Ke3 Nf6");
}

#[test]
fn a_copy_that_nothing_took_is_not_called_one() {
    let mut driver = Driver::new();
    driver.app.cx.user.clipboard = Clipboard::Tools(vec![&["/no/such/program"]]);
    driver.press("y").shows("No clipboard").lacks("Copied");
}
