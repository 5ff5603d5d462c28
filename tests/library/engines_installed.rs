//! The UCI client, against real engines.

use std::{sync::atomic::AtomicBool, time::Duration};

use arbiter::{
    bot::{
        Limits, Report, Score, Situation,
        uci::{Engine, Program},
    },
    engine::Position,
    notation::uci,
};

use crate::support::position;

fn start(label: &str) -> Engine {
    let program = Program::installed().into_iter().find(|program| program.label() == label);
    Engine::start(&program.expect("the engine is installed")).unwrap()
}

fn think(engine: &mut Engine, situation: &Situation, limits: &Limits) -> Report {
    engine.think(situation, limits, false, &AtomicBool::new(false), &mut |_| {}).unwrap()
}

#[test]
#[ignore = "needs Stockfish and GNU Chess"]
fn real_engines_follow_a_game_under_every_limit() {
    for label in ["Stockfish", "GNU Chess"] {
        let mut engine = start(label);
        assert!(engine.name().starts_with(label));
        let shallow = Limits { depth: Some(2), ..Limits::default() };
        let limits = [Limits::nodes(500), Limits::move_time(Duration::from_millis(5)), shallow];
        let mut situation = Situation::new(Position::start());
        for limits in limits.iter().cycle().take(60) {
            let Some(mv) = think(&mut engine, &situation, limits).best_move() else { break };
            situation.play(mv).unwrap();
        }
        assert!(situation.moves().len() > 10);

        engine.new_game();
        let mate = Situation::new(position("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"));
        let report = think(&mut engine, &mate, &Limits { depth: Some(4), ..Limits::default() });
        assert_eq!(report.best_move().map(uci::write).unwrap(), "a1a8");
        assert_eq!(report.score(), Some(Score::Mate(1)));
    }
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_gives_several_lines_and_castles_in_chess960() {
    let situation = Situation::new(position("4rkr1/4p1p1/8/8/8/8/8/1K5R w H - 0 1"));
    let castles = situation.position().legal_moves().iter().copied().find(|mv| mv.wing().is_some());
    let mut engine = start("Stockfish");
    let limits = Limits { depth: Some(5), lines: 3, ..Limits::default() };
    assert_eq!(think(&mut engine, &situation, &limits).lines.len(), 3);
    let limits = Limits { only: vec![castles.unwrap()], ..limits };
    assert_eq!(think(&mut engine, &situation, &limits).best_move(), castles);
}
