//! Reading the terminal on Unix. crossterm's reader drops the answers about pictures, or takes them
//! for keys, so they are picked out here before the rest is parsed.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, IsTerminal, Read},
    mem,
    os::fd::AsFd,
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::retry_on_intr,
};

use super::{LONGEST_BURST, TerminalInput};
use crate::ui::shell::probe::{self, Answer};

const ESC: u8 = 0x1B;
/// While answers are expected, one that arrives in two parts is given this long to go on.
const SPLIT_WAIT: Duration = Duration::from_millis(30);
const LONGEST_ANSWER: usize = 512;
/// How the answers that end in a string terminator begin.
const STRINGS: [&[u8]; 2] = [b"\x1b_G", b"\x1bP>|"];

#[derive(Default)]
struct Parser {
    pending: Vec<u8>,
    ready: VecDeque<TerminalInput>,
}

impl Parser {
    /// Whether the bytes so far are a key, and may also be the start of something longer.
    fn is_in_doubt(&self) -> bool {
        let begins = |it: &&[u8]| it.len() > self.pending.len() && it.starts_with(&self.pending);
        !self.pending.is_empty() && STRINGS.iter().any(begins)
    }

    fn push(&mut self, byte: u8) {
        let goes_on =
            |it: &&[u8]| it.starts_with(&self.pending) && it.get(self.pending.len()) == Some(&byte);
        if self.is_in_doubt()
            && !STRINGS.iter().any(goes_on)
            && (self.pending.len() > 1 || byte == ESC)
        {
            self.take_as_keys();
        }
        self.pending.push(byte);
        let pending = &self.pending[..];
        let is_answered = match pending {
            _ if self.is_in_doubt() => return,
            _ if STRINGS.iter().any(|it| pending.starts_with(it)) => pending.ends_with(b"\x1b\\"),
            [ESC, b'[', b'?', ..] => byte.is_ascii_alphabetic(),
            [ESC, b'[', b'6', b';', .., b't'] => true,
            _ => return self.parse_key(),
        };
        if is_answered || pending.len() > LONGEST_ANSWER {
            self.ready
                .extend(Answer::read(&mem::take(&mut self.pending)).map(TerminalInput::Answer));
        }
    }

    fn parse_key(&mut self) {
        match terminput::Event::parse_from(&self.pending) {
            Ok(None) => return,
            Ok(Some(event)) => {
                let event = terminput_crossterm::to_crossterm(event).ok();
                self.ready
                    .extend(event.filter(|it| !it.is_key_release()).map(TerminalInput::Other));
            }
            Err(_) => {}
        }
        self.pending = Vec::new();
    }

    /// Settles a doubt.
    fn take_as_keys(&mut self) {
        let rest = self.pending.split_off(self.pending.len().min(2));
        self.parse_key();
        rest.into_iter().for_each(|byte| self.push(byte));
    }
}

pub struct Keyboard {
    terminal: File,
    parser: Parser,
}

impl Keyboard {
    pub fn open() -> io::Result<Keyboard> {
        let terminal = match io::stdin() {
            input if input.is_terminal() => input.as_fd().try_clone_to_owned()?.into(),
            _ => File::open("/dev/tty")?,
        };
        Ok(Keyboard { terminal, parser: Parser::default() })
    }

    /// Waits for input, and gives all that has come by then.
    pub fn read_burst(&mut self) -> io::Result<Vec<TerminalInput>> {
        let mut inputs = vec![self.read()?];
        while inputs.len() < LONGEST_BURST && self.has_more()? {
            inputs.push(self.read()?);
        }
        Ok(inputs)
    }

    fn read(&mut self) -> io::Result<TerminalInput> {
        loop {
            match self.parser.ready.pop_front() {
                Some(input) => {
                    if let TerminalInput::Answer(Answer::Attributes { .. }) = input {
                        probe::note_last_answer();
                    }
                    return Ok(input);
                }
                None => {
                    // A read that is waiting when a suspended program is continued in the
                    // background, as by `kill`, would stop it again.
                    let mut watched = [PollFd::new(&self.terminal, PollFlags::IN)];
                    retry_on_intr(|| poll(&mut watched, None)).ok();
                    self.fill(false)?
                }
            }
        }
    }

    fn has_more(&mut self) -> io::Result<bool> {
        while self.parser.ready.is_empty() && self.has_bytes_within(Duration::ZERO) {
            self.fill(false)?;
        }
        Ok(!self.parser.ready.is_empty())
    }

    fn fill(&mut self, is_after_pause: bool) -> io::Result<()> {
        let mut bytes = [0; 4096];
        let count = match self.terminal.read(&mut bytes) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
            read => read?,
        };
        if is_after_pause && self.parser.pending == [ESC] && !b"[_P".contains(&bytes[0]) {
            self.parser.take_as_keys();
        }
        bytes[..count].iter().for_each(|&byte| self.parser.push(byte));
        if !self.parser.is_in_doubt() {
            return Ok(());
        }
        let wait = if probe::is_open() { SPLIT_WAIT } else { Duration::ZERO };
        if self.has_bytes_within(wait) {
            return self.fill(true);
        }
        self.parser.take_as_keys();
        Ok(())
    }

    fn has_bytes_within(&self, time: Duration) -> bool {
        let time = Timespec::try_from(time).unwrap_or_default();
        // macOS cannot poll /dev/tty. It says so in another flag, and then nothing is waited for.
        let mut watched = [PollFd::new(&self.terminal, PollFlags::IN)];
        retry_on_intr(|| poll(&mut watched, Some(&time))).is_ok()
            && watched[0].revents().contains(PollFlags::IN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::input::key::Key;

    fn parsed(bytes: &str) -> String {
        let mut parser = Parser::default();
        bytes.bytes().for_each(|byte| parser.push(byte));
        if parser.is_in_doubt() {
            parser.take_as_keys();
        }
        let name = |input| match input {
            TerminalInput::Answer(answer) => format!("{answer:?}"),
            TerminalInput::Other(crossterm::event::Event::Key(key)) => Key::from(key).to_string(),
            _ => "other".to_owned(),
        };
        Vec::from_iter(parser.ready.into_iter().map(name)).join(" ")
    }

    #[test]
    fn answers_are_never_keys_and_swallow_none() {
        assert_eq!(
            parsed("a\x1b_Gi=31;OK\x1b\\b\x1bP>|tmux 3.5\x1b\\\x1b[A\x1b[6;18;9t\x1b[?62;4;22cq"),
            "a Kitty b Name(Multiplexer) Up Cell(9, 18) Attributes { has_sixel: true } q"
        );
        assert_eq!(
            parsed(
                "\x1b_Gi=31;ENOTSUPPORTED:quit\x1b\\\x1bP>|XTerm(379)\x1b\\\x1b[?1;0;256Sc\x1b[?4;6c"
            ),
            "c Attributes { has_sixel: false }"
        );
    }

    #[test]
    fn keys_that_begin_like_an_answer_are_keys() {
        assert_eq!(
            parsed("\x1b\x1b\x1b[Z\x1b[6~\x1bPx\x1b_"),
            "Esc Esc Shift-Tab PageDown Alt-P x Alt-_"
        );
        assert_eq!(parsed("\x1b[200~\x1b[?4c\x1b[201~é\r\x1b"), "other é Enter Esc");
    }
}
