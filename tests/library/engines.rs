//! The UCI client, against a scripted engine.

use std::{
    fs,
    path::Path,
    process::Command,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use arbiter::{
    bot::{
        Limits, Report, Score, Situation, TimeLeft,
        uci::{Engine, EngineError, EngineFailure, Options, Program},
    },
    engine::Position,
    game::Game,
    notation::uci,
};
use tempfile::NamedTempFile;

use crate::support::{START, game};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/fake-engine.sh");
/// For an engine that is meant to run out of it, and for one that never should.
const SHORT: Duration = Duration::from_secs(2);
const LONG: Duration = Duration::from_secs(600);
const ANSWERS_ON_STOP: [&str; 2] = ["stop", "echo bestmove d2d4"];

struct Fake {
    program: Program,
    log: NamedTempFile,
}

impl Fake {
    fn new(scripts: &[[&str; 2]]) -> Fake {
        let log = NamedTempFile::new().unwrap();
        let args = [SCRIPT, log.path().to_str().unwrap()].into_iter().chain(scripts.concat());
        Fake { program: Program::new("sh", args.map(Into::into).collect()), log }
    }

    fn start(&self, patience: Duration) -> Result<Engine, EngineError> {
        Engine::start_with(&self.program, patience, &AtomicBool::new(false))
    }

    /// The rest of each line that began so.
    fn heard(&self, start: &str) -> Vec<String> {
        let log = fs::read_to_string(&self.log).unwrap();
        log.lines().filter_map(|line| Some(line.strip_prefix(start)?.into())).collect()
    }
}

fn think_in(engine: &mut Engine, game: &Game, limits: &Limits) -> Result<Report, EngineError> {
    let situation = Situation::of(game, game.current());
    engine.think(&situation, limits, game.is_chess960(), &AtomicBool::new(false), &mut |_| {})
}

fn think(engine: &mut Engine, limits: &Limits) -> Result<Report, EngineError> {
    think_in(engine, &Game::default(), limits)
}

fn lines(report: &Report) -> Vec<(Score, String)> {
    let text = |moves: &[_]| moves.iter().copied().map(uci::write).collect::<Vec<_>>().join(" ");
    report.lines.iter().map(|line| (line.score, text(&line.moves))).collect()
}

fn best(report: Result<Report, EngineError>) -> String {
    uci::write(report.unwrap().best_move().unwrap())
}

#[test]
fn one_process_hears_the_whole_game_and_its_limits() {
    let fake = Fake::new(&[]);
    let mut engine = fake.start(LONG).unwrap();
    assert_eq!(engine.name(), "Fake 1.0");
    engine.new_game();
    let clock = TimeLeft { time: LONG, other: LONG / 2, increment: SHORT, moves_to_go: Some(7) };
    let limits = Limits { clock: Some(clock), ..Limits::default() };
    assert_eq!(best(think_in(&mut engine, &game(START, "Nf3 Nf6"), &limits)), "e2e4");
    let fen = "4k3/8/8/8/8/8/4P3/4K2R w K - 3 9";
    assert_eq!(best(think_in(&mut engine, &game(fen, "O-O Kd8"), &Limits::nodes(5))), "e2e4");
    let mated = think_in(&mut engine, &game(START, "f3 e5 g4 Qh4#"), &limits);
    assert_eq!(mated, Ok(Report::default()));
    drop(engine);

    assert_eq!(fake.heard("uci"), ["", "newgame"]);
    let positions = ["startpos moves g1f3 g8f6".into(), format!("fen {fen} moves e1g1 e8d8")];
    assert_eq!(fake.heard("position "), positions);
    let timed = "wtime 600000 btime 300000 winc 2000 binc 2000 movestogo 7";
    assert_eq!(fake.heard("go "), [timed, "nodes 5"]);
}

#[test]
fn each_side_has_its_own_time() {
    let fake = Fake::new(&[["go", "echo bestmove e7e5"]]);
    let clock =
        Some(TimeLeft { time: LONG, other: SHORT, increment: Duration::ZERO, moves_to_go: None });
    think_in(
        &mut fake.start(LONG).unwrap(),
        &game(START, "e4"),
        &Limits { clock, ..Limits::default() },
    )
    .unwrap();
    assert_eq!(fake.heard("go "), ["wtime 2000 btime 600000 winc 0 binc 0"]);
}

#[test]
fn an_engine_may_load_for_longer_than_it_may_be_silent() {
    let fake = Fake::new(&[["ucinewgame", "sleep 2.5"]]);
    let start = |options: &Options| {
        Engine::start_for_a_game(&fake.program, options, SHORT, &AtomicBool::new(false))
    };
    let mut options = Options::default();
    options.set("skill level", "3");
    assert_eq!(best(think(&mut start(&options).unwrap(), &Limits::nodes(1))), "e2e4");
    assert!(fake.heard("setoption ").contains(&"name Skill Level value 3".to_owned()));
    options.set("Hash", "64");
    let refused = start(&options).err().unwrap().to_string();
    assert_eq!(refused, "Fake 1.0 has no option \"Hash\" that takes \"64\".");
}

#[test]
fn a_relative_path_means_what_it_does_in_the_shell() {
    let check = ["go", "test -f Cargo.toml && echo bestmove d2d4 || echo bestmove e2e4"];
    let fake = Fake::new(&[check, ["--weights=Cargo.toml", ":"]]);
    assert_eq!(best(think(&mut fake.start(LONG).unwrap(), &Limits::nodes(1))), "d2d4");
    let whole = format!("--weights={}", std::path::absolute("Cargo.toml").unwrap().display());
    assert!(fake.program.anchored().args.contains(&whole));
}

#[test]
fn options_keep_to_their_declared_types_and_ranges() {
    let fake = Fake::new(&[]);
    let mut engine = fake.start(LONG).unwrap();
    assert!(engine.set_option("skill level", 99) && engine.set_option("Skill Level", "-3"));
    assert!(engine.set_option("Style", "very solid") && engine.set_option("Clear Hash", ""));
    assert!(engine.set_option("Book File", "my book.bin"));
    let refused = [
        ["Hash", "1"],
        ["Skill Level", "x"],
        ["Style", "Very"],
        ["Ponder", "1"],
        ["Book File", "a\nb"],
    ];
    for [name, value] in refused {
        assert!(!engine.set_option(name, value), "{name}");
    }
    think(&mut engine, &Limits { lines: 5, ..Limits::nodes(1) }).unwrap();
    let sent = [
        "Ponder value false",
        "Skill Level value 20",
        "Skill Level value 0",
        "Style value Very Solid",
        "Clear Hash",
        "Book File value my book.bin",
        "MultiPV value 2",
    ];
    assert_eq!(fake.heard("setoption name "), sent);
}

#[test]
fn reports_hold_exact_scores_and_legal_moves_and_begin_with_the_move_played() {
    let search = "echo info depth 7 multipv 1 score mate 3 nodes 90 pv e2e4 e7e5 e4e5 a7a6
        echo info depth 7 multipv 2 score cp -4 pv d2d4 d7d5
        echo info depth 8 multipv 1 score cp 900 lowerbound pv a2a3
        echo info depth 8 multipv 1 score cp 900 pv a2a5
        echo info string depth 9 score cp 1 pv h2h3
        printf 'info score cp\\ninfo depth \\377 pv\\n'";
    let first = (Score::Mate(3), "e2e4 e7e5".to_owned());
    let second = (Score::Centipawns(-4), "d2d4 d7d5".to_owned());
    for (played, expected) in [
        ("e2e4 ponder e7e5", [first.clone(), second.clone()]),
        ("d2d4", [second.clone(), first.clone()]),
        ("G1F3", [(Score::Mate(3), "g1f3".into()), first.clone()]),
    ] {
        let fake = Fake::new(&[["go", &format!("{search}; printf 'bestmove {played}\\r\\n'")]]);
        let (limits, mut told) = (Limits { lines: 2, ..Limits::default() }, Vec::new());
        let (start, stop) = (Situation::new(Position::start()), AtomicBool::new(false));
        let mut engine = fake.start(LONG).unwrap();
        let report =
            engine.think(&start, &limits, false, &stop, &mut |it| told.push(lines(it))).unwrap();
        assert_eq!(told, [[first.clone(), second.clone()]]);
        assert_eq!((lines(&report), report.depth, report.nodes), (expected.into(), 7, 90));
    }
}

#[test]
fn an_engine_that_ignores_a_limit_is_stopped() {
    let fake =
        Fake::new(&[["go", "echo info depth 4 nodes 500 score mate 2 pv d2d4"], ANSWERS_ON_STOP]);
    let mut engine = fake.start(LONG).unwrap();
    let time = Duration::from_millis(30);
    let clock = Some(TimeLeft { time, other: time, increment: Duration::ZERO, moves_to_go: None });
    for limits in [
        Limits::nodes(400),
        Limits::move_time(time),
        Limits { clock, ..Limits::default() },
        Limits { depth: Some(3), ..Limits::default() },
        Limits { mate: Some(2), ..Limits::default() },
    ] {
        assert_eq!(best(think(&mut engine, &limits)), "d2d4");
    }
}

#[test]
fn the_flag_stops_a_search_and_a_start() {
    let fake = Fake::new(&[["go", "echo info depth 1 score cp 0 pv e2e4"], ANSWERS_ON_STOP]);
    let (start, stop) = (Situation::new(Position::start()), AtomicBool::new(false));
    let mut engine = fake.start(LONG).unwrap();
    let report =
        engine.think(&start, &Limits::default(), false, &stop, &mut |_| stop.store(true, Relaxed));
    assert_eq!(best(report), "d2d4");

    let silent = Fake::new(&[["uci", ":"]]);
    let error = Engine::start_with(&silent.program, LONG, &stop).err().unwrap();
    assert_eq!(error.failure, EngineFailure::Interrupted);
}

#[test]
fn a_second_answer_is_not_taken_for_the_next_move() {
    let fake = Fake::new(&[["go", "echo bestmove e2e4; echo bestmove a2a3"]]);
    let mut engine = fake.start(LONG).unwrap();
    for _ in 0..2 {
        assert_eq!(best(think(&mut engine, &Limits::nodes(1))), "e2e4");
    }
}

#[test]
fn each_fault_in_a_search_is_one_sentence() {
    for (script, expected) in [
        ("kill -9 $$", "crashed"),
        ("echo oops >&2; exit 3", "quit unexpectedly, with exit code 3"),
        ("echo bestmove e2e5", "played e2e5, which is not a legal move"),
        ("printf 'bestmove \\033[2J\\n'", "played ?[2J, which is not a legal move"),
        ("echo bestmove 0000", "gave no move, though it has one"),
        ("echo 'bestmove (none)'", "gave no move, though it has one"),
        ("echo bestmove", "gave no move, though it has one"),
        ("cat /dev/zero", "wrote a line that never ended"),
    ] {
        let fake = Fake::new(&[["go", script]]);
        let mut engine = fake.start(LONG).unwrap();
        for _ in 0..2 {
            let error = think(&mut engine, &Limits::nodes(1)).unwrap_err();
            assert_eq!(error.to_string(), format!("Fake 1.0 {expected}."));
        }
    }
}

#[test]
fn silence_and_endless_chatter_are_given_up_on() {
    let (timed, untimed) = (Limits::move_time(Duration::from_millis(10)), Limits::default());
    let chatter = "while echo info string busy; do sleep 0.001; done";
    thread::scope(|scope| {
        for (command, script, limits, expected) in [
            ("uci", "sleep 600", &timed, EngineFailure::NotUci),
            ("uci", chatter, &timed, EngineFailure::NotUci),
            ("isready", ":", &timed, EngineFailure::Hung),
            ("go", ":", &timed, EngineFailure::Hung),
            ("go", "sleep 600", &untimed, EngineFailure::Hung),
            ("go", chatter, &untimed, EngineFailure::Hung),
        ] {
            scope.spawn(move || {
                let fake = Fake::new(&[[command, script]]);
                let result = fake.start(SHORT).and_then(|mut engine| think(&mut engine, limits));
                assert_eq!(result.unwrap_err().failure, expected, "{command}: {script}");
            });
        }
    });
}

#[test]
fn chess960_is_asked_for_and_needs_support() {
    let shuffled = game("4k3/8/8/8/8/8/4P3/1K5R w H - 0 1", "O-O Kd8");
    let fake = Fake::new(&[]);
    let mut engine = fake.start(LONG).unwrap();
    let error = think_in(&mut engine, &shuffled, &Limits::nodes(1)).unwrap_err();
    assert_eq!(error.to_string(), "Fake 1.0 does not play Chess960.");
    assert_eq!(best(think(&mut engine, &Limits::nodes(1))), "e2e4");

    let fake =
        Fake::new(&[["uci", "echo option name UCI_Chess960 type check default false; echo uciok"]]);
    let mut engine = fake.start(LONG).unwrap();
    think_in(&mut engine, &shuffled, &Limits::nodes(1)).unwrap();
    think(&mut engine, &Limits::nodes(1)).unwrap();
    assert_eq!(fake.heard("setoption name UCI_Chess960 value "), ["true", "false"]);
    assert_eq!(fake.heard("position ")[0], "fen 4k3/8/8/8/8/8/4P3/1K5R w H - 0 1 moves b1h1 e8d8");
}

#[test]
fn a_program_that_cannot_run_is_named() {
    let message =
        |path: &str| Engine::start(&Program::new(path, Vec::new())).err().unwrap().to_string();
    assert_eq!(message("no-such-engine"), "no-such-engine was not found.");
    assert_eq!(message("/nowhere/stockfish"), "Stockfish was not found.");
    assert_eq!(message(SCRIPT), "fake-engine.sh is not a program that can be run.");
    assert_eq!(message("false"), "false quit unexpectedly, with exit code 1.");
}

#[test]
fn a_known_engine_gets_its_flag_once() {
    let args = |given: &[&str]| {
        Program::new("/a/gnuchess", given.iter().map(|&it| it.into()).collect()).args
    };
    assert_eq!(args(&["-q"]), ["--uci", "-q"]);
    assert_eq!(args(&["-q", "--uci"]), ["-q", "--uci"]);
    assert_eq!(args(&["-u"]), ["-u"]);
}

#[test]
fn a_file_among_the_arguments_is_found_from_the_engines_own_folder() {
    let mut fake = Fake::new(&[]);
    fake.program.args[0] = "tests/fixtures/fake-engine.sh".into();
    assert_eq!(fake.start(LONG).unwrap().name(), "Fake 1.0");
}

#[test]
fn nothing_is_left_of_an_engine_that_will_not_quit() {
    let start = r#"touch engine.log; pwd >>"$log"; sleep 600 & echo "pid $!" >>"$log"
        echo "pid $$" >>"$log"; echo uciok"#;
    let fake = Fake::new(&[["uci", start], ["quit", "sleep 600"]]);
    let engine = fake.start(LONG).unwrap();
    let folder = Path::new("/").join(&fake.heard("/")[0]);
    let is_running = |pid: &String| {
        // Where there is no `ps`, there is /proc.
        let state = fs::read_to_string(format!("/proc/{pid}/stat")).map(|it| !it.contains(") Z"));
        state.unwrap_or_else(|_| {
            Command::new("ps").args(["-p", pid]).output().is_ok_and(|it| it.status.success())
        })
    };
    let pids = fake.heard("pid ");
    assert!(folder.join("engine.log").exists() && pids.len() == 2 && pids.iter().all(is_running));
    drop(engine);
    assert!(!folder.exists());
    // A grandchild dies a moment after the signal is sent.
    let is_gone = (0..1000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        !pids.iter().any(is_running)
    });
    assert!(is_gone);
}
