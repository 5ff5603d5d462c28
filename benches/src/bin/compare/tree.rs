//! The first opening tree of real games, by the clock on the wall.

use std::{
    env,
    fs::{self, File},
    io,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use tempfile::tempdir;
use wait4::Wait4;

use crate::{
    Result,
    pairs::{Unit, compare},
    screen::ARBITER,
};

const GAMES: &str = "../shared/data/games/lichess-rated.pgn.zst";
const SCID: &str = r#"
set base [sc_base create base]
sc_base import $base [lindex $argv 0]
sc_filter search $base tree board
sc_tree stats $base tree 0 frequency
exit
"#;

/// The seconds that a program takes, and its peak bytes.
fn measure(command: &mut Command) -> Result<[f64; 2]> {
    let start = Instant::now();
    let ended = command.stdin(Stdio::null()).stdout(Stdio::null()).spawn()?.wait4()?;
    // Arbiter exits 1 if some game has a fault.
    if !matches!(ended.status.code(), Some(0 | 1)) {
        return Err(format!("{command:?} failed").into());
    }
    Ok([start.elapsed().as_secs_f64(), ended.rusage.maxrss as f64])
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
    let first_tree = |file: &Path, home: &Path| {
        let mut command = Command::new(builds.join(ARBITER));
        measure(command.env_clear().env("HOME", home).arg("tree").arg(file))
    };
    let uncached = || first_tree(&games, tempdir()?.path());
    let scid = || {
        let home = tempdir()?;
        measure(
            Command::new("tkscid").current_dir(&home).env_remove("DISPLAY").args([&script, &games]),
        )
    };
    let time = Unit::Milliseconds;
    let rows = [("From 161 MB of PGN to the first tree", time), ("its memory", Unit::Mebibytes)];
    compare(rows, "Scid", uncached, scid)?;

    first_tree(&games, folder.path())?;
    let rows = [("The first tree, opening that file again", time), ("its memory", Unit::Mebibytes)];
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
