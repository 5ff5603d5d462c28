//! The new-game dialog.

use std::time::Duration;

use arbiter::{
    bot::{Level, uci::Program},
    engine::{Color, Position},
    game::TimeControl,
};

use super::{
    Command, Reply,
    form::{Field, Form},
};
use crate::{
    play::seat::Player,
    ui::{
        key::Key,
        keymap::Action,
        screen::{Opening, Plan},
    },
};

const WATCH: &str = "watch";
const SIDES: [(&str, Option<Color>); 4] = [
    ("White", Some(Color::White)),
    ("Black", Some(Color::Black)),
    ("by lot", None),
    (WATCH, Some(Color::White)),
];
const PRESETS: [&str; 8] = ["1+0", "3+0", "3+2", "5+3", "10+0", "15+10", "30+0", "90+30"];
const MINUTES: [f64; 21] = [
    0.25, 0.5, 1., 2., 3., 4., 5., 6., 7., 8., 10., 12., 15., 20., 25., 30., 45., 60., 90., 120.,
    180.,
];
const INCREMENTS: [f64; 13] = [0., 1., 2., 3., 4., 5., 6., 8., 10., 15., 20., 30., 60.];
const CUSTOM: &str = "custom";

#[derive(Debug)]
pub struct NewGameForm {
    pub form: Form,
    openings: Vec<Opening>,
    /// A person, and then the computer's players.
    players: Vec<Player>,
}

impl NewGameForm {
    /// `here` is the position on the board, if a game could start from it.
    pub fn new(last: &Plan, here: Option<Position>, engines: Vec<Program>) -> NewGameForm {
        let mut players = vec![Player::Person];
        let others = Level::all().map(Player::Level).chain(engines.into_iter().map(Player::Engine));
        for player in others.chain([last.opponent.clone(), last.own.clone()]) {
            players.extend((!players.contains(&player)).then_some(player));
        }
        let player_name = |player: &Player| match player {
            Player::Level(level) => format!("level {level}"),
            _ => player.name().unwrap_or("a person".to_owned()),
        };
        let side = SIDES
            .into_iter()
            .find(|it| it.1 == last.side && last.own.is_person())
            .unwrap_or(SIDES[3]);
        let here = here.filter(|&position| position != Position::start()).map(Opening::Position);
        let openings: Vec<Opening> =
            [Opening::Standard, Opening::Chess960(None)].into_iter().chain(here).collect();
        let opening_name = |opening: &Opening| match opening {
            Opening::Standard => "standard".to_owned(),
            Opening::Chess960(_) => "Chess960".to_owned(),
            Opening::Position(_) => "this position".to_owned(),
        };

        let last_clock = last.clock.map_or("none".to_owned(), |control| control.to_string());
        let mut clocks: Vec<String> =
            ["none"].into_iter().chain(PRESETS).map(str::to_owned).collect();
        clocks.extend((!clocks.contains(&last_clock)).then(|| last_clock.clone()));
        clocks.push(CUSTOM.to_owned());

        let fields = vec![
            Field::new("Opponent", &players, &last.opponent, player_name),
            Field::new("You play", &SIDES, &side, |it| it.0.to_owned()),
            Field::new("Against", &players[1..], &last.own, player_name).only_if("You play", WATCH),
            Field::new("Start", &openings, &last.opening, opening_name),
            Field::new("Clock", &clocks, &last_clock, String::clone),
            Field::new("Minutes", &MINUTES, &10., f64::to_string).only_if("Clock", CUSTOM),
            Field::new("Increment", &INCREMENTS, &5., |it| format!("{it} s"))
                .only_if("Clock", CUSTOM),
        ];
        NewGameForm {
            form: Form { title: "New game", verb: "start", fields, selected: 0 },
            openings,
            players,
        }
    }

    pub fn plan(&self) -> Plan {
        let chosen = |label| self.form.field(label).chosen;
        let clock = match self.form.field("Clock").value() {
            CUSTOM => Some(TimeControl {
                base: Duration::from_secs_f64(MINUTES[chosen("Minutes")] * 60.0),
                increment: Duration::from_secs_f64(INCREMENTS[chosen("Increment")]),
            }),
            preset => preset.parse().ok(),
        };
        let (role, side) = SIDES[chosen("You play")];
        let own = if role == WATCH {
            self.players[1 + chosen("Against")].clone()
        } else {
            Player::Person
        };
        // With no opponent chosen there would be nothing to watch, so one player takes both sides.
        let opponent = Some(self.players[chosen("Opponent")].clone())
            .filter(|it| !it.is_person())
            .unwrap_or(own.clone());
        Plan { opening: self.openings[chosen("Start")], side, clock, opponent, own }
    }

    pub(super) fn key(&mut self, key: Key, action: Option<Action>) -> Reply {
        let plan = self.plan();
        self.form.key(key, action, Command::Begin(Box::new(plan)))
    }
}
