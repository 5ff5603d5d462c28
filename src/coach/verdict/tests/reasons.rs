//! The main reason for a quiet move, good or bad.

use super::*;

/// The theme must be the reason itself, and the squares among those that it marks.
#[track_caller]
fn is_explained(position: &str, played: &str, theme: Theme, words: &str, squares: &str) {
    let reason = verdict(position, played).whole();
    let (text, marked) = (reason.text.to_string(), reason.actors | reason.victims);
    assert!(reason.theme == Some(theme) && text.contains(words), "{:?}: {text}", reason.theme);
    for square in squares.split_whitespace() {
        assert!(marked.contains(square.parse().unwrap()), "{square} in {marked:?}: {text}");
    }
}

#[test]
fn a_guard_that_is_abandoned_blocked_or_driven_off_is_the_reason() {
    is_explained(
        "rn1q1rk1/pbpp1pb1/1p1n2p1/3PN2p/5B2/2NQ1B2/PPP2PPP/R4RK1 b - - 0 12",
        "f6",
        Theme::AbandonsGuard,
        "The f-pawn was guarding the pawn on g6",
        "g6",
    );
    is_explained(
        "3r2k1/pp3pp1/6np/8/3P4/P6P/1P3PP1/2BR2K1 w - - 0 20",
        "Bd2",
        Theme::AbandonsGuard,
        "On d2 the bishop cuts the rook off from the pawn on d4: now Rxd4",
        "d4",
    );
    is_explained(
        "rnb1kb1r/5ppp/2pp1n2/pp6/P3P3/1BN2N2/1PPP1PPP/R1B1K2R b KQkq - 0 9",
        "bxa4",
        Theme::DrivesOffDefender,
        "the knight on c3, a defender of the pawn on e4",
        "e4",
    );
}

#[test]
fn a_tactic_is_not_hidden_behind_a_blander_reason() {
    is_explained(
        "rn2kbnr/1b4pp/3ppp2/p7/1q1BP3/2NB1N2/RPP1QPPP/5RK1 w kq - 0 15",
        "Bb5+",
        Theme::TrappedPiece,
        "Ra4, which traps the queen on b4",
        "b4",
    );
    is_explained(
        "q4rk1/p4pbp/1p2pnp1/2rb4/8/1P2P3/PB1NBPPP/1R1Q1RK1 w - - 2 17",
        "Bf3",
        Theme::Skewer,
        "Ba3, which skewers the rook on c5 and the rook on f8",
        "f8",
    );
}

#[test]
fn an_attack_that_a_trade_answers_is_no_threat_and_no_pin() {
    for (position, played) in [
        ("r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - - 0 11", "Bxf6"),
        ("6k1/pp3pp1/4p2p/2r5/8/1P2P2P/P4PP1/R3R1K1 w - - 0 25", "Rac1"),
        ("r2q1rk1/pp3ppp/2n1pn2/8/8/2N1PN2/PP3PPP/R2Q1RK1 w - - 0 12", "Qxd8"),
    ] {
        let reason = verdict(position, played).reason;
        let text = reason.text.to_string();
        assert!(
            text.contains("trade") && !text.contains("threat") && !text.contains("pins"),
            "{text}"
        );
    }
}

#[test]
fn a_line_is_not_cleared_while_a_pawn_stands_on_it() {
    let position = "rn1q1rk1/1p2bpp1/p1pp1n1p/4p2b/PPB1P3/B1NP1N1P/2P2PP1/R2Q1RK1 w - - 2 11";
    let text = verdict(position, "b5").whole().text.to_string();
    assert!(!text.contains("clears"), "{text}");
}

#[test]
fn rook_endings_are_explained_by_their_methods() {
    use Theme::*;
    for (position, played, theme, words, squares) in [
        ("1K1k4/1P6/8/8/8/8/r7/2R5 w - -", "Rd1+", LucenaBridge, "a file further", "b7"),
        ("1K6/1P2k3/8/8/8/8/r7/3R4 w - -", "Rd4", LucenaBridge, "builds a bridge", "d4"),
        ("8/1P2k3/8/1K6/3R4/8/8/1r6 w - -", "Rb4", LucenaBridge, "completes the bridge", "b4"),
        ("4k3/7R/8/3KP3/8/8/8/r7 b - -", "Ra6", Philidor, "cannot come forward", "d5"),
        ("4k3/7R/1r2P3/3K4/8/8/8/8 b - -", "Rb1", Philidor, "check from behind", "e6"),
        ("8/8/3k4/6K1/6P1/8/r7/5R2 w - -", "Re1", KingCutOff, "along the e-file", "g4"),
        (
            "8/8/4R3/6K1/3k3P/8/8/5r2 w - - 4 53",
            "Rd6+",
            KingCutOff,
            "was cutting the king off",
            "e5 e6",
        ),
        (
            "8/5pk1/6p1/3r3p/P6P/6P1/5PK1/R7 w - -",
            "a5",
            OutsidePassedPawn,
            "draw the king away",
            "a5",
        ),
        (
            "8/4kp2/3r2p1/7p/P6P/4K1P1/5P2/3R4 w - -",
            "Rxd6",
            PawnEnding,
            "outside passed pawn on a4",
            "a4",
        ),
    ] {
        is_explained(position, played, theme, words, squares);
    }
}

