use std::sync::atomic::AtomicBool;

use arbiter::{game::Game, notation::fen};

use super::{structures::STRUCTURES, *};
use crate::coach::searcher::{Searcher, tests::MOST_NODES};

const CARLSBAD: &str = "r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - - 0 1";

fn after(moves: &str) -> Position {
    let mut game = Game::default();
    for word in moves.split_whitespace() {
        game.play(san::parse(game.position(), word).expect(word)).unwrap();
    }
    *game.position()
}

/// With the colours exchanged, and no castling.
fn turned(position: &Position) -> Position {
    let text = fen::write(position);
    let swap =
        |c: char| if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
    let ranks = Vec::from_iter(text.split(' ').next().unwrap().rsplit('/')).join("/");
    let turn = if position.turn() == Color::White { "b" } else { "w" };
    fen::parse(&format!("{} {turn} - - 0 20", String::from_iter(ranks.chars().map(swap)))).unwrap()
}

fn explained(position: Position) -> Explanation {
    MOST_NODES.set(Some(40_000));
    let (mut searcher, stop) = (Searcher::for_the_coach(), AtomicBool::new(false));
    explain(&mut Analyst::new(&mut searcher, &stop), &Situation::new(position)).unwrap()
}

fn first_plan(position: &str) -> (&'static str, String) {
    let plan = explained(fen::parse(position).unwrap()).plans.remove(0);
    (plan.aim.names().0, plan.move_names().join(" "))
}

#[test]
fn each_structure_is_known_from_its_opening_for_either_colour_and_has_plans() {
    let openings = [
        ("carlsbad", "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7"),
        (
            "hanging-pawns",
            "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 b6 cxd5 Nxd5 Bxe7 Qxe7 Nxd5 exd5 Rc1 Be6 Qa4 c5 dxc5 bxc5",
        ),
        ("isolated-queens-pawn", "d4 d5 c4 dxc4 Nf3 Nf6 e3 e6 Bxc4 c5 O-O cxd4 exd4 Be7"),
        ("benko", "d4 Nf6 c4 c5 d5 b5 cxb5 a6 bxa6 Bxa6 Nc3 d6 Nf3 g6 g3 Bg7 Bg2 O-O O-O Nbd7"),
        ("benoni", "d4 Nf6 c4 c5 d5 e6 Nc3 exd5 cxd5 d6 e4 g6"),
        ("kings-indian", "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7"),
        ("french-chain", "e4 e6 d4 d5 e5"),
        ("hedgehog", "c4 c5 Nf3 Nf6 g3 b6 Bg2 Bb7 O-O e6 Nc3 Be7 d4 cxd4 Qxd4 d6 e4 a6"),
        ("maroczy-bind", "e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 g6 c4 Bg7 Be3 Nf6 Nc3 O-O Be2 d6"),
        ("boleslavsky-hole", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be2 e5 Nb3"),
        ("dragon", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7 f3 O-O Qd2 Nc6 O-O-O Bd7"),
        ("scheveningen", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 e6"),
        ("stonewall", "d4 f5 g3 Nf6 Bg2 e6 Nf3 d5 O-O Bd6"),
        ("doubled-c-pawns", "d4 Nf6 c4 e6 Nc3 Bb4 a3 Bxc3 bxc3 O-O"),
        ("classical-centre", "d4 Nf6 c4 g6 Nc3 d5 cxd5 Nxd5 e4 Nxc3 bxc3 Bg7"),
        ("slav", "d4 d5 c4 c6 Nf3 Nf6 Nc3 dxc4 a4 Bf5 e3 e6 Bxc4 Bb4"),
        ("caro-kann", "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5 Ng3 Bg6 Nf3 e6"),
        ("exchange-slav", "d4 d5 c4 c6 cxd5 cxd5 Nc3 Nf6 Bf4 Nc6 e3 Bf5"),
        ("queens-gambit", "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7"),
        (
            "spanish-centre",
            "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7",
        ),
        ("italian-centre", "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Nf6 O-O d6"),
    ];
    assert!(STRUCTURES.iter().map(|it| &it.code).eq(openings.iter().map(|it| it.0)));
    for (code, moves) in openings {
        for position in [after(moves), turned(&after(moves))] {
            let (structure, first) = structures::find(&position).expect(code);
            assert_eq!(structure.code, code);
            assert!(
                structure.texts(first).iter().all(|it| !it.contains('{') && it.ends_with('.')),
                "{code}"
            );
            for side in Color::ALL {
                assert!(
                    !structures::candidates(&own_turn(&position, side).unwrap()).is_empty(),
                    "{code}, {side}"
                );
            }
        }
    }
    assert!(structures::find(&Position::start()).is_none());
}

#[test]
fn the_carlsbad_has_its_minority_attack_for_either_colour() {
    let position = fen::parse(CARLSBAD).unwrap();
    for (position, [last, target]) in [(position, ["b5", "c6"]), (turned(&position), ["b4", "c3"])]
    {
        let Explanation { plans, .. } = explained(position);
        assert_eq!((plans[0].aim, plans[0].side), (Aim::MinorityAttack, position.turn()));
        assert_eq!(
            Vec::from_iter(plans[0].squares.iter().map(|it| it.to_string())),
            [last, target]
        );
        assert!(plans[0].message(Voice::Notation).contains(&format!("A trade on {target}")));
        assert!(plans.iter().any(|it| it.side != position.turn()));
    }
}

#[test]
fn a_rook_ending_has_its_method() {
    assert_eq!(
        first_plan("1K6/1P1k4/8/8/8/8/r7/2R5 w - - 0 1"),
        ("lucena-bridge", "Rd1 Rd4".to_owned())
    );
    assert_eq!(first_plan("4k3/7R/8/3KP3/8/8/8/r7 b - - 0 1"), ("philidor", "Ra6".to_owned()));
}

#[test]
fn a_plan_gives_way_to_a_tactic_and_a_finished_game_has_none() {
    assert_eq!(
        first_plan(&CARLSBAD.replace("r1bqrnk1", "r1b1rnk1").replace("3P4/2N", "q2P4/2N")).0,
        "best-move"
    );
    assert!(explained(after("f3 e5 g4 Qh4")).plans.is_empty());
}
