//! Reads each sentence back, and checks what it says with another library's idea of the board.

use std::collections::BTreeMap;

use arbiter::{
    bot::{Bot, Limits, Line, Situation},
    engine::{Move, Position},
    notation::{fen, san},
};
use cozy_chess::{self as cozy, BitBoard, Board, Color, GameStatus, Piece, Square};

const NAMES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const VALUES: [i32; 6] = [1, 3, 3, 5, 9, 100];

fn board(position: &Position) -> Board {
    fen::write(position).parse().unwrap()
}

fn value(board: &Board, square: Square) -> i32 {
    VALUES[board.piece_on(square).unwrap() as usize]
}

fn lead(board: &Board, side: Color) -> i32 {
    let sum = |side| board.colors(side).into_iter().map(|it| value(board, it)).sum::<i32>();
    sum(side) - sum(!side)
}

fn attacks(board: &Board, from: Square, without: BitBoard) -> BitBoard {
    let blockers = board.occupied() - without;
    match board.piece_on(from).unwrap() {
        Piece::Pawn => cozy::get_pawn_attacks(from, board.color_on(from).unwrap()),
        Piece::Knight => cozy::get_knight_moves(from),
        Piece::Bishop => cozy::get_bishop_moves(from, blockers),
        Piece::Rook => cozy::get_rook_moves(from, blockers),
        Piece::Queen => {
            cozy::get_bishop_moves(from, blockers) | cozy::get_rook_moves(from, blockers)
        }
        Piece::King => cozy::get_king_moves(from),
    }
}

/// The squares of the pieces that words name, each of which must be there.
fn named(words: &str, board: &Board, victim: Color) -> Vec<Square> {
    let words: Vec<&str> = words.split([' ', ',', ':', '.']).collect();
    let piece = |at: usize| match words[at..] {
        ["the", "king", ..] => Some(board.king(victim)),
        ["the", name, "on", square, ..] => {
            let square = square.parse().unwrap();
            assert_eq!(NAMES[board.piece_on(square).unwrap() as usize], name);
            Some(square)
        }
        _ => None,
    };
    (0..words.len()).filter_map(piece).collect()
}

/// Checks a sentence about a line from `start`, and gives the kind of its claim. `base` is the
/// position from which material is counted.
fn check(text: &str, base: &Position, start: &Position, line: &[Move]) -> &'static str {
    let mut positions = vec![*start];
    for &mv in line {
        positions.push(positions[positions.len() - 1].play(mv).unwrap());
    }
    let boards: Vec<Board> = positions.iter().map(board).collect();
    let (attacker, victim) = (boards[0].side_to_move(), !boards[0].side_to_move());

    // The moves quoted are the start of the line.
    let (head, clause) = text.split_once(": ").unwrap_or(("", text));
    let words: Vec<&str> =
        clause.split(' ').map(|word| word.trim_end_matches([',', '.'])).collect();
    let mut plies = 0;
    for (at, word) in words.iter().enumerate() {
        let is_move = word.starts_with("O-O")
            || word.len() > 1
                && word.contains(char::is_numeric)
                && word.contains(char::is_alphabetic);
        if is_move && (at == 0 || words[at - 1] != "on") {
            assert_eq!(*word, san::write(&positions[plies], line[plies]));
            plies += 1;
        }
    }
    if text.starts_with("The engine expects") {
        return "line";
    }
    let (before, after) = (&boards[plies - 1], &boards[plies]);
    if let Some((_, moves)) = head.split_once("mate in ") {
        assert!(after.status() == GameStatus::Won && after.side_to_move() == victim);
        assert_eq!(moves.parse(), Ok(plies.div_ceil(2)));
        return "mate";
    }

    // The attacker is ahead after a reply, or where the line ends.
    let ahead = |ply: usize| lead(&boards[ply], attacker) > lead(&board(base), attacker);
    assert!((plies..boards.len()).any(|ply| ahead(ply) && (ply % 2 == 0 || ply == line.len())));

    let to: Square = line[plies - 1].to().to_string().parse().unwrap();
    let sees = |board, from, target| attacks(board, from, BitBoard::EMPTY).has(target);
    let is_loose =
        |square| before.colors(victim).into_iter().all(|guard| !sees(before, guard, square));
    let loose = head.ends_with("undefended").then(|| named(head, before, victim)[0]);
    assert!(loose.is_none_or(is_loose));
    let says = |verb| words.contains(&verb);
    if says("takes") {
        assert_eq!(loose.unwrap_or_else(|| named(clause, before, victim)[0]), to);
        assert_eq!(before.color_on(to), Some(victim));
        assert!(!says("undefended") || is_loose(to));
        if head.ends_with("losing exchange") {
            let won = board(base).piece_on(to).unwrap() as usize;
            assert!(words[3] == NAMES[won] && VALUES[won] < value(before, to));
            return "exchange";
        }
        return "capture";
    }
    if says("promotes") {
        assert!(
            before.pieces(Piece::Pawn).has(line[plies - 1].from().to_string().parse().unwrap())
        );
        assert_ne!(after.piece_on(to), Some(Piece::Pawn));
        return "promotion";
    }
    let (own, targets): (Vec<Square>, Vec<Square>) = (named(clause, after, victim).into_iter())
        .chain(loose)
        .partition(|&square| after.color_on(square) == Some(attacker));
    let by = own.first().copied().unwrap_or(to);
    assert!(sees(after, by, targets[0]));
    if says("forks") || head.ends_with("a fork") {
        assert!(targets.len() > 1 && targets.iter().all(|&target| sees(after, by, target)));
        return "fork";
    }
    if says("uncovers") {
        assert!(by != to && !sees(before, by, targets[0]));
        return "discovery";
    }
    let [front, behind] = targets[..] else { panic!("no claim is recognised") };
    assert!(!sees(after, by, behind) && attacks(after, by, front.bitboard()).has(behind));
    assert_eq!(says("pins"), value(after, front) < value(after, behind));
    assert_ne!(says("pins"), says("skewers"));
    if says("pins") { "pin" } else { "skewer" }
}

#[test]
fn every_sentence_is_true_on_the_board() {
    let (mut random, mut bot) = (fastrand::Rng::with_seed(6), Bot::new(1));
    let mut search = |position| -> Option<Line> {
        bot.choose(&Situation::new(position), &Limits::nodes(800)).lines.pop()
    };
    let mut kinds = BTreeMap::<_, usize>::new();
    for _ in 0..30 {
        let mut before = Position::start();
        for _ in 0..90 {
            let Some(best) = search(before) else { break };
            let played = *random.choice(before.legal_moves().iter()).unwrap();
            let after = before.play(played).unwrap();
            let Some(reply) = search(after) else { break };
            let text = super::mistake(&before, played, &reply, Some(&best)).text;
            println!(
                "{} {played:?} {:?} {:?} {text}",
                fen::write(&before),
                reply.moves,
                best.moves
            );
            let kind = if text.starts_with("This misses") {
                check(&text, &before, &before, &best.moves)
            } else {
                check(&text, &before, &after, &reply.moves)
            };
            *kinds.entry(kind).or_default() += 1;
            before = if random.u8(..3) == 0 { after } else { before.play(best.moves[0]).unwrap() };
        }
    }
    println!("{kinds:?}");
    assert_eq!(kinds.len(), 9, "a kind of sentence never came up: {kinds:?}");
}
