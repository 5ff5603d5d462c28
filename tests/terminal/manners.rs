//! Signals, job control, a closed terminal, idleness and bursts.

use std::{fs, io::Read, path::Path, sync::mpsc, thread};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rustix::process::Signal;

use crate::session::{ENTER, LEFT, PATIENCE, RIGHT, Session, UP, arbiter};

/// A shell with job control, in which `$0` is the program.
fn shell(home: &Path, script: &str) -> CommandBuilder {
    let mut command = arbiter(home);
    let shell = ["/bin/sh", "-mc", script].map(Into::into);
    command.get_argv_mut().splice(0..0, shell);
    command
}

#[test]
fn each_signal_restores_the_terminal_and_is_the_cause_of_death() {
    let home = tempfile::tempdir().unwrap();
    for (signal, name) in
        [(Signal::TERM, "Terminated"), (Signal::INT, "Interrupt"), (Signal::HUP, "Hangup")]
    {
        let mut session = Session::start(arbiter(home.path()));
        assert!(session.shows("White to move").screen().bracketed_paste());
        let status = session.signal(signal).status();
        assert!(status.signal().is_some_and(|it| it.starts_with(name)), "{status:?}");
        session.assert_restored();
    }
}

#[test]
fn suspending_restores_the_terminal_and_fg_redraws() {
    let home = tempfile::tempdir().unwrap();
    // The second is wrapped in another process, which must stop too.
    for program in ["\"$0\"", "/bin/sh -c '\"$0\"; exit' \"$0\""] {
        let script = format!("{program}; echo first; read go; fg; echo second; read go; fg");
        let mut session = Session::start(shell(home.path(), &script));
        session.shows("White to move").press(&[ENTER, UP, UP, ENTER]).shows("Black to move");

        session.press(&["\x1a"]).shows("first").assert_restored();
        session.press(&[ENTER]).shows("Black to move");
        assert!(session.screen().alternate_screen() && session.screen().bracketed_paste());
        if program == "\"$0\"" {
            session.signal(Signal::TSTP).shows("second").assert_restored();
        } else {
            session.press(&["\x1a"]).shows("second").assert_restored();
        }
        session.press(&[ENTER]).shows("Black to move").press(&["u"]).shows("White to move");
        assert_eq!(session.press(&["q"]).finish(), 0);
        session.assert_restored();
    }
}

#[test]
fn a_suspended_program_can_be_killed() {
    let home = tempfile::tempdir().unwrap();
    // `cat` ends when the program does, and lets go of the pipe.
    let script =
        "mkfifo pipe; cat pipe & \"$0\" 3>pipe; kill %2; kill -CONT %2; wait %1; echo gone";
    let mut session = Session::start(shell(home.path(), script));
    session.shows("White to move").press(&["\x1a"]).shows("gone").assert_restored();
}

#[test]
fn sigcont_redraws_and_ctrl_z_without_a_shell_does_not_hang() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(arbiter(home.path()));
    session.shows("White to move").signal(Signal::STOP).signal(Signal::CONT);
    session.wait_until("a redraw", |session| session.sent("White to move") == 2);
    session.press(&["\x1a"]).wait_until("another", |session| session.sent("White to move") == 3);
    assert_eq!(session.press(&["q"]).finish(), 0);
    session.assert_restored();
}

#[test]
fn a_closed_terminal_ends_the_program_even_with_no_sighup() {
    let home = tempfile::tempdir().unwrap();
    // Only a controlling terminal sends SIGHUP.
    // The first bytes come before the first frame, which ends by hiding the cursor.
    let moments = ["\x1b[?1049h", FRAME];
    for (is_controlling, moment) in
        [true, false].into_iter().flat_map(|it| moments.map(|at| (it, at)))
    {
        let mut command = arbiter(home.path());
        command.set_controlling_tty(is_controlling);
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let (mut reader, mut output) = (pair.master.try_clone_reader().unwrap(), Vec::new());
        while !String::from_utf8_lossy(&output).contains(moment) {
            let mut block = [0; 4096];
            let length = reader.read(&mut block).unwrap();
            assert_ne!(length, 0, "the program ended before its first frame");
            output.extend(&block[..length]);
        }
        drop((reader, pair.master));

        let (mut killer, (sender, ended)) = (child.clone_killer(), mpsc::channel());
        thread::spawn(move || sender.send(child.wait().unwrap()));
        let status = ended.recv_timeout(PATIENCE).inspect_err(|_| drop(killer.kill())).unwrap();
        assert!(status.signal().is_some_and(|it| it.starts_with("Hangup")), "{status:?}");
    }
}

