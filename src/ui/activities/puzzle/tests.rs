//! Solving puzzles.

use std::fs;

use arbiter::engine::Move;

use super::state::PuzzleActivity;
use crate::{
    collections::{
        puzzles::{LICHESS_FILE, Pool, Selection},
        source::Source,
    },
    training::{
        experience::Experience,
        puzzle::{Filter, RunKind, from_game},
    },
    ui::{Start, tests::driver::Driver},
};

/// Black forks the king and the rook.
const FORK: &str =
    "fork1,6k1/ppp2ppp/8/8/3n4/8/PP3PPP/R4K2 w - - 0 1,f1e1 d4c2 e1d2 c2a1,1000,0,0,0,fork short\n";
const MATE: &str = "mate1,6k1/p4ppp/8/8/8/8/8/2R1R1K1 b - - 0 1,a7a6 e1e8,2000,0,0,0,mateIn1\n";
const STORED: &str = "data/puzzles.json";

fn open(driver: &mut Driver, rows: impl AsRef<[u8]>) -> &mut Driver {
    let path = driver.write("set.csv", rows);
    driver.paste(path.to_str().unwrap())
}

fn built_in(driver: &mut Driver) -> &mut Driver {
    driver.user.preferences.settings.experience = Experience::Unknown;
    driver.press("z")
}

/// Plays the solution of the puzzle on the board.
pub fn solve(driver: &mut Driver) -> &mut Driver {
    let puzzle = driver.activity::<PuzzleActivity>().unwrap().attempt.puzzle.clone();
    let moves = puzzle.solution().iter().step_by(2).map(|&mv| arbiter::notation::uci::write(mv));
    driver.play(&Vec::from_iter(moves).join(" "))
}

pub fn rating(driver: &Driver) -> u16 {
    driver.activity::<PuzzleActivity>().unwrap().attempt.puzzle.rating.unwrap()
}

fn pool(driver: &Driver) -> &Pool {
    &driver.activity::<PuzzleActivity>().unwrap().supply.as_ref().unwrap().pool
}

fn id(driver: &Driver) -> &str {
    &driver.activity::<PuzzleActivity>().unwrap().attempt.puzzle.id
}

#[test]
fn a_puzzle_faces_the_solver_and_tells_its_themes_only_afterwards() {
    let mut driver = Driver::new();
    open(&mut driver, FORK).shows("Find the best move for Black").shows("1. Ke1").lacks("Fork");
    assert!(driver.app.cx.hand.flipped);
    driver.choose("d4 c2").shows("Right").shows("2. Kd2").choose("c2 a1");
    driver.shows("Solved").shows("Fork").shows("Your rating 1271 +371");
    insta::assert_snapshot!("solved", driver.text());
    assert_eq!(driver.saved(), [] as [std::path::PathBuf; 0]);
    built_in(driver.restart()).shows("Your rating 1271").shows("1 solved");
}

#[test]
fn a_wrong_try_is_refuted_and_may_be_tried_again() {
    let mut driver = Driver::new();
    let start = open(&mut driver, FORK).fen();
    driver.play("Nf3").shows("Not that").shows("(gxf3) wins it").shows("Your rating 615 -285");
    assert_eq!(driver.press("u").fen(), start);
    driver.play("Nf3").play("Nc2 Nxa1").shows("Solved in the end").shows("Your rating 615");
}

#[test]
fn hints_come_in_steps_and_the_solution_can_be_stepped_through() {
    let mut driver = Driver::new();
    open(&mut driver, FORK).press("i").shows("Look for a fork.");
    driver.press("i").shows("Move the knight on d4.").shows("Your rating 900");
    driver.press("i").shows("Play Nc2+.").shows("Your rating 615");
    driver.press("V").shows("Nc2+ Kd2 Nxa1").press(". .").shows("takes the rook on a1");
}

