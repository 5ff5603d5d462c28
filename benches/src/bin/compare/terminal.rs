//! A program in a 120×40 pseudo-terminal, whose output is stamped as it arrives.

use std::{
    ffi::OsStr,
    fs,
    io::{Read, Write},
    path::Path,
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::Result;

const SIZE: PtySize = PtySize { rows: 40, cols: 120, pixel_width: 0, pixel_height: 0 };
/// Output that stops for this long has ended its frame.
const SILENCE: Duration = Duration::from_millis(15);
const PATIENCE: Duration = Duration::from_secs(30);
/// The bytes sent each millisecond. Given a long burst all at once, chess-tui stops reading.
const PIECE: usize = 510;

/// Each of Arbiter's frames ends by hiding or showing the caret.
const FRAME_ENDS: [&[u8]; 2] = [b"\x1b[?25l", b"\x1b[?25h"];

pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    _master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    screen: vt100::Parser,
    /// When the program was started, or last given keys.
    prompted: Instant,
}

impl Terminal {
    pub fn start(program: &Path, args: &[&OsStr], home: &Path) -> Result<Terminal> {
        // A shell waits in the terminal, so that the time to set that up is not counted.
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", r#"stty -echo; echo ready; read -r _; exec "$0" "$@""#]);
        command.arg(program);
        command.args(args);
        command.env_clear();
        command.cwd(home);
        command.env("HOME", home);
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        command.env("LANG", "C.UTF-8");
        let pair = native_pty_system().openpty(SIZE)?;
        let mut reader = pair.master.try_clone_reader()?;
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut block = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut block) {
                sender.send((Instant::now(), block[..length].to_vec())).ok();
            }
        });
        let keyboard = pair.master.take_writer()?;
        let screen = vt100::Parser::new(SIZE.rows.try_into()?, SIZE.cols.try_into()?, 0);
        let prompted = Instant::now();
        let child = pair.slave.spawn_command(command)?;
        let mut terminal =
            Terminal { child, _master: pair.master, keyboard, output, screen, prompted };
        terminal.until("ready")?;
        terminal.settle();
        terminal.press("\n")?;
        Ok(terminal)
    }

    pub fn press(&mut self, keys: &str) -> Result<&mut Terminal> {
        self.prompted = Instant::now();
        for (index, piece) in keys.as_bytes().chunks(PIECE).enumerate() {
            if index > 0 {
                thread::sleep(Duration::from_millis(1));
            }
            self.keyboard.write_all(piece)?;
        }
        Ok(self)
    }

    /// The seconds until the screen shows a text.
    pub fn until(&mut self, text: &str) -> Result<f64> {
        self.until_only(text, None)
    }

    /// The seconds until the screen shows one text, and not the other.
    pub fn until_only(&mut self, text: &str, other: Option<&str>) -> Result<f64> {
        loop {
            let Ok((at, block)) = self.output.recv_timeout(PATIENCE) else {
                let screen = self.screen.screen().contents();
                return Err(format!("{text:?} never came:\n{screen}").into());
            };
            self.screen.process(&block);
            if self.shows(text) && !other.is_some_and(|other| self.shows(other)) {
                return Ok((at - self.prompted).as_secs_f64());
            }
        }
    }

    /// The seconds until the last byte of the next frame.
    pub fn frame(&mut self) -> Result<f64> {
        Ok(self.frame_and_size()?[0])
    }

    /// The seconds until the last byte of the next frame, and its bytes.
    pub fn frame_and_size(&mut self) -> Result<[f64; 2]> {
        let mut blocks = vec![self.output.recv_timeout(PATIENCE)?];
        blocks.extend(std::iter::from_fn(|| self.output.recv_timeout(SILENCE).ok()));
        for (_, block) in &blocks {
            self.screen.process(block);
        }
        let size: usize = blocks.iter().map(|(_, block)| block.len()).sum();
        Ok([(blocks[blocks.len() - 1].0 - self.prompted).as_secs_f64(), size as f64])
    }

    /// The seconds until the end of Arbiter's first frame since the last keys that shows a text.
    pub fn first_frame(&mut self, text: &str) -> Result<f64> {
        let mut pending = Vec::new();
        loop {
            let Ok((at, block)) = self.output.recv_timeout(PATIENCE) else {
                let screen = self.screen.screen().contents();
                return Err(format!("No frame came with {text:?}:\n{screen}").into());
            };
            pending.extend(block);
            while let Some(length) = frame_length(&pending) {
                self.screen.process(&pending[..length]);
                pending.drain(..length);
                if at > self.prompted && self.shows(text) {
                    self.screen.process(&pending);
                    return Ok((at - self.prompted).as_secs_f64());
                }
            }
        }
    }

    /// Takes in what is still being drawn.
    pub fn settle(&mut self) {
        self.settle_for(SILENCE);
    }

    /// Takes in output until it has stopped for some time.
    pub fn settle_for(&mut self, silence: Duration) {
        while let Ok((_, block)) = self.output.recv_timeout(silence) {
            self.screen.process(&block);
        }
    }

    pub fn shows(&self, text: &str) -> bool {
        self.screen.screen().contents().contains(text)
    }

    pub fn peak_bytes(&self) -> Result<f64> {
        let id = self.child.process_id().ok_or("the program has no id")?;
        let status = fs::read_to_string(format!("/proc/{id}/status"))?;
        let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
        Ok(peak.ok_or("the program has ended")?.parse::<f64>()? * 1024.0)
    }
}

/// The length of the first frame in some output, if it is whole.
fn frame_length(output: &[u8]) -> Option<usize> {
    let width = FRAME_ENDS[0].len();
    output.windows(width).position(|bytes| FRAME_ENDS.contains(&bytes)).map(|at| at + width)
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
