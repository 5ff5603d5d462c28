//! A pseudo-terminal with the program in it.

use std::{
    io::{Read, Write},
    path::Path,
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const ENTER: &str = "\r";

/// Only a test that has already failed waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Session {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    received: Vec<u8>,
    /// The terminal's line settings before the program started.
    modes: String,
}

/// The program, with a folder as its home and current folder, and no other environment.
pub fn arbiter(home: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_arbiter"));
    command.env_clear();
    command.cwd(home);
    command.env("HOME", home);
    command.env("TERM", "xterm-256color");
    command.env("LANG", "C.UTF-8");
    command
}

impl Session {
    pub fn start(command: CommandBuilder) -> Session {
        let size = PtySize { rows: 24, cols: 80, pixel_width: 0, pixel_height: 0 };
        let pair = native_pty_system().openpty(size).unwrap();
        let modes = format!("{:?}", pair.master.get_termios().unwrap());
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut block = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut block) {
                sender.send(block[..length].to_vec()).ok();
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let terminal =
            vt100::Parser::new(size.rows.try_into().unwrap(), size.cols.try_into().unwrap(), 0);
        Session {
            child,
            master: pair.master,
            keyboard,
            output,
            terminal,
            received: Vec::new(),
            modes,
        }
    }

    pub fn press(&mut self, keys: &[&str]) -> &mut Session {
        self.keyboard.write_all(keys.concat().as_bytes()).unwrap();
        self
    }

    /// The process in the foreground: the program, or the job that a shell runs.
    pub fn id(&self) -> i32 {
        self.master.process_group_leader().unwrap()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Session {
        kill_process(Pid::from_raw(self.id()).unwrap(), signal).unwrap();
        self
    }

    fn receive(&mut self, block: &[u8]) {
        self.terminal.process(block);
        self.received.extend(block);
    }

    /// How many times the program has sent this text so far.
    pub fn sent(&self, text: &str) -> usize {
        String::from_utf8_lossy(&self.received).matches(text).count()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.terminal.screen()
    }

    pub fn text(&self) -> String {
        self.screen().contents().replace('\u{FE0E}', "")
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Session) -> bool) -> &mut Session {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(block) => self.receive(&block),
                Err(_) => panic!("{what:?} never came:\n{}", self.text()),
            }
        }
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Session {
        self.wait_until(text, |session| session.text().contains(text))
    }

    /// Ends the program with SIGKILL, which it cannot catch.
    pub fn kill(&mut self) {
        let id = self.child.process_id().and_then(|id| rustix::process::Pid::from_raw(id as i32));
        rustix::process::kill_process(id.unwrap(), rustix::process::Signal::KILL).unwrap();
        self.child.wait().unwrap();
    }

    /// Waits for the program to end, and gives its exit code.
    pub fn finish(&mut self) -> u32 {
        self.status().exit_code()
    }

    pub fn status(&mut self) -> ExitStatus {
        while let Ok(block) = self.output.recv_timeout(PATIENCE) {
            self.receive(&block);
        }
        self.child.wait().unwrap()
    }

    #[track_caller]
    pub fn assert_restored(&self) {
        let screen = self.screen();
        assert!(!screen.alternate_screen(), "the alternate screen is still on");
        assert!(!screen.hide_cursor(), "the cursor is still hidden");
        assert!(!screen.bracketed_paste(), "bracketed paste is still on");
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.modes);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
        }
    }
}