#[test]
fn a_failed_puzzle_comes_back_though_its_file_is_gone() {
    let mut driver = Driver::new();
    open(&mut driver, FORK).press("V");
    fs::remove_file(driver.path("set.csv")).unwrap();
    assert_ne!(id(built_in(driver.restart())), "fork1");
    driver.today = driver.today.tomorrow().unwrap();
    assert_eq!(id(built_in(&mut driver).shows("You have met this one before.")), "fork1");
    driver.play("Nc2 Nxa1").shows("0 solved");
    assert_ne!(id(driver.press("N")), "fork1");
    assert_ne!(id(driver.press("N")), "fork1");
}

#[test]
fn the_form_chooses_a_theme_and_an_empty_choice_changes_nothing() {
    let mut driver = Driver::new();
    assert_eq!(id(open(&mut driver, [MATE, FORK].concat())), "fork1");
    assert_eq!(id(driver.press("F Right Right Enter").shows("set.csv, mate in 1")), "mate1");
    driver
        .press("F Down Right Enter")
        .shows("There is no puzzle with the theme \"mateIn1\" rated up to 799.");
    assert_eq!(id(&driver), "mate1");
}

#[test]
fn a_large_packed_file_is_searched_in_the_background_and_only_sampled() {
    let rows = FORK.repeat(9000) + "bad,row\n" + MATE;
    let mut driver = Driver::new();
    open(&mut driver, zstd::encode_all(rows.as_bytes(), 1).unwrap()).shows("for Black");
    assert_eq!(id(driver.waits_until(|it| pool(it).is_whole)), "fork1");
    assert_eq!(pool(&driver).puzzles.len(), 301);
    driver.shows("set.csv:9001: This row has no moves.");
    driver.hold_jobs().press("F Right Right Enter").after(1.0).shows("Looking through set.csv");
    driver.release_jobs().shows("for White");
}

#[test]
fn two_copies_both_count() {
    let mut one = Driver::new();
    let mut other = one.second_copy();
    open(&mut one, FORK);
    open(&mut other, MATE);
    one.play("Nc2 Nxa1").shows("1 solved");
    other.play("Re8");
    built_in(&mut one).shows("2 solved");
}

#[test]
fn format_1_is_read_and_a_damaged_or_later_file_is_not_lost() {
    let mut driver = Driver::new();
    driver.write(STORED, include_str!("../../../../tests/fixtures/format-1/puzzles.json"));
    assert_eq!(id(built_in(&mut driver).shows("Your rating 1432")), "back");
    driver.play("Re8").press("Enter").shows("Your rating 1432").shows("30 solved").press("N");
    assert_eq!(id(&driver), "later");
    driver.play("Rxd5").shows("Solved");

    driver.write(STORED, "{\"format\":1,\"rat");
    built_in(driver.restart().shows("A saved file is damaged")).shows("2 solved");
    assert!(driver.path("data/damaged/puzzles.json").is_file());

    let path = driver
        .write(&driver.today.strftime("data/practice/%Y-%m.json").to_string(), "{\"format\":2}");
    built_in(driver.restart()).press("V").shows("Not saved").shows("later Arbiter");
    assert_eq!(fs::read_to_string(path).unwrap(), "{\"format\":2}");
}

#[test]
fn the_panel_fits_every_size() {
    let mut driver = Driver::new();
    open(&mut driver, FORK).play("Nc2 Nxa1");
    for size in [(40, 16), (60, 20), (80, 24), (200, 60)] {
        driver.size = size;
        driver.shows("Solved").shows("1271");
    }
}

#[test]
fn a_teachers_puzzle_has_its_title_and_comments_and_takes_an_equal_variation() {
    let home = Driver::new();
    let path = home.write(
        "class.pgn",
        "[Event \"Two rooks\"]\n[FEN \"1r4k1/5ppp/8/8/8/8/5PPP/1R1R2K1 w - - 0 1\"]\n\n\
         {Use the weak rank.} 1. Rxb8# *\n\n",
    );
    let selection = Selection { source: Some(Source::File(path)), ..Selection::default() };
    let mut driver = Driver::starting(Start::Puzzles(selection, None));
    driver.shows("Two rooks").shows("Use the weak rank.");

    let text =
        "[FEN \"6k1/5ppp/n6n/8/8/8/PP3PP1/2B2BK1 w - - 0 1\"]\n\n1. Bxa6 (1. Bxh6) (1. Bd3?) *";
    let game = arbiter::notation::pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap().game;
    assert_eq!(from_game(&game).unwrap().variations.len(), 1);
}

