//! What a command may write over: the rule for `-o`, and output that would go into an input.

use std::{
    fs::{self, File},
    path::Path,
    process::Stdio,
};

use assert_cmd::Command;

use crate::support::{Ran, at_home};

const GAME: &str = "[White \"Ann\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";

fn run(home: &Path, line: &str) -> Ran {
    Ran::of(Command::from(at_home(home)).args(line.split(' ')))
}

#[test]
fn a_command_replaces_only_its_own_unedited_file_unless_forced() {
    let home = tempfile::tempdir().unwrap();
    for (name, command, other) in [
        ("a.svg", "diagram --size 128", "--flip"),
        ("a.png", "diagram --size 128", "--flip"),
        ("a.gif", "diagram --size 128", "--flip"),
        ("a.html", "worksheet --count 1", "--title Other"),
    ] {
        let path = home.path().join(name);
        let write = |flags: &str| run(home.path(), format!("{command} -o {name} {flags}").trim());
        write("").exits(0);
        let first = fs::read(&path).unwrap();
        write(other).exits(0);
        assert_ne!(fs::read(&path).unwrap(), first);

        let mut edited = first.clone();
        edited[first.len() / 2] ^= 1;
        for theirs in [GAME.as_bytes(), &edited, b""] {
            fs::write(&path, theirs).unwrap();
            write("").fails_with("--force");
            assert_eq!(fs::read(&path).unwrap(), theirs);
        }
        write("--force").exits(0);
        assert_eq!(fs::read(&path).unwrap(), first);
    }
    fs::copy(home.path().join("a.svg"), home.path().join("b.html")).unwrap();
    run(home.path(), "worksheet -o b.html").fails_with("--force");
}

#[test]
fn output_that_would_go_into_an_input_is_refused() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("g.pgn");
    fs::write(&path, GAME).unwrap();
    fs::write(home.path().join("other.pgn"), GAME).unwrap();
    fs::hard_link(&path, home.path().join("link.svg")).unwrap();
    for line in [
        "pgn export g.pgn",
        "pgn export other.pgn link.svg",
        "pgn export -",
        "pgn check g.pgn",
        "review g.pgn",
        "report g.pgn --player ann",
        "tree g.pgn",
        "run g.pgn",
        "puzzles --from-games g.pgn",
        "repertoire other.pgn --gaps g.pgn",
        "g.pgn --plain",
        "--plain",
        "uci",
    ] {
        let reads_input = ["pgn export -", "--plain", "uci"].contains(&line);
        let input = if reads_input { File::open(&path).unwrap().into() } else { Stdio::null() };
        let appended = File::options().read(true).append(true).open(&path).unwrap();
        let mut command = at_home(home.path());
        let ran = command.args(line.split(' ')).stdin(input).stdout(appended).output().unwrap();
        assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot be the output"), "{line}");
        assert_eq!((ran.status.code(), &*fs::read_to_string(&path).unwrap()), (Some(2), GAME));
    }
    run(home.path(), "diagram g.pgn -o link.svg --force").fails_with("cannot be the output");
    let mut piped = at_home(home.path());
    piped.args(["diagram", "-", "-o", "link.svg", "--force"]).stdin(File::open(&path).unwrap());
    assert_eq!(piped.output().unwrap().status.code(), Some(2));

    let appended = File::options().append(true).open(&path).unwrap();
    let mut command = at_home(home.path());
    assert!(
        command.args(["pgn", "export", "other.pgn"]).stdout(appended).status().unwrap().success()
    );
    assert_eq!(fs::read_to_string(&path).unwrap().matches("Qh4#").count(), 2);
}
