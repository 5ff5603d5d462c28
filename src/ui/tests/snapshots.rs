//! Each screen as its text, then a letter for each cell's style, then the styles.

use super::driver::Driver;
use crate::ui::{
    activities::{drill, lesson},
    look::Look,
};

fn picture(driver: &Driver) -> String {
    let buffer = driver.buffer();
    let letters: Vec<char> = ('a'..='z').chain('A'..='Z').chain('0'..='9').collect();
    let mut styles = Vec::new();
    let mut map = String::new();
    for row in buffer.content.chunks(driver.size.0.into()) {
        let line = row.iter().map(|cell| match (cell.fg, cell.bg, cell.modifier) {
            plain if plain == Default::default() => ' ',
            style => {
                let known = styles.iter().position(|known| *known == style);
                letters[known.unwrap_or_else(|| {
                    styles.push(style);
                    styles.len() - 1
                })]
            }
        });
        map += line.collect::<String>().trim_end();
        map.push('\n');
    }
    let legend = letters.iter().zip(styles).map(|(letter, (fg, bg, modifier))| {
        format!("{letter}: {fg} on {bg} {modifier:?}\n").replace(" NONE", "")
    });
    format!("{}\n{map}\n{}", driver.text(), legend.collect::<String>())
}

fn italian(size: (u16, u16), look: Look) -> Driver {
    let mut driver = Driver::new();
    (driver.size, driver.app.cx.look) = (size, look);
    driver.play("e4 e5 Nf3 Nc6 Bc4 Bc5 Nc3 Nf6 d3 Bb4").choose("f3").press("Tab");
    driver
}

#[test]
fn a_game_in_each_look() {
    for (name, size, color, unicode) in [
        ("smallest", (40, 16), true, true),
        ("glyphs", (80, 24), true, true),
        ("pixels", (120, 40), true, true),
        ("no_color", (80, 24), false, true),
        ("ascii", (80, 24), true, false),
    ] {
        insta::assert_snapshot!(name, picture(&italian(size, Look::new(color, unicode))));
    }
}

#[test]
fn a_refusal_and_an_exercise() {
    let mut driver = italian((80, 24), Look::new(true, true));
    insta::assert_snapshot!("refusal", picture(driver.press("Esc").choose("c3 d5")));
    insta::assert_snapshot!("exercise", picture(Driver::new().press("o Enter . .")));
}

// Windows has other paths, and no key to suspend.
#[cfg(unix)]
#[test]
fn each_dialog() {
    for (name, keys) in [
        ("help", "?"),
        ("settings", "S"),
        ("new_game", "n"),
        ("comment", "C a"),
        ("resign", "R"),
        ("typing", "/ n"),
    ] {
        insta::assert_snapshot!(name, picture(Driver::new().press(keys)));
    }
    let mut driver = Driver::new();
    driver.user.places.current = "tests/fixtures/format-1".into();
    insta::assert_snapshot!("save", picture(driver.press("s a")));
    let mut driver = Driver::at("8/4P3/8/8/8/k7/8/K7 w - - 0 1");
    insta::assert_snapshot!("promotion", picture(driver.choose("e7 e8")));
    insta::assert_snapshot!(
        "open",
        picture(Driver::new().press("o").type_text("/none/ ").press("Backspace"))
    );
}

#[test]
fn lessons_and_drills() {
    let mut lesson = lesson::tests::at("rook", 2);
    insta::assert_snapshot!("lesson", picture(&lesson));
    lesson.size = (40, 16);
    insta::assert_snapshot!("lesson_smallest", picture(&lesson));
    let mut reach = drill::tests::start("where can it go");
    insta::assert_snapshot!("drill_reach", picture(reach.choose("d4 e5").press(".")));
    let mut legality = drill::tests::start("is it legal");
    legality.size = (40, 16);
    insta::assert_snapshot!("drill_legality", picture(legality.press("Enter")));
}
