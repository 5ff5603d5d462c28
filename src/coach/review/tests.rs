use arbiter::notation::pgn::{self, Reader};

use super::*;

fn read(text: &str) -> Game {
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    assert!(record.fault.is_none(), "{:?}", record.fault);
    record.game
}

fn reviewed(game: &Game, stop: bool) -> Result<Review, String> {
    let stop = AtomicBool::new(stop);
    review(game, &mut Analyst::start(None, &stop)?, None, &stop, &mut |_, _| {})
}

const BACK_RANK: &str = "[FEN \"r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1\"]\n\n";

#[test]
fn a_blunder_is_graded_explained_and_written_once() {
    let mut game = read(&format!("{BACK_RANK}1... Ra2 {{ Active. }} 2. Re8# 1-0"));
    let review = reviewed(&game, false).unwrap();
    let grades: Vec<_> = review.moves.iter().map(|it| (it.mover, it.grade, it.chances)).collect();
    assert_eq!(grades, [(Color::Black, Some(Grade::Blunder), 100.0), (Color::White, None, 100.0)]);

    assert!(review.accuracy[0].unwrap() > 99.9 && review.accuracy[1].unwrap() < 20.0);

    review.annotate(&mut game);
    let text = pgn::write(&game);
    let notes = game[review.moves[0].node].notes();
    assert_eq!(notes.comment, "Active. Blunder. This allows mate in 1: Re8#.");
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
    assert_eq!(reviewed(&read("1. e4 e5 *"), true).unwrap_err(), "The review was stopped.");
}
