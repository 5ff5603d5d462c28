//! Work that a command does from start to end, measured in CPU time.

use std::{
    io::{Read, Write},
    path::Path,
    process::{Command, Stdio},
};

use wait4::Wait4;

use crate::{
    Result, games,
    pairs::{Unit, compare},
};

/// The six standard positions, each with a depth and its published count.
#[rustfmt::skip]
const POSITIONS: [(&str, u8, u64); 6] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6, 119_060_324),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5, 193_690_690),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7, 178_633_661),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5, 15_833_292),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 5, 89_941_194),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5, 164_075_551),
];

/// The CPU seconds and peak bytes of a command, whose output must contain `answer`.
fn cost(command: &mut Command, input: &str, answer: &str) -> Result<[f64; 2]> {
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.map_err(|error| format!("{command:?}: {error}"))?;
    child.stdin.take().ok_or("no input")?.write_all(input.as_bytes())?;
    let mut output = String::new();
    child.stdout.take().ok_or("no output")?.read_to_string(&mut output)?;
    let ended = child.wait4()?;
    if !ended.status.success() || !output.contains(answer) {
        return Err(format!("{command:?} should have answered {answer}:\n{output}").into());
    }
    let usage = ended.rusage;
    Ok([(usage.utime + usage.stime).as_secs_f64(), usage.maxrss as f64])
}

/// The geometric mean of the seconds that a node takes. What a program needs to start, such as
/// building its tables, is taken off.
fn per_node(seconds: impl Fn(&str, &str, &str) -> Result<f64>) -> Result<[f64; 1]> {
    let (start, mut product) = (seconds(POSITIONS[0].0, "1", "20")?, 1.0);
    for (fen, depth, nodes) in POSITIONS {
        product *= (seconds(fen, &depth.to_string(), &nodes.to_string())? - start) / nodes as f64;
    }
    Ok([product.powf(1.0 / POSITIONS.len() as f64)])
}

pub fn perft(builds: &Path) -> Result<()> {
    let unit = Unit::Rate(1.0, "Mnodes/s");
    let arbiter = |folder: &str| {
        per_node(|fen, depth, nodes| {
            let mut command = Command::new(builds.join(folder).join("arbiter"));
            Ok(cost(command.args(["perft", depth, "--fen", fen]), "", nodes)?[0])
        })
    };
    for (work, folder) in [("Perft, native flags", "native/release"), ("Perft", "release")] {
        for name in ["cozy-chess", "gigachess"] {
            let rival = |fen: &str, depth: &str, nodes: &str| {
                let mut command = Command::new(builds.join(folder).join("rival"));
                Ok(cost(command.args([name, depth, fen]), "", nodes)?[0])
            };
            compare([(work, unit)], name, || arbiter(folder), || per_node(rival))?;
        }
    }
    let stockfish = || {
        per_node(|fen, depth, nodes| {
            let input = format!("position fen {fen}\ngo perft {depth}\nquit\n");
            Ok(cost(&mut Command::new("stockfish"), &input, nodes)?[0])
        })
    };
    compare([("Perft", unit)], "Stockfish", || arbiter("release"), stockfish)
}

pub fn check(builds: &Path) -> Result<()> {
    let file = games::collection(1)?;
    let speed = ("Checking 100 MB of PGN", Unit::Rate(file.bytes as f64, "MB/s"));
    let rows = [speed, ("its memory", Unit::Mebibytes)];
    let check = |program: &Path, args: &[&str], answer: &str| {
        cost(Command::new(program).args(args).arg(file.path()), "", answer)
    };
    let plies = file.plies.to_string();
    let arbiter = || check(&builds.join("release/arbiter"), &["pgn", "check"], &plies);
    let pgn_reader = || check(&builds.join("release/rival"), &["pgn-reader"], &plies);
    compare(rows, "pgn-reader", arbiter, pgn_reader)?;
    let pgn_extract = || check(Path::new("pgn-extract"), &["-r", "--quiet", "-s"], "");
    compare(rows, "pgn-extract", arbiter, pgn_extract)
}
