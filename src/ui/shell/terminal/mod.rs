//! Taking over the terminal, and giving it back.
//!
//! The lock on standard output orders a frame against a restore from another thread. It is
//! reentrant, so a panic while drawing cannot deadlock.

#[cfg(all(test, unix))]
mod tests;

use std::{
    io::{self, Write},
    panic, process,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    thread,
};

use crossterm::{
    clipboard::CopyToClipboard,
    cursor::Show,
    event::{DisableBracketedPaste, DisableFocusChange, EnableBracketedPaste, EnableFocusChange},
    execute,
    style::ResetColor,
    terminal::{self, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{buffer::Buffer, layout::Rect};

#[cfg(unix)]
use super::events::unix;
use super::{
    events::JobControl,
    graphics::KITTY_DELETE_ALL,
    painter::{Drawn, Painter},
    probe,
};

static TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_KITTY_PICTURES: AtomicBool = AtomicBool::new(false);
static WANTS_FOCUS: AtomicBool = AtomicBool::new(false);
static WANTS_MOUSE: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when dropped.
pub struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
    }
}

/// Standard output, which drops whatever is drawn after the terminal was given back.
struct WhileTaken;

impl Write for WhileTaken {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut output = io::stdout().lock();
        if TAKEN.load(SeqCst) {
            output.write_all(bytes)?;
            output.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn open() -> io::Result<Guard> {
    end_on_panic();
    let guard = Guard;
    take()?;
    Ok(guard)
}

/// Sends a frame in one write.
pub fn show(painter: &mut Painter, draw: impl FnOnce(&mut Buffer) -> Drawn) -> io::Result<()> {
    // A change of size makes the painter forget, so the terminal need not be asked for each frame.
    let area = match painter.known_area() {
        Some(area) => area,
        None => terminal::size().map(|(width, height)| Rect::new(0, 0, width, height))?,
    };
    WhileTaken.write_all(&painter.frame(area, draw)?)
}

/// The next frame must be a whole one, for a terminal that prints what it does not understand.
pub fn ask_about_pictures(is_first: bool) -> io::Result<()> {
    WhileTaken.write_all(probe::questions(is_first).as_bytes())
}

/// In pixels, if the system knows it.
pub fn cell_size() -> Option<(u16, u16)> {
    let size = terminal::window_size().ok()?;
    size.width.checked_div(size.columns).zip(size.height.checked_div(size.rows))
}

/// Kitty's pictures are then deleted whenever the terminal is given back.
pub fn note_kitty_pictures() {
    HAS_KITTY_PICTURES.store(true, SeqCst);
}

/// Makes a panic on any thread restore the terminal, say what happened and end the program.
pub fn end_on_panic() {
    let report = panic::take_hook();
    let loop_thread = thread::current().id();
    panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
        if thread::current().id() != loop_thread {
            arbiter::bot::uci::kill_all_engines();
            process::exit(101);
        }
    }));
}

fn take() -> io::Result<()> {
    let mut output = io::stdout().lock();
    terminal::enable_raw_mode()?;
    TAKEN.store(true, SeqCst);
    execute!(output, EnterAlternateScreen)?;
    // The older Windows console has no such mode.
    execute!(output, EnableBracketedPaste).ok();
    if WANTS_FOCUS.load(SeqCst) {
        execute!(output, EnableFocusChange)?;
    }
    if WANTS_MOUSE.load(SeqCst) { report_mouse(true) } else { Ok(()) }
}

/// Safe to call twice. Errors are dropped: a terminal that is gone needs no restoring.
fn restore() {
    let mut output = io::stdout().lock();
    if TAKEN.swap(false, SeqCst) {
        if HAS_KITTY_PICTURES.load(SeqCst) {
            output.write_all(KITTY_DELETE_ALL.as_bytes()).ok();
        }
        if WANTS_MOUSE.load(SeqCst) {
            report_mouse(false).ok();
        }
        if WANTS_FOCUS.load(SeqCst) {
            execute!(output, DisableFocusChange).ok();
        }
        execute!(output, DisableBracketedPaste).ok();
        if execute!(output, ResetColor, LeaveAlternateScreen, Show).is_ok() {
            probe::wait_for_answers();
        }
        terminal::disable_raw_mode().ok();
    }
}

/// From now on, the terminal says when its window comes to the front.
pub fn report_focus() -> io::Result<()> {
    let mut output = io::stdout().lock();
    if !WANTS_FOCUS.swap(true, SeqCst) && TAKEN.load(SeqCst) {
        execute!(output, EnableFocusChange)?;
    }
    Ok(())
}

/// Turns mouse reports on or off. The choice outlasts a suspension.
pub fn set_mouse(on: bool) -> io::Result<()> {
    let _output = io::stdout().lock();
    if WANTS_MOUSE.swap(on, SeqCst) != on && TAKEN.load(SeqCst) { report_mouse(on) } else { Ok(()) }
}

/// Buttons, drags and the wheel. crossterm's capture would also wake us for every bare motion.
#[cfg(unix)]
fn report_mouse(on: bool) -> io::Result<()> {
    let modes =
        if on { "\x1b[?1000h\x1b[?1002h\x1b[?1006h" } else { "\x1b[?1006l\x1b[?1002l\x1b[?1000l" };
    execute!(io::stdout(), crossterm::style::Print(modes))
}

#[cfg(not(unix))]
fn report_mouse(on: bool) -> io::Result<()> {
    use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
    if on {
        execute!(io::stdout(), EnableMouseCapture)
    } else {
        execute!(io::stdout(), DisableMouseCapture)
    }
}

/// Offers text to the clipboard by OSC 52. The terminal does not say whether it took it.
pub fn copy(text: &str) -> io::Result<()> {
    execute!(WhileTaken, CopyToClipboard::to_clipboard_from(text))
}

pub fn ring() -> io::Result<()> {
    WhileTaken.write_all(b"\x07")
}

/// Ctrl-Z. [`JobControl::Resumed`] follows on `fg`. With no shell to return to, it only redraws.
pub fn suspend(painter: &mut Painter) -> io::Result<()> {
    #[cfg(unix)]
    if unix::has_job_control() {
        restore();
        return unix::suspend_job();
    }
    take_job_control(painter, JobControl::Resumed)
}

pub fn take_job_control(painter: &mut Painter, change: JobControl) -> io::Result<()> {
    match change {
        JobControl::Suspend => {
            #[cfg(unix)]
            if unix::has_job_control() {
                restore();
                unix::stop_if_still_asked();
            }
            Ok(())
        }
        JobControl::Resized => {
            painter.forget();
            Ok(())
        }
        JobControl::Resumed => {
            // After SIGSTOP, which gives no warning, the shell has changed the modes under us.
            restore();
            painter.forget();
            take()
        }
    }
}
