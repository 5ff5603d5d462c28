//! How the text of a setup file is read.

use arbiter::{
    engine::Coords,
    notation::{
        setup::{Reader, Statement},
        text,
    },
};

/// The statements in one clean spelling, parted by semicolons.
fn read(file: &str) -> String {
    let clean = |statement| match statement {
        Statement::Place { piece, at, moved } => {
            format!("{piece} {}{}", at.label(Coords::Names), if moved { " moved" } else { "" })
        }
        Statement::Move { named, from, to, promotion } => format!(
            "{} {}-{}{}",
            named.map_or("move".to_owned(), |piece| piece.to_string()),
            from.label(Coords::Names),
            to.label(Coords::Names),
            promotion.map_or(String::new(), |role| format!("={role}")),
        ),
        Statement::Coords(coords) => coords.name().to_owned(),
        Statement::Turn(color) => format!("turn {}", color.name()),
        Statement::Title(title) => format!("title <{title}>"),
        Statement::Unreadable(_) => "unreadable".to_owned(),
        other => panic!("{other:?}"),
    };
    Reader::new(file.chars()).map(|entry| clean(entry.statement)).collect::<Vec<_>>().join("; ")
}

/// Each file, of several parted by `|`, must read as expected.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for &(files, expected) in cases {
        for file in files.split('|') {
            assert_eq!(read(file), expected, "{file:?}");
        }
    }
}

#[test]
fn statements() {
    check(&[
        ("rook 6 0|rook g1", "rook g1"),
        ("white rook g1|rook g1 white|rook 6 0 w|rook 6 0 1|white rook g1 w", "white rook g1"),
        ("black rook g1|rook g1 black|rook 6 0 b|rook 6 0 2|rook g1 2", "black rook g1"),
        ("white pawn e4 moved|pawn e4 white moved|pawn 4 3 moved 1", "white pawn e4 moved"),
        ("move e7 e8 rook|move e7e8r|move e7-e8=R", "move e7-e8=rook"),
        ("white pawn e2 e4|white pawn 4 1 4 3", "white pawn e2-e4"),
        ("coords xy0 rook 6 0", "xy0; rook g1"),
        ("coords xy1 rook 7 1", "xy1; rook g1"),
        ("rook 1 1 coords ROWCOL rook 8 7", "rook b2; rowcol; rook g1"),
        ("turn black", "turn black"),
        ("rook g1 # pawn e2|rook g1// pawn e2|# a\n// b\nrook 6 0#", "rook g1"),
    ]);
}

#[test]
fn untidy_files_read_like_the_clean_one() {
    check(&[(
        "knight 0 0\npawn 7 0\nmove 7 0 7 2\n|\
         knight 0 0\r\npawn 7 0\r\n\r\nmove 7 0 7 2|\
         knight 0 0\rpawn 7 0\rmove 7 0 7 2\r|\
         \u{FEFF}KNIGHT A1\nPawn 7 0\nMOVE H1 TO H3|\
         \n\n knight\t0   0 \n\npawn\u{A0}7\u{A0}0\nmove 7 0 to 7 2|\
         knight,0,0\npawn;7;0;\nmove (7,0) (7,2)|\
         knight [0, 0] pawn {7 0} move (7,0)->(7,2)|\
         knight 0 0 pawn 7 0 move h1h3|\
         knight a1, pawn h1, move h1 - h3",
        "knight a1; pawn h1; move h1-h3",
    )]);
    assert_eq!(read(&text::decode(b"R\xE9ti\nking\xA0h8")), "title <Réti>; king h8");
}

#[test]
fn a_colour_word_before_a_piece_word_belongs_to_that_piece() {
    check(&[
        ("rook a1 white king e1", "rook a1; white king e1"),
        ("rook a1 white\nking e1|rook a1 w king e1", "white rook a1; king e1"),
        ("rook a1 black white king e1", "black rook a1; white king e1"),
    ]);
}

