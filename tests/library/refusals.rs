//! The sentence, reason code and blamed squares of every refusal.

use arbiter::{
    engine::{Board, Coords, Position, Refusal, Role, Square},
    notation::{
        san::{self, MoveError, typing},
        setup::Verdict,
    },
};

use crate::support::{START, game, last_verdict, names, position, run, square};

/// `code [blamed squares] sentence`, once the kind and the other conventions have been checked.
fn describe(refusal: &Refusal) -> String {
    let verdict = match refusal.code() {
        "off-board" => "out-of-board",
        "blocked" | "occupied" | "castling-blocked" => "blocked-path",
        _ => "illegal-move",
    };
    assert_eq!(refusal.verdict(), verdict);
    for coords in [Coords::Names, Coords::Xy0, Coords::Xy1, Coords::RowCol] {
        let message = refusal.message(coords);
        assert!(refusal.squares().into_iter().all(|at| message.contains(&coords.label(at))));
    }
    let row = format!("| `{}` | `{verdict}` |", refusal.code());
    assert!(include_str!("../../docs/rules.md").contains(&row), "docs/rules.md lacks {row}");
    format!("{} [{}] {refusal}", refusal.code(), names(refusal.squares()))
}

/// Each line is an attempt, a colon, and the description of its refusal.
#[track_caller]
fn check_table(table: &str, attempt: impl Fn(&str) -> Option<Refusal>) {
    for line in table.trim().lines() {
        let (input, expected) = line.trim().split_once(": ").unwrap();
        let refusal = attempt(input).unwrap_or_else(|| panic!("{input} is not refused"));
        assert_eq!(describe(&refusal), expected, "{input}");
    }
}

fn refusal_in<T>(result: Result<T, MoveError>) -> Option<Refusal> {
    match result {
        Err(MoveError::Refused(refusal)) => Some(refusal),
        _ => None,
    }
}

/// An attempt is a typed move, or `from SQUARE` for a piece that cannot move at all.
#[track_caller]
fn in_game(fen: &str, table: &str) {
    let position = position(fen);
    check_table(table, |input| match input.strip_prefix("from ") {
        Some(name) => position.why_no_moves(square(name)),
        None => refusal_in(san::parse(&position, input)),
    });
}

/// An attempt is one more line of the setup file.
#[track_caller]
fn after_setup(file: &str, table: &str) {
    check_table(table, |line| match last_verdict(&format!("{file}\n{line}")) {
        Verdict::Refused(refusal, _) => Some(refusal),
        _ => None,
    });
}

#[test]
fn the_wrong_square_or_piece() {
    in_game(
        START,
        "
        e9: off-board [] e9 is off the board: files run from a to h and ranks from 1 to 8.
        e4e5: no-piece [] There is no piece on e4.
        Ndf3: no-piece [] White has no knight on the d-file.
        N3e5: no-piece [] White has no knight on rank 3.
        Bg1f3: wrong-piece [g1] The piece on g1 is a white knight, not a bishop.
        e7e5: not-your-turn [e7] It is White's turn, and the pawn on e7 is Black's.
        from b8: not-your-turn [b8] It is White's turn, and the knight on b8 is Black's.
        g1g1: no-move [g1] The knight on g1 has to leave its square to make a move.
    ",
    );
    in_game("4k3/8/8/8/8/8/4P3/4K3 b - -", "Qd4: no-piece [] Black has no queen.");
}