#[test]
fn a_limit_on_file_size_is_a_failed_save_and_not_a_death() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(shell(home.path(), "ulimit -f 0; exec \"$0\""));
    session.shows("White to move").press(&[ENTER, UP, UP, ENTER]).shows("Not saved");
    session.press(&["q"]).shows("Quit without saving").press(&[UP, UP, ENTER]);
    assert_eq!(session.finish(), 2);
    session.shows("Could not save the game.").assert_restored();
}

/// The pause only gives a timer the chance to show itself: a slow machine cannot fail this.
#[test]
#[cfg(target_os = "linux")]
fn an_idle_program_never_wakes() {
    use std::time::Duration;

    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(arbiter(home.path()));
    session.shows("Or just move a piece").press(&[ENTER]).shows("Pawn on e2");
    let threads = format!("/proc/{}/task", session.id());
    let activity = || -> Vec<String> {
        let status = |task: fs::DirEntry| fs::read_to_string(task.path().join("status")).ok();
        let all: String = fs::read_dir(&threads).unwrap().flatten().filter_map(status).collect();
        let wanted = |line: &&str| line.starts_with("State:") || line.contains("ctxt_switches");
        all.lines().filter(wanted).map(str::to_owned).collect()
    };
    let is_asleep = |line: &String| !line.starts_with("State:") || line.contains("sleeping");
    let settled = (0..6000).find_map(|_| {
        let before = activity();
        thread::sleep(Duration::from_millis(10));
        (before.iter().all(is_asleep) && before == activity()).then_some(before)
    });
    thread::sleep(Duration::from_millis(1200));
    assert_eq!(Some(activity()), settled);
    session.press(&["q"]).finish();
    // The first, one for what today holds, and one for the key.
    assert_eq!(session.sent(FRAME), 3);
}

/// Every frame ends by hiding the cursor.
const FRAME: &str = "\x1b[?25l";

#[test]
fn a_burst_of_keys_is_read_to_its_end_and_drawn_a_few_times() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(arbiter(home.path()));
    session.shows("White to move");
    session.press(&[&[LEFT, RIGHT].concat().repeat(500), ENTER]).shows("Pawn on e2");
    assert!((1..100).contains(&session.sent(FRAME)), "{} frames", session.sent(FRAME));
}

#[test]
fn control_characters_in_a_file_never_reach_the_terminal() {
    const HOSTILE: &str = "\x1b]0;owned\x07\u{9b}5m\u{202E}";
    let home = tempfile::tempdir().unwrap();
    let name = format!("name{HOSTILE}.txt");
    fs::write(home.path().join(&name), format!("Title{HOSTILE}\nrook a1\n{HOSTILE}")).unwrap();
    for term in ["xterm-256color", "dumb"] {
        let mut command = arbiter(home.path());
        command.arg(&name);
        command.env("TERM", term);
        let mut session = Session::start(command);
        session.shows("]0;owned").shows("Unreadable");
        if term == "dumb" {
            session.press(&["quit", ENTER]).finish();
            assert_eq!(session.sent("\x1b"), 0);
        } else {
            session.press(&["o"]).shows("5m").shows(".txt").press(&["\x03"]).finish();
        }
        for control in ["\x1b]0", "\x07", "\u{9b}", "\u{202E}"] {
            assert_eq!(session.sent(control), 0, "{control:?} with {term}");
        }
    }
}

#[test]
fn a_dumb_terminal_gets_plain_mode_which_ctrl_c_ends() {
    let home = tempfile::tempdir().unwrap();
    let mut command = arbiter(home.path());
    command.env("TERM", "dumb");
    let mut session = Session::start(command);
    session.shows("White to move.").press(&["Nf3", ENTER]).shows("knight goes from g1 to f3.");
    let status = session.press(&["\x03"]).status();
    assert!(status.signal().is_some_and(|it| it.starts_with("Interrupt")), "{status:?}");
}
