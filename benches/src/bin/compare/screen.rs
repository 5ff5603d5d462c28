//! How long a person waits at the screen, by the clock on the wall.

use std::{ffi::OsStr, path::Path, time::Duration};

use tempfile::tempdir;

use crate::{
    Result, games,
    pairs::{Unit, compare, median},
    terminal::{LEFT, RIGHT, Terminal},
};

pub const ARBITER: &str = "release/arbiter";
const CHESS_TUI: &str = "chess-tui/bin/chess-tui";

const TIME: Unit = Unit::Milliseconds;

pub fn open(builds: &Path) -> Result<()> {
    let home = tempdir()?;
    let arbiter = |file: &games::File| {
        let mut terminal =
            Terminal::start(&builds.join(ARBITER), &[file.path().as_ref()], home.path())?;
        let usable = terminal.until("2024")?;

        let indexed = terminal.until_only(&format!("{} games", file.games), Some("so far"))?;
        Ok([usable, indexed, terminal.peak_bytes()?])
    };
    let file = games::collection(1)?;
    let chess_tui = || {
        let args = ["--pgn".as_ref(), file.path().as_ref()];
        let mut terminal = Terminal::start(&builds.join(CHESS_TUI), &args, home.path())?;
        let shown = terminal.until("player")?;
        Ok([shown, shown, terminal.peak_bytes()?])
    };
    let rows =
        |first| [(first, TIME), ("all of it indexed", TIME), ("its memory", Unit::Mebibytes)];
    compare(rows("Opening that file"), "chess-tui", || arbiter(&file), chess_tui)?;
    let larger = games::collection(10)?;
    compare(
        rows("Opening that file"),
        "Arbiter opening a 1 GB file",
        || arbiter(&file),
        || arbiter(&larger),
    )
}

pub fn respond(builds: &Path) -> Result<()> {
    let (ours, theirs, home) = (builds.join(ARBITER), builds.join(CHESS_TUI), tempdir()?);
    let launch = |program: &Path| Ok([Terminal::start(program, &[], home.path())?.frame()?]);
    compare([("Launch to first frame", TIME)], "chess-tui", || launch(&ours), || launch(&theirs))?;

    let arbiter = |args: &[&OsStr], ready: &str| -> Result<Terminal> {
        let mut terminal = Terminal::start(&ours, args, home.path())?;
        terminal.until(ready)?;
        terminal.settle();
        Ok(terminal)
    };
    // A new game in each: the one opens on a board, the other three menus before it.
    let chess_tui = || -> Result<Terminal> {
        let fresh = tempfile::Builder::new().disable_cleanup(true).tempdir_in(home.path())?;
        let mut terminal = Terminal::start(&theirs, &[], fresh.path())?;
        terminal.until("Play Game")?;
        terminal.press("\r\r\r")?.until("History")?;
        terminal.settle();
        Ok(terminal)
    };
    let new_game = || arbiter(&["--color".as_ref(), "white".as_ref()], "quit");
    let long = games::long_game()?;
    let long_game = || arbiter(&[long.path().as_ref()], "300.");
    let thinking = ["--level", "10", "--color", "black", "--clock", "180+0"].map(OsStr::new);
    let rival_key = || key_to_frame(&mut chess_tui()?);
    let key = |work, ours: &dyn Fn() -> Result<[f64; 1]>| {
        compare([(work, TIME)], "chess-tui", ours, rival_key)
    };
    key("Key to frame", &|| key_to_frame(&mut new_game()?))?;
    key("at move 300", &|| key_to_frame(&mut long_game()?))?;
    key("while the computer thinks", &|| {
        let mut terminal = arbiter(&thinking, "thinking")?;
        let seconds = key_to_frame(&mut terminal)?;
        if terminal.shows("thinking") { Ok(seconds) } else { Err("it moved too soon".into()) }
    })?;

    compare(
        [("Key to frame at move 300", TIME)],
        "Arbiter at move 1",
        || many_keys_to_frame(&mut long_game()?),
        || many_keys_to_frame(&mut new_game()?),
    )?;

    // Both show their help only after every key before it.
    let keys = [RIGHT, LEFT].concat().repeat(5_000) + "?";
    let ours = || Ok([new_game()?.press(&keys)?.until("─ Keys")?]);
    let theirs = || Ok([chess_tui()?.press(&keys)?.until("Help menu")?]);
    compare([("A burst of 10,000 keys", TIME)], "chess-tui", ours, theirs)
}

/// The median over 400 steps of the cursor. It knows where a frame ends only for Arbiter.
fn many_keys_to_frame(terminal: &mut Terminal) -> Result<[f64; 1]> {
    let mut seconds = Vec::new();
    for key in [RIGHT, LEFT].repeat(200) {
        seconds.push(terminal.press(key)?.first_frame("")?);
        terminal.settle_for(Duration::from_millis(1));
    }
    Ok([median(seconds.into_iter())])
}

/// The median over 20 steps of the cursor.
fn key_to_frame(terminal: &mut Terminal) -> Result<[f64; 1]> {
    let steps = [RIGHT, LEFT].repeat(10).into_iter().map(|key| terminal.press(key)?.frame());
    Ok([median(steps.collect::<Result<Vec<_>>>()?.into_iter())])
}
