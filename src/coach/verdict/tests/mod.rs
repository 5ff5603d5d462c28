mod reasons;

use std::sync::atomic::AtomicBool;

use arbiter::{
    bot::Bot,
    engine::{Position, Role},
    notation::{fen, san},
};

use super::*;
use crate::coach::{
    endings::king_and_pawn, hint, reason::Won, searcher::Searcher, sentence::Voice, theme::Theme,
};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn situation(position: &str, moves: &[&str]) -> Situation {
    let mut situation = Situation::new(fen::parse(position).unwrap());
    for word in moves {
        situation.play(san::parse(situation.position(), word).unwrap()).unwrap();
    }
    situation
}

fn with_analyst<T>(work: impl FnOnce(&mut Analyst) -> Result<T, SearchError>) -> T {
    work(&mut Analyst::new(&mut Searcher::for_the_coach(), &AtomicBool::new(false))).unwrap()
}

/// The verdict on the last of some moves.
fn verdict(position: &str, moves: &str) -> Verdict {
    let moves = Vec::from_iter(moves.split(' '));
    let situation = situation(position, &moves[..moves.len() - 1]);
    let mv = san::parse(situation.position(), moves[moves.len() - 1]).unwrap();
    with_analyst(|analyst| judge(analyst, &situation, mv, LONG_LOOK))
}

#[track_caller]
fn says(position: &str, moves: &str, theme: Theme, words: &str) {
    let reason = verdict(position, moves).whole();
    let text = reason.text.to_string();
    assert!(
        reason.themes.contains(&theme) && text.contains(words),
        "{moves}: {:?} {text}",
        reason.themes
    );
}

#[test]
fn an_allowed_tactic_is_named_with_what_it_wins() {
    use Theme::*;
    for (position, played, theme, words) in [
        (
            "4r1k1/5pp1/7p/8/8/5N2/5PPP/R5K1 w - -",
            "Ne5",
            HangingPiece,
            "leaves the knight on e5 undefended: Rxe5 wins it",
        ),
        (
            "r4k2/pp3ppp/8/3N4/8/8/PPP2PPP/6K1 b - -",
            "Ke8",
            Fork,
            "Nc7+, which forks the king and the rook on a8",
        ),
        (
            "3qk3/pp6/8/8/8/8/PP6/R4K2 b - -",
            "Qe7",
            Pin,
            "Re1, which pins the queen on e7 to the king",
        ),
        (
            "4q3/p7/8/3k4/8/8/P7/R4K2 b - -",
            "Ke5",
            Skewer,
            "Re1+, which skewers the king and the queen on e8",
        ),
        (
            "r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b - -",
            "Ra2",
            BackRankMate,
            "allows mate in 1: Re8#. The king is shut in",
        ),
        (
            "r1bqkb1r/2p2ppp/p2p1n2/1p6/3pP3/1B6/PPP2PPP/RNBQK2R w KQkq - 0 8",
            "Qxd4",
            TrappedPiece,
            "traps the bishop on b3",
        ),
        (
            "6r1/2qk1p2/2p1pn1p/3p4/1Q1P1br1/2P1BN2/P4P2/4RR1K w - - 2 25",
            "Bxf4",
            Overloading,
            "tied as it is to stopping mate on h4",
        ),
        ("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7", Stalemate, "This is stalemate"),
    ] {
        says(position, played, theme, words);
    }
}

#[test]
fn a_missed_tactic_is_shown_from_before_the_move() {
    let verdict = verdict("r3k3/7p/8/3N4/8/8/7P/4K3 w - -", "h3");
    let reason = verdict.whole();
    assert!(
        reason
            .text
            .to_string()
            .starts_with("This misses Nc7+, which forks the king and the rook on a8"),
        "{reason:?}"
    );
    assert!(reason.text.said(Voice::Words).starts_with("This misses knight to c7 (Nc7+), which"));
    assert_eq!((reason.is_missed, reason.line[0]), (true, verdict.best.moves[0]));
    assert_eq!(format!("{:?} {:?}", reason.actors, reason.victims), "{c7} {a8, e8}");
}

#[test]
fn a_capture_in_words_says_takes_once() {
    let reason = verdict(START, "e4 e5 Nf3 Qh4 a3").whole();
    let text = reason.text.said(Voice::Words);
    assert!(text.starts_with("This misses knight to h4 (Nxh4), which takes the"), "{text}");
}

#[test]
fn a_pawn_that_can_be_taken_back_is_not_won() {
    for moves in ["e4 d5 exd5", "e4 e6 d4 d5 e5 c5"] {
        assert_eq!(verdict(START, moves).whole().claims, [], "{moves}");
    }
}

#[test]
fn a_capture_that_should_have_waited_names_the_move_in_between() {
    says(
        "2k5/1R6/1Pp1p3/5P2/4K3/8/8/8 b - -",
        "Kxb7",
        Theme::Intermezzo,
        "exf5+, which comes in between",
    );
}

