//! Comments with paragraphs, and texts of any length in every field.

use std::io::Write;

use arbiter::engine::Square;

use super::driver::Driver;

fn comment(driver: &Driver) -> &str {
    &driver.game()[driver.game().current()].notes().comment
}

#[test]
fn editing_a_comment_keeps_its_paragraphs() {
    let mut driver = Driver::new();
    driver
        .paste("1. e4 {One.\n\nTwo.} *")
        .press("C ! Ctrl-N")
        .paste("Three,\r\nfour.\r\n\r\nFive.");
    driver.press("Home Down Down X Up Up Y Enter");
    assert_eq!(comment(driver.restart()), "YOne.\n\nXTwo.!\n\nThree, four.\n\nFive.");
}

#[test]
fn a_comment_of_megabytes_is_shown_and_edited_at_either_end() {
    let text = format!("first {}last", "é国 word ".repeat(450_000));
    let mut driver = Driver::on_file(&format!("1. e4 {{{text}}} *"));
    driver
        .shows("first")
        .press("C")
        .shows("last")
        .press("! Home")
        .shows("first")
        .press("? PageDown");
    assert!(comment(driver.press("Enter")) == format!("?{text}!"));
}

#[test]
fn a_long_paste_is_taken_whole_or_refused_whole() {
    let text = "word ".repeat(20_000) + "end";
    let mut driver = Driver::new();
    driver.press("C").paste(&text).shows("end").paste(&text.repeat(10)).shows("too long");
    assert!(comment(driver.press("Enter")) == text);
    driver.press("s").paste(&text).shows("too long").shows("A file's name");
    driver.press("Esc").paste("1. e4 *\n\n1. d4 *").paste(&text).shows("too long").shows("2 games");
}

#[test]
fn the_open_dialog_takes_a_text_of_any_length() {
    let name = format!("{}.txt", "long".repeat(50));
    for length in [64, 65, 300, 4096, 4097, 100_000] {
        for letter in ["a", "国"] {
            let mut driver = Driver::new();
            driver.write(&name, "queen d4");
            driver.press("o").paste(&letter.repeat(length)).text();
            assert!(driver.press("Enter").app.dialogs.is_empty());
        }
    }
    let mut driver = Driver::new();
    driver.write(&name, "queen d4");
    assert_eq!(driver.press("o").paste(&name[..150]).press("Enter").piece(Square::D4), "queen");
}

#[test]
fn a_preview_unpacks_only_the_start_of_a_file() {
    let mut packer = zstd::Encoder::new(Vec::new(), 1).unwrap();
    packer.write_all(b"[Event \"Huge\"]\n\n1. e4 {").unwrap();
    packer.write_all(&b"word ".repeat(2 << 20)).unwrap();
    let mut driver = Driver::new();
    driver.write("huge.zst", packer.finish().unwrap());
    driver.size = (200, 24);
    driver.press("o").type_text("huge").shows("preview");
}
