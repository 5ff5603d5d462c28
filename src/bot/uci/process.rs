//! An engine's process. Threads do its reading and writing, so that no pipe can block the caller.

use std::{
    io::{self, BufReader, ErrorKind, Write},
    path,
    process::{Child, Command, Stdio},
    sync::{
        Arc, Mutex, PoisonError, Weak,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use super::{
    EngineFailure, Program,
    text::{Input, read_line},
};

/// How long an engine has to leave by itself.
const QUIT_TIMEOUT: Duration = Duration::from_millis(200);
/// An engine that writes faster than it is read waits after this many lines.
const BACKLOG: usize = 256;

/// A child and its working folder, until it is killed.
type ChildSlot = Mutex<Option<(Child, TempDir)>>;

static ALL: Mutex<Vec<Weak<ChildSlot>>> = Mutex::new(Vec::new());

/// For a program that is about to end without dropping its engines, as on a signal.
pub fn kill_all_engines() {
    let all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
    for slot in all.iter().filter_map(Weak::upgrade) {
        kill(&slot);
    }
}

/// Gives the exit code, if the child had already left with one.
fn kill(slot: &ChildSlot) -> Option<i32> {
    let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut child, _folder) = slot.take()?;
    // The child is reaped only afterwards, so its number cannot have passed to another process.
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    }
    let _ = child.kill();
    child.wait().ok()?.code()
}

pub(super) struct Process {
    slot: Arc<ChildSlot>,
    commands: Sender<String>,
    answers: Receiver<Input>,
}

impl Process {
    /// If it may be given the name of a file, it runs in the working folder, so that a relative path
    /// means what it does in the shell.
    pub fn spawn(program: &Program, may_name_files: bool) -> Result<Process, EngineFailure> {
        let cannot = |error: io::Error| EngineFailure::CannotStart(error.to_string());
        if program.path.try_exists().is_ok_and(|exists| !exists) {
            return Err(EngineFailure::NotFound);
        }
        // Otherwise it gets a folder of its own, since some engines write logs where they run.
        let folder = TempDir::with_prefix("arbiter-engine-").map_err(cannot)?;
        let mut command = Command::new(path::absolute(&program.path).map_err(cannot)?);
        command.args(&program.args);
        if !may_name_files {
            command.current_dir(&folder);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        let mut child = command.spawn().map_err(|error| match error.kind() {
            ErrorKind::PermissionDenied => EngineFailure::NotExecutable,
            _ => cannot(error),
        })?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (commands, to_write) = mpsc::channel::<String>();
        let (read, answers) = mpsc::sync_channel(BACKLOG);
        let slot = Arc::new(Mutex::new(Some((child, folder))));
        all.retain(|other| other.strong_count() > 0);
        all.push(Arc::downgrade(&slot));
        let process = Process { slot, commands, answers };

        let writer = move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes()));
        let reader = move || {
            let mut stdout = BufReader::new(stdout);
            while let Ok(input @ (Input::Line(_) | Input::TooLong)) = read_line(&mut stdout)
                && read.send(input).is_ok()
            {}
        };
        thread::Builder::new().spawn(writer).map_err(cannot)?;
        thread::Builder::new().spawn(reader).map_err(cannot)?;
        Ok(process)
    }

    /// An engine that cannot be written to is found out by its silence.
    pub fn send(&self, line: &str) {
        log::debug!("> {line}");
        let _ = self.commands.send(format!("{line}\n"));
    }

    /// The next line, if one comes in time.
    pub fn receive(&self, wait: Duration) -> Result<Option<String>, EngineFailure> {
        match self.answers.recv_timeout(wait) {
            Ok(Input::Line(line)) => {
                log::debug!("< {}", line.trim_end());
                Ok(Some(line))
            }
            Ok(Input::TooLong) => Err(EngineFailure::EndlessLine),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Ok(Input::End) | Err(RecvTimeoutError::Disconnected) => {
                // A program may close its output a moment before it exits.
                thread::sleep(QUIT_TIMEOUT / 4);
                Err(EngineFailure::Ended(kill(&self.slot)))
            }
        }
    }

    /// Sends `quit`, and waits briefly for the output to close.
    pub fn quit(&self) {
        self.send("quit");
        let deadline = Instant::now() + QUIT_TIMEOUT;
        while let Some(wait) = deadline.checked_duration_since(Instant::now())
            && self.answers.recv_timeout(wait).is_ok()
        {}
    }

    pub fn kill(&self) {
        kill(&self.slot);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
