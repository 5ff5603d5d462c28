//! Taking over the terminal, and giving it back.

use std::{
    io::{self, BufWriter, Stdout},
    panic,
    sync::atomic::{AtomicBool, Ordering},
};

use crossterm::{
    cursor::Show,
    execute,
    style::ResetColor,
    terminal::{self, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::backend::CrosstermBackend;

pub type Terminal = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

static TAKEN: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when dropped.
pub struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
    }
}

pub fn open() -> io::Result<(Terminal, Guard)> {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    let guard = Guard;
    take()?;
    // A whole frame goes out in one write.
    let output = BufWriter::with_capacity(256 << 10, io::stdout());
    Ok((Terminal::new(CrosstermBackend::new(output))?, guard))
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen)
}

/// Safe to call twice. Errors are dropped: a terminal that is gone needs no restoring.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        execute!(io::stdout(), ResetColor, LeaveAlternateScreen, Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

/// Stops the program until the shell continues it.
pub fn suspend(terminal: &mut Terminal) -> io::Result<()> {
    restore();
    #[cfg(unix)]
    signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
    take()?;
    let size = terminal.size()?;
    terminal.resize(size.into())
}
