//! Rows of puzzles as spreadsheets and people write them.

use arbiter::notation::puzzle::{Columns, Puzzle};
use proptest::prelude::*;

const FEN: &str = "6k1/p4ppp/8/8/8/8/8/4R1K1 b - - 0 1";

fn read(line: &str) -> Puzzle {
    Columns::default().row(line).puzzle().expect(line)
}

#[test]
fn quotes_spaces_and_empty_fields_are_read_with_every_separator() {
    for separator in [",", ";", "\t"] {
        for (line, id) in [
            ("x|FEN|a7a6 e1e8|900||||mate", "x"),
            ("|FEN|a7a6 e1e8|900||||mate|", ""),
            (r#""é|""b"""|"FEN"|"a7a6 e1e8"|"900"|""|""|""|"mate""#, r#"é|"b""#),
            (r#" x | "FEN" | a7a6 e1e8 | 900 | "|" | | | "mate" "#, "x"),
        ] {
            let puzzle = read(&line.replace('|', separator).replace("FEN", FEN));
            assert_eq!(puzzle.id, id.replace('|', separator));
            assert_eq!((puzzle.rating, puzzle.themes), (Some(900), vec!["mate".to_owned()]));
        }
    }
}

#[test]
fn an_open_quote_spoils_only_its_own_row() {
    assert!(Columns::default().row(&format!("\"x,{FEN},a7a6 e1e8")).puzzle().is_err());
    assert_eq!(read(&format!("y,{FEN},a7a6 e1e8")).id, "y");
}

#[test]
fn a_written_row_is_quoted_where_needed_and_read_back() {
    let mut puzzle = Puzzle::from_text(FEN, "a7a6 e1e8", true).unwrap();
    puzzle.id = r#"a,"b""#.into();
    let row = puzzle.row(500, "x,y");
    assert_eq!(row, format!(r#""a,""b""",{FEN},a7a6 e1e8,,500,0,0,,"x,y","#));
    assert_eq!(read(&row), puzzle);
}

proptest! {
    #[test]
    fn any_line_can_be_split(line in "[\u{FEFF}\u{A0}aé\",; \t\r\n]{0,12}") {
        prop_assert!(Columns::default().row(&line).puzzle().is_err());
    }
}
