use std::sync::Arc;

use arbiter::{
    engine::{Color, Position},
    game::Game,
    notation::{pgn, san},
};

use super::{Cards, Phase, Repertoire, Session, Sides};
use crate::training::schedule::Day;

const LINES: &str = "1. e4 (1. d4 e6 2. e4 d5 3. Nd2) 1... e5 (1... e6 2. d4 d5 3. Nc3 {Classical.} 3... Bb4 4. e5) \
                     (1... c5 2. c3) 2. Nf3 Nc6 3. Bb5 *";

fn games(text: &str) -> Vec<Game> {
    pgn::Reader::new(text.as_bytes()).map(|it| it.unwrap().game).collect()
}

fn repertoire(text: &str) -> Arc<Repertoire> {
    Arc::new(Repertoire::new(games(text), None))
}

/// Answers with the file's first move, or wrongly at first after the moves in `forgets`. Gives the lines.
fn drill(text: &str, cards: &mut Cards, day: Day, mut forgets: Option<&str>) -> Vec<String> {
    let (mut session, mut lines) = (Session::new(repertoire(text), cards.clone(), day), Vec::new());
    let so_far = |game: &Game| {
        let name = |id| {
            san::write(game[game[id].parent().unwrap()].position(), game[id].last_move().unwrap())
        };
        Vec::from_iter(game.main_line().map(name)).join(" ")
    };
    while session.phase != Phase::AllDone {
        assert!(lines.len() < 20, "{lines:?}");
        if session.phase == Phase::LineDone {
            lines.push(so_far(&session.game));
            session.next_line();
            continue;
        }
        let mv = match forgets.take_if(|it| *it == so_far(&session.game)) {
            Some(_) => san::parse(session.game.position(), "h3").unwrap(),
            None => session.answers().next().unwrap().0,
        };
        session.play(mv).iter().for_each(|it| cards.record(&it.name, day, it.is_right));
    }
    lines
}

#[test]
fn every_branch_is_asked_and_a_transposition_only_once() {
    let lines = drill(LINES, &mut Cards::default(), 0, None);
    assert_eq!(lines, ["e4 e5 Nf3 Nc6 Bb5", "e4 e6 d4 d5 Nc3 Bb4 e5", "e4 c5 c3", "d4 e6 e4"]);
    assert_eq!(repertoire(LINES).questions(), 8);
}

#[test]
fn any_move_that_the_file_gives_is_right_by_whichever_way_it_is_reached() {
    let mut session = Session::new(repertoire(LINES), Cards::default(), 0);
    for text in ["d4", "e4", "Nc3", "e5"] {
        session.play(san::parse(session.game.position(), text).unwrap());
    }
    assert_eq!((session.phase, session.right, session.missed()), (Phase::LineDone, 4, 0));
}

#[test]
fn a_missed_move_returns_in_the_sitting_and_next_day_and_known_ones_ever_later() {
    let mut cards = Cards::default();
    let lines = drill(LINES, &mut cards, 0, Some("e4 c5"));
    assert_eq!(lines.iter().filter(|it| *it == "e4 c5 c3").count(), 2);
    assert_eq!(drill(LINES, &mut cards, 0, None), [""; 0]);
    assert_eq!(drill(LINES, &mut cards, 1, None), ["e4 c5 c3"]);
    let asked = (2..400)
        .filter(|&day| drill(LINES, &mut cards, day, None).iter().any(|it| it.ends_with("Bb5")));
    let gaps = Vec::from_iter(Vec::from_iter(asked).windows(2).map(|it| it[1] - it[0]));
    assert!(gaps.len() >= 2 && gaps.windows(2).all(|it| it[1] > it[0]), "{gaps:?}");
}

#[test]
fn progress_survives_edits_but_for_a_changed_answer() {
    let mut cards = Cards::default();
    drill(LINES, &mut cards, 0, None);
    let edited = "[Event \"New\"] 1. e4 {First.} c5 (1... d5 2. exd5) 2. c3 *\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 *";
    assert_eq!(drill(edited, &mut cards, 0, None), ["e4 d5 exd5", "e4 e5 Nf3 Nc6 Bc4"]);
}

#[test]
fn a_study_names_its_side_and_a_line_that_repeats_has_an_end() {
    let study = "[Orientation \"black\"] 1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. c4 (4. -- e5) e6 *";
    assert_eq!(repertoire(study).sides, Sides::One(Color::Black));
    assert_eq!(drill(study, &mut Cards::default(), 0, None), ["Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 c4 e6"]);
}

#[test]
fn a_gap_is_a_reply_with_no_answer_and_a_departure_the_last_move_out() {
    let repertoire = repertoire("1. e4 e6 (1... e5) (1... d5 2. d4) 2. d4 d5 3. Nc3 *");
    let played = |position: &Position| {
        let counts = [("e6", 50), ("e5", 30), ("c5", 20)].into_iter();
        Ok::<_, ()>(
            counts
                .filter_map(|(text, games)| Some((san::parse(position, text).ok()?, games)))
                .collect(),
        )
    };
    let gaps = repertoire.gaps(played, 99).unwrap();
    let first = Vec::from_iter(
        gaps.iter().filter(|it| it.line.len() < 9).map(|it| (&*it.line, it.per_cent)),
    );
    assert_eq!(first, [("1. e4 e5", 30), ("1. e4 c5", 20)]);
    assert!(!gaps.iter().any(|it| it.line == "1. e4 d5 2. d4 e6"), "it transposes");

    let own = "1. e4 c5 *\n\n1. d4 e6 2. e4 d5 3. e5 *\n\n1. e4 e6 2. d4 d5 3. Nc3 Nf6 *\n\n1. e4 c5 2. c3 *";
    let left = repertoire.departures(games(own).into_iter().map(|it| (it, Color::White)));
    let left = Vec::from_iter(left.iter().map(|it| format!("{}: {}", it.line, it.in_words())));
    assert_eq!(
        left,
        [
            "1. e4 e6 2. d4 d5 3. e5: 1 game; you left it, and it has Nc3",
            "1. e4 c5: 2 games; it has no answer to that"
        ]
    );
}

#[test]
fn what_was_answered_under_a_clock_that_was_ahead_is_due_at_once_and_then_as_usual() {
    let mut cards = Cards::default();
    drill("1. d4 *", &mut cards, 3000, None);
    for text in ["1. e4 (1. d4) *", "1. d4 *"] {
        let asked = [10, 10, 11, 20].map(|day| drill(text, &mut cards, day, None).len());
        assert_eq!(asked, [1, 0, 0, 1], "{text}");
    }
}