#[test]
fn a_piece_word_after_a_move_is_the_promotion_unless_a_square_follows() {
    check(&[
        ("move a7 a8 rook h1|move a7 a8 rook 7 0", "move a7-a8; rook h1"),
        ("move a7 a8 rook king h1|move a7 a8 rook\nking h1", "move a7-a8=rook; king h1"),
        ("move a7 a8 rook h1 h2", "move a7-a8; rook h1-h2"),
    ]);
}

#[test]
fn four_numbers_are_a_move_and_a_third_is_a_colour_only_before_the_first_move() {
    check(&[
        ("knight 0 0 1 2", "knight a1-b3"),
        ("knight 0 0 1 pawn 7 0 2", "white knight a1; black pawn h1"),
        ("move a1 a2\nknight 0 0 1", "move a1-a2; unreadable"),
        ("knight 0 0 3|white knight 0 0 2", "unreadable"),
    ]);
}

#[test]
fn a_dash_is_a_minus_only_away_from_a_square() {
    check(&[
        ("move 7 0-7 2|move (7,0)-(7,2)|move (7,0)-7,2|move 7 0 - 7 2|move h1-7 2", "move h1-h3"),
        ("move 7 0 -7 2|move 7 0,-7 2|move 7 0 to -7 2|move 7 0 −7 2", "move h1-(-7,2)"),
        ("rook -1 0|rook(-1,0)|rook-1 0", "rook (-1,0)"),
    ]);
}

#[test]
fn titles_come_before_the_first_statement() {
    for title in ["Rook endings", "White to play", "Mate in 2", "piece row col", "King's gambit"] {
        assert_eq!(read(&format!("{title}\nrook a1")), format!("title <{title}>; rook a1"));
        assert_eq!(read(&format!("rook a1\n{title}")), "rook a1; unreadable");
    }
    check(&[
        ("# first\n\nOne\r\nTwo", "title <One>; title <Two>"),
        ("\u{FEFF} Win! # how?|Win!# how?|Win!// how?", "title <Win!>"),
        ("rook 2|knigt 0 0|kinght e4|mvoe 1 1 2 2|move e2|white rok a1|rook 1.5 2", "unreadable"),
        ("coords xy2|rook -1", "unreadable"),
    ]);
}

#[test]
fn an_unreadable_line_is_dropped_from_the_fault_on_and_the_run_goes_on() {
    check(&[("rook a1 bishp c1 king e1\npawn a2", "rook a1; unreadable; pawn a2")]);
    let lines = Reader::new("a\r\n\rrook a1 king e1\n#\nb".chars()).map(|entry| entry.line);
    assert_eq!(lines.collect::<Vec<_>>(), [1, 3, 3, 5]);
}

#[test]
fn an_unreadable_line_says_what_was_expected() {
    for (line, expected) in [
        (
            "knigt 0 0",
            "Expected a piece, a colour, move, turn or coords, but found \"knigt\". \
             Did you mean \"knight\"?",
        ),
        (
            "white bishopric c1",
            "Expected a piece, but found \"bishopric\". The nearest known word is \"bishop\".",
        ),
        ("rook 2", "Expected the square's second number, but the line ends."),
        ("move e2 up", "Expected a square (two numbers, or a name like e4), but found \"up\"."),
        ("turn whte", "Expected white or black, but found \"whte\". Did you mean \"white\"?"),
        ("coords 1", "Expected xy0, xy1 or rowcol, but found \"1\"."),
    ] {
        let entry = Reader::continuing(line.chars(), Coords::Xy0).next().unwrap();
        assert_eq!(entry.statement, Statement::Unreadable(expected.to_owned()));
    }
}

#[test]
fn a_long_line_is_neither_kept_nor_quoted_whole() {
    for (start, filler) in
        [("", "a"), ("", "a "), ("rook a1 ", "?"), ("rook 1 ", "9"), ("rook a", "9")]
    {
        let file = format!("{start}{}\nking e1", filler.repeat(100_000));
        let entries: Vec<_> = Reader::new(file.chars()).collect();
        assert!(format!("{entries:?}").len() < 1000);
        assert_eq!(entries.last().unwrap().line, 2);
    }
}
