//! Two programs on the local network, with a relay between them that delays, splits and cuts the link.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use super::conversation::{Computer, Conversation};

#[derive(Default)]
struct Wire {
    connections: Vec<TcpStream>,
    carried: Vec<u8>,
    /// It cuts the link once it has carried so many bytes.
    cut_at: Option<usize>,
    /// It changes the byte with this number.
    spoil_at: Option<usize>,
}

struct Relay {
    address: String,
    wire: Arc<Mutex<Wire>>,
}

impl Relay {
    fn to(host: &str) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay =
            Relay { address: listener.local_addr().unwrap().to_string(), wire: Arc::default() };
        let (host, wire) = (host.to_owned(), relay.wire.clone());
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                let Ok(host) = TcpStream::connect(&host) else { continue };
                for (seed, (from, to)) in (0..).zip([(&guest, &host), (&host, &guest)]) {
                    let (from, to, wire) =
                        (from.try_clone().unwrap(), to.try_clone().unwrap(), wire.clone());
                    wire.lock().unwrap().connections.push(from.try_clone().unwrap());
                    thread::spawn(move || carry(from, to, &wire, seed));
                }
            }
        });
        relay
    }

    fn cut_after(&self, bytes: usize) {
        let mut wire = self.wire.lock().unwrap();
        wire.cut_at = Some(wire.carried.len() + bytes);
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, wire: &Mutex<Wire>, seed: u64) {
    let (mut rng, mut piece) = (fastrand::Rng::with_seed(seed), [0; 24]);
    to.set_nodelay(true).ok();
    while let Ok(length @ 1..) = from.read(&mut piece[..rng.usize(1..24)]) {
        thread::sleep(Duration::from_millis(rng.u64(..3)));
        let mut wire = wire.lock().unwrap();
        wire.carried.extend(&piece[..length]);
        let carried = wire.carried.len();
        if wire.spoil_at.take_if(|at| *at <= carried).is_some() {
            piece[length - 1] ^= 1;
        }
        if wire.cut_at.take_if(|at| *at <= carried).is_some() {
            wire.connections.drain(..).for_each(|it| _ = it.shutdown(Shutdown::Both));
        }
        to.write_all(&piece[..length]).ok();
    }
    to.shutdown(Shutdown::Both).ok();
}

struct Desks {
    computers: [Computer; 2],
    relay: Relay,
    code: String,
}

const HOST: &str = "host --listen 127.0.0.1:0 --color white --plain";

/// The host has White, and waits.
fn invited(flags: &str) -> (Desks, Conversation) {
    let computers = ["Ann", "Bo"].map(|name| {
        let computer = Computer::new("none");
        computer.set(&format!("name = \"{name}\"\n"));
        computer
    });
    let mut host = computers[0].start(&format!("{HOST} {flags}"));
    let line = host.line_with("arbiter join ");
    let [_, _, address, code] = Vec::from_iter(line.split(' '))[..] else { panic!("{line}") };
    (Desks { computers, relay: Relay::to(address), code: code.to_owned() }, host)
}

impl Desks {
    fn join(&self, code: &str) -> String {
        format!("join {} {code} --plain", self.relay.address)
    }

    fn guest(&self) -> Conversation {
        let mut guest = self.computers[1].start(&self.join(&self.code));
        guest.hears("You play Black against Ann");
        guest
    }
}

fn playing(flags: &str) -> (Desks, Conversation, Conversation) {
    let (desks, mut host) = invited(flags);
    let guest = desks.guest();
    host.hears("You play White against Bo");
    (desks, host, guest)
}

