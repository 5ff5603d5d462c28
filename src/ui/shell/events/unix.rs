//! Signals, job control and hang-ups.

use std::{
    io::{self, IsTerminal},
    process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
        mpsc::Sender,
    },
    thread,
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{Errno, retry_on_intr},
    process::{Signal, getpgrp, getsid, kill_current_process_group},
    termios::tcgetpgrp,
};
use signal_hook::{
    consts::{SIGCONT, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ},
    flag,
    iterator::Signals,
    low_level,
};

use super::{Ending, Event, JobControl};

pub use signal_hook::consts::SIGHUP;

/// How long the loop has to end by itself. It may be stuck writing to a terminal that nobody reads.
const GRACE: Duration = Duration::from_secs(5);
/// `kill %1` continues a stopped job so that it can end. The signal to end has this long to come.
const TIME_IN_BACKGROUND: Duration = Duration::from_millis(500);

static IS_ENDING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static LAST_JOB_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn watch_for_the_end<Input: Send + 'static>(sender: &Sender<Event<Input>>) -> io::Result<()> {
    let endings = [SIGTERM, SIGINT, SIGHUP, SIGQUIT];
    for signal in endings {
        flag::register(signal, Arc::clone(&IS_ENDING))?;
    }
    let mut signals = Signals::new(endings)?;
    let sender = sender.clone();
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            sender.send(Event::Quit(Ending::Signal(signal))).ok();
            thread::sleep(GRACE);
            crossterm::terminal::disable_raw_mode().ok();
            die(signal);
        }
    });
    Ok(())
}

/// SIGHUP may never come, and nothing may be reading the terminal when it closes.
pub fn watch_for_a_hang_up() {
    // A terminal that has closed no longer says that it is one.
    if io::stdout().is_terminal() || terminal_is_closed() {
        thread::spawn(|| {
            if hangs_up_within(None) == Ok(true) {
                low_level::raise(SIGHUP).ok();
            }
        });
    }
}

/// A write past `ulimit -f` then fails like any other, and does not kill the program.
pub fn survive_the_file_size_limit() -> io::Result<()> {
    flag::register(SIGXFSZ, Arc::default()).map(drop)
}

/// Catches the signals from now on, and gives the work of passing them to the loop.
pub fn catch_job_control<Input: Send + 'static>(
    sender: Sender<Event<Input>>,
) -> io::Result<impl FnOnce() + Send> {
    for signal in [SIGTSTP, SIGCONT] {
        flag::register_usize(signal, Arc::clone(&LAST_JOB_SIGNAL), signal as usize)?;
    }
    let mut signals = Signals::new([SIGTSTP, SIGCONT, SIGWINCH])?;
    Ok(move || {
        for signal in signals.forever() {
            if signal == SIGWINCH {
                sender.send(Event::JobControl(JobControl::Resized)).ok();
                continue;
            }
            if signal == SIGCONT && is_in_background() {
                thread::sleep(TIME_IN_BACKGROUND);
                if IS_ENDING.load(SeqCst) {
                    continue;
                }
                if is_in_background() {
                    // Only a stopped job is told of `fg`.
                    stop();
                    continue;
                }
            }
            let is_to_stop = LAST_JOB_SIGNAL.load(SeqCst) == SIGTSTP as usize;
            let change = if is_to_stop { JobControl::Suspend } else { JobControl::Resumed };
            sender.send(Event::JobControl(change)).ok();
        }
    })
}

/// Without a shell above it, as in `xterm -e arbiter`, nothing would continue a stopped program.
pub fn has_job_control() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

/// Stops the whole job, as the terminal does for Ctrl-Z when it is not raw. SIGTSTP would stop a
/// wrapper first and us only later, perhaps after `fg`.
pub fn suspend_job() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::STOP)?)
}

/// Obeys SIGTSTP, unless SIGCONT has overtaken it.
pub fn stop_if_still_asked() {
    if LAST_JOB_SIGNAL.load(SeqCst) == SIGTSTP as usize {
        stop();
    }
}

fn stop() {
    low_level::raise(SIGSTOP).ok();
}

pub fn die(signal: i32) -> ! {
    low_level::emulate_default_handler(signal).ok();
    process::exit(128 + signal)
}

pub fn terminal_is_closed() -> bool {
    hangs_up_within(Some(&Timespec::default())) == Ok(true)
}

fn is_in_background() -> bool {
    tcgetpgrp(io::stdout()).is_ok_and(|foreground| foreground != getpgrp())
}

fn hangs_up_within(time: Option<&Timespec>) -> Result<bool, Errno> {
    let output = io::stdout();
    let mut watched = [PollFd::new(&output, PollFlags::HUP)];
    retry_on_intr(|| poll(&mut watched, time))?;
    Ok(watched[0].revents().contains(PollFlags::HUP))
}
