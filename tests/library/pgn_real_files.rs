//! PGN from forums, books, electronic boards and other programs.

use arbiter::notation::pgn::{self, Record};

use crate::{pgn_laws, support::movetext};

#[track_caller]
fn one(text: impl AsRef<[u8]>) -> Record {
    let records = pgn_laws::check(text.as_ref());
    let said = Vec::from_iter(records.iter().map(|it| (movetext(&it.game), &it.fault)));
    assert_eq!(records.len(), 1, "{said:?}");
    records[0].clone()
}

/// The moves of a game with no fault.
#[track_caller]
fn clean(text: &str) -> String {
    let record = one(text);
    assert_eq!(record.fault, None, "{text}");
    movetext(&record.game)
}

#[track_caller]
fn warnings(text: &str) -> String {
    let record = one(text);
    assert_eq!(record.fault, None, "{text}");
    record.warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn an_irregular_result_is_no_move_and_no_glyph() {
    for (spelling, kept) in [
        ("0-0", "0-0"),
        ("0 - 0", "0-0"),
        ("0:0", "0-0"),
        ("-/-", "0-0"),
        ("+/-", "+/-"),
        ("+:-", "+/-"),
        ("-/+", "-/+"),
        ("--+", "-/+"),
        ("1/2-0", "1/2-0"),
        ("0-½", "0-1/2"),
    ] {
        for (moves, plies) in [("", 0), ("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5", 6)] {
            for closing in [spelling, "", "*"] {
                let text = format!("[Result \"{spelling}\"]\n\n{moves} {closing}\n");
                let record = one(&text);
                let written = pgn::write(&record.game);
                assert_eq!(
                    (record.fault, record.game.main_line().count()),
                    (None, plies),
                    "{text}"
                );
                assert!(
                    written.contains(&format!("[Result \"{kept}\"]")) && !written.contains('$'),
                    "{text}"
                );
            }
        }
    }
    assert_eq!(
        one("[White \"A\"]\n\n0-0").game.result().unwrap().to_string(),
        "Both sides lose by forfeit"
    );
}

#[test]
fn castling_and_signs_at_the_end_stay_what_they_are() {
    let moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    assert_eq!(clean(&format!("{moves} 0-0")), format!("{moves} 4. O-O *"));
    assert_eq!(clean(&format!("[Result \"0-0\"] {moves} 4. 0-0")), format!("{moves} 4. O-O *"));
    assert_eq!(clean("[Result \"1-0\"] 1. e4 +/-"), "1. e4 $16 1-0");
}

#[test]
fn signs_of_scid_and_informant_are_glyphs() {
    for (sign, nag) in [
        ("--+", 21),
        ("+--", 20),
        ("=/&", 44),
        ("~", 13),
        ("D", 201),
        ("(D)", 201),
        ("forced", 7),
        ("[]", 7),
        ("RR", 145),
        ("⊙", 22),
        ("(.)", 22),
        ("△", 140),
        ("⌓", 142),
        ("⊕", 138),
    ] {
        assert_eq!(clean(&format!("1. e4 {sign} e5 *")), format!("1. e4 ${nag} e5 *"));
    }
    assert_eq!(clean("1. e4+-- (⌓1. d4) e5 △Nf6 *"), "1. e4 $20 (1. d4 $142) 1... e5 {△Nf6} *");
    assert_eq!(clean("1.e4 f5 2.Qh5† g6 *"), "1. e4 f5 2. Qh5+ g6 *");
}

#[test]
fn a_stale_castling_right_is_not_chess960() {
    let game = |tags: &str, rights: &str| {
        one(format!("{tags}[FEN \"r5k1/pppp1ppp/8/8/8/8/PPPP1PPP/R5K1 w {rights} - 0 12\"] O-O-O"))
    };
    for stale in [game("", "KQkq"), game("[Variant \"Standard\"]", "Qq")] {
        assert!(stale.fault.is_some() && !stale.game.is_chess960());
    }
    let guessed = game("", "Qq");
    assert!(
        guessed.fault.is_none() && guessed.warnings[0].to_string().contains("taken for Chess960")
    );
    for stated in [game("[Variant \"Chess960\"]", "KQkq"), game("", "Aa")] {
        assert!(stated.fault.is_none() && stated.warnings.is_empty());
    }
}

#[test]
fn a_result_that_contradicts_is_kept_with_a_warning() {
    assert!(warnings("1. f3 e5 2. g4 Qh4# 1-0").contains("1-0 contradicts Black's mate"));
    assert!(warnings("[FEN \"7k/8/5K2/8/8/8/8/6Q1 w - -\"] Qg6 1-0").contains("the stalemate"));
    assert!(
        warnings("[Result \"0-1\"] 1. e4 1-0").contains("tag says 0-1, and the moves end with 1-0")
    );
    assert!(warnings("1. e4 1-0 0-1").contains("1-0 is followed by 0-1"));
    assert_eq!(warnings("[Result \"0-1\"] 1. f3 e5 2. g4 Qh4# 0-1"), "");
}

#[test]
fn a_repeated_result_is_no_second_game() {
    for again in ["1/2-1/2", "½-½", "\n\n0.5-0.5", "{Agreed.} 1/2 - 1/2", "*", "(agreed)"] {
        let records = pgn_laws::check(
            format!("1. e4 1/2-1/2 {again}\n\n[Event \"B\"]\n\n1. d4 *").as_bytes(),
        );
        assert_eq!(
            Vec::from_iter(records.iter().map(|it| it.fault.is_none())),
            [true; 2],
            "{again}"
        );
        assert_eq!(records[0].game.result().unwrap().score(), "1/2-1/2");
    }
}

#[test]
fn a_line_that_is_numbered_anew_goes_on_where_it_can() {
    let text = "[White \"A\"]\n1. e4 e5 2. Nf3 Nc6\n\n{Now.}\n1. d4 d6 1-0";
    assert_eq!(one(text).game.main_line().count(), 6);
    assert!(warnings(text).contains("going on from move 3"));
    assert_eq!(pgn_laws::check(text.replace("d4 d6", "e4 c5").as_bytes()).len(), 2);
}

#[test]
fn moves_in_a_line_comment_get_a_warning() {
    assert!(warnings("1. e4 e5; 2. Nf3 Nc6; 3. Bb5").contains("read as a comment"));
    assert_eq!(warnings("1. e4 e5; the open game\n2. Nf3"), "");
}

#[test]
fn an_illegal_last_move_keeps_the_result() {
    for (end, score) in
        [("2. Ke4 1-0", Some("1-0")), ("2. Kd4 Ke5 0-1", Some("0-1")), ("2. Ke4 Nf6 1-0", None)]
    {
        let record = one(format!("1. e4 e5 {end}"));
        assert!(record.fault.is_some());
        assert_eq!(record.game.result().map(|it| it.score()), score);
    }
}

#[test]
fn an_unreadable_tag_or_word_costs_only_itself() {
    let game = |tag: &str| one(format!("[Event \"E\"]\n{tag}\n[Black \"B\"]\n\n1. e4 e5 1-0"));
    for tag in
        ["[White “A”]", "[White „A“]", "[White \"A\"] junk", "[White \"A\"]]", "[White \"A\"],"]
    {
        let record = game(tag);
        assert_eq!(
            (record.game.tag("White"), record.game.tag("Black")),
            (Some("A"), Some("B")),
            "{tag}"
        );
        assert_eq!((record.fault, movetext(&record.game).as_str()), (None, "1. e4 e5 1-0"));
    }
    for tag in [
        "[White A]",
        "[White \"A",
        "[White \"A]",
        "[White Elo \"1\"]",
        "[White \"A\nB\"]",
        "[\"A\"]",
    ] {
        let record = game(tag);
        assert_eq!(
            (record.game.tag("Black"), movetext(&record.game).as_str()),
            (Some("B"), "1. e4 e5 1-0"),
            "{tag}"
        );
        assert_eq!(record.fault.map(|fault| fault.line()), Some(2));
    }
    assert_eq!(game("[FEN 8/8/8]").game.main_line().count(), 0);
    assert_eq!(movetext(&one("1. e4 oops e5 2. Nf3 1-0").game), "1. e4 e5 2. Nf3 1-0");
    // The numbers show that this word stood for a move.
    assert_eq!(movetext(&one("1. e4 e5 2. oops d3 3. Nf3 1-0").game), "1. e4 e5 *");
}

#[test]
fn text_around_a_game_is_no_part_of_it() {
    let wrappers = [
        ("North - South\nClub night, 2021\n\n", ""),
        ("2021.03.04\n1-0\n1. Introduction\n", "\n\nWhat a game!"),
        ("[pgn]", "[/pgn]"),
        ("```pgn\n", "\n```\n"),
        ("Game 1\n------\n", "\n\n* * *\n\n======\n"),
        ("Here is my game:\n", "\n\nThanks for any advice."),
    ];
    for (before, after) in wrappers {
        for game in
            ["1. e4 e5 *", "1. e4 e5", "[White \"A\"]\n\n1. e4 e5 *", "[White \"A\"]\n1. e4 e5"]
        {
            let text = format!("{before}{game}{after}");
            assert_eq!(clean(&text), "1. e4 e5 *", "{text}");
            assert!(pgn::looks_like(text.as_bytes()), "{text}");
        }
    }
    assert_eq!(clean("My game: 1. e4 e5"), "1. e4 e5 *");
    assert!(warnings("North - South\n1. e4").contains("\"North - South\""));
    assert!(one("A letter,\nand nothing else.").fault.is_some());
}

#[test]
fn book_notation() {
    assert_eq!(
        clean("1. e4 [1. d4 d5 (1... f5)] 1... e5 1 - 0"),
        "1. e4 (1. d4 d5 (1... f5)) 1... e5 1-0"
    );
    for capture in ["dc", "dxc", "d:c", "dc4:"] {
        assert_eq!(
            clean(&format!("1. d4 d5 2. c4 {capture} 0.5-0.5")),
            "1. d4 d5 2. c4 dxc4 1/2-1/2"
        );
    }
}

#[test]
fn a_small_b_is_a_bishop_only_among_small_letters() {
    assert_eq!(clean("1. e4 e5 2. nf3 nc6 3. bc4 bc5"), "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 *");
    assert_eq!(clean("1. e4 c5 2. b3 c4 3. bc4 nf6"), "1. e4 c5 2. b3 c4 3. bxc4 Nf6 *");
    assert!(one("1. e4 e5 2. Nf3 Nc6 3. bc4").fault.is_some());
}

#[test]
fn russian_letters_may_be_mixed_with_latin_ones() {
    let english = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Rb8 4. Ke2 Qe7 5. Nxe5 *";
    assert_eq!(clean("1. e4 e5 2. Кf3 Кc6 3. Сc4 Лb8 4. Крe2 Фe7 5. К:e5"), english);
    assert_eq!(clean("1. е4 е5 2. Kf3 Кс6 3. Cc4 Лb8 4. Kpe2 Фе7 5. Кхе5"), english);
}

#[test]
fn a_pace_is_no_variant() {
    for name in ["Regular", "blitz", "Rapid Chess", "Standard Chess", "Rated Bullet game"] {
        assert_eq!(clean(&format!("[Variant \"{name}\"] e4")), "1. e4 *");
    }
    assert!(one("[Variant \"Blitz Crazyhouse\"] e4").fault.is_some());
}

#[test]
fn a_draw_written_as_one_half_ends_the_game_for_every_reader() {
    for text in ["1. e4 e5 0.5 1. d4 d5 *", "1. e4 e5 0,5 1. d4 d5 *", "5  Dee2 0.5  Dee2 0.="] {
        assert_eq!(pgn_laws::check(text.as_bytes()).len(), 2, "{text}");
    }
}

#[test]
fn text_between_a_result_and_the_next_tag_ends_the_game_alike_for_every_reader() {
    let records = pgn_laws::check(b"1. e4 *\n1.[Site \"x\"]\n\n1. d4 *");
    assert_eq!((records.len(), records[0].omissions.len()), (2, 1));
}