#[test]
fn a_game_goes_on_through_cuts_and_both_save_it() {
    let (desks, mut host, mut guest) = playing("--clock 30+3");
    let moves = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6"];
    // The cuts fall within the move, within its answer, and within the handshake that follows.
    for (ply, (text, cut)) in moves.into_iter().zip([20, 20, 300, 130, 1, 450]).enumerate() {
        let (mover, other) =
            if ply % 2 == 0 { (&mut host, &mut guest) } else { (&mut guest, &mut host) };
        desks.relay.cut_after(cut);
        mover.say(text);
        other.hears(&format!("{} to {}", &text[..2], &text[2..]));
    }
    host.say("Qxf7");
    guest.hears("You lost by checkmate");
    assert!(guest.has_said("reconnecting"));
    for computer in &desks.computers {
        let game = computer.has_saved("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
        assert!(
            game.contains("[White \"Ann\"]\n[Black \"Bo\"]") && game.contains("[%clk 0:"),
            "{game}"
        );
    }
    let carried = String::from_utf8_lossy(&desks.relay.wire.lock().unwrap().carried).into_owned();
    assert!(
        ["e2e4", "\"Ann\"", "moves", &desks.code.replace('-', "")]
            .iter()
            .all(|it| !carried.contains(it))
    );
}

#[test]
fn a_changed_byte_is_noticed_and_loses_nothing() {
    let (desks, mut host, mut guest) = playing("");
    {
        let mut wire = desks.relay.wire.lock().unwrap();
        wire.spoil_at = Some(wire.carried.len() + 150);
    }
    host.say("d4");
    guest.hears("reconnecting").hears("d2 to d4");
}

#[test]
fn either_side_can_restart_and_return() {
    let (desks, mut host, mut guest) = playing("--clock 30+0");
    host.say("e4");
    guest.hears("e2 to e4").say("e5");
    host.hears("e7 to e5");
    drop(guest);
    host.hears("The clocks wait for Bo").say("Nf3");
    let mut guest = desks.guest();
    guest.hears("g1 to f3");
    assert_eq!(host.say("quit").hears("The game goes on").finish(), 0);
    guest.hears("reconnecting").say("Nc6");
    let mut host = desks.computers[0].start(&format!("{HOST} --clock 30+0"));
    host.hears("b8 to c6").say("resign").say("yes");
    guest.hears("You won by resignation");
    desks.computers.iter().for_each(|it| _ = it.has_saved("1. e4 e5 2. Nf3 Nc6 0-1"));
}

#[test]
fn three_wrong_codes_end_the_invitation() {
    let (desks, mut host) = invited("");
    (0..3).for_each(|_| {
        _ = desks.computers[1].run(&desks.join("wrong")).fails_with("not the host's code")
    });
    host.hears("the invitation has ended");
    desks.computers[1].run(&desks.join(&desks.code)).exits(2);
}

#[test]
fn strangers_do_not_disturb_a_game() {
    let (desks, mut host, guest) = playing("");
    let stranger = Computer::new("none");
    let mut idle = TcpStream::connect(&desks.relay.address).unwrap();
    idle.write_all(b"ARBIT").unwrap();
    stranger.run(&desks.join(&desks.code)).fails_with("has both its players");
    (0..3).for_each(|_| _ = stranger.run(&desks.join("wrong")).fails_with("not the host's code"));
    stranger.run(&desks.join(&desks.code)).fails_with("invitation has ended");
    host.hears("The game goes on.").say("e4");
    // The guest still comes back, by the secret of the first visit.
    drop(guest);
    desks.guest().hears("e2 to e4");
}

#[test]
fn the_host_decides_on_takebacks_and_the_coach() {
    let (_desks, mut host, mut guest) = playing("--no-takebacks");
    host.say("e4").say("undo").hears("cannot be taken back").say("hint").hears("does not help");
    guest
        .hears("e2 to e4")
        .say("analyse")
        .hears("does not help")
        .say("takeback")
        .hears("not allowed takebacks");

    let (_desks, mut host, mut guest) = playing("--coach");
    host.say("e4").say("undo");
    guest.hears("Ann asks to take a move back").say("hint").hears("Hint").say("accept");
    host.hears("A move was taken back").say("say well spotted");
    guest.hears("Chat: Ann: well spotted").say("draw").say("yes");
    host.hears("Bo offers a draw").say("accept").hears("Draw by agreement").say("rematch");
    guest.hears("Ann offers another game").say("rematch").hears("You play White against Ann");
    host.hears("You play Black against Bo");
}
