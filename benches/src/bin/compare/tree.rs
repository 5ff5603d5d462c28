//! The opening tree of real games, by the clock on the wall. Both programs are sent a FEN, and
//! answer with the number of its games once they have its tree.

use std::{
    env,
    fs::{self, File},
    io::{self, BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    time::Instant,
};

use shakmaty::{Chess, EnPassantMode, Position, fen::Fen, san::SanPlus};
use tempfile::tempdir;
use wait4::Wait4;

use crate::{
    Result,
    pairs::{Unit, compare, median},
    screen::ARBITER,
};

const GAMES: &str = "../shared/data/games/lichess-rated.pgn.zst";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// Half-moves, for the three rows.
const DEPTHS: [std::ops::Range<usize>; 3] = [1..4, 4..16, 16..80];
const SCID: &str = r#"
set base [sc_base create base]
sc_base import $base [lindex $argv 0]
while {[gets stdin fen] > 0} {
    sc_game startBoard $fen
    sc_filter search $base tree board
    sc_tree stats $base tree 0 frequency
    puts [sc_filter count $base tree]
    flush stdout
}
exit
"#;

struct Program {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Program {
    /// With the seconds until its first tree.
    fn start(command: &mut Command) -> Result<(Program, f64)> {
        let start = Instant::now();
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().ok_or("no output")?).lines();
        let mut program = Program { child, answers };
        program.ask(START)?;
        Ok((program, start.elapsed().as_secs_f64()))
    }

    fn ask(&mut self, fen: &str) -> Result<f64> {
        let start = Instant::now();
        self.child.stdin.as_ref().ok_or("no input")?.write_all(format!("{fen}\n").as_bytes())?;
        match self.answers.next().ok_or("it has ended")??.parse()? {
            0_u64 => Err(format!("no game was found for {fen}").into()),
            _ => Ok(start.elapsed().as_secs_f64()),
        }
    }

    /// Gives its peak bytes.
    fn end(mut self) -> Result<f64> {
        drop(self.child.stdin.take());
        Ok(self.child.wait4()?.rusage.maxrss as f64)
    }
}

/// Different positions of a few games, for each of the depths. Scid remembers those that it has seen.
fn positions(path: &Path) -> Result<[Vec<String>; 3]> {
    let mut found = [Vec::new(), Vec::new(), Vec::new()];
    let games = BufReader::new(File::open(path)?).lines().map_while(io::Result::ok);
    for line in games.filter(|it| it.starts_with("1. ") && !it.contains('{')).take(8) {
        let mut position = Chess::default();
        for (ply, san) in (1..).zip(line.split(' ').filter_map(|it| it.parse::<SanPlus>().ok())) {
            let Ok(mv) = san.san.to_move(&position) else { break };
            position.play_unchecked(mv);
            let fen = Fen::from_position(&position, EnPassantMode::Legal).to_string();
            if let Some(at) = DEPTHS.iter().position(|it| it.contains(&ply))
                && (at < 2 || ply % 8 == 0)
                && !found[at].contains(&fen)
            {
                found[at].push(fen);
            }
        }
    }
    Ok(found)
}

pub fn explore(builds: &Path) -> Result<()> {
    let folder = tempdir()?;
    let [games, larger, script] =
        ["games.pgn", "larger.pgn", "tree.tcl"].map(|it| folder.path().join(it));
    let unpacked = Command::new("zstd")
        .arg("-qdo")
        .arg(&games)
        .arg(env::current_dir()?.join(GAMES))
        .status()?;
    if !unpacked.success() {
        return Err(format!("This needs {GAMES}.").into());
    }
    fs::write(&script, SCID)?;
    let positions = positions(&games)?;
    let walk = |command: &mut Command| -> Result<[f64; 5]> {
        let (mut program, first) = Program::start(command)?;
        let mut times = [0.0; 3];
        for (time, fens) in times.iter_mut().zip(&positions) {
            *time = median(
                fens.iter().map(|fen| program.ask(fen)).collect::<Result<Vec<_>>>()?.into_iter(),
            );
        }
        Ok([first, times[0], times[1], times[2], program.end()?])
    };
    let arbiter = |file: &Path, home: &Path| {
        let mut command = Command::new(builds.join(ARBITER));
        command.env_clear().env("HOME", home).args(["tree", "--each"]).arg(file);
        command
    };
    let afresh = |file: &Path| walk(&mut arbiter(file, tempdir()?.path()));
    let scid = || {
        let home = tempdir()?;
        walk(
            Command::new("tkscid").current_dir(&home).env_remove("DISPLAY").args([&script, &games]),
        )
    };
    let time = Unit::Milliseconds;
    let rows = [
        ("From 161 MB of PGN to the first tree", time),
        ("a position in half-moves 1 to 3", time),
        ("in 4 to 15", time),
        ("in 16 to 79", time),
        ("its memory", Unit::Mebibytes),
    ];
    compare(rows, "Scid", || afresh(&games), scid)?;

    let first_tree = |file: &Path, home: &Path| -> Result<[f64; 2]> {
        let (program, seconds) = Program::start(&mut arbiter(file, home))?;
        Ok([seconds, program.end()?])
    };
    first_tree(&games, folder.path())?;
    let rows = [("The first tree, opening that file again", time), ("its memory", Unit::Mebibytes)];
    let uncached = || first_tree(&games, tempdir()?.path());
    compare(rows, "Arbiter with no cache", || first_tree(&games, folder.path()), uncached)?;

    let mut tenfold = File::create(&larger)?;
    for _ in 0..10 {
        io::copy(&mut File::open(&games)?, &mut tenfold)?;
    }
    let [seconds, bytes] = first_tree(&larger, tempdir()?.path())?;
    println!("| The first tree of ten times the games, once | {} | | | |", time.show(seconds));
    println!("| its memory | {} | | | |", Unit::Mebibytes.show(bytes));
    Ok(())
}
