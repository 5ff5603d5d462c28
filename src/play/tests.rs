use std::time::Duration;

use arbiter::{bot::Level, engine::Color, notation::san};

use super::*;

fn at_5_plus_60(opponent: Seat) -> Match {
    let plan = Plan { clock: "5+60".parse().ok(), opponent, ..Plan::default() };
    plan.begin(&mut fastrand::Rng::with_seed(1)).0
}

/// Each move takes ten seconds.
fn play(state: &mut Match, moves: &str) {
    for text in moves.split(' ') {
        state.pass_time(Duration::from_secs(10));
        state.play(san::parse_in_game(state.game(), text).unwrap()).unwrap();
    }
}

fn seconds(state: &Match) -> [u64; 2] {
    Color::ALL.map(|side| state.clock().unwrap().left(side).as_secs())
}

#[test]
fn the_clock_follows_every_change_of_the_main_line() {
    let mut state = at_5_plus_60(Seat::Person);
    play(&mut state, "e4 e5 Nf3");
    let line: Vec<_> = state.game().main_line().collect();
    assert_eq!(seconds(&state), [410, 350]);
    state.edit(line[1], Edit::Delete).unwrap();
    assert_eq!(seconds(&state), [360, 300]);
    state.take_back().unwrap();
    assert_eq!(seconds(&state), [410, 350]);
    state.take_back().unwrap();
    assert_eq!(seconds(&state), [360, 350]);

    state.go_to(line[0]);
    play(&mut state, "c5");
    assert_eq!(seconds(&state), [350, 350], "a variation costs time and gains none");
    state.edit(state.game().current(), Edit::Promote).unwrap();
    assert_eq!(seconds(&state), [360, 300]);
}

#[test]
fn a_note_gives_no_time_back() {
    let mut state = at_5_plus_60(Seat::Person);
    play(&mut state, "e4");
    state.pass_time(Duration::from_secs(100));
    state.edit(state.game().current(), Edit::Judge(1)).unwrap();
    assert_eq!(seconds(&state), [360, 200]);
}

#[test]
fn what_is_denied_is_refused_by_every_way() {
    let mut state = at_5_plus_60(Seat::Level(Level::TOP));
    state.permissions.denied = vec![Permission::TakeBack, Permission::Pause];
    play(&mut state, "e4 e5");
    let (end, denied) = (state.game().main_end(), Err(Permission::TakeBack.into()));
    assert_eq!(state.take_back(), denied);
    assert_eq!(state.edit(end, Edit::Delete).err(), denied.err());
    assert_eq!(state.set_paused(true), Err(Permission::Pause.into()));
    state.go_to(arbiter::game::NodeId::START);
    play(&mut state, "d4");
    assert_eq!(state.game().main_end(), end);
}

#[test]
fn an_offer_waits_for_its_answer_and_goes_with_a_take_back() {
    let mut state = at_5_plus_60(Seat::Level(Level::TOP));
    play(&mut state, "e4 e5");
    state.offer_draw().unwrap();
    assert_eq!((state.draw_offer(), state.game().result()), (Some(Color::White), None));
    state.take_back().unwrap();
    state.answer_draw_offer(true).unwrap();
    assert_eq!(state.game().result(), None);
    state.offer_draw().unwrap();
    state.answer_draw_offer(true).unwrap();
    assert_eq!(state.game().result().unwrap().score(), "1/2-1/2");
}

#[test]
fn only_a_game_at_lichess_plays_on_from_a_dead_position() {
    let start = arbiter::notation::fen::parse("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 60").unwrap();
    for (venue, plays_on) in [(Venue::Lichess, true), (Venue::Hosted, false)] {
        let remote = Remote {
            venue,
            id: Id::random(),
            allows_coach: false,
            allows_takebacks: false,
            is_over: false,
        };
        let seats = [Seat::Person, Seat::Remote(remote)];
        let mut state = Match::new(arbiter::game::Game::new(start), None, seats, None);
        let moves = vec![san::parse(&start, "Kd1").unwrap()];
        assert_eq!(
            state.take_standing(&Standing { moves, ..Standing::default() }).is_ok(),
            plays_on
        );
        assert_eq!(state.game().result().is_none(), plays_on);
    }
}
