//! What holds for every command: help, pipes, and text that a terminal would act on.

use std::{
    fs, io,
    process::{Command, Stdio},
};

use crate::support::{PROGRAM, Ran, arbiter, run, with_args};

const ESCAPES: &str = "x\u{1b}[2J\u{9b}1m\u{202E}\u{7f}y";

#[track_caller]
fn assert_quoted_safely(ran: &Ran) {
    let shown = format!("{}{}", ran.out, ran.err);
    assert!(!shown.contains(['\u{1b}', '\u{9b}', '\u{202E}', '\u{7f}']), "{ran:?}");
    assert!(shown.contains("2J"), "{ran:?}");
}

/// Runs with standard output going to `sink`, and gives the exit code and standard error.
fn writing_to(sink: impl Into<Stdio>, args: &[&str]) -> (Option<i32>, String) {
    let output = Command::new(PROGRAM).args(args).stdout(sink).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn help_and_version_are_results() {
    for command in ["moves", "check", "run", "perft"] {
        assert!(arbiter("--help").exits(0).out.contains(&format!("\n  {command} ")));
        let help = arbiter(&format!("{command} --help")).exits(0).out;
        assert!(help.contains(&format!("Examples:\n  arbiter {command} ")), "{help}");
    }
    let version = format!("arbiter {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(arbiter("--version").exits(0).out, version);
}

#[test]
fn with_no_terminal_the_board_points_to_the_commands() {
    let ran = arbiter("").fails_with("terminal");
    assert!(ran.err.contains("moves"), "{ran:?}");
}

#[test]
fn a_mistyped_command_is_named() {
    for line in ["mvoes knight e4", "mvoes"] {
        arbiter(line).fails_with("nor a file. Did you mean \"moves\"?");
    }
    for file in ["run.t", "ab", "exercise"] {
        arbiter(file).fails_with("no such file");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.txt");
    fs::write(&path, "rook a1\n".to_owned() + &"move a1 a2\nmove a2 a1\n".repeat(5000)).unwrap();
    let path = path.to_str().unwrap();
    for (args, code) in [
        (&["run", path][..], 0),
        (&["run", path, "--json"], 0),
        (&["moves", "queen", "d4"], 0),
        (&["perft", "2", "--divide"], 0),
        (&["--help"], 0),
        (&["man"], 0),
        (&["completions", "bash"], 0),
        (&["--plain"], 0),
        (&["check", "e5"], 1),
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert_eq!(writing_to(writer, args), (Some(code), String::new()), "{args:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let (code, error) = writing_to(full, &["perft", "1"]);
    assert!(code == Some(2) && error.contains("Cannot write the output"), "{error}");
}

#[test]
fn escapes_in_a_file_are_not_passed_on() {
    let file = format!("{ESCAPES}\nrook a1\n{ESCAPES}");
    assert_quoted_safely(&run("", &file));
    let json = run("--json", &file);
    assert_quoted_safely(&json);
    assert_eq!(json.json()[0]["message"], ESCAPES);
}

#[test]
fn escapes_in_arguments_are_not_passed_on() {
    let flag = format!("--{ESCAPES}");
    let fen = format!("8/8/8/8/8/8/8/8 {ESCAPES} - -");
    for args in [
        &["moves", ESCAPES][..],
        &["moves", "rook", ESCAPES],
        &["moves", "rook", "a1", "--color", ESCAPES],
        &["moves", "--fen", &fen],
        &["check", ESCAPES],
        &["check", ESCAPES, "--json"],
        &["run", ESCAPES],
        &["perft", ESCAPES],
        &[ESCAPES, "e4"],
        &[&flag],
    ] {
        assert_quoted_safely(&with_args(args));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn arguments_need_not_be_utf8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let latin = OsStr::from_bytes(b"caf\xE9");
    with_args(&[OsStr::new("check"), latin]).fails_with("UTF-8");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(latin);
    fs::write(&path, "rook a1\nrook").unwrap();
    let ran = with_args(&[OsStr::new("run"), path.as_os_str()]).exits(1);
    assert!(ran.err.contains("caf\u{FFFD}:2: "), "{ran:?}");
}
