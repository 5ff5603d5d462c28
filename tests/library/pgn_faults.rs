//! Faulty games, and the limits.

use std::io::{self, BufReader, Read};

use arbiter::notation::pgn::{Checker, Reader, Skimmer};

use crate::support::{movetext, records};

const NEXT: &str = "\n\n[Event \"Next\"]\n\n1. d4 {fine} *\n";

/// The fault of a game, after its line, and the moves that were kept. The next game is unharmed.
#[track_caller]
fn fault(text: &str) -> (String, String) {
    let [faulty, next] = records(text.to_owned() + NEXT).try_into().expect("there are two games");
    assert_eq!((next.number, next.line), (2, text.lines().count() as u64 + 2));
    assert_eq!((next.fault, movetext(&next.game).as_str()), (None, "1. d4 {fine} *"));
    let fault = faulty.fault.expect("the game is faulty");
    (format!("{}: {fault}", fault.line()), movetext(&faulty.game))
}

#[test]
fn a_fault_has_its_line_and_reason_and_the_moves_before_it_stay() {
    for (text, reason, kept) in [
        ("e4\ne5\r\nRa3 Nf6 1-0", "3: 2. Ra3: The pawn on a2 is in the way.", "1. e4 e5 *"),
        ("e4 hello", "1: 1... hello: \"hello\" is not a move", "1. e4 *"),
        ("e4 (d4 Ke3 (c5) c4) e5 1-0", "1: 1... Ke3: ", "1. e4 (1. d4) 1... e5 1-0"),
        ("e4\n{oops e5 1-0", "2: The comment that opens here has no closing }.", "1. e4 *"),
        ("e4\n(d4 d5 1-0", "2: The variation that opens here has no", "1. e4 (1. d4 d5) *"),
        ("e4 ) e5", "1: This ) closes no variation.", "1. e4 e5 *"),
        ("(d4) e4", "1: This variation has no move before it", "*"),
        ("e4 $256", "1: \"$256\" is not an annotation", "1. e4 *"),
        ("e4 f5 Qh5 --", "1: A null move cannot be played in check", "1. e4 f5 2. Qh5+ *"),
        ("[White Ann]\ne4", "1: [White Ann] is not a tag", "1. e4 *"),
        ("[Variant \"Atomic960\"] e4", "1: The variant \"Atomic960\" is not played here", "*"),
        ("[A \"\"]\n[fen \"8/8 w - -\"] e4", "2: The FEN tag cannot be used. This is not a", "*"),
    ] {
        let (said, moves) = fault(text);
        assert!(said.starts_with(reason), "{said}");
        assert_eq!(moves, kept);
    }
}

#[test]
fn no_letter_is_misread() {
    // Each of these is a legal move to someone who types carelessly.
    for text in ["e4 d5 Exd5", "d4 e5 Dxe5", "e4 c5 Nf3 c4 bxc4", "B4", "E2E4", "e4 e5 Re2"] {
        assert_eq!(records(text)[0].game.main_line().count(), text.split(' ').count() - 1);
    }
    let (said, kept) = fault("1. e4 e5 2. Se2");
    assert!(said.contains("letter S, which is not English but German, Polish or Czech"), "{said}");
    assert!(said.ends_with("the game has different moves in German and in Czech."), "{said}");
    assert_eq!(kept, "1. e4 e5 *");
    assert!(fault("1. Pf3").0.ends_with("different moves in Dutch and in English."));
    assert!(fault("1. Sf3 Sf6 2. Ta3").0.ends_with("2. Ta3: The pawn on a2 is in the way."));
}

#[test]
fn nesting_and_tags_are_limited() {
    let nested = |depth| format!("e4 {}{} *", "(d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(records(nested(256))[0].fault, None);
    assert!(fault(&nested(100_000)).0.ends_with("deeper than the limit of 256."));
    let tags: String = (0..1001).map(|n| format!("[T{n} \"\"]\n")).collect();
    let checked = Checker::new(tags.as_bytes()).next().unwrap().unwrap();
    assert!(checked.fault.unwrap().to_string().ends_with("limit of 1000 tags."));
}

#[test]
fn moves_are_limited() {
    let text = "Nf3 Nf6 Ng1 Ng8 ".repeat(125_001);
    let checked = Checker::new(text.as_bytes()).next().unwrap().unwrap();
    assert!(checked.fault.unwrap().to_string().ends_with("limit of 500000 half-moves."));
}

#[test]
fn a_game_over_16_mib_is_refused_and_the_next_is_read() {
    for (size, is_refused) in [((16 << 20) - 30, false), (16 << 20, true), (20 << 20, true)] {
        let text = format!("[White \"A\"] e4 {{{}}} *{NEXT}", "x".repeat(size));
        let found: Vec<_> = Checker::new(text.as_bytes()).map(Result::unwrap).collect();
        let reason = found[0].fault.as_ref().map(ToString::to_string);
        let expected = is_refused.then_some("This game is larger than the limit of 16 MiB.");
        assert_eq!(reason.as_deref(), expected);
        assert_eq!((found.len(), found[1].line, found[1].plies), (2, 3, 1));
        let mut skimmer = Skimmer::new(text.as_bytes());
        assert_eq!(skimmer.next_game().unwrap().unwrap().tag("White").unwrap(), "A");
        assert_eq!(skimmer.next_game().unwrap().unwrap().offset, text.rfind('[').unwrap() as u64);
    }
}

#[test]
fn games_and_lines_are_counted_across_a_long_input() {
    let game =
        |n: usize| format!("[Round \"{n}\"]\r\n\r\n1. e4 {{{}}} *\r\n\r\n", "é".repeat(n % 997));
    let text: String = (0..2000).map(game).collect();
    let mut count = 0;
    for record in Reader::new(BufReader::with_capacity(7, text.as_bytes())).map(Result::unwrap) {
        assert_eq!(record.game.tag("Round"), Some(count.to_string().as_str()));
        assert_eq!((record.number, record.line, record.fault), (count + 1, 4 * count + 1, None));
        count += 1;
    }
    assert_eq!(count, 2000);
}

#[test]
fn a_failing_input_gives_its_whole_games_and_then_the_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("broken"))
        }
    }
    let items = Reader::new(BufReader::new(b"1. e4 * 1. d4 d5".chain(Broken)));
    assert_eq!(items.map(|item| item.is_ok()).collect::<Vec<_>>(), [true, false]);
}
