use std::sync::atomic::AtomicBool;

use arbiter::{
    bot::Situation,
    engine::{Color, Position},
    game::Game,
    notation::{pgn, san},
};
use fastrand::Rng;

use super::{coverage::Odds, *};
use crate::coach::{analyst::Analyst, searcher::Searcher};

fn game(text: &str) -> Game {
    pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap().game
}

fn repertoire(text: &str) -> Repertoire {
    Repertoire::new(vec![game(text)], None)
}

fn line(text: &str) -> Situation {
    let game = game(text);
    Situation::of(&game, game.main_end())
}

fn moves_of(repertoire: &Repertoire) -> String {
    let text = pgn::write(&repertoire.games[0]).replace('\n', " ");
    text.rsplit("] ").next().unwrap().trim().to_owned()
}

fn add(text: &str) -> Edit {
    Edit::add_line(Color::White, &line(text), String::new())
}

#[test]
fn a_line_is_added_where_its_position_already_stands_and_can_be_taken_back() {
    let before = repertoire("1. e4 e6 (1... d5 2. d4) 2. d4 {Mine.} 2... d5 3. Nc3 *");
    let edited = before.edited(&[add("1. e4 d5 2. d4 e6 3. Nc3 Bb4 4. e5 *")]);
    assert_eq!(
        moves_of(&edited.repertoire),
        "1. e4 e6 (1... d5 2. d4 e6) 2. d4 {Mine.} 2... d5 3. Nc3 Bb4 4. e5 *"
    );
    assert_eq!(moves_of(&edited.repertoire.edited(&edited.undo).repertoire), moves_of(&before));
    assert!(before.edited(&[add("1. e4 e6 2. d4 *")]).changed.is_empty());
}

#[test]
fn a_move_that_is_taken_out_comes_back_with_all_that_followed_it() {
    let before = repertoire("1. e4 e5 2. Nf3 {Attack.} 2... Nc6 (2... d6 3. d4) 3. Bb5 *");
    let at = *line("1. e4 e5 *").position();
    let remove =
        Edit::Remove { side: Color::White, key: at.key(), mv: san::parse(&at, "Nf3").unwrap() };
    let edited = before.edited(&[remove, add("1. e4 e5 2. Bc4 *")]);
    assert_eq!(moves_of(&edited.repertoire), "1. e4 e5 2. Bc4 *");
    assert_eq!(moves_of(&edited.repertoire.edited(&edited.undo).repertoire), moves_of(&before));
}

#[test]
fn choosing_a_move_that_is_marked_as_bad_makes_it_an_answer() {
    let edited = repertoire("1. e4 e5 2. f4 $2 *").edited(&[add("1. e4 e5 2. f4 *")]);
    assert_eq!(
        (edited.repertoire.questions(), &*moves_of(&edited.repertoire)),
        (2, "1. e4 e5 2. f4 *")
    );
}

#[test]
fn coverage_grows_with_each_answer_and_names_the_likeliest_gap() {
    let (start, mut odds) = (Situation::new(Position::start()), Odds::new(1400));
    let mut look = |text| {
        let coverage = repertoire(text).coverage(Color::White, &start, &mut odds);
        (coverage.share, numbered(start.start(), coverage.unanswered[0].situation.moves()))
    };
    assert_eq!(look("1. e4 *"), (0.0, "1. e4 e5".to_owned()));
    let (one, two) = (look("1. e4 e5 2. Nf3 *"), look("1. e4 e5 2. Nf3 Nc6 3. Bc4 *"));
    assert_eq!(one.1, "1. e4 e5 2. Nf3 Nc6");
    assert!(0.08 < one.0 && one.0 < two.0 && two.0 < 0.25, "{one:?} {two:?}");
}

#[test]
fn a_game_says_who_left_the_repertoire() {
    let lines = repertoire("1. e4 e5 (1... e6 2. d4 d5 3. Nc3) 2. Nf3 Nc6 3. Bb5 (3. Ng5 $4) *");
    for (moves, words, has_gap) in [
        (
            "1. e4 e5 2. Bc4 Nf6",
            "You left your repertoire with 2. Bc4, where it has 2. Nf3.",
            false,
        ),
        ("1. e4 e5 2. Nf3 d6 3. d4", "Black left your repertoire with 2... d6.", true),
        ("1. d4 e6 2. e4 d5 3. Nc3 Bb4", "Your repertoire ended with 3. Nc3.", true),
        ("1. e4 e5 2. Nf3", "The game never left your repertoire.", false),
    ] {
        let game = game(&format!("{moves} *"));
        let exit = lines.exit(&game, Color::White).unwrap();
        assert_eq!(
            (&*exit.in_words(&game), exit.unanswered(&game, Color::White).is_some()),
            (words, has_gap)
        );
    }
    assert_eq!(lines.exit(&game("1. e4 e5 *"), Color::Black), None);
}

#[test]
fn sparring_prefers_lines_that_are_likely_and_due() {
    let lines = repertoire("1. e4 e5 (1... c5 2. c3) (1... a6 2. d4) 2. Nf3 *");
    let (after, mut rng) = (*line("1. e4 *").position(), Rng::with_seed(1));
    let mut counts = |cards: &Cards| {
        let mut draw = |_| {
            san::write(
                &after,
                lines.sparring(cards, 0, 1400, &mut rng).unwrap().replies[&after.key()],
            )
        };
        let drawn = Vec::from_iter((0..200).map(&mut draw));
        ["e5", "c5", "a6"].map(|name| drawn.iter().filter(|it| *it == name).count())
    };
    let [open, sicilian, rare] = counts(&Cards::default());
    assert!(open > 2 * sicilian && sicilian > 2 * rare && rare > 0, "{open} {sicilian} {rare}");
    let (mut cards, known) = (Cards::default(), *line("1. e4 e5 *").position());
    cards.record(&MoveName::new(&known, san::parse(&known, "Nf3").unwrap()), 0, true);
    assert!(counts(&cards)[1] > 2 * sicilian);
}

#[test]
fn only_a_move_that_loses_is_pointed_out() {
    let lines = repertoire("1. e4 e5 2. f4 (2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7) *");
    let (mut searcher, stop) = (Searcher::for_the_coach(), AtomicBool::new(false));
    let found = lines.losing_moves(&mut Analyst::new(&mut searcher, &stop), &|_| {}).unwrap();
    let found = Vec::from_iter(found.iter().map(|it| it.moves()));
    assert!(
        found.last().unwrap().ends_with("5. Nxf7") && found.iter().all(|it| it.contains("Nxe5")),
        "{found:?}"
    );
}
