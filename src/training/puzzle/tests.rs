use std::{fs, path::Path, sync::atomic::AtomicBool};

use arbiter::{
    bot::{
        Limits, Situation,
        uci::{Engine, Program},
    },
    notation::{
        pgn,
        puzzle::{Columns, Puzzle},
        san,
    },
};

use super::*;

const BUILT_IN: &str = include_str!("../../../assets/puzzles.csv");
const TWO_MATES: &str = "6k1/p4ppp/8/8/8/8/8/2R1R1K1 b - - 0 1";

fn read(csv: &str) -> Vec<Puzzle> {
    let columns = Columns::from_header(csv.lines().next().unwrap()).unwrap();
    csv.lines().skip(1).map(|line| columns.row(line).puzzle().expect(line)).collect()
}

pub fn built_in() -> Vec<Puzzle> {
    read(BUILT_IN)
}

fn solve(puzzle: &Puzzle) {
    let mut attempt = Attempt::new(puzzle.clone());
    for &mv in puzzle.solution().iter().step_by(2) {
        assert!(attempt.is_at_front(), "{}", puzzle.id);
        attempt.play(mv);
    }
    assert_eq!(attempt.first_try(), Some(FirstTry::Solved), "{}", puzzle.id);
    let is_mate = puzzle.themes.iter().any(|theme| theme == "mate");
    assert!(!is_mate || attempt.game.position().is_checkmate(), "{}", puzzle.id);
}

fn play(attempt: &mut Attempt, text: &str) {
    attempt.play(san::parse(attempt.game.position(), text).unwrap());
}

#[test]
fn the_built_in_puzzles_are_many_mixed_and_can_be_solved() {
    let puzzles = read(BUILT_IN);
    puzzles.iter().for_each(solve);
    let keys: std::collections::HashSet<u32> = puzzles.iter().map(key).collect();
    assert!(keys.len() == puzzles.len() && keys.len() >= 12_000, "{}", keys.len());
    let count = |theme: Option<&str>, ratings: Option<Ratings>| {
        let filter = Filter { theme: theme.map(str::to_owned), ratings };
        puzzles.iter().filter(|it| filter.admits(it)).count()
    };
    for theme in [describe::DEFENCE, "rookEndgame", "pawnEndgame"] {
        assert!(count(Some(theme), None) >= 150, "{theme}");
    }
    assert!(count(None, Some(Ratings(2000, u16::MAX))) >= 1000);
    let above = Some(Ratings(1201, u16::MAX));
    assert!(4 * count(Some("oneMove"), above) < count(None, above));
}

