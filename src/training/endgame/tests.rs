//! Slips and their reasons, the end of a try, and the opponent's choices.

use arbiter::{
    game::Game,
    notation::{fen, san},
};

use super::{Aim, Judge, Standing, answer};

fn game(position: &str, moves: &str) -> Game {
    let mut game = Game::new(fen::parse(position).unwrap());
    for text in moves.split_whitespace() {
        game.play(san::parse_in_game(&game, text).unwrap()).unwrap();
    }
    game
}

#[test]
fn a_slip_is_told_with_its_reason() {
    use Aim::*;
    let judge = Judge::default();
    for (aim, position, mv, reason) in [
        (Win, "7k/8/3Q4/4K3/8/8/8/8 w - - 0 1", "Qg6", "Qg6 is stalemate"),
        (Win, "8/8/8/4k3/8/8/8/1K1Q4 w - - 0 1", "Qd4+", "answers Kxd4, which takes your queen."),
        (Win, "8/1P6/8/8/8/8/8/k6K w - - 0 1", "b8=N", "leaves too little to mate with"),
        (Win, "8/8/8/8/8/6k1/P7/7K w - - 0 1", "a3", "steps into the square of the pawn on a3"),
        (
            Win,
            "8/8/3k4/8/3K4/8/3P4/8 w - - 0 1",
            "Kc3",
            "a draw: Black answers Kc5, which takes the opp",
        ),
        (
            Win,
            "4k3/8/8/8/1P6/8/2K5/8 w - - 0 1",
            "Kc3",
            "key squares. Kb3 would have kept the win.",
        ),
        (Win, "8/2k5/K7/P7/8/8/8/8 w - - 0 1", "Kb5", "The win was gone"),
        (
            Draw,
            "7k/8/8/1p4K1/8/8/8/8 w - - 0 1",
            "Kg4",
            "b4, which leaves the king outside the square",
        ),
        (Draw, "8/8/4p3/4k3/8/8/4K3/8 w - - 0 1", "Kd2", "which reaches a key square"),
        (
            Draw,
            "8/8/8/8/3k4/4p3/4K3/8 w - - 0 1",
            "Kd1",
            "a loss: Black answers Kd3, which takes the opp",
        ),
        (
            Draw,
            "8/4k3/4P3/3K4/8/8/8/8 b - - 0 1",
            "Kd8",
            "White answers Kd6, which takes the opposition",
        ),
    ] {
        let (Standing::Slipped(super::Slip { text, .. }) | Standing::Failed(text)) =
            aim.standing(&game(position, mv), false, &judge)
        else {
            panic!("{mv} passes in {position}")
        };
        assert!(text.contains(reason), "{text}");
    }
}

#[test]
fn a_search_finds_a_slip_where_there_is_no_table() {
    let (position, judge) = ("8/ppp5/6k1/PPP5/8/8/8/7K w - - 0 1", Judge::default());
    assert_eq!(Aim::Win.standing(&game(position, "b6"), false, &judge), Standing::Open);
    let standing = Aim::Win.standing(&game(position, "a6"), false, &judge);
    assert!(
        matches!(standing, Standing::Slipped(it) if it.text.ends_with("b6 would have kept the win."))
    );
}

#[test]
fn a_slow_move_passes_until_the_fifty_moves_are_up() {
    let standing = |clock: u32| {
        let position = format!("8/8/8/4k3/8/8/3K4/7R w - - {clock} 60");
        Aim::Win.standing(&game(&position, "Kc1"), false, &Judge::default())
    };
    assert_eq!(standing(0), Standing::Open);
    assert_eq!(
        standing(99),
        Standing::Failed("Black claims a draw by the fifty-move rule.".into())
    );
}

#[test]
fn a_win_ends_with_a_safe_queen_and_a_draw_with_the_last_move() {
    let judge = Judge::default();
    let promoted = game("8/1P6/8/8/8/8/8/k6K w - - 0 1", "b8=Q");
    assert_eq!(Aim::Win.standing(&promoted, false, &judge), Standing::Reached);
    let held = game("8/8/4p3/4k3/8/8/4K3/8 w - - 0 1", "Ke3");
    assert_eq!(Aim::Draw.standing(&held, false, &judge), Standing::Open);
    assert_eq!(Aim::Draw.standing(&held, true, &judge), Standing::Reached);
}

#[test]
fn the_opponent_resists_and_keeps_its_pawn() {
    let judge = Judge::default();
    let answered = |position| {
        let game = game(position, "");
        san::write(game.position(), answer(&game, None, &judge).unwrap())
    };
    // Kh8 would be mated at once.
    assert_eq!(answered("6k1/8/6K1/8/8/8/8/R7 b - - 0 1"), "Kf8");
    let guarded = answered("8/8/8/3kp3/8/4K3/8/8 b - - 0 1");
    assert!(["e4", "Ke6", "Kd6"].contains(&guarded.as_str()), "{guarded}");
}

#[test]
fn a_promotion_to_rook_and_minor_piece_against_rook_is_a_slip_unless_it_wins_by_force() {
    let judge = Judge::default();
    let standing = |position, mv| Aim::Win.standing(&game(position, mv), false, &judge);
    for mv in ["d8=N", "d8=B"] {
        let standing = standing("8/3PK1k1/8/8/8/8/2r5/5R2 w - - 0 1", mv);
        let is_named = |text: &str| text.contains("turns the win into a draw");
        assert!(matches!(&standing, Standing::Slipped(it) if is_named(&it.text)), "{standing:?}");
    }
    // The knight forks king and rook.
    assert_eq!(standing("8/1r1P1k2/8/8/8/8/8/K5R1 w - - 0 1", "d8=N+"), Standing::Open);
}
