//! What a step of the cursor costs in a terminal that shows pictures.

use std::{path::Path, time::Duration};

use tempfile::tempdir;

use crate::{
    Result,
    pairs::{Unit, compare},
    screen::ARBITER,
    terminal::{LEFT, RIGHT, Terminal},
};

/// How each kind of terminal answers Arbiter's questions. A cell is 10 by 20 pixels.
const ANSWERS: [(&str, &str); 3] = [
    ("kitty", "\x1b_Gi=31;OK\x1b\\\x1b[6;20;10t\x1b[?62;c"),
    ("sixel", "\x1b[6;20;10t\x1b[?63;1;4c"),
    ("iTerm2", "\x1bP>|iTerm2 3.5\x1b\\\x1b[6;20;10t\x1b[?62;c"),
];
const NO_PICTURES: &str = "\x1b[?62;c";
const DOWN: &str = "\x1b[B";

pub fn step(builds: &Path) -> Result<()> {
    let home = tempdir()?;
    // Along the back rank, so that each step needs a picture that has not been drawn yet.
    let walk = |answer: &str| -> Result<[f64; 2]> {
        let mut terminal = Terminal::start(&builds.join(ARBITER), &[], home.path())?;
        terminal.until("quit")?;
        terminal.press(answer)?.settle_for(Duration::from_millis(200));
        let mut most = [0.0_f64; 2];
        for key in [&[DOWN][..], &[LEFT; 4], &[RIGHT; 7]].concat() {
            let [seconds, bytes] = terminal.press(key)?.frame_and_size()?;
            most = [most[0].max(seconds), most[1].max(bytes)];
        }
        Ok(most)
    };
    for (protocol, answer) in ANSWERS {
        let work = format!("Slowest cursor step, {protocol}");
        let rows = [(&work[..], Unit::Milliseconds), ("the most sent", Unit::Kilobytes)];
        compare(rows, "Arbiter in text", || walk(answer), || walk(NO_PICTURES))?;
    }
    Ok(())
}
