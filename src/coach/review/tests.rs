use std::sync::atomic::AtomicBool;

use arbiter::notation::pgn::{self, Reader};

use super::*;
use crate::coach::searcher::{SearchError, Searcher};

fn read(text: &str) -> Game {
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    assert!(record.fault.is_none(), "{:?}", record.fault);
    record.game
}

fn reviewed(game: &Game, stop: bool) -> Result<Review, SearchError> {
    let stop = AtomicBool::new(stop);
    review(game, &mut Searcher::for_the_coach(), &Plan::new(game, &stop))
}

const BACK_RANK: &str = "[FEN \"r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1\"]\n\n";

#[test]
fn a_blunder_is_graded_explained_and_written_once() {
    let mut game = read(&format!("{BACK_RANK}1... Ra2 {{ Active. }} 2. Re8# 1-0"));
    let review = reviewed(&game, false).unwrap();
    let grades: Vec<_> = review.moves.iter().map(|it| (it.mover, it.grade(), it.chances)).collect();
    assert_eq!(grades, [(Color::Black, Some(Grade::Blunder), 100.0), (Color::White, None, 100.0)]);

    assert!(review.accuracy[0].unwrap() > 99.9 && review.accuracy[1].unwrap() < 20.0);

    review.annotate(&mut game);
    let text = pgn::write(&game);
    let notes = game[review.moves[0].node].notes();
    assert_eq!((&*notes.comment, &*notes.nags, notes.eval), ("Active.", &[][..], None));
    let flat = text.replace('\n', " ");
    assert!(
        flat.contains("{Active.} {")
            && flat.contains("] Blunder. ")
            && flat.contains("allows mate in 1: Re8#.")
    );
    assert!(flat.contains("] The game turned on 1... Ra2 (back-rank mate).}"), "{text}");
    assert!(text.contains("Ra2 $4") && text.contains("[%eval #1]"), "{text}");
    assert_eq!(game[NodeId::START].children().len(), 2);
    review.annotate(&mut game);
    assert_eq!(pgn::write(&game), text);
}

#[test]
fn a_null_move_is_not_graded() {
    let review = reviewed(&read(&format!("{BACK_RANK}1... Kh8 2. -- Kg8 *")), false).unwrap();
    assert_eq!((review.moves.len(), review.moves[1].lost, review.accuracy[0]), (3, 0.0, None));
}

#[test]
fn play_past_a_draw_is_level() {
    let game = read("[FEN \"7k/8/8/8/8/8/8/KB6 w - - 0 1\"]\n\n1. Bc2 Kg8 2. Bb1 *");
    let review = reviewed(&game, false).unwrap();
    assert_eq!(Vec::from_iter(review.moves.iter().map(|it| it.chances)), [50.0; 3]);
}

#[test]
fn a_stopped_review_gives_no_grades() {
    assert!(matches!(reviewed(&read("1. e4 e5 *"), true), Err(SearchError::Stopped)));
}

#[test]
fn a_review_is_read_back_from_its_file() {
    for moves in [
        &format!("{BACK_RANK}1... Ra2 2. Re8# 1-0"),
        "1. f3 e5 2. g4 Qh4# 0-1",
        "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0",
    ] {
        let mut game = read(moves);
        assert!(Review::read(&game).is_none());
        let fresh = reviewed(&game, false).unwrap();
        fresh.annotate(&mut game);
        let again = Review::read(&read(&pgn::write(&game))).unwrap();
        assert_eq!(again.accuracy, fresh.accuracy);
        let seen = |review: &Review| {
            Vec::from_iter(review.moves.iter().map(|it| {
                let why = it.grade().and(it.reason.as_ref()).map(|why| {
                    (why.text.to_string(), why.theme, why.victims, why.line.clone(), it.best[0])
                });
                (it.mover, it.chances, it.grade(), why)
            }))
        };
        assert_eq!(seen(&again), seen(&fresh));
    }
}

#[test]
fn evaluations_with_no_grades_are_not_a_faultless_review() {
    let moves = "1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. Ba6 {[%eval -4] Blunder. Nf3 was best.} *";
    assert!(Review::read(&read(moves)).is_none());
    let graded = read(&moves.replace("Ba6", "Ba6??"));
    assert_eq!(Review::read(&graded).unwrap().moves[2].grade(), Some(Grade::Blunder));
}

