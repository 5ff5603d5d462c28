//! Runs `arbiter report`, so that peers are counted exactly as a player is.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use arbiter::notation::pgn::{self, Reader};
use serde_json::Value;

use crate::{Fallible, seats::Seat};

pub struct Reporter {
    program: PathBuf,
    home: PathBuf,
}

impl Reporter {
    pub fn new(program: PathBuf, home: &Path) -> Fallible<Reporter> {
        fs::create_dir_all(home)?;
        Ok(Reporter { program, home: home.canonicalize()? })
    }

    /// As if one player had played them all, in this order.
    pub fn report(&self, seats: &[&Seat]) -> Fallible<Value> {
        let mut text = String::new();
        for seat in seats {
            let mut game = Reader::new(&seat.text[..]).next().ok_or("a game is empty")??.game;
            game.set_tag(&seat.side.to_string(), "Player");
            game.set_tag(&(!seat.side).to_string(), "Other");
            for tag in ["Date", "UTCDate", "Time", "UTCTime"] {
                game.remove_tag(tag);
            }
            text += &(pgn::write(&game) + "\n");
        }
        let mut child = Command::new(&self.program)
            .args(["report", "-", "--player", "Player", "--json"])
            .envs(["XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, &self.home)))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("{}: {error}", self.program.display()))?;
        child.stdin.take().ok_or("no pipe")?.write_all(text.as_bytes())?;
        Ok(serde_json::from_slice(&child.wait_with_output()?.stdout)?)
    }

    /// A report on each game by itself, on one core, with a count on standard error.
    pub fn each(&self, seats: &[&Seat]) -> Fallible<Vec<Value>> {
        let one = |(done, &seat): (usize, &&Seat)| {
            eprint!("\rGame {} of {}", done + 1, seats.len());
            self.report(&[seat])
        };
        let reports = seats.iter().enumerate().map(one).collect();
        eprintln!();
        reports
    }
}
