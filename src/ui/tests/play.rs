//! Two people play a game.

use arbiter::engine::Square;

use super::driver::Driver;
use crate::ui::{activity::Offer, commands::keymap::rebindable};

const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const PROMOTION: &str = "8/4P3/8/8/8/k7/8/K7 w - - 0 1";

#[test]
fn the_first_move_is_enter_up_up_enter() {
    let mut driver = Driver::new();
    driver.shows("White to move").press("Enter").shows("Pawn on e2: e4, e3");
    driver.press("Up Up Enter").shows("1. e4").shows("Black to move");
    assert_eq!(driver.piece(Square::E4), "white pawn");
}

#[test]
fn captures_are_marked_apart_from_quiet_moves() {
    let mut driver = Driver::new();
    driver.play("Nf3 e5").choose("f3").shows("Knight on f3: xe5, g5, d4, h4, g1");
    driver.shows("(♟)").shows("›♞‹");
    assert_eq!(driver.text().matches('●').count(), 4);
}

#[test]
fn a_refusal_marks_the_piece_to_blame_and_changes_nothing() {
    let mut driver = Driver::new();
    let before = driver.play("e4 e5 d3 Nf6 Nc3 Bb4").fen();
    driver.choose("c3 d5").shows("Illegal move").shows("!♝!");
    driver.shows("The knight on c3 is pinned to its king by the bishop on b4.");
    assert_eq!(driver.fen(), before);
    driver.press("Left").shows("!♝!").press("Esc").lacks("!♝!");
}

#[test]
fn a_piece_with_no_move_says_why() {
    Driver::new().choose("a1").shows("!♟!").shows("!♞!");
    let mut driver = Driver::new();
    driver.choose("e7").shows("White");
    assert_eq!(driver.app.cx.hand.held, None);
}

#[test]
fn choosing_another_own_piece_picks_it_up_unless_it_is_in_the_way() {
    Driver::new().choose("e2 g1").shows("Knight on g1: f3, h3");
    Driver::new().choose("g1 e2").shows("Blocked path");
}

#[test]
fn the_king_castles_two_squares_or_onto_its_rook() {
    for squares in ["e1 g1", "e1 h1"] {
        let mut driver = Driver::at(CASTLING);
        driver.choose(squares).shows("White castles kingside.");
        assert_eq!(driver.piece(Square::F1), "white rook");
    }
}

#[test]
fn a_pawn_becomes_what_is_chosen() {
    for (keys, piece) in
        [("Enter", "queen"), ("Right Enter", "rook"), ("n", "knight"), ("q", "queen")]
    {
        let mut driver = Driver::at(PROMOTION);
        driver.choose("e7 e8").shows("Promote to").press(keys);
        assert_eq!(driver.piece(Square::E8), format!("white {piece}"));
        assert_eq!(driver.outside, [""; 0]);
    }
    assert_eq!(Driver::at(PROMOTION).choose("e7 e8").press("Esc").fen(), PROMOTION);
    Driver::at(PROMOTION).press("/ e 8 Enter").shows("Promote to");
}

#[test]
fn mate_is_named_and_can_be_taken_back_and_redone() {
    let mut driver = Driver::new();
    driver.play("f3 e5 g4 qh4").shows("Black wins by checkmate").shows("+♚+");
    driver.choose("a2").shows("over").press("u").shows("Black to move").lacks("Qh4#");
    driver.press("U").shows("Black wins by checkmate");
}

#[test]
fn check_and_captures_are_shown() {
    let mut driver = Driver::new();
    driver.play("e4 d5 exd5 a5 Bb5").shows("Black is in check from the bishop on b5.");
    driver.shows("White ♟ +1");
}

#[test]
fn a_draw_is_claimed_or_agreed_and_a_side_resigns() {
    let mut driver = Driver::new();
    driver.press("d").lacks("Claim").press("Enter").shows("Draw by agreement").press("u");
    driver.play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8").shows("may be claimed");
    driver.press("d Enter").shows("Draw by threefold repetition").press("u");
    driver.press("R Enter").shows("Black wins by resignation");
    driver.press("?").lacks("claim or agree");
}

#[test]
fn typing_marks_candidates_and_never_guesses() {
    let mut driver = Driver::new();
    driver.press("/ n").shows("Nf3").shows("Nc3");
    assert_eq!(driver.text().matches('●').count(), 4);
    let mut driver = Driver::at("4k3/8/8/8/8/8/8/1N2KN2 w - - 0 1");
    driver.press("/ n d 2 Enter").shows("Nbd2").shows("Nfd2").shows("White to move");
    driver.press("q Esc");
    assert_eq!(driver.outside, [""; 0]);
}

#[test]
fn stepping_shows_earlier_positions_and_keeps_the_moves() {
    let mut driver = Driver::new();
    let end = driver.play("e4 e5 Nf3").fen();
    assert_eq!(driver.press("Home . . ,").piece(Square::E5), "empty");
    assert_eq!(driver.shows("Nf3").press("End").fen(), end);
}

#[test]
fn arrows_follow_the_screen_when_the_board_is_flipped() {
    let mut driver = Driver::new();
    driver.shows("a b c d e f g h").press("f").shows("h g f e d c b a").press("Down Right");
    assert_eq!(driver.app.cx.hand.cursor, Square::D3);
}

#[test]
fn tab_visits_movable_pieces_and_then_destinations() {
    let mut driver = Driver::new();
    assert_eq!(driver.press("Tab Tab Tab Tab").app.cx.hand.cursor, Square::B1);
    assert_eq!(driver.press("Enter Tab").app.cx.hand.cursor, Square::A3);
    assert_eq!(driver.press("Shift-Tab").app.cx.hand.cursor, Square::C3);
}

#[test]
fn a_new_game_asks_first() {
    let mut driver = Driver::new();
    driver.play("e4").press("n Esc").shows("1. e4").press("n Enter").lacks("1. e4");
}

#[test]
fn the_help_lists_what_works() {
    let mut driver = Driver::new();
    driver.press("?").shows("Undo, redo").shows("Flip the board").lacks("Reload");
}

#[test]
fn ctrl_c_quits_from_anywhere() {
    for keys in ["q", "Ctrl-C", "/ Ctrl-C", "o Ctrl-C", "? q", "/ Alt-q"] {
        assert_eq!(Driver::new().press(keys).outside, ["Quit"], "{keys}");
    }
}

#[test]
fn a_key_that_cannot_act_says_why() {
    let mut drivers =
        [Driver::new(), Driver::on_file("rook a1"), Driver::new(), Driver::new(), Driver::new()];
    drivers[2].press("p").click_on("Solve puzzles");
    drivers[3].press("p").click_on("is it legal");
    drivers[4].press("p Enter Enter");
    for mut driver in drivers {
        let idle =
            Vec::from_iter(rebindable().filter(|it| driver.app.offers(it.action) != Offer::Yes));
        assert!(idle.len() > 5);
        for binding in idle {
            assert!(
                driver.press("Esc").press(binding.keys.split(' ').next().unwrap()).notice.is_some(),
                "{binding:?}"
            );
        }
    }
    Driver::new()
        .press("V")
        .shows("No puzzle is being solved.")
        .press("r")
        .shows("No file is open.");
}
