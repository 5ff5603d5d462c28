//! How games end: by rule, by claim and by the players' word.

use arbiter::{
    engine::Color,
    game::{Claim, Game},
};

use crate::support::{START, game, play};

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 ";

fn standing(game: &Game) -> String {
    game.outcome().map_or("*".to_owned(), |outcome| format!("{} {outcome}", outcome.score()))
}

#[test]
fn endings_by_rule() {
    for (fen, moves, expected) in [
        (START, "f3 e5 g4 Qh4#", "0-1 Black wins by checkmate"),
        ("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7", "1/2-1/2 Draw by stalemate"),
        ("7k/8/8/8/8/8/1p6/K6N w - -", "Kxb2", "1/2-1/2 Draw by insufficient material"),
        ("7k/8/8/8/8/8/1q6/K7 w - -", "", "1/2-1/2 Draw by dead position"),
        ("7k/P7/8/8/8/8/8/K7 w - -", "a8=N", "1/2-1/2 Draw by insufficient material"),
        (START, &SHUFFLE.repeat(4), "1/2-1/2 Draw by fivefold repetition"),
        (START, &(SHUFFLE.repeat(3) + "Nf3 Nf6 Ng1"), "*"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 148 90", "Rb1", "*"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 149 90", "Rb1", "1/2-1/2 Draw by the 75-move rule"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 149 90", "Ra8#", "1-0 White wins by checkmate"),
        ("7k/8/6K1/8/8/8/7P/R7 w - - 149 90", "h3", "*"),
        ("7k/8/6K1/8/8/8/n7/R7 w - - 149 90", "Rxa2", "*"),
    ] {
        let game = game(fen, moves);
        assert_eq!(standing(&game), expected, "{moves} in {fen}");
        assert_eq!(game.check_running().is_ok(), expected == "*");
    }
}

#[test]
fn material_is_insufficient_only_when_no_mate_can_be_built() {
    for (black, white, drawn) in [
        ("k7", "7K", true),
        ("k7", "B6K", true),
        ("k7", "5N1K", true),
        ("k7", "2B1B2K", true),
        ("kb6", "2B4K", true),
        ("k7", "2BB3K", false),
        ("k1b5", "2B4K", false),
        ("k7", "2NN3K", false),
        ("kn6", "2N4K", false),
        ("k7", "2R4K", false),
    ] {
        let game = game(&format!("{black}/8/8/8/8/8/8/{white} w - -"), "");
        assert_eq!(game.outcome().is_some(), drawn, "{white} against {black}");
    }
}

#[test]
fn threefold_repetition_is_claimed_not_imposed() {
    let mut game = game(START, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    assert!(!game.claim(Claim::ThreefoldRepetition));
    play(&mut game, "Ng8");
    assert_eq!((standing(&game), game.claims()), ("*".into(), vec![Claim::ThreefoldRepetition]));
    assert!(!game.claim(Claim::FiftyMoves));
    assert!(game.claim(Claim::ThreefoldRepetition));
    assert_eq!(standing(&game), "1/2-1/2 Draw by threefold repetition");
    assert_eq!(game.claims(), []);
}

#[test]
fn a_lost_castling_right_makes_a_new_position() {
    let shuffle = "Rh2 Kd8 Rh1 Ke8 ";
    let claims = |rights, times| {
        game(&format!("4k3/8/8/8/8/8/8/4K2R w {rights} -"), &shuffle.repeat(times)).claims().len()
    };
    assert_eq!([claims("-", 2), claims("K", 2), claims("K", 3)], [1, 0, 1]);
}

#[test]
fn fifty_moves_are_claimed_from_the_hundredth_half_move() {
    let mut game = game("7k/8/8/8/8/8/8/R3K3 w - - 98 90", "Ra2");
    assert_eq!(game.claims(), []);
    play(&mut game, "Kg8");
    assert!(game.claim(Claim::FiftyMoves));
    assert_eq!(standing(&game), "1/2-1/2 Draw by the fifty-move rule");
}

#[test]
fn players_may_end_a_game_once() {
    let mut resigned = game(START, "e4");
    resigned.resign(Color::White).unwrap();
    assert_eq!(standing(&resigned), "0-1 Black wins by resignation");
    assert_eq!(resigned.agree_draw().unwrap_err().code(), "game-over");
    let mv = resigned.position().legal_moves()[0];
    assert_eq!(resigned.play(mv).unwrap_err().code(), "game-over");

    let mut agreed = game(START, "e4");
    agreed.agree_draw().unwrap();
    assert_eq!(standing(&agreed), "1/2-1/2 Draw by agreement");
    assert!(game(START, "f3 e5 g4 Qh4#").resign(Color::Black).is_err());
}

#[test]
fn resigning_to_a_side_that_cannot_mate_is_a_draw() {
    use arbiter::{engine::Color, notation::pgn};
    let resigned = |side| {
        let mut game = crate::support::game("4k3/8/8/8/8/8/8/3QK3 w - - 0 1", "");
        game.resign(side).unwrap();
        crate::support::read(pgn::write(&game)).result().unwrap().to_string()
    };
    assert_eq!(resigned(Color::White), "Draw by resignation, since the other side cannot mate");
    assert_eq!(resigned(Color::Black), "White wins by resignation");
    let stored = "[ArbiterEnding \"resignation\"][FEN \"4k3/8/8/8/8/8/8/3QK3 w - -\"] 0-1";
    assert_eq!(
        crate::support::read(stored).result().unwrap().to_string(),
        "Black wins by resignation"
    );
}