#[test]
fn the_wrong_shape_comes_before_a_blocked_path() {
    in_game(START, "
        c1c4: wrong-shape [c1] A bishop moves diagonally, and c1 to c4 is a straight line.
        c1d3: wrong-shape [c1] A bishop moves diagonally, and c1 to d3 is a knight's jump.
        a1c3: wrong-shape [a1] A rook moves along a rank or a file, and a1 to c3 is a diagonal.
        d1e4: wrong-shape [d1] A queen moves along a rank, a file or a diagonal, and d1 to e4 is 1 across and 3 up.
        g1g2: wrong-shape [g1] A knight jumps two squares one way and one to the side, and g1 to g2 is a straight line.
        e1e3: wrong-shape [e1] A king steps one square, and e1 to e3 is 2 squares.
        e2g4: wrong-shape [e2] A pawn steps straight ahead or captures one square diagonally, and e2 to g4 is 2 squares diagonally.
        Ne5: wrong-shape [b1 g1] A knight jumps two squares one way and one to the side, so it cannot reach e5 from b1 or g1.
    ");
}

#[test]
fn pawns() {
    in_game("4k3/1P6/8/3pP3/7p/2P4P/P7/4K3 w - -", "
        c2: pawn-backwards [c3] A pawn only moves forward, and c3 to c2 goes backwards.
        e5d5: pawn-sideways [e5] A pawn only moves forward, and e5 to d5 goes sideways.
        a5: pawn-too-far [a2] A pawn steps one square, or two on its first move, and a2 to a5 is 3 squares.
        c5: pawn-double-step [c3] The pawn on c3 has moved before, so it may step only one square.
        cxd4: pawn-nothing-to-capture [c3] The pawn on c3 moves diagonally only to capture, and d4 holds nothing it can take.
        exd6: en-passant-expired [d5] The pawn on d5 cannot be taken en passant now: that is allowed only right after a double step.
        h4: blocked [h4] The pawn on h4 is in the way, and a pawn cannot capture straight ahead.
        from h3: blocked [h4] The pawn on h3 is blocked by the pawn on h4.
        a4=Q: no-promotion [a2] The pawn on a2 cannot be promoted: that is only for a pawn reaching the last rank.
        b8=K: promotion-choice [b7] The pawn on b7 may become a queen, rook, bishop or knight, but not a king.
    ");
    let position = position("4k3/1P6/8/8/8/8/8/4K3 w - -");
    check_table(
        "b7b8: promotion-needed [b7] The pawn on b7 reaches the last rank and must become a queen, rook, bishop or knight.",
        |_| position.find_move(Square::B7, Square::B8, None).err(),
    );
}

#[test]
fn blocked_paths_name_the_first_piece() {
    in_game(START, "
        a1a8: blocked [a2] The pawn on a2 is in the way.
        Bc4: blocked [e2] The pawn on e2 is in the way.
        Ne2: blocked [e2] The pawn on e2 is in the way, and a piece cannot capture its own side.
        from c1: blocked [b2 d2] The bishop on c1 is blocked by the pawn on b2 and the pawn on d2.
        from d1: blocked [c2 d2 e2 c1 e1] The queen on d1 is blocked by the pieces on c2, d2, e2, c1 and e1.
    ");
}

#[test]
fn king_safety_comes_last() {
    in_game("4k3/8/8/8/1b6/2N3n1/5r2/4K3 w - -", "
        Nd5: pinned [b4] The knight on c3 is pinned to its king by the bishop on b4.
        from c3: pinned [b4] The knight on c3 is pinned to its king by the bishop on b4.
        Nc5: wrong-shape [c3] A knight jumps two squares one way and one to the side, and c3 to c5 is a straight line.
        Kd2: into-check [f2] The king cannot go to d2: the rook on f2 attacks it.
        Kf1: into-check [g3 f2] The king cannot go to f1: the knight on g3 and the rook on f2 attack it.
    ");
    in_game("4r1k1/8/8/b7/8/P7/R2p4/4K3 w - -", "
        Ra4: blocked [a3] The pawn on a3 is in the way.
        a4: still-in-check [e8 d2] The king on e1 would still be in check from the rook on e8 and the pawn on d2.
        Rxd2: still-in-check [e8] The king on e1 would still be in check from the rook on e8.
        Kxd2: into-check [a5] The king cannot take the pawn on d2: it is protected by the bishop on a5.
    ");
    in_game(
        "4r1k1/8/8/8/8/8/4K3/8 w - -",
        "Ke1: into-check [e8] The king cannot go to e1: the rook on e8 attacks it.",
    );
    in_game(
        "7k/5Q2/8/8/8/8/8/K7 b - -",
        "from h8: into-check [f7] The king on h8 has no safe square: the queen on f7 attacks every way out.",
    );
    in_game(
        "7k/8/8/K2pP2r/8/8/8/8 w - d6",
        "exd6: en-passant-exposes-king [h5] Capturing en passant would expose the king to the rook on h5.",
    );
    in_game(
        "4r2k/8/8/3pP3/8/8/8/4K3 w - d6",
        "exd6: pinned [e8] The pawn on e5 is pinned to its king by the rook on e8.",
    );
}

#[test]
fn castling() {
    in_game("4k3/8/8/8/8/8/8/4KB1R w - -", "
        O-O: castling-right-gone [e1] White can no longer castle kingside: the king on e1 or that rook has already moved.
        e1h1: castling-right-gone [e1] White can no longer castle kingside: the king on e1 or that rook has already moved.
        e1c1: castling-right-gone [e1] White cannot castle queenside: the king on e1 has no rook on that side.
    ");
    in_game(
        "r6r/4k3/8/8/8/8/8/4K3 b - -",
        "O-O: castling-right-gone [e7] Black can no longer castle kingside: the king on e7 has already moved.",
    );
    in_game(
        "4r1k1/8/8/8/8/8/8/RN2K2R w KQ -",
        "
        O-O-O: castling-blocked [b1] The king cannot castle: the knight on b1 is in the way.
        O-O: castling-in-check [e8] The king cannot castle out of check: the rook on e8 attacks it.
    ",
    );
    in_game("2r1k3/8/b7/8/8/8/8/R3K2R w KQ -", "
        Kg1: castling-through-check [a6] The king cannot castle through f1: the bishop on a6 attacks it.
        e1a1: castling-into-check [c8] The king cannot castle onto c1: the rook on c8 attacks it.
    ");
}

#[test]
fn the_exercise_board() {
    let file = "rook a1 knight a4 white rook h1 white king e1 pawn h4 white pawn c8 white pawn g7";
    after_setup(file, "
        bishop a4: occupied [a4] A knight already stands on a4.
        move a1 a4: blocked [a4] The knight on a4 is in the way, and only opposite colours capture each other.
        move h1 h4: blocked [h4] The pawn on h4 is in the way, and only opposite colours capture each other.
        black rook h1 h2: wrong-piece [h1] The piece on h1 is a white rook, not a black rook.
        move e1 g1: wrong-shape [e1] A king steps one square, and e1 to g1 is 2 squares.
        move g7 g8 queen: no-promotion [g7] The pawn on g7 cannot be promoted: the exercise board has no promotion.
    ");
    let board: Board = run(file).0.board();
    check_table(
        "c8: pawn-at-the-end [c8] The pawn on c8 has reached the edge, and a pawn only moves forward.",
        |name| board.why_no_moves(square(name)),
    );
    check_table("
        O-O: no-castling [] The exercise board has no castling.
        Qd4: no-piece [] There is no queen.
        e4: no-piece [] There is no pawn on the e-file.
        Rd4: wrong-shape [a1 h1] A rook moves along a rank or a file, so it cannot reach d4 from a1 or h1.
        g8=Q: no-promotion [g7] The pawn on g7 cannot be promoted: the exercise board has no promotion.
    ", |text| refusal_in(typing::parse_on_board(&board, text)));
}

#[test]
fn a_finished_game() {
    let game = game(START, "f3 e5 g4 Qh4#");
    check_table("a3: game-over [] The game is over: Black wins by checkmate.", |text| {
        refusal_in(san::parse_in_game(&game, text))
    });
}

#[test]
fn a_move_made_for_another_position() {
    let rook_move = san::parse(&position("4k3/8/8/8/8/8/8/R3K3 w - -"), "Ra5").unwrap();
    assert_eq!(rook_move.role(), Role::Rook);
    assert_eq!(Position::start().play(rook_move).unwrap_err().code(), "blocked");
    check_table(
        "4k3/8/8/8/8/8/8/Q3K3 w - -: wrong-piece [a1] That move was made for another position, not for the queen on a1.",
        |fen| position(fen).play(rook_move).err(),
    );
}