#[test]
fn a_piece_move_is_told_with_where_it_leads() {
    use Theme::*;
    for (position, played, theme, words) in [
        (
            "r2q1rk1/1p2bppp/p2pb3/4p3/4P3/2N5/PPP1BPPP/R2Q1RK1 w - -",
            "Nd5",
            Outpost,
            "no pawn can attack it",
        ),
        ("r2q1rk1/pp2bppp/3p4/4p3/4P3/8/PPP2PPP/R2QRNK1 w - -", "Ne3", PieceRoute, "d5"),
        (
            "r2q1rk1/1p2bppp/p2pbn2/4p1B1/4P3/2N5/PPP1BPPP/R2Q1RK1 w - -",
            "Bxf6",
            Trade,
            "helps White: Black's knight was guarding the outpost on d5",
        ),
        ("r4rk1/pp3ppp/4p3/8/8/4P3/PP3PPP/3R1RK1 w - -", "Rd7", SeventhRank, "attacks the pawn on"),
        ("6k1/pp4pp/1b3p2/8/3p4/8/PP3PPP/4NK2 w - -", "Nd3", Blockade, "the passed pawn on d4"),
    ] {
        is_explained(position, played, theme, words, "");
    }
}

#[test]
fn a_pawn_move_is_told_with_its_target() {
    use Theme::*;
    let dragon = "r2q1rk1/pp1bppbp/2np1np1/8/3NP3/2N1BP2/PPPQ2PP/2KR1B1R w - -";
    for (position, played, theme, words) in [
        (
            "r1bqrnk1/1p2bppp/p1p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/1R3RK1 w - -",
            "b4",
            MinorityAttack,
            "weak pawn on the c-file",
        ),
        (
            "r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - -",
            "Rab1",
            MinorityAttack,
            "prepares b4",
        ),
        (START, "e4 e6 d4 d5 e5 c5", PawnChain, "the base of the pawn chain on d4"),
        (dragon, "g4", PawnStorm, "against the king"),
        (
            "rn1qk2r/pp2bppp/2pp1n2/4p2b/2B1P3/2NP1N1P/PPP2PP1/R1BQ1RK1 w kq - 0 8",
            "a4",
            Prevention,
            "a retreat on a2",
        ),
    ] {
        is_explained(position, played, theme, words, "");
    }
}

#[test]
fn a_pin_that_wins_the_piece_is_not_hidden_behind_an_open_file() {
    let position = "r3kbnr/3q1ppp/8/3p4/p2PpP2/2B3PN/P2NQ2P/2KR3R b kq - 1 17";
    is_explained(position, "Rb8", Theme::Pin, "the bishop on c3", "c3");
    is_explained(START, "d4", Theme::Centre, "a share of the centre", "d4");
}

#[test]
fn a_tactic_that_is_not_there_is_not_named() {
    for (position, played, untrue) in [
        ("1k1r4/pp5p/2b1Qpp1/q3p3/P6N/2P1b3/2P2PPP/1R4K1 w - - 0 19", "Qxc6", "fork"),
        ("3qbr2/4brpk/4p3/1p1pP2p/2pP1P2/PpP3PP/1P2N1KN/R2Q4 b - - 1 33", "g6", "h4, which starts"),
        (
            "r1bqk1nr/ppp1b2p/2np1p2/6P1/2BPPp2/5N2/PPP3P1/RNBQ1RK1 b kq - 0 8",
            "fxg5",
            "opens the diagonal",
        ),
        ("2kr3r/1pp2ppp/p2bbn2/q7/3B4/P1N5/1PP1BPPP/R3QRK1 w - - 3 16", "Rd1", "Greek gift"),
    ] {
        let text = verdict(position, played).whole().text.to_string();
        assert!(!text.contains(untrue), "{text}");
    }
}

#[test]
fn the_greek_gift_is_told_with_its_follow_up_and_only_where_it_works() {
    let works = "rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ - 0 7";
    for played in ["Bxh7+", "O-O"] {
        is_explained(works, played, Theme::GreekGift, "7... Kxh7 8. Ng5+", "h7 g5");
    }
    let fails = "r1bq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R2QK2R w KQ - 0 8";
    assert!(!verdict(fails, "Bxh7+").reason.themes.contains(&Theme::GreekGift));
}
