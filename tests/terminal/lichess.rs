//! What only the screen shows of Lichess.

use std::{
    io::{BufRead, BufReader, Write},
    net::{Ipv4Addr, TcpListener},
    path::Path,
    thread,
};

use portable_pty::CommandBuilder;

use crate::session::{ENTER, Session, arbiter};

const GAME: &str = r#"{"type":"gameFull","id":"abcd1234","white":{"id":"ann"},"black":{"id":"bo"},
"clock":{"initial":600000,"increment":0},"state":{"moves":"","wtime":600000,"btime":600000,
"status":"started","expiration":{"idleMillis":0,"millisToMove":900000}}}"#;

/// The program, with a Lichess at which a game has just begun.
fn at_lichess(home: &Path) -> CommandBuilder {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let mut command = arbiter(home);
    command.env("ARBITER_LICHESS_URL", format!("http://{}", listener.local_addr().unwrap()));
    command.env("BROWSER", "/usr/bin/true");
    thread::spawn(move || {
        let mut streams = Vec::new();
        for mut caller in listener.incoming().flatten() {
            let lines = BufReader::new(&caller).lines().map_while(Result::ok);
            let head = String::from_iter(lines.take_while(|it| !it.is_empty()));
            let body = match () {
                _ if head.contains("/game/stream/") => &GAME.replace('\n', ""),
                _ if head.contains("/stream/event") => "",
                _ if head.contains("/playing") => r#"{"nowPlaying":[{"gameId":"abcd1234"}]}"#,
                _ => r#"{"id":"ann","username":"Ann"}"#,
            };
            writeln!(caller, "HTTP/1.1 200 -\r\nConnection: close\r\n\r\n{body}").ok();
            streams.extend(head.contains("/stream/").then_some(caller));
        }
    });
    command
}

#[test]
fn the_time_for_the_first_move_counts_down() {
    let home = tempfile::tempdir().unwrap();
    let mut command = at_lichess(home.path());
    command.env("LICHESS_TOKEN", "lip_test");
    command.arg("lichess");
    let seconds = |it: &Session| {
        it.text().split_once("White to move, ")?.1.split_once(" seconds")?.0.parse::<u32>().ok()
    };
    let mut session = Session::start(command);
    let first = seconds(session.wait_until("the deadline", |it| seconds(it).is_some())).unwrap();
    session.wait_until("less time", |it| seconds(it).is_some_and(|left| left + 2 <= first));
    assert!(!session.text().contains("reconnecting"));
}

#[test]
fn copying_the_address_ends_while_the_login_box_is_open() {
    let home = tempfile::tempdir().unwrap();
    let mut command = at_lichess(home.path());
    // It is taken to be in tmux, and finds no program to copy with.
    command.env("TMUX", "1");
    command.env("PATH", home.path());
    command.env("SSH_CONNECTION", "1");
    let mut session = Session::start(command);
    session.shows("♞").press(&["O"]).shows("Play at Lichess").press(&[ENTER]);
    session.shows("With the browser").press(&[ENTER]).shows("Allow it in your browser");
    assert!(!session.shows("No clipboard").text().contains("Copying"));
}
