//! No input makes a parser panic.

use arbiter::{
    engine::{Coords, Square, perft},
    notation::{
        fen,
        san::{self, MoveError, typing},
        setup::{Reader, Statement},
        text,
    },
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::support::{START, position, run};

const POSITIONS: [&str; 4] = [
    START,
    "r3k2r/pP1pqpb1/bn2pnp1/2pPN3/1p2P3/1PN2Q1p/2PBBPPP/R3K2R w KQkq c6 0 2",
    "1rk3r1/8/8/8/8/2q5/1p3q2/R1q1N2K b gb - 0 1",
    "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1",
];

fn read_as_everything(text: &str) {
    let _ = text.parse::<Square>().map_err(|error| error.to_string());
    read_as_fen(text);
    read_as_move(text);
    read_as_setup(text);
}

fn read_as_fen(text: &str) {
    match fen::parse(text) {
        Ok(position) => {
            assert_eq!(fen::parse(&fen::write(&position)), Ok(position));
            perft(&position, 2);
            for (from, _) in position.board().pieces() {
                position.why_no_moves(from);
                Square::all().for_each(|to| drop(position.find_move(from, to, None)));
            }
            for castle in ["O-O", "O-O-O"] {
                let _ = san::parse(&position, castle);
            }
        }
        Err(error) => assert!(error.to_string().ends_with('.')),
    }
}

fn read_as_move(text: &str) {
    for position in POSITIONS.map(position) {
        match san::parse(&position, text) {
            Ok(mv) => assert!(typing::candidates(&position, text).contains(&mv)),
            Err(MoveError::Ambiguous { choices, .. }) => {
                assert!(choices.iter().all(|choice| san::parse(&position, choice).is_ok()));
            }
            Err(error) => assert!(error.to_string().ends_with('.')),
        }
        typing::candidates(&position, text);
        typing::candidates_on_board(&position.board(), text);
        let _ = typing::parse_on_board(&position.board(), text).map_err(|error| error.to_string());
    }
}

fn read_as_setup(text: &str) {
    run(text).1.iter().for_each(|verdict| drop(verdict.message()));
    let is_title = |statement| matches!(statement, Statement::Title(_));
    assert!(
        !Reader::continuing(text.chars(), Coords::RowCol).any(|entry| is_title(entry.statement))
    );
}

/// Up to `most` of the tokens, which `|` parts, run together.
fn soup(tokens: &'static str, most: usize) -> impl Strategy<Value = String> {
    vec(select(tokens.split('|').collect::<Vec<_>>()), 0..=most).prop_map(|tokens| tokens.concat())
}

/// FENs that are well formed, though few could arise in a game.
fn wild_fen() -> impl Strategy<Value = String> {
    let men = vec((select(b"PPPpppNnBbRRrrQq".to_vec()), 0..64usize), 0..20);
    let king = || prop_oneof![0..8usize, 56..64usize, 0..64usize];
    let rest = " [wb] (-|[KQkqA-Ha-h]{1,6}) (-|[a-h][1368]) (0|149|4294967295) (0|4294967295)";
    (men, king(), king(), rest).prop_map(|(men, white, black, rest)| {
        let mut squares = [b'1'; 64];
        for (letter, at) in men.into_iter().chain([(b'K', white), (b'k', black)]) {
            squares[at] = letter;
        }
        let ranks: Vec<_> = squares.chunks(8).map(String::from_utf8_lossy).collect();
        ranks.join("/") + &rest
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn arbitrary_text(text in "(?s).{0,40}|[ -~]{0,8}") {
        read_as_everything(&text);
    }

    #[test]
    fn arbitrary_bytes(bytes in vec(any::<u8>(), 0..60)) {
        read_as_everything(&text::decode(&bytes));
    }

    #[test]
    fn well_formed_fens(text in wild_fen()) {
        read_as_fen(&text);
    }

    #[test]
    fn damaged_fens(
        fen in select(&POSITIONS[..]),
        at in 0..30usize,
        from_end: bool,
        cut in 0..3usize,
        patch in soup("/| |-|–|0|1|8|9|K|k|P|q|H|e3|i9|é|99999999999", 2),
    ) {
        let at = if from_end { fen.len() - at } else { at };
        read_as_fen(&[&fen[..at], &patch, &fen[(at + cut).min(fen.len())..]].concat());
    }

    #[test]
    fn near_moves(text in "[KQRBNPkbn♞]?[a-iB]?[0-9]?[-x:]?[a-iB][0-9](=?[QNKPqb])?[+#]?") {
        read_as_move(&text);
    }

    #[test]
    fn move_soup(text in soup("b|B|K|N|e|c6|b8|1|0|O|-|x|=|(|Q|+|ep|e.p.| |♔|×|–|é|999999", 5)) {
        read_as_move(&text);
    }

    #[test]
    fn setup_soup(
        start in select(&["", "white king e1 white rook h1 black king e8 white pawn a7\n"][..]),
        text in soup(
            "move |move e1 |turn white |turn black |coords |xy1 |rowcol |king |pawn |queen |white |\
             black |moved |w |q|0 |1 |2 |7 |8|-|->|to |+|a7 |a8 |g1 |e8 |i9|(|)|,|.|#|/|\n|\n|\r|é|\
             \u{FEFF}|99999999999999999999 ",
            30,
        ),
    ) {
        read_as_setup(&[start, &text].concat());
    }
}