#[test]
fn a_move_does_not_miss_what_it_takes_itself() {
    let verdict =
        verdict("2kr3r/1pq2p2/2nbpn1p/1B1p4/3P2P1/2P1BN2/P1Q2PP1/4RRK1 b - - 0 18", "Rhg8");
    assert!(verdict.quality.grade().is_none() && !verdict.reason.is_missed, "{verdict:?}");
}

#[test]
fn a_mistake_that_loses_nothing_at_once_has_its_reason() {
    says(
        START,
        "e4 e5 Ke2",
        Theme::Castling,
        "gives up castling and leaves the king in the centre. It also blocks",
    );
    says(
        "2krr3/pp1bnpp1/4p2p/3p4/3P4/2PB1N2/PP3PPP/2KRR3 b - - 0 16",
        "f5",
        Theme::BackwardPawn,
        "the pawn on e6",
    );
}

#[test]
fn pawn_endings_are_explained_by_their_ideas() {
    let words = "This turns a win into a draw. It allows Kd7, which takes the opposition. Better was Ke6, which reaches a key square";
    says("4k3/8/8/4K3/4P3/8/8/8 w - -", "Kd5", Theme::WinToDraw, words);
    says("8/8/8/8/P4k2/8/8/7K b - -", "Kf3", Theme::RuleOfTheSquare, "turns a draw into a loss");
}

#[test]
fn king_and_pawn_against_king_is_exact() {
    let wins = |text: &str| {
        king_and_pawn::line(&fen::parse(text).unwrap()).unwrap().score != Score::Centipawns(0)
    };
    assert!(wins("4k3/8/4K3/4P3/8/8/8/8 w - -") && wins("4k3/8/4K3/4P3/8/8/8/8 b - -"));
    assert!(!wins("8/4k3/8/4K3/4P3/8/8/8 w - -") && wins("8/4k3/8/4K3/4P3/8/8/8 b - -"));
    assert!(!wins("k7/8/1K6/P7/8/8/8/8 w - -") && !wins("8/8/8/4p3/4k3/8/4K3/8 b - -"));
    // Every won line ends in a promotion that a search also finds winning, and no drawn one does.
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let mut squares = [' '; 64];
        for (piece, range) in [('K', 0..64), ('k', 0..64), ('P', 8..56)] {
            squares[rng.usize(range)] = piece;
        }
        let ranks =
            Vec::from_iter(squares.chunks(8).map(|it| String::from_iter(it).replace(' ', "1")));
        let Ok(start) =
            fen::parse(&format!("{} {} - -", ranks.join("/"), if rng.bool() { "w" } else { "b" }))
        else {
            continue;
        };
        let Some(line) = king_and_pawn::line(&start)
            .filter(|it| it.score != Score::Centipawns(0) && it.moves.len() < 24)
        else {
            continue;
        };
        let end = line.moves.iter().fold(start, |position, &mv| position.play(mv).unwrap());
        assert!(matches!(line.moves.last().unwrap().promotion(), Some(Role::Queen | Role::Rook)));
        let report = Bot::new(1).choose(&Situation::new(end), &arbiter::bot::Limits::nodes(500));
        assert!(end.is_checkmate() || report.score().unwrap().value() < -400);
    }
}

#[test]
fn a_good_move_is_told_by_its_purpose() {
    says(START, "e4 e5 Qh5 Nc6 Bc4 g6", Theme::Defence, "meets the threat of Qxf7#");
    says(START, "e4 e5 Qh5 Nc6 Bc4", Theme::MateThreat, "threatens Qxf7#");
    says(START, "e4 e5 Nf3 Qh4 Nxh4", Theme::Punishment, "punishes the last move");
    let legal = verdict(START, "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5");
    assert!(legal.quality.grade().is_none(), "{:?}", legal.whole());
    assert_eq!(
        verdict("r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - -", "Qd8+").quality,
        Quality::Brilliant
    );
    assert_eq!(verdict("r3k3/7p/8/3N4/8/8/7P/4K3 w - -", "Nc7+").quality, Quality::Great);
}

#[test]
fn a_hint_gives_the_real_idea_and_no_square() {
    for (position, moves, idea) in [
        (
            START,
            &["e4", "e5", "Qh5", "Nc6", "Bc4"][..],
            "White threatens mate in 1. Find a defence.",
        ),
        ("r3k3/7p/8/3N4/8/8/7P/4K3 w - -", &[], "Look for a fork."),
        ("6k1/5ppp/8/8/8/8/8/4R1K1 w - -", &[], "Look for mate in 1."),
    ] {
        let situation = situation(position, moves);
        let found = with_analyst(|analyst| {
            let line = analyst.line(&situation, GLANCE)?;
            hint::idea(analyst, &situation, &line)
        });
        assert_eq!(found, idea);
    }
}

