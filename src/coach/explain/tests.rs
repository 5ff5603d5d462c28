use arbiter::notation::fen;

use super::*;

const LEVEL: Score = Score::Centipawns(0);

fn read(position: &Position, score: Score, text: &str) -> Line {
    let mut position = *position;
    let mut step = |word| {
        let mv = san::parse(&position, word).unwrap();
        position = position.play(mv).unwrap();
        mv
    };
    Line { score, moves: text.split_whitespace().map(&mut step).collect() }
}

fn scored(position: &Position, text: &str) -> Line {
    let moves = text.split_whitespace().count().div_ceil(2) as i32;
    read(position, if text.ends_with('#') { Score::Mate(moves) } else { LEVEL }, text)
}

fn sentence(position: &str, played: &str, refutation: &str, best: &str) -> Explanation {
    let before = fen::parse(position).unwrap();
    let played = san::parse(&before, played).unwrap();
    let refutation = scored(&before.play(played).unwrap(), refutation);
    mistake(&before, played, &refutation, Some(&scored(&before, best)))
}

#[test]
fn each_kind_of_mistake_has_its_sentence() {
    for (position, played, refutation, text) in [
        (
            "3q2k1/8/8/8/8/5N2/8/4K3 w - -",
            "Ne5",
            "Qa5+ Kf1 Qxe5 Kg1",
            "This leaves the knight on e5 undefended: Qa5+ forks it and the king.",
        ),
        (
            "4r1k1/8/8/8/8/5N2/8/6K1 w - -",
            "Ne5",
            "Rxe5 Kf2",
            "This leaves the knight on e5 undefended: Rxe5 takes it.",
        ),
        (
            "6k1/8/3p4/4p3/8/8/8/4R1K1 w - -",
            "Rxe5",
            "dxe5 Kf2",
            "This is a losing exchange: it wins a pawn, but dxe5 takes the rook on e5.",
        ),
        (
            "6k1/8/3p4/8/3P4/8/8/4R1K1 w - -",
            "Re5",
            "dxe5 dxe5 Kf7",
            "This loses material: dxe5 takes the rook on e5 at a profit.",
        ),
        (
            "r2k4/1b6/8/3N4/8/8/7P/4K3 b - -",
            "Ke8",
            "Nc7+ Kd7 Nxa8 Bxa8",
            "This allows a fork: Nc7+ attacks the king and the rook on a8.",
        ),
        (
            "3qk3/8/8/8/8/8/P7/R4K2 b - -",
            "Qe7",
            "Re1 Qxe1+ Kxe1 Kd7",
            "This allows a pin: Re1 pins the queen on e7 to the king.",
        ),
        (
            "4q3/8/8/3k4/8/8/8/R4K2 b - -",
            "Ke5",
            "Re1+ Kd4 Rxe8 Kd5",
            "This allows a skewer: Re1+ skewers the king and the queen on e8.",
        ),
        (
            "2q3k1/8/8/8/8/3B4/8/3R2K1 b - -",
            "Qd8",
            "Bh7+ Kxh7 Rxd8 Kg6",
            "This allows a discovered attack: Bh7+ uncovers the rook on d1, which attacks the queen on d8.",
        ),
        ("r5k1/5ppp/8/8/8/8/8/4R1K1 b - -", "Ra2", "Re8#", "This allows mate in 1: Re8#."),
        ("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7", "", "This is stalemate, and so a draw."),
        // An even trade, and a line that stops before the recapture, win nothing.
        (
            "6k1/8/3p4/4n3/8/5N2/8/6K1 w - -",
            "Nxe5",
            "dxe5 Kf2",
            "The engine expects 1... dxe5 2. Kf2.",
        ),
        ("6k1/8/2n5/8/3P4/5N2/8/6K1 w - -", "Ne5", "Nxe5", "The engine expects 1... Nxe5."),
    ] {
        assert_eq!(sentence(position, played, refutation, "").text, text);
    }
}

#[test]
fn what_was_missed_is_told_when_it_matters_more() {
    let mate = sentence("2r3k1/5ppp/8/8/8/8/4R3/4R1K1 w - -", "Kf2", "Kf8", "Re8+ Rxe8 Rxe8#");
    assert_eq!(mate.text, "This misses mate in 2: 1. Re8+ Rxe8 2. Rxe8#.");
    let fork = sentence("r3k3/8/8/3N4/8/8/7P/4K3 w - -", "h3", "Kd7", "Nc7+ Kd7 Nxa8 Kc6");
    assert_eq!(fork.text, "This misses a fork: Nc7+ attacks the king and the rook on a8.");
    assert_eq!(
        Vec::from_iter(fork.squares.into_iter().map(|it| it.to_string())),
        ["d5", "c7", "a8", "e8"]
    );
}

#[test]
fn a_threat_is_something_concrete() {
    let threat = |position: &str, text| {
        let position = fen::parse(position).unwrap();
        threat(&position, &scored(&position, text)).map(|it| it.text)
    };
    let mate = threat("6k1/8/5q2/2b5/8/8/3PPPPP/3QKB2 b - -", "Qxf2#");
    assert_eq!(mate.unwrap(), "Black threatens Qxf2#.");
    let capture = threat("4r1k1/8/8/4N3/8/8/8/6K1 b - -", "Rxe5 Kf2");
    assert_eq!(capture.unwrap(), "Black threatens Rxe5, taking the knight on e5.");
    assert_eq!(threat("6k1/8/3p4/4n3/8/5N2/8/6K1 w - -", "Nxe5 dxe5"), None);
}

#[test]
fn an_idea_names_no_piece_and_no_square() {
    for (position, text, hint) in [
        ("r3k3/8/8/3N4/8/8/7P/4K3 w - -", "Nc7+ Kd7 Nxa8", "Look for a fork."),
        ("6k1/5ppp/8/8/8/8/8/4R1K1 w - -", "Re8#", "Look for mate in 1."),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "O-O", "Think about castling."),
        (
            "4r1k1/8/8/4N3/8/8/8/6K1 w - -",
            "Nf3",
            "Something of yours is attacked: move it to safety.",
        ),
        (
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
            "Nf3",
            "Bring a new piece into play.",
        ),
    ] {
        let position = fen::parse(position).unwrap();
        assert_eq!(idea(&position, &scored(&position, text)), hint);
    }
}
