//! Reading the terminal on Windows, which hands over even a paste key by key.

use std::{io, time::Duration};

use crossterm::event::{self, Event, KeyCode};

use super::{LONGEST_BURST, TerminalInput};
use crate::ui::input::{burst, key::Key};

/// A lone key waits only this long to see whether a burst begins with it.
const FIRST_GAP: Duration = Duration::from_millis(2);
/// Input that follows within this time belongs to the same burst.
const BURST_GAP: Duration = Duration::from_millis(5);
/// A long paste comes in parts, with pauses between them.
const PASTE_GAP: Duration = Duration::from_millis(40);
/// In bytes. It is the limit for a setup file.
const LONGEST_TEXT: usize = 64 << 20;

pub struct Keyboard;

impl Keyboard {
    pub fn open() -> io::Result<Keyboard> {
        Ok(Keyboard)
    }

    pub fn read_burst(&mut self) -> io::Result<Vec<TerminalInput>> {
        let (mut inputs, mut may_be_paste) = (Vec::new(), false);
        for count in 1.. {
            let input = event::read()?;
            let character = match &input {
                Event::Key(key) => character((*key).into()),
                _ => None,
            };
            match (character, inputs.last_mut()) {
                _ if input.is_key_release() => {}
                (Some(character), Some(TerminalInput::Text(text))) => {
                    text.push(character);
                    may_be_paste = text.len() < LONGEST_TEXT
                        && (may_be_paste || text.len() < 256 && burst::may_be_paste(text));
                }
                (Some(character), _) => inputs.push(TerminalInput::Text(character.into())),
                (None, _) => {
                    inputs.push(TerminalInput::Other(input));
                    may_be_paste = false;
                }
            }
            let gap = match count {
                _ if may_be_paste => PASTE_GAP,
                1 => FIRST_GAP,
                ..LONGEST_BURST => BURST_GAP,
                _ => break,
            };
            if !event::poll(gap)? {
                break;
            }
        }
        Ok(inputs)
    }
}

/// The character that a key stands for in a paste.
fn character(key: Key) -> Option<char> {
    match key.code {
        _ if key.is_chord() => None,
        KeyCode::Enter => Some('\r'),
        KeyCode::Tab => Some('\t'),
        _ => key.character(),
    }
}
