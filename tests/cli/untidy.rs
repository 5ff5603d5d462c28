//! Files as people write them read the same as the clean file.

use crate::support::run;

const CLEAN: &str = "knight 0 0\nwhite pawn 7 0\nblack rook 7 5\nbishop -1 3\n\
                     move 7 0 7 2\nmove 7 5 7 0\nmove 0 0 1 1\nmove a1 b3\n";

/// Compares the text output, which has no line numbers.
#[track_caller]
fn reads_like_clean(file: impl AsRef<[u8]>) {
    assert_ne!(file.as_ref(), CLEAN.as_bytes());
    assert_eq!(run("", file), run("", CLEAN));
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn the_clean_file_has_every_verdict() {
    assert_eq!(
        run("--json", CLEAN).exits(0).verdicts().join(" "),
        "placed placed placed out-of-board moved blocked-path illegal-move moved",
    );
}

#[test]
fn line_ends() {
    for end in ["\r\n", "\r"] {
        assert_eq!(run("--json", CLEAN.replace('\n', end)), run("--json", CLEAN));
    }
    reads_like_clean(CLEAN.trim_end());
    reads_like_clean(format!("\n \n{}", CLEAN.replace('\n', "\n\n\t\n")));
}

#[test]
fn byte_order_marks_and_utf16() {
    let marked = format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n"));
    reads_like_clean(&marked);
    for text in [&marked, CLEAN] {
        reads_like_clean(utf16(text, u16::to_le_bytes));
        reads_like_clean(utf16(text, u16::to_be_bytes));
    }
}

#[test]
fn windows_1252() {
    let no_break: Vec<u8> = CLEAN.bytes().map(|b| if b == b' ' { 0xA0 } else { b }).collect();
    reads_like_clean(no_break);
    assert_eq!(run("", b"R\xE9ti\x92s study\nrook a1").lines()[0], "Title: Réti’s study");
}

#[test]
fn letter_case() {
    reads_like_clean(CLEAN.to_uppercase());
    reads_like_clean(CLEAN.replace("move", "Move").replace("knight", "KnIgHt"));
}

#[test]
fn separators() {
    for separator in ["\t", "    ", "\u{A0}", ",", ", ", ";"] {
        reads_like_clean(CLEAN.replace(' ', separator));
    }
}

#[test]
fn brackets_and_links() {
    for squares in ["(7,0) (7,2)", "[7, 0] [7, 2]", "7 0 to 7 2", "7,0 -> 7,2", "(7,0)-(7,2)"] {
        reads_like_clean(CLEAN.replace("7 0 7 2", squares));
    }
    for squares in ["7 0 - 7 2", "7,0-7,2"] {
        reads_like_clean(CLEAN.replace("7 0 7 2", squares));
    }
    for squares in ["a1-b3", "a1b3", "a1->b3", "a1 to b3"] {
        reads_like_clean(CLEAN.replace("a1 b3", squares));
    }
}

#[test]
fn several_statements_on_one_line() {
    reads_like_clean(CLEAN.replace('\n', " "));
}

#[test]
fn comments() {
    reads_like_clean(CLEAN.replace('\n', " # rook 3 3\n// move 0 0 1 2\n"));
}

#[test]
fn colours_after_the_square() {
    for (white, black) in [("white", "black"), ("w", "b"), ("1", "2")] {
        let file = CLEAN.replace("white pawn 7 0", &format!("pawn 7 0 {white}"));
        reads_like_clean(file.replace("black rook 7 5", &format!("rook 7 5 {black}")));
    }
}

#[test]
fn a_move_that_names_its_piece() {
    reads_like_clean(CLEAN.replace("move 7 0", "pawn 7 0").replace("move a1", "knight a1"));
}
