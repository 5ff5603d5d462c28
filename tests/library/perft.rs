//! Move-tree counts against published numbers.

use std::{fs, path::Path};

use arbiter::engine::perft;

use crate::support::{START, position};

#[test]
fn the_standard_positions() {
    for (fen, depth, nodes) in [
        (START, 0, 1),
        (START, 4, 197_281),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 3, 89_890),
    ] {
        assert_eq!(perft(&position(fen), depth), nodes, "{fen}");
    }
}

/// Checks every position of a file at its lowest depth, and at each other up to `most_nodes`.
fn check_suite(name: &str, positions: usize, most_nodes: u64) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/perft").join(name);
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    // One of the files ends its lines with a NUL.
    let text = text.replace('\0', "");
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    assert_eq!(lines.len(), positions);
    let mut total = 0;
    for line in lines {
        let (fen, counts) = line.split_once(';').unwrap();
        for (index, count) in counts.split(';').enumerate() {
            let (depth, nodes) = count.trim().trim_start_matches('D').split_once(' ').unwrap();
            let (depth, nodes): (u8, u64) = (depth.parse().unwrap(), nodes.parse().unwrap());
            if index == 0 || nodes <= most_nodes {
                assert_eq!(perft(&position(fen), depth), nodes, "{fen} at depth {depth}");
                total += nodes;
            }
        }
    }
    println!("{name}: {positions} positions, {total} nodes");
}

#[test]
#[ignore = "needs ../shared/data"]
fn standard_suite() {
    check_suite("perftsuite.epd", 128, 200_000_000);
}

#[test]
#[ignore = "needs ../shared/data"]
fn special_moves_suite() {
    check_suite("special-moves.epd", 174, 200_000_000);
}

#[test]
#[ignore = "needs ../shared/data"]
fn double_checks_suite() {
    check_suite("double-checks.epd", 184, u64::MAX);
}

#[test]
#[ignore = "needs ../shared/data"]
fn chess960_suite() {
    check_suite("chess960.epd", 960, 10_000_000);
}
