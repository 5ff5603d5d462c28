//! Properties that hold throughout seeded random games.

use std::collections::BTreeSet;

use arbiter::{
    engine::{Board, Color, Move, Piece, Position, Role, Square},
    notation::{
        fen,
        san::{self, typing},
        uci,
    },
};
use fastrand::Rng;

/// Calls `visit` with each position of `games` games, every other one Chess960, and the move
/// about to be played in it.
fn wander(seed: u64, games: usize, mut visit: impl FnMut(&Position, Option<Move>)) {
    let mut rng = Rng::with_seed(seed);
    for game in 0..games {
        let number = if game % 2 == 0 { 518 } else { rng.u16(..960) };
        let mut position = Position::chess960(number).unwrap();
        for ply in 0..200 {
            let moves = position.legal_moves();
            // Left to chance, kings and rooks lose their rights long before they could castle.
            let keeps_rights = |mv: &Move| !matches!(mv.role(), Role::King | Role::Rook);
            let is_rare = |mv: &Move| mv.wing().is_some() || mv.is_en_passant();
            let liked: Vec<Move> = match rng.u8(..4) {
                0 => moves.into_iter().filter(is_rare).collect(),
                _ => Vec::new(),
            };
            let patient: Vec<Move> =
                moves.into_iter().filter(|mv| ply < 70 && keeps_rights(mv)).collect();
            let mv = [&liked[..], &patient, &moves].into_iter().find_map(|set| rng.choice(set));
            visit(&position, mv.copied());
            let Some(&mv) = mv else { break };
            position = position.play(mv).unwrap();
        }
    }
}

#[test]
fn legal_moves_equal_those_of_cozy_chess() {
    // The judge plays the game itself, so that a fault in making moves shows too.
    let mut judge = cozy_chess::Board::default();
    let (mut castles, mut en_passants, mut promotions) = (0, 0, 0);
    wander(1, 400, |position, next| {
        let fen = fen::write_shredder(position);
        if (position.move_number(), position.turn()) == (1, Color::White) {
            judge = cozy_chess::Board::from_fen(&fen, true).unwrap();
        }
        let mut theirs = Vec::new();
        judge.generate_moves(|moves| {
            theirs.extend(moves.into_iter().map(|mv| mv.to_string()));
            false
        });
        let mut ours: Vec<_> =
            position.legal_moves().into_iter().map(uci::write_chess960).collect();
        theirs.sort();
        ours.sort();
        assert_eq!(ours, theirs, "{fen}");
        assert_eq!(position.checkers().len(), judge.checkers().len() as usize, "{fen}");
        assert!(fen.split(' ').take(3).eq(format!("{judge:#}").split(' ').take(3)), "{fen}");
        assert_eq!(position.halfmove_clock().min(100), judge.halfmove_clock().into(), "{fen}");

        let Some(mv) = next else { return };
        judge.play(uci::write_chess960(mv).parse().unwrap());
        castles += usize::from(mv.wing().is_some());
        en_passants += usize::from(mv.is_en_passant());
        promotions += usize::from(mv.promotion().is_some());
    });
    assert!(castles.min(en_passants).min(promotions) >= 20, "{castles} {en_passants} {promotions}");
}

#[test]
fn chess960_numbers_equal_those_of_cozy_chess() {
    for number in 0..960 {
        let theirs = format!("{:#}", cozy_chess::Board::chess960_startpos(number.into()));
        assert_eq!(fen::write_shredder(&Position::chess960(number).unwrap()), theirs);
    }
    assert_eq!(Position::chess960(960), None);
}

