//! Putting an installed engine to use, as the opponent or as the coach.

use arbiter::bot::uci::Program;

use crate::{
    play::{Plan, Seat},
    profile::settings::Settings,
    ui::{
        activities::local_game::begin,
        activity::{Command, Context},
        dialogs::{menu::Menu, settings::adopt, waiting::wait_for},
        notice::{Notice, Tone},
    },
};

const NONE_FOUND: &str = "Install Stockfish from stockfishchess.org or with your package manager, so \
    that it is on PATH. It can then be your opponent or your coach.";

pub fn ask(cx: &mut Context) {
    let find = cx.user.find_engines;
    wait_for(
        cx,
        "Looking for engines",
        move |_| find(),
        |engines| Command::new(|cx| offer(engines, cx)),
    );
}

fn offer(engines: Vec<Program>, cx: &mut Context) {
    if engines.is_empty() {
        return cx.notify(Notice::new(Tone::Plain, "No engine found", NONE_FOUND));
    }
    let mut menu = Menu::new("Engines", "Close");
    for engine in engines {
        let (name, path) = (engine.label(), engine.path.to_string_lossy().into_owned());
        let plan = Plan { opponent: Seat::Engine(engine), ..Plan::default() };
        menu.add(format!("Play against {name}"), Command::new(|cx| begin(plan, cx)));
        if cx.settings().coach != path {
            menu.add(format!("Analyse and review with {name}"), coach(path, name));
        }
    }
    if !cx.settings().coach.is_empty() {
        menu.add("Go back to the built-in coach", coach(String::new(), "its own engine".into()));
    }
    cx.open(menu);
}

fn coach(path: String, name: String) -> Command {
    Command::new(move |cx| {
        adopt(Settings { coach: path, ..cx.settings().clone() }, cx);
        cx.notify(Notice::plain(format!("The coach now uses {name}.")));
    })
}
