//! Positions from which a side cannot mate.

use std::fs;

use arbiter::{
    engine::{Color, Position},
    game::Ending,
    notation::fen,
};
use fastrand::Rng;

use crate::support::{START, game, movetext, names, play, position, read};

const WALL: &str = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -";

#[test]
fn a_dead_position_is_named_with_its_reason_and_its_pieces() {
    for (fen, reason, squares) in [
        (
            WALL,
            "The pawns are locked for good, and neither side can ever give mate past them.",
            "a5 c5 e5 g5 a4 c4 e4 g4",
        ),
        // Each bishop is on the colour of its own pawns.
        (
            "4kb2/8/8/p1p1p1p1/P1P1P1P1/8/8/4KB2 b - -",
            "The pawns are locked",
            "a5 c5 e5 g5 a4 c4 e4 g4",
        ),
        (
            "7k/8/8/8/8/8/1q6/K7 w - -",
            "White's only move is the king from a1 to b2. Playing on can end only in too few pieces",
            "a1",
        ),
        ("k7/8/1Q6/8/8/8/6r1/7K w - -", "", ""),
        ("k7/2Q5/8/8/8/8/7P/6rK w - -", "Playing on can end only in stalemate, so neither", "h1"),
    ] {
        let why = position(fen).why_dead();
        let said = why.map(|it| it.to_string()).unwrap_or_default();
        assert!(said.contains(reason) && said.is_empty() == reason.is_empty(), "{fen}: {said}");
        assert_eq!(why.map(|it| names(it.squares())).unwrap_or_default(), squares, "{fen}");
    }
}

#[test]
fn a_way_through_keeps_the_game_alive() {
    for fen in [
        START,
        // A bishop can take a pawn; a king can walk round; a pawn can take en passant.
        "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3 w - -",
        "4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w - -",
        "4k3/8/1p6/pPp1p1p1/P1P1P1P1/8/8/4K3 w - a6",
    ] {
        assert_eq!(position(fen).why_dead(), None, "{fen}");
    }
}

#[test]
fn the_move_that_locks_the_position_ends_the_game() {
    let mut game = game("4k3/8/8/p1p1p1p1/P1P1P3/6P1/8/4K3 w - -", "Kd1 Kd8");
    assert_eq!(game.outcome(), None);
    play(&mut game, "g4");
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.ending().code(), outcome.score()), ("dead-position", "1/2-1/2"));
    assert_eq!(outcome.to_string(), "Draw by dead position");
    assert!(game.check_running().is_err() && game.why_no_mate().is_some());
    game.set_ends_when_dead(false);
    play(&mut game, "Ke8");
    assert_eq!(game.outcome(), None);
}

#[test]
fn a_side_that_cannot_mate_does_not_win_on_time_or_by_resignation() {
    // White's only move takes the queen.
    let fen = "7k/8/8/8/8/8/1q5P/K7 w - -";
    for (loser, score) in [(Color::White, "1/2-1/2"), (Color::Black, "1-0")] {
        let (mut flagged, mut resigned) = (game(fen, ""), game(fen, ""));
        flagged.run_out_of_time(loser).unwrap();
        resigned.resign(loser).unwrap();
        for game in [flagged, resigned] {
            assert_eq!(game.result().unwrap().score(), score);
            let why = game.why_no_mate().map(|it| it.to_string());
            assert_eq!(why.is_some_and(|it| it.contains("Black can never")), loser == Color::White);
        }
    }
}

#[test]
fn a_record_that_plays_on_from_a_dead_position_is_read_whole() {
    let game = read(format!("[FEN \"{WALL} 0 1\"]\n\n1. Kd1 Kd8 2. Kc1 0-1"));
    assert_eq!(movetext(&game), "1. Kd1 Kd8 2. Kc1 0-1");
    let game = read(format!("[FEN \"{WALL} 0 1\"]\n\n1. Kd1 1/2-1/2"));
    assert_eq!(game.result().unwrap().ending(), Ending::DeadPosition);
}

/// Chains of blocked pawns, with kings and a few pieces anywhere.
fn nearly_locked(rng: &mut Rng) -> Option<Position> {
    let mut rows = [['1'; 8]; 8];
    let row = rng.usize(2..6);
    for file in (rng.usize(..2)..8).step_by(rng.usize(1..3)) {
        let row = row + usize::from(rng.u8(..4) == 0);
        (rows[row - 1][file], rows[row][file]) = ('p', 'P');
    }
    let extra = (0..rng.usize(..4)).map(|_| char::from(*rng.choice(b"BbBbBbPpNnr").unwrap()));
    for piece in Vec::from_iter(extra.chain(['K', 'k'])) {
        rows[rng.usize(..8)][rng.usize(..8)] = piece;
    }
    let squeezed = |row: [char; 8]| {
        (2..=8)
            .rev()
            .fold(String::from_iter(row), |it, n| it.replace(&"1".repeat(n), &n.to_string()))
    };
    fen::parse(&format!("{} {} - -", rows.map(squeezed).join("/"), ["w", "b"][rng.usize(..2)])).ok()
}

#[test]
fn no_random_play_mates_from_a_position_ruled_hopeless() {
    let (mut rng, mut rulings) = (Rng::with_seed(5), 0);
    for _ in 0..4000 {
        let Some(start) = nearly_locked(&mut rng) else { continue };
        let hopeless = Color::ALL.map(|side| start.why_no_mate(side).is_some());
        if hopeless == [false; 2] {
            continue;
        }
        rulings += 1;
        let mut now = start;
        for _ in 0..300 {
            let next = Vec::from_iter(now.legal_moves().iter().map(|&mv| now.play(mv).unwrap()));
            let mates = next.iter().any(Position::is_checkmate);
            assert!(!mates || !hopeless[now.turn() as usize], "{}", fen::write(&start));
            now = rng.choice(next).unwrap_or(start);
        }
    }
    assert!(rulings > 50, "only {rulings} positions were tried");
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_public_test_positions_get_no_false_ruling() {
    let text = fs::read_to_string("../shared/data/endings/can-mate.txt").unwrap();
    let (mut dead, mut found) = (0, 0);
    for line in text.lines() {
        // Some lines stop after the side to move.
        let fields = Vec::from_iter(line.split(' ').chain(["-", "-"]).take(5));
        let (answer, position) = (fields[0], position(&fields[1..].join(" ")));
        for (side, letter) in Color::ALL.into_iter().zip(['W', 'B']) {
            assert!(!answer.contains(letter) || position.why_no_mate(side).is_none(), "{line}");
        }
        dead += usize::from(answer == "--");
        found += usize::from(position.why_dead().is_some());
    }
    assert!(found * 10 >= dead * 7, "{found} of {dead}");
}
