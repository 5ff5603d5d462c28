//! `arbiter plan`.

use std::{env, fs::File, io::BufReader, path::Path, sync::atomic::AtomicBool};

use arbiter::{
    bot::{
        Limits, Line, Situation,
        uci::{Engine, Program},
    },
    engine::{Move, Position},
    notation::{fen, pgn, san},
};

use crate::support::{arbiter, with_fen};

#[test]
fn a_position_has_its_structure_and_up_to_two_plans_a_side() {
    let found = arbiter(
        "plan --json d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3 O-O Nf3 Nbd7 O-O Re8 Qc2 Nf8",
    );
    let found = found.exits(0).json().remove(0);
    let plans = found["plans"].as_array().unwrap();
    assert_eq!(
        (&found["structure"], &plans[0]["plan"]),
        (&"carlsbad".into(), &"minority-attack".into())
    );
    assert_eq!(plans[0]["moves"].as_array().unwrap().last().unwrap(), "b5");
    for side in ["white", "black"] {
        assert!((1..=2).contains(&plans.iter().filter(|it| it["side"] == side).count()), "{found}");
    }
    assert!(arbiter("plan e4 e4").exits(1).out.starts_with("1... e4"));
    assert_eq!(arbiter("plan f3 e5 g4 Qh4").exits(0).out, "The game is over: it is checkmate.\n");
}

fn chances(line: &Line) -> f64 {
    100.0 / (1.0 + (-f64::from(line.score.value()) / 220.0).exp())
}

/// `PLANS=FIRST-LAST` chooses which of the quiet positions are tried.
#[test]
#[ignore = "needs Stockfish and ../shared/data"]
fn stockfish_finds_the_first_move_of_nearly_every_plan_sound() {
    let range = env::var("PLANS").unwrap_or("1-25".to_owned());
    let (first, last) = range
        .split_once('-')
        .map(|it| (it.0.parse::<usize>().unwrap(), it.1.parse().unwrap()))
        .unwrap();
    let program = Program::installed().into_iter().find(|it| it.label() == "Stockfish");
    let mut engine = Engine::start(&program.expect("Stockfish is installed")).unwrap();
    let mut search = |position: &Position, only: Vec<Move>| {
        let limits = Limits { depth: Some(14), only, ..Limits::default() };
        let report = engine.think(
            &Situation::new(*position),
            &limits,
            false,
            &AtomicBool::new(false),
            &mut |_| {},
        );
        report.unwrap().lines.remove(0)
    };
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/masters/rated-2550.pgn.zst");
    let text = BufReader::new(zstd::Decoder::new(File::open(path).unwrap()).unwrap());
    // One position from every fortieth game, between moves 10 and 40, with no capture or check near it.
    let quiet =
        pgn::Reader::new(text).flatten().step_by(40).enumerate().filter_map(|(index, record)| {
            let (game, ply) = (record.game, 18 + index * 7 % 61);
            let nodes = Vec::from_iter(game.main_line().skip(ply).take(4));
            let is_calm = |pair: &[_]| {
                let (before, after) = (game[pair[0]].position(), &game[pair[1]]);
                !after.position().is_check()
                    && after.last_move().is_some_and(|mv| before.captured_by(mv).is_none())
            };
            (nodes.len() == 4 && nodes.windows(2).all(is_calm)).then(|| *game[nodes[1]].position())
        });
    let (mut tried, mut sound, mut planned, mut planned_and_sound) = (0, 0, 0, 0);
    for position in quiet.take(last).skip(first - 1) {
        let found = with_fen("plan --json", &fen::write(&position)).exits(0).json().remove(0);
        let plan = &found["plans"][0];
        let mv = san::parse(&position, plan["moves"][0].as_str().unwrap()).unwrap();
        let best = search(&position, Vec::new());
        let lost = if best.moves[0] == mv {
            0.0
        } else {
            chances(&best) - chances(&search(&position, vec![mv]))
        };
        println!(
            "{lost:4.1} {} {} {} {}",
            found["structure"],
            plan["plan"],
            plan["moves"],
            fen::write(&position)
        );
        let (is_sound, is_plan) = (lost < 5.0, plan["plan"] != "best-move");
        (tried, sound) = (tried + 1, sound + usize::from(is_sound));
        (planned, planned_and_sound) =
            (planned + usize::from(is_plan), planned_and_sound + usize::from(is_plan && is_sound));
    }
    println!(
        "Sound: {sound} of {tried}, and {planned_and_sound} of the {planned} that have more than a best move."
    );
    assert!(tried > 0 && sound * 10 >= tried * 8);
}

#[test]
fn an_attack_that_is_answered_by_an_even_trade_is_no_threat_or_pin() {
    let said = |position, mv| {
        with_fen(&format!("explain --json {mv}"), position).exits(0).json().remove(0)
    };
    let offer = said("8/5pk1/6p1/p2r3p/P6P/1R4P1/5PK1/8 w - - 0 40", "Rb5");
    assert!(offer["reason"] == "trade" || offer["reason"] == "pawn-ending", "{offer}");
    assert!(!offer["message"].as_str().unwrap().contains("threatens"), "{offer}");
    let capture = said("r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - - 0 1", "Bxf6");
    assert!(!capture["message"].as_str().unwrap().contains("pins"), "{capture}");
}
