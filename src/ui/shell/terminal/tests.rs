//! Panics, in a copy of this test program that runs in a pseudo-terminal.

use std::{env, io::Read, thread};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

/// Tells the copy on which thread to panic.
const PANIC_ON: &str = "PANIC_ON";

fn take_the_terminal_and_panic(on_worker: bool) {
    let _guard = super::open().unwrap();
    super::set_mouse(true).unwrap();
    super::copy("e4").unwrap();
    super::show(&mut Default::default(), |buffer| {
        buffer.set_string(0, 0, "drawn", ratatui::style::Style::new());
        crate::ui::shell::painter::Drawn { changed: vec![buffer.area], ..Default::default() }
    })
    .unwrap();
    let fail = || panic!("on purpose");
    // Were the program to carry on after the worker's panic, the copy would pass with exit 0.
    if on_worker { drop(thread::spawn(fail).join()) } else { fail() }
}

#[test]
fn a_panic_on_any_thread_restores_the_terminal_and_ends_the_program() {
    if let Ok(place) = env::var(PANIC_ON) {
        return take_the_terminal_and_panic(place == "worker");
    }
    for place in ["loop", "worker"] {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pair.master.get_termios();
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["a_panic_on_any_thread_restores", "--nocapture"]);
        command.env(PANIC_ON, place);
        command.env("RUST_BACKTRACE", "0");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = Vec::new();
        pair.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
        let text = String::from_utf8_lossy(&output);
        assert_eq!(child.wait().unwrap().exit_code(), 101, "{text:?}");
        for sent in ["\x1b[?1049h", "\x1b[?2004h", "\x1b[?1002h", "\x1b]52;c;ZTQ=", "drawn"] {
            assert!(text.contains(sent), "no {sent:?} in {text:?}");
        }

        let mut terminal = vt100::Parser::new(60.try_into().unwrap(), 200.try_into().unwrap(), 0);
        terminal.process(&output);
        let screen = terminal.screen();
        assert!(screen.contents().contains("on purpose"), "{text:?}");
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(pair.master.get_termios(), modes);
    }
}
