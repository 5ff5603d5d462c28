//! The menu of all that is online.

use super::reading;
use crate::{
    online::lichess::reading::Book,
    play::{Remote, Venue},
    ui::{
        activity::{Command, Context},
        commands::{Action, Group},
        dialogs::menu::Menu,
        lobby::{
            games::wait_for_game,
            lichess::{self, Purpose},
            local_network,
        },
    },
};

pub fn open(cx: &mut Context) {
    let (mut menu, on_board) =
        (Menu::new(Group::Online.title(), "Not now"), cx.services.links.on_board.as_ref());
    let is_linked = |remote| cx.services.links.of(remote).is_some_and(|it| !it.is_closed());
    if let Some(remote) = on_board.filter(|it| !it.is_over && !is_linked(it)).cloned() {
        menu.add("Connect to this game again", Command::new(|cx| reconnect(remote, cx)));
    }
    for link in cx
        .services
        .links
        .games
        .iter()
        .filter(|it| it.is_live() && !on_board.is_some_and(|remote| it.leads_to(remote)))
    {
        let remote = link.heading.as_ref().map(|it| it.remote.clone());
        let label = format!("Return to the game against {}", link.opponent());
        menu.add(label, Command::new(|cx| remote.into_iter().for_each(|it| return_to(&it, cx))));
    }
    let is_challenged =
        cx.services.links.lobby.as_ref().is_some_and(|it| !it.challenges.is_empty());
    let elsewhere = [Action::Lichess, Action::Host, Action::Join, Action::Fetch].map(Action::spec);
    for spec in elsewhere.into_iter().chain(Group::Online.menu()) {
        match is_challenged && spec.action == Action::Lichess {
            true => menu.add("Answer a challenge at Lichess", Command::act(spec.action)),
            false => menu.add_command(spec),
        }
    }
    let books = [
        ("Lichess's masters", Some(Book::Masters)),
        ("Lichess's players", Some(Book::Players)),
        ("my own games", None),
    ];
    for (name, book) in
        books.into_iter().filter(|it| it.1 != cx.services.explorer.book().map(|it| it.0))
    {
        menu.add(
            format!("Opening tree: {name}"),
            Command::new(move |cx| reading::choose_book(book, cx)),
        );
    }
    cx.open(menu);
}

fn reconnect(remote: Remote, cx: &mut Context) {
    match remote.venue {
        Venue::Lichess => lichess::go(Purpose::Game(remote.id), cx),
        Venue::Hosted => local_network::host(None, cx),
        Venue::Joined => local_network::join(None, cx),
    }
}

fn return_to(remote: &Remote, cx: &mut Context) {
    if let Some(link) = cx.services.links.of_mut(remote) {
        link.want_board();
        wait_for_game(remote.venue, Some(remote.id.clone()), cx);
    }
}