#[test]
fn a_theme_is_named_only_if_the_solution_plays_it_out() {
    let themes = |fen: &str, moves: &str| {
        let puzzle = Puzzle::from_text(fen, moves, true).unwrap();
        describe::describe(&puzzle).unwrap().themes
    };
    let fork = "r4k2/pp3ppp/8/3N4/8/8/PPP2PPP/6K1 b - - 0 1";
    assert!(themes(fork, "f8e8 d5c7 e8d7 c7a8").contains(&"fork".to_owned()));
    // The knight attacks the king and the rook, but the puzzle is over once it has the bishop.
    let capture = themes("r3k3/pp3ppp/3b4/3N4/8/8/PPP2PPP/4B1K1 b - - 0 1", "d6c7 d5c7");
    assert!(capture.contains(&"hangingPiece".to_owned()) && !capture.contains(&"fork".to_owned()));
    let ending = themes("8/8/8/3k3r/8/8/R7/4K3 b - - 0 1", "h5g5 a2a5 d5e4 a5g5");
    assert!(
        ["rookEndgame", "skewer"].iter().all(|it| ending.contains(&it.to_string())),
        "{ending:?}"
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_themes_are_mostly_those_of_lichess() {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/puzzles/lichess-large.csv.zst");
    let csv = zstd::decode_all(fs::File::open(path).unwrap()).unwrap();
    let step = if std::env::var_os("ALL_PUZZLES").is_some() { 2 } else { 20 };
    // The rules were tuned on rows of the other half.
    let sample = read(&String::from_utf8(csv).unwrap()).into_iter().skip(1).step_by(step);
    let sample = sample.filter(|it| it.rating < Some(2000));
    let named =
        Vec::from_iter(sample.map(|it| (describe::describe(&it).unwrap().themes, it.themes)));
    for theme in describe::NAMED.map(|it| it.in_camel_case()) {
        let count = |ours, theirs| {
            let fits = |it: &&(Vec<_>, Vec<_>)| {
                (it.0.contains(&theme), it.1.contains(&theme)) == (ours, theirs)
            };
            named.iter().filter(fits).count() as f64
        };
        let share =
            |theirs| 100.0 * count(true, theirs) / (count(true, theirs) + count(false, theirs));
        println!("{theme}: {:.1}% of the tagged, {:.2}% of the others", share(true), share(false));
        // A zugzwang is found by a short search, and the others on the board.
        let least = if theme == "zugzwang" { 60.0 } else { 90.0 };
        assert!(share(true) >= least && share(false) < 4.0, "{theme}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_lichess_puzzle_can_be_solved() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/puzzles");
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let bytes = fs::read(entry.unwrap().path()).unwrap();
        let unpacked = zstd::decode_all(&bytes[..]).unwrap_or(bytes);
        puzzles.extend(read(&String::from_utf8(unpacked).unwrap()));
    }
    puzzles.iter().for_each(solve);
    assert!(puzzles.len() > 900);
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_agrees_with_the_built_in_puzzles() {
    let program = Program::installed().into_iter().find(|it| it.label() == "Stockfish");
    let mut engine = Engine::start(&program.expect("Stockfish is installed")).unwrap();
    let limits = Limits { depth: Some(14), ..Limits::default() };
    let mut agrees = |puzzle: &Puzzle| {
        engine.new_game();
        let (position, stop) = (*puzzle.position(), AtomicBool::new(false));
        let report = engine.think(&Situation::new(position), &limits, false, &stop, &mut |_| {});
        let best = report.unwrap().best_move().unwrap();
        best == puzzle.solution()[0] || position.play(best).unwrap().is_checkmate()
    };
    // The tool `puzzle-set` checks every move of a new set, at the same depth.
    let doubted: Vec<String> =
        read(BUILT_IN).into_iter().step_by(10).filter(|it| !agrees(it)).map(|it| it.id).collect();
    assert!(doubted.is_empty(), "Stockfish prefers another move in {doubted:?}");
}

#[test]
fn any_mate_counts() {
    let mut attempt = Attempt::new(Puzzle::from_text(TWO_MATES, "a7a6 e1e8", true).unwrap());
    play(&mut attempt, "Rc8");
    assert_eq!((attempt.stage(), attempt.first_try()), (&Stage::Solved, Some(FirstTry::Solved)));
}

#[test]
fn only_the_first_try_counts() {
    let mut attempt = Attempt::new(Puzzle::from_text(TWO_MATES, "a7a6 e1e8", true).unwrap());
    play(&mut attempt, "Kh1");
    assert!(matches!(attempt.stage(), Stage::Wrong(_)));
    attempt.retry();
    play(&mut attempt, "Re8");
    assert_eq!((attempt.stage(), attempt.first_try()), (&Stage::Solved, Some(FirstTry::Failed)));
}

#[test]
fn the_finder_keeps_a_fork_and_passes_over_a_recapture() {
    let found = |text: &str| {
        let game = pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap().game;
        Finder::new().puzzles(&game, &|_| true)
    };
    let fork = found("[FEN \"r4k2/pp2bppp/8/3N4/8/4B3/PP3PPP/3R2K1 b - - 0 1\"] 1... Ke8 *");
    assert_eq!(fork, [], "White was winning already");
    let fork = found("[FEN \"r4k2/pp3ppp/8/3N4/8/8/PPP2PPP/6K1 b - - 0 1\"] 1... Ke8 *");
    assert!(
        fork[0].moves_text().starts_with("f8e8 d5c7 ") && fork[0].moves_text().ends_with("c7a8")
    );
    assert!(fork[0].themes.contains(&"fork".to_owned()));
    assert_eq!(found("1. e4 e5 2. Qh5 Nc6 3. Qxe5+ *"), []);
}

#[test]
fn the_finder_keeps_the_one_move_that_would_have_held() {
    let text = "[FEN \"7R/8/4pp1P/p3k1p1/r7/4PK2/5PP1/8 w - - 2 52\"] 52. h7 Kd6 *";
    let game = pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap().game;
    let is_defence = |it: &Puzzle| it.themes.iter().any(|it| it == describe::DEFENCE);
    let found = Finder::new().puzzles(&game, &is_defence);
    assert_eq!(Vec::from_iter(found.iter().map(Puzzle::moves_text)), ["h6h7 a4h4"]);
}

#[test]
fn another_mate_may_part_from_the_files_at_any_move_but_takes_no_longer() {
    let puzzle =
        Puzzle::from_text("8/7k/8/8/8/8/R7/1R2K3 w - - 0 1", "Ra7+ Kg8 Kd1 Kh8 Rb8#", false);
    let mut attempt = Attempt::new(puzzle.unwrap());
    play(&mut attempt, "Ra7");
    let mv = san::parse(attempt.game.position(), "Ke2").unwrap();
    attempt.play(mv);
    assert_eq!((attempt.stage(), attempt.first_try()), (&Stage::Checking, None));
    attempt.apply(attempt.judgement(mv));
    assert!(attempt.is_at_front() && attempt.first_try().is_none());
    play(&mut attempt, "Ke3");
    assert_eq!(attempt.first_try(), Some(FirstTry::Failed));
}

#[test]
fn the_point_is_that_of_the_move_that_solved_it() {
    let row = format!("PuzzleId,FEN,Moves\ntwo,{TWO_MATES},a7a6 e1e8");
    let mut attempt = Attempt::new(read(&row).remove(0));
    play(&mut attempt, "Rc8#");
    let text = attempt.point().unwrap().text.to_string();
    assert!(text.starts_with("Rc8#"), "{text}");
}