#[test]
fn a_puzzle_that_is_left_after_a_hint_is_no_first_try_later() {
    let mut driver = Driver::new();
    open(&mut driver, FORK).press("i i");
    open(driver.restart(), FORK).shows("You have met this one before.").shows("Your rating 900");
    driver.play("Nc2 Nxa1").shows("0 solved");
    assert!(driver.user.progress.puzzle_files.values().map(|it| it.set.solved.len()).eq([0]));
}

fn run(kind: RunKind) -> Driver {
    Driver::starting(Start::Puzzles(Selection::default(), Some(kind)))
}

fn miss(driver: &mut Driver) -> &mut Driver {
    let puzzle = driver.activity::<PuzzleActivity>().unwrap().attempt.puzzle.clone();
    let is_wrong = |mv: &Move| {
        *mv != puzzle.solution()[0] && puzzle.position().play(*mv).is_ok_and(|it| !it.is_check())
    };
    let wrong = puzzle.position().legal_moves().into_iter().find(is_wrong).unwrap();
    driver.choose(&format!("{} {}", wrong.from(), wrong.to()))
}

#[test]
fn a_streak_gets_harder_until_one_miss_and_keeps_its_best() {
    let mut driver = run(RunKind::Streak);
    let first = rating(driver.shows("0 solved, best 0").press("i").shows("no hints"));
    (0..4).for_each(|_| _ = solve(&mut driver));
    assert!(rating(&driver) > first + 150);
    let missed = id(&driver).to_owned();
    miss(&mut driver).shows("Streak: 4 solved, a new best").press("Enter");
    assert_eq!(id(driver.shows("Your rating 900")), missed);
    built_in(driver.restart()).press("F Down Down Right Enter").shows("0 solved, best 4");
}

#[test]
fn a_timed_run_goes_on_after_a_miss_until_the_time_is_up() {
    let mut driver = run(RunKind::Timed(3));
    solve(driver.shows("3:00").after(61.0).shows("1:59"));
    miss(&mut driver).shows("Missed").shows("1 solved");
    driver.after(120.0).shows("3-minute run: 1 solved").shows("Go through 1 missed puzzle");
}

#[test]
fn a_theme_is_found_by_typing_and_shows_its_results() {
    let mut driver = Driver::new();
    built_in(&mut driver).press("F").type_text("sk").shows("skewer").shows("not tried");
    solve(driver.press("Enter").shows("Puzzles, skewer")).press("F").shows("1 of 1 right");
    driver.type_text("rook e").shows("rook endgame").press("Backspace").shows("any");
}

#[test]
fn lichess_s_puzzles_are_offered_once_when_few_are_left() {
    let filter = Filter { theme: Some("mateIn1".into()), ratings: None };
    let mut driver = Driver::new();
    driver.write("config/settings.toml", "experience = 2600");
    driver.restart();
    super::start(Selection { source: None, filter }, &mut driver.app.cx);
    driver.after(0.0).lacks("Few new").press("N").shows("Few new puzzles");
    driver.press("Enter N").lacks("Few new").shows("Find the best move");
}

#[test]
fn every_mode_uses_lichess_s_puzzles_once_they_are_there() {
    let mut driver = Driver::new();
    driver.write("config/settings.toml", "experience = 1000\nminutes = 3");
    let path = driver
        .write(&format!("data/{LICHESS_FILE}"), zstd::encode_all(FORK.as_bytes(), 1).unwrap());
    for keys in ["z", "F Down Down Right Enter", "1"] {
        if keys.len() == 1 {
            driver.restart();
        }
        assert_eq!(id(driver.press(keys)), "fork1", "{keys}");
    }
    fs::write(path, "").unwrap();
    assert_ne!(id(driver.restart().press("z").shows("The built-in puzzles are used")), "fork1");
}