#[test]
fn a_position_refuses_exactly_the_moves_that_are_not_legal() {
    let mut codes = BTreeSet::new();
    wander(2, 12, |position, _| {
        let mut found = BTreeSet::new();
        for (from, piece) in position.board().pieces() {
            let to_move = piece.color() == Some(position.turn());
            for to in Square::all().filter(|&to| to_move || to == Square::D4) {
                let may_promote = piece.role() == Role::Pawn && matches!(to.rank(), 0 | 7);
                let promotions = Role::ALL.into_iter().filter(|_| may_promote).map(Some);
                for promotion in promotions.chain([None]) {
                    match position.find_move(from, to, promotion) {
                        Ok(mv) => {
                            assert_eq!((mv.from(), mv.promotion()), (from, promotion));
                            assert!(mv.to() == to || mv.castling_rook() == Some(to));
                            found.insert(uci::write_chess960(mv))
                        }
                        Err(refusal) => codes.insert(refusal.code()),
                    };
                }
            }
            assert_eq!(position.why_no_moves(from).is_some(), position.moves_from(from).is_empty());
        }
        let legal = position.legal_moves().into_iter().map(uci::write_chess960).collect();
        assert_eq!(found, legal, "{}", fen::write(position));
    });
    for code in ["pinned", "still-in-check", "en-passant-expired", "castling-through-check"] {
        assert!(codes.contains(code), "the games never met {code}");
    }
}

/// The rules of the exercise board again, in plain arithmetic, for a piece that was just placed.
fn may_move(board: &Board, from: Square, to: Square) -> bool {
    let Some(piece) = board.piece_at(from) else { return false };
    let (dx, dy) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    let steps = dx.abs().max(dy.abs());
    let target = board.piece_at(to);
    let colors = piece.color().zip(target.and_then(Piece::color));
    let captures = colors.is_some_and(|(ours, theirs)| ours != theirs);
    let southbound = piece.color().map_or(from.rank() >= 6, |color| color == Color::Black);
    let ahead = if southbound { -dy } else { dy };
    let (straight, diagonal) = (dx == 0 || dy == 0, dx.abs() == dy.abs());
    let fits = match piece.role() {
        Role::Pawn if captures => ahead == 1 && diagonal,
        Role::Pawn => dx == 0 && (ahead == 1 || ahead == 2 && !board.has_moved(from)),
        Role::Knight => (dx * dy).abs() == 2,
        Role::Bishop => diagonal,
        Role::Rook => straight,
        Role::Queen => straight || diagonal,
        Role::King => steps == 1,
    };
    let is_empty = |step| {
        board.piece_at(from.offset(dx.signum() * step, dy.signum() * step).unwrap()).is_none()
    };
    fits && (target.is_none() || captures)
        && (piece.role() == Role::Knight || (1..steps).all(is_empty))
}

#[test]
fn the_exercise_board_refuses_exactly_what_its_rules_forbid() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        let mut board = Board::new();
        let crowding = rng.u8(1..9);
        for square in Square::all() {
            let role = rng.choice(Role::ALL).unwrap();
            let [white, black] = Color::ALL.map(|color| Piece::new(color, role));
            let piece = rng.choice([white, black, Piece::colorless(role)]).unwrap();
            let place = if rng.bool() { Board::place } else { Board::place_moved };
            if rng.u8(..10) < crowding {
                place(&mut board, piece, square).unwrap();
            }
        }
        for (from, to) in Square::all().flat_map(|from| Square::all().map(move |to| (from, to))) {
            let mut after = board;
            let allowed = after.move_piece(from, to).is_ok();
            assert_eq!(allowed, may_move(&board, from, to), "{from}{to} on {board:?}");
            assert_eq!(after == board, !allowed);
        }
    }
}

#[test]
fn fen_reads_back() {
    wander(4, 60, |position, _| {
        for text in [fen::write(position), fen::write_shredder(position)] {
            assert_eq!(fen::parse(&text).as_ref(), Ok(position), "{text}");
        }
    });
}

#[test]
fn every_move_reads_back_from_san_and_from_coordinates() {
    wander(5, 20, |position, _| {
        for mv in &position.legal_moves() {
            for text in [san::write(position, mv), uci::write(mv), uci::write_chess960(mv)] {
                assert_eq!(san::parse(position, &text), Ok(mv), "{}", fen::write(position));
            }
        }
    });
}

#[test]
fn a_move_stays_a_candidate_while_it_is_typed() {
    wander(6, 10, |position, next| {
        let Some(mv) = next else { return };
        for text in [san::write(position, mv), uci::write(mv)] {
            for typed in (1..=text.len()).map(|end| &text[..end]) {
                let candidates = typing::candidates(position, typed);
                assert!(candidates.contains(&mv), "{typed} of {text} in {}", fen::write(position));
            }
        }
    });
}