#[test]
fn a_second_review_replaces_all_of_the_first_and_nothing_else() {
    let plain = read("1. f3 {[%eval -0.70,40] Mine.} 1... e5 2. g4 $1 {Bold.} 2... Qh4# 0-1");
    let (mut once, mut twice) = (plain.clone(), plain.clone());
    let second = reviewed(&plain, false).unwrap();
    let mut first = second.clone();
    // Another engine's opinion.
    first.moves[0].quality = Quality::Best;
    first.moves[1].quality = Quality::Bad(Grade::Mistake);
    first.moves[1].best = vec![plain[first.moves[0].node].position().legal_moves()[0]];
    first.moves[2].best.truncate(1);
    first.annotate(&mut twice);
    let mut twice = read(&pgn::write(&twice));
    assert_eq!(Review::read(&twice).unwrap().moves[1].grade(), Some(Grade::Mistake));
    reviewed(&twice, false).unwrap().annotate(&mut twice);
    second.annotate(&mut once);
    assert_eq!(pgn::write(&twice), pgn::write(&once));

    assert_eq!(Review::read(&twice).unwrap().moves[2].grade(), Some(Grade::Blunder));
    twice.clear_review_from(NodeId::START);
    assert_eq!(pgn::write(&twice), pgn::write(&plain));
}

#[test]
fn a_review_is_the_same_on_any_number_of_cores() {
    let (game, stop) = (
        read(
            "[WhiteElo \"900\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 g6 4. Qf3 Nd4 5. Qb3 Nxb3 6. axb3 *",
        ),
        AtomicBool::new(false),
    );
    let [one, three] = [1, 3].map(|threads| {
        let (mut game, plan) = (game.clone(), Plan { threads, ..Plan::new(&game, &stop) });
        review(&game, &mut Searcher::for_the_coach(), &plan).unwrap().annotate(&mut game);
        pgn::write(&game)
    });
    assert_eq!(one, three);
}

#[test]
fn a_rating_in_the_tags_makes_that_sides_moves_findable_and_the_file_keeps_it() {
    let mut game = read("[BlackElo \"900\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0");
    let fresh = reviewed(&game, false).unwrap();
    assert!(fresh.moves.iter().all(|it| it.findable.is_some() == (it.mover == Color::Black)));
    fresh.annotate(&mut game);
    let again = Review::read(&read(&pgn::write(&game))).unwrap();
    let [fresh, again] = [fresh, again].map(|it| it.moves[5].findable.unwrap());
    assert!((fresh - again).abs() <= 0.01, "{fresh} {again}");
}

#[test]
fn a_mistake_that_most_avoid_comes_before_a_larger_one_that_few_do() {
    let mut review = reviewed(&read("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *"), false).unwrap();
    for (ply, lost) in [(0, 6.0), (2, 40.0), (4, 15.0)] {
        (review.moves[ply].lost, review.moves[ply].quality) =
            (lost, Quality::Bad(Grade::of(lost).unwrap()));
    }
    let losses =
        |review: &Review| Vec::from_iter(review.lessons(Color::White).iter().map(|it| it.lost));
    assert_eq!(losses(&review), [6.0, 40.0, 15.0]);
    for (ply, findable) in [(0, 0.95), (2, 0.1), (4, 0.9)] {
        review.moves[ply].findable = Some(findable);
    }
    assert_eq!(losses(&review), [15.0, 40.0, 6.0]);
}

#[test]
fn the_praise_of_a_rare_find_is_kept_in_the_file() {
    let mut game = read("1. e4 e5 *");
    let mut review = reviewed(&game, false).unwrap();
    (review.moves[0].findable, review.moves[1].findable) = (Some(0.299), Some(0.9));
    review.annotate(&mut game);
    let again = Review::read(&read(&pgn::write(&game))).unwrap();
    let text = |it: &Judged| Some(it.reason.as_ref()?.text.to_string());
    assert!(again.moves[0].is_well_found() && again.moves[1].reason.is_none());
    assert_eq!(text(&again.moves[0]), text(&review.moves[0]));
}

#[test]
fn a_queen_that_is_given_away_in_a_lost_game_is_marked() {
    let start = "[FEN \"r7/pQ2N3/np1B1k2/6q1/3p4/2N5/PPP2PPP/R4RK1 b - - 0 27\"]\n\n";
    let review = reviewed(&read(&format!("{start}27... Qxg2+ 28. Qxg2 *")), false).unwrap();
    let text = review.moves[0].reason.as_ref().unwrap().text.to_string();
    assert!(review.moves[0].grade().is_some() && text.contains("gives the queen away"), "{text}");
}
