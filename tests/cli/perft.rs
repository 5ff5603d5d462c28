use serde_json::json;

use crate::support::{arbiter, with_fen};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

#[test]
fn the_output_is_the_bare_number() {
    for (depth, nodes) in [1, 20, 400, 8902, 197_281].into_iter().enumerate() {
        assert_eq!(arbiter(&format!("perft {depth}")).exits(0).out, format!("{nodes}\n"));
    }
    assert_eq!(with_fen("perft 3", KIWIPETE).out, "97862\n");
    assert_eq!(with_fen("perft 2", "R6k/8/6K1/8/8/8/8/8 b - -").exits(0).out, "0\n");
}

#[test]
fn divide_gives_each_first_move_and_then_the_total() {
    let ran = arbiter("perft 3 --divide");
    let lines = ran.lines();
    assert_eq!((lines.len(), lines[0], lines[20]), (21, "a2a3: 380", "8902"));
    assert!(lines.contains(&"e2e4: 600"));
    assert!(with_fen("perft 1 --divide --chess960", KIWIPETE).lines().contains(&"e1h1: 1"));

    let objects = arbiter("perft 3 --divide --json").json();
    assert_eq!(objects[0], json!({"uci": "a2a3", "nodes": 380}));
    assert_eq!(objects[20], json!({"depth": 3, "nodes": 8902}));
}

#[test]
fn threads_do_not_change_the_output() {
    let alone = with_fen("perft 3 --divide", KIWIPETE).exits(0);
    assert_eq!(with_fen("perft 3 --divide --threads 3", KIWIPETE), alone);
}

#[test]
fn an_absurd_depth_is_refused() {
    for depth in ["21", "-1", "99999999999999999999", "deep"] {
        arbiter(&format!("perft {depth}")).fails_with("a whole number from 0 to 20");
    }
    arbiter("perft 1 --threads 0").fails_with("--threads");
}
