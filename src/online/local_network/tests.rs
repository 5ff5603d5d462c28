use std::{
    io::{Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    thread,
    time::Duration,
};

use arbiter::engine::Color::{self, Black, White};

use super::{
    audit::Audit,
    hosted_game::{HostedGame, Terms},
    referee::{Objection, Referee},
    wire::{self, DeskError, Keyed},
};
use crate::{
    online::error::BadData,
    online::game::{PlayerAction, Side},
    play::{Cause, StartPosition, Venue},
};

type Change<'a> = &'a dyn Fn(&mut HostedGame);

/// The host has White.
fn referee(moves: &str) -> Referee {
    let terms = Terms::new("1+2".parse().ok(), Some(White), StartPosition::Standard);
    let mut referee = Referee::new(HostedGame::new(terms, String::new())).unwrap();
    referee.set_guest_here(true);
    for (after, text) in moves.split_whitespace().enumerate() {
        referee.apply(Color::ALL[after % 2], &play(after, text)).unwrap();
    }
    referee
}

fn play(after: usize, text: &str) -> PlayerAction {
    PlayerAction::Move { after, uci: text.to_owned(), offers_draw: false }
}

#[test]
fn the_referee_takes_each_move_once_and_only_a_legal_one() {
    let mut referee = referee("e2e4 e7e5");
    assert_eq!(referee.apply(Black, &play(1, "e7e5")), Ok(()));
    assert_eq!(referee.apply(Black, &play(2, "g1f3")), Err(Objection::NotYourTurn));
    assert_eq!(referee.apply(White, &play(0, "g1f3")), Err(Objection::NotYourTurn));
    assert!(matches!(referee.apply(White, &play(2, "e4e5")), Err(Objection::Illegal(..))));
    assert_eq!(referee.apply(White, &PlayerAction::Abort), Err(Objection::TooLateToAbort));
    assert_eq!(referee.table.moves, ["e2e4", "e7e5"]);
}

#[test]
fn the_clock_waits_for_a_guest_who_is_away_and_a_flag_ends_the_game() {
    let (mut referee, seconds) = (referee("e2e4 e7e5"), Duration::from_secs);
    referee.pass_time(seconds(10));
    referee.apply(White, &play(2, "g1f3")).unwrap();
    referee.set_guest_here(false);
    assert!(!referee.pass_time(seconds(100)));
    assert_eq!(referee.table.clocks, Some([52_000, 60_000]));
    referee.set_guest_here(true);
    assert!(referee.pass_time(seconds(60)));
    assert_eq!(referee.table.end, Some((Cause::Time, Some(Side::White))));
}

#[test]
fn an_offer_needs_the_other_side_and_a_move_declines_it() {
    let mut referee = referee("e2e4 e7e5");
    for (side, action) in [
        (Black, PlayerAction::Draw(true)),
        (Black, PlayerAction::Draw(true)),
        (White, play(2, "g1f3")),
        (White, PlayerAction::Draw(true)),
    ] {
        referee.apply(side, &action).unwrap();
    }
    assert_eq!((referee.table.end, referee.table.draw_offer), (None, Some(Side::White)));
    referee.apply(Black, &PlayerAction::TakeBack(true)).unwrap();
    referee.apply(White, &PlayerAction::TakeBack(true)).unwrap();
    assert_eq!((referee.table.moves.len(), referee.table.draw_offer), (1, None));
}

#[test]
fn the_guest_lets_the_host_do_nothing_in_its_name() {
    let before = referee("e2e4 e7e5 g1f3").table;
    let verdict = |action: Option<PlayerAction>, change: Change| {
        let (mut audit, mut after) = (Audit::default(), before.clone());
        change(&mut after);
        [&before, &after].into_iter().try_for_each(|table| {
            let (heading, standing, game) = table.read(Venue::Joined)?;
            audit.check(&heading, &standing, &game)?;
            action.iter().for_each(|it| audit.note(it));
            Ok::<_, BadData>(())
        })
    };
    let cases: [(PlayerAction, Change); 4] = [
        (play(3, "f7f6"), &|it| it.moves.push("f7f6".to_owned())),
        (PlayerAction::TakeBack(true), &|it| _ = it.moves.pop()),
        (PlayerAction::Resign, &|it| it.end = Some((Cause::Resignation, Some(Side::White)))),
        (PlayerAction::Draw(true), &|it| it.end = Some((Cause::Draw, None))),
    ];
    for (action, change) in cases {
        assert!(verdict(None, change).is_err(), "{action:?}");
        assert_eq!(verdict(Some(action), change), Ok(()));
    }
    assert!(verdict(None, &|it| it.end = Some((Cause::Board, Some(Side::White)))).is_err());
    assert!(verdict(None, &|it| it.end = Some((Cause::Time, Some(Side::White)))).is_err());
    assert!(verdict(None, &|it| it.terms.coach = true).is_err());
    let illegal = verdict(None, &|it| it.moves.push("e8e6".to_owned())).unwrap_err().to_string();
    assert!(illegal.starts_with("the illegal move e8e6."), "{illegal}");
}

fn connected() -> (TcpStream, TcpStream) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    (TcpStream::connect(listener.local_addr().unwrap()).unwrap(), listener.accept().unwrap().0)
}

#[test]
fn only_the_same_code_opens_the_link() {
    for (code, expected) in
        [("123456", Ok("hello".to_owned())), ("123457", Err(DeskError::WrongCode))]
    {
        let (guest, host) = connected();
        let calling =
            thread::spawn(move || wire::call(guest, Keyed::Code, code).unwrap().0.send(&"hello"));
        let (.., mut receiver) = wire::answer(host, |_| Some("123456".to_owned())).unwrap();
        assert_eq!(receiver.receive::<String>(), expected);
        calling.join().unwrap().unwrap();
    }
}

#[test]
fn another_version_or_another_program_is_named() {
    for (opening, expected) in
        [(b"ARBITER\x02\0", DeskError::Version(2)), (b"HTTP/1.1 ", DeskError::NotArbiter)]
    {
        let (guest, mut host) = connected();
        host.write_all(opening).unwrap();
        assert_eq!(wire::call(guest, Keyed::Code, "1").err(), Some(expected));
    }
    let (mut guest, host) = connected();
    guest.write_all(b"ARBITER\x02\0").unwrap();
    assert_eq!(wire::answer(host, |_| None).err(), Some(DeskError::Version(2)));
    let mut answer = [0; 8];
    guest.read_exact(&mut answer).unwrap();
    assert_eq!(&answer, b"ARBITER\x01");
}