/// In games of careless moves, every line is legal, every mate mates, and the better move is named.
#[test]
fn sentences_agree_with_the_board() {
    let (mut rng, mut situation, mut mates) =
        (fastrand::Rng::with_seed(6), Situation::new(Position::start()), 0);
    crate::coach::searcher::tests::MOST_NODES.set(Some(1500));
    for _ in 0..250 {
        let before = *situation.position();
        let Some(mv) =
            rng.choice(before.legal_moves().to_vec()).filter(|_| situation.moves().len() < 70)
        else {
            situation = Situation::new(Position::start());
            continue;
        };
        let verdict = with_analyst(|analyst| judge(analyst, &situation, mv, GLANCE));
        let reason = verdict.whole();
        let start = if reason.is_missed { before } else { before.play(mv).unwrap() };
        assert!(reason.line.iter().try_fold(start, |it, &mv| it.play(mv)).is_ok(), "{reason:?}");
        for claim in &reason.claims {
            let end = claim.line.iter().fold(claim.start, |it, &mv| it.play(mv).unwrap());
            if let Won::Mate(moves) = claim.won {
                assert!(end.is_checkmate() && claim.line.len() < 2 * moves, "{reason:?}");
                mates += 1;
            }
        }
        let text = reason.text.to_string();
        assert!(
            !text.contains(char::is_control)
                && text.ends_with('.')
                && !text.contains(",.")
                && !text.contains("  "),
            "{text}"
        );
        if verdict.quality.grade().is_some() {
            assert!(text.contains(&san::write(&before, verdict.best.moves[0])), "{text}");
        }
        situation.play(if rng.u8(..3) == 0 { mv } else { verdict.best.moves[0] }).unwrap();
    }
    assert!(mates > 0);
}

#[test]
fn an_even_trade_and_a_trap_that_can_be_met_are_not_blamed() {
    let traded = "r2q1rk1/3n1pp1/2p1pn1p/b1Pp1b2/p2P4/P1B1PN1P/3NBPP1/R2QK2R w KQ -";
    for (position, moves, words) in
        [(traded, "Bxa5", "takes the bishop on a5"), (START, "g3 b6", "traps")]
    {
        let text = verdict(position, moves).whole().text.to_string();
        assert!(!text.contains(words), "{text}");
    }
    says("8/8/7q/2q1K3/3p4/2k5/8/8 w - -", "Ke4", Theme::OnlyMove, "the only legal move");
    says(START, "e4 e5 Qh5 Nc6 Bc4 Nf6", Theme::Mate, "which avoids that mate");
}

#[test]
fn a_way_out_of_check_is_not_credited_with_what_was_so_already() {
    let pinned = "rnbqk2r/ppp2ppp/4pn2/3p4/1bPP1B2/4P3/PP3PPP/RN1QKBNR w KQkq -";
    says(pinned, "Nc3", Theme::Development, "gets out of check and develops the knight");
    let attacking = "r2q2k1/p4Qp1/1pp1r2p/4N3/3P2Pb/P1P4P/7K/4RR2 b - -";
    let text = verdict(attacking, "Kh7").whole().text.to_string();
    assert!(text.contains("gets out of check") && !text.contains("rook on e1"), "{text}");
}

#[test]
fn no_merit_is_given_that_both_moves_have_or_that_a_recapture_ends() {
    for (position, played, words) in [
        ("1B2k3/r3r3/p6p/2pp1pp1/1p6/3P3P/PPP2PP1/2KRR3 b - -", "Rb7", "out of attack"),
        ("rnbqk1nr/ppp2ppp/3p4/2b1P3/8/4B3/PPP1PPPP/RN1QKBNR w KQkq -", "exd6", "more scope"),
        ("r2q1rk1/ppp3p1/1b1n3p/3P1p1b/8/2N2N1P/PPQ2PP1/R1B2RK1 b - -", "Qe7", "bishop into the"),
    ] {
        let verdict = verdict(position, played);
        let text = verdict.whole().text.to_string();
        assert!(verdict.quality.grade().is_some() && !text.contains(words), "{text}");
    }
}

#[test]
fn a_capture_en_passant_names_its_pawn() {
    let text = verdict(START, "d4 e5 dxe5 d5 exd6").whole().text.to_string();
    assert!(text.contains("a pawn en passant"), "{text}");
}

#[test]
fn a_draw_by_repetition_or_fifty_moves_is_the_reason() {
    let (ahead, moves) =
        ("6k1/5pp1/7p/8/8/7P/5PP1/3Q2K1 w - -", "Qd8+ Kh7 Qd3+ Kg8 Qd8+ Kh7 Qd3+ Kg8 Qd8+");
    for (position, moves, theme, words) in [
        (format!("{ahead} 0 30"), moves, Theme::Repetition, "the same position for the third time"),
        (format!("{ahead} 99 80"), "Qd7", Theme::FiftyMoves, "This completes fifty moves"),
        (format!("{ahead} 98 80"), "Qd8+", Theme::FiftyMoves, "This allows Kh7, which completes"),
    ] {
        let verdict = verdict(&position, moves);
        assert_eq!((verdict.reason.theme, verdict.quality.grade().is_some()), (Some(theme), true));
        assert!(verdict.reason.text.to_string().contains(words), "{}", verdict.reason.text);
    }
}
