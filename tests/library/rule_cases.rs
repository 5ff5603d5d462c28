//! Mistakes that other chess programs have made.

use arbiter::{
    engine::{Color, Fault, Square},
    game::{Claim, Ending},
    notation::{
        fen::{self, FenError},
        san::{self, MoveError},
        uci,
    },
};

use crate::support::{game, movetext, position, read};

fn as_uci(fen: &str, text: &str) -> String {
    uci::write(san::parse(&position(fen), text).unwrap())
}

fn as_san(fen: &str, text: &str) -> String {
    let position = position(fen);
    san::write(&position, san::parse(&position, text).unwrap())
}

#[test]
fn a_pinned_pawn_gives_no_en_passant_right_to_spoil_a_repetition() {
    let moves = "d5 Kd1 Kh8 Ke1 Kg8 Kd1 Kh8 Ke1 Kg8";
    let pinned = game("4r1k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1", moves);
    assert_eq!(pinned.claims(), [Claim::ThreefoldRepetition]);
    assert_eq!(game("r5k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1", moves).claims(), []);
}

#[test]
fn a_lone_knight_can_mate_against_a_pawn_but_not_against_a_queen() {
    assert!(position("6k1/7p/8/8/8/8/8/1N2K3 b - - 0 1").has_mating_material(Color::White));
    assert!(!position("6k1/7q/8/8/8/8/8/1N2K3 b - - 0 1").has_mating_material(Color::White));
}

#[test]
fn knight_against_bishop_goes_on_but_bishops_of_one_colour_draw() {
    assert_eq!(game("4k1b1/8/8/8/8/8/8/1N2K3 w - - 0 1", "").outcome(), None);
    let outcome = game("4k1b1/8/8/8/8/8/8/1B2K3 w - - 0 1", "").outcome().unwrap();
    assert_eq!(outcome.ending(), Ending::InsufficientMaterial);
}

#[test]
fn mate_on_the_hundredth_half_move_wins() {
    let game = game("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "Ra8#");
    assert_eq!(game.outcome().unwrap().score(), "1-0");
    assert_eq!(game.claims(), []);
}

#[test]
fn a_pinned_piece_needs_no_disambiguation_but_may_have_it() {
    for text in ["b1c3", "Nc3", "Nbc3"] {
        assert_eq!(as_san("4r1k1/8/8/8/8/8/4N3/1N2K3 w - - 0 1", text), "Nc3");
    }
}

#[test]
fn three_queens_need_both_file_and_rank() {
    let fen = "6k1/8/8/8/Q7/8/8/Q2Q3K w - - 0 1";
    assert_eq!(as_san(fen, "a1d4"), "Qa1d4");
    let Err(MoveError::Ambiguous { choices, .. }) = san::parse(&position(fen), "Qad4") else {
        panic!("Qad4 fits two queens");
    };
    assert_eq!(choices, ["Qa1d4", "Q4d4"]);
}

#[test]
fn letter_case_tells_the_b_pawn_from_the_bishop() {
    let fen = "4k3/8/8/8/2p5/1P6/8/4KB2 w - - 0 1";
    assert_eq!(as_uci(fen, "bxc4"), "b3c4");
    assert_eq!(as_uci(fen, "Bxc4"), "f1c4");
}

#[test]
fn rook_takes_rook_ends_both_castling_rights() {
    let game = game("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "Rxh8+");
    assert_eq!(fen::write(game.position()), "r3k2R/8/8/8/8/8/8/R3K3 b Qq - 0 1");
}

#[test]
fn a_chess960_rook_cannot_castle_away_from_shielding_its_king() {
    let shielded = position("7k/8/8/8/8/8/8/qRK5 w B - 0 1");
    let error = san::parse(&shielded, "O-O-O").unwrap_err();
    assert_eq!(error.to_string(), "The king cannot castle onto c1: the queen on a1 attacks it.");
    let game = game("7k/8/8/8/8/8/8/1RK5 w B - 0 1", "O-O-O");
    assert_eq!(game.position().king(Color::White), Square::C1);
    assert_eq!(fen::write(game.position()), "7k/8/8/8/8/8/8/2KR4 b - - 1 1");
}

#[test]
fn castling_has_two_coordinate_forms() {
    let fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    let mv = san::parse(&position(fen), "O-O").unwrap();
    assert_eq!([uci::write(mv), uci::write_chess960(mv)], ["e1g1", "e1h1"]);
    assert_eq!([as_san(fen, "e1g1"), as_san(fen, "e1h1")], ["O-O", "O-O"]);
}

#[test]
fn a_fen_needs_no_counters() {
    let position = position("4k3/8/8/8/8/8/4P3/4K3 w - -");
    assert_eq!(fen::write(&position), "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
}

#[test]
fn the_side_not_to_move_may_not_be_in_check() {
    let Err(FenError::Impossible(invalid)) = fen::parse("k7/8/8/8/8/8/8/R3K3 w - - 0 1") else {
        panic!("the position is impossible");
    };
    assert_eq!(invalid.faults(), [Fault::CheckOutOfTurn(Color::Black, Square::A1.into())]);
}

#[test]
fn zeros_castle() {
    let game = game("r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1", "0-0 0-0-0");
    assert_eq!(fen::write(game.position()), "2kr4/8/8/8/8/8/8/5RK1 w - - 2 2");
}

#[test]
fn numbering_holds_when_black_moves_first() {
    let number = |moves| san::number(game("4k3/8/8/8/8/8/4P3/4K3 b - - 0 12", moves).position());
    assert_eq!([number(""), number("Kd7"), number("Kd7 e4")], ["12...", "13.", "13..."]);
}

#[test]
fn castling_with_zeros_is_no_result() {
    let game = read("[FEN \"r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1\"]\n\n1. 0-0 0-0-0 0-1");
    assert_eq!(movetext(&game), "1. O-O O-O-O 0-1");
}

#[test]
fn comments_hide_semicolons_and_brackets_and_variations_nest() {
    let game = read("1. e4 {a; b (c} e5 ({x} 1... c5 2. Nf3 (2. c3)) 2. Nf3 {y} {z} *");
    let expected = "1. e4 {a; b (c} 1... e5 ({x} 1... c5 2. Nf3 (2. c3)) 2. Nf3 {y z} *";
    assert_eq!(movetext(&game), expected);
}

#[test]
fn export_is_not_shifted_when_black_moves_first() {
    let game = game("4k3/8/8/8/8/8/4P3/4K3 b - - 0 12", "Kd7 e4");
    assert_eq!(movetext(&game), "12... Kd7 13. e4 *");
}

#[test]
fn a_lone_knight_wins_on_time_against_a_pawn_but_not_against_a_queen() {
    let flagged = |fen| {
        let mut game = game(fen, "");
        game.run_out_of_time(Color::Black).unwrap();
        game.outcome().unwrap()
    };
    assert_eq!(flagged("6k1/7p/8/8/8/8/8/1N2K3 b - - 0 1").to_string(), "White wins on time");
    assert_eq!(flagged("6k1/7q/8/8/8/8/8/1N2K3 b - - 0 1").score(), "1/2-1/2");
}
