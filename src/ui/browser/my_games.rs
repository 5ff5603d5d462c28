//! Listing My games, and putting one of them on the board.

use arbiter::{
    engine::{Color, Position},
    game::NodeId,
};

use super::game_list;
use crate::{
    collections::collection::{Field, Index},
    profile::my_games::{GameKey, MY_GAMES, MyGames, MyGamesError, Stored},
    ui::{
        activities::analysis::Analysis,
        activity::{Command, Context, Provenance, Request},
        dialogs::{
            menu::Menu,
            waiting::{after_saving, or_tell, wait_for},
        },
        game_view::GameView,
        job::Worker,
        narration,
        notice::Notice,
    },
};

/// As many as plain mode reads out.
const MOST_ANSWERS: usize = 20;

pub fn list(cx: &mut Context) {
    game_list::show_mine(None, cx);
}

/// Plain mode is asked which of the latest to open, which is a line shorter.
pub fn list_or_ask(cx: &mut Context) {
    if !cx.is_spoken {
        return list(cx);
    }
    cx.request(Request::Pause);
    after_saving(cx, None, Command::new(ask_which));
}

/// From the person's side. `then` runs once it is on the board.
pub fn open(key: GameKey, then: Option<Command>, cx: &mut Context) {
    let load = cx.user.my_games();
    let find = move |_: &Worker<_>| {
        let games = load();
        Chosen::read(&games, games.find(key).ok_or(MyGamesError::Changed)?.number - 1)
    };
    let show = |chosen| or_tell("Cannot open", chosen, |it: Chosen, cx| it.show(None, then, cx));
    after_saving(cx, None, Command::new(|cx| wait_for(cx, "Opening the game", find, show)));
}

/// A row that is about to go on the board.
pub struct Chosen {
    stored: Stored,
    /// The person's, if it is a game of theirs.
    side: Option<Color>,
}

impl Chosen {
    /// It belongs in a job.
    pub fn read(games: &MyGames, row: usize) -> Result<Chosen, MyGamesError> {
        Ok(Chosen { stored: games.stored(row)?, side: games.side_at(row) })
    }

    /// With `at`, the game is opened where it first reaches that position.
    pub fn show(self, at: Option<Position>, then: Option<Command>, cx: &mut Context) {
        let side = self.side;
        let arrive = Command::new(move |cx| {
            cx.hand.flipped = side.map_or(cx.hand.flipped, |it| it == Color::Black);
            let seat = side.map(|_| GameView::command(move |view, _| view.played_as = side));
            for command in seat.into_iter().chain(at.map(go_to)).chain(then) {
                cx.request(Request::Run(command));
            }
        });
        match self.stored {
            Stored::Saved(name) => cx.request(Request::Resume(name, arrive)),
            Stored::Imported(game, origin) => {
                let analysis = Analysis::new(*game, MY_GAMES, None);
                cx.switch(Box::new(analysis), Provenance::Unwritten(origin), Some(arrive));
            }
        }
    }
}

fn go_to(position: Position) -> Command {
    GameView::command(move |view, _| {
        let game = view.game();
        let is_there = |&id: &NodeId| game[id].position().key() == position.key();
        let found = [NodeId::START].into_iter().chain(game.main_line()).find(is_there);
        view.state.go_to(found.unwrap_or(game.current()));
    })
}

/// The first thing that could not be read, and how many more.
pub fn problem(games: &MyGames) -> Option<String> {
    Some(narration::first_of(games.problems().first()?, games.problems().len()))
}

/// The latest games as a question, for plain mode.
fn ask_which(cx: &mut Context) {
    let load = cx.user.my_games();
    let list = move |_: &Worker<_>| {
        let games = load();
        (games.index().clone(), games)
    };
    wait_for(cx, "Listing My games", list, |(index, games)| {
        let mut menu = Menu::new(MY_GAMES, "Stay here");
        for row in 0..index.len().min(MOST_ANSWERS) {
            let games = games.clone();
            menu.add(label(&index, row), Command::new(move |cx| open_row(games, row, cx)));
        }
        if index.len() > MOST_ANSWERS {
            menu.add("List and search them all", Command::new(self::list));
        }
        Command::new(move |cx| {
            cx.notice = problem(&games).map(|problem| Notice::bad("Warning", problem));
            cx.open(menu);
        })
    });
}

fn open_row(games: MyGames, row: usize, cx: &mut Context) {
    let show = |chosen| or_tell("Cannot open", chosen, |it: Chosen, cx| it.show(None, None, cx));
    wait_for(cx, "Opening the game", move |_| Chosen::read(&games, row), show);
}

fn label(index: &Index, row: usize) -> String {
    let joined = |fields: &[Field], joint| {
        let values = fields.iter().map(|&it| index.value(row, it)).filter(|it| !it.is_empty());
        Vec::from_iter(values).join(joint)
    };
    let players = joined(&[Field::White, Field::Black], " – ");
    format!("{players}, {}", joined(&[Field::Date, Field::Me], ", "))
}
