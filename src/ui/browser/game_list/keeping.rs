//! Opening the list, and keeping it up to date while it is closed.

use arbiter::engine::Position;

use super::{GameList, mine::Mine};
use crate::{
    collections::{
        collection::{Collection, Index, Indexer},
        source::Source,
    },
    profile::my_games::MY_GAMES,
    ui::activity::{Command, Context, Dialog, Request},
};

pub fn closed(cx: &Context) -> Option<&GameList> {
    cx.services.file.closed_list.as_ref()?.downcast_ref()
}

fn take_closed(cx: &mut Context) -> Option<Box<GameList>> {
    cx.services.file.closed_list.take()?.downcast().ok()
}

/// Lists a file's games, or with `reaching` only those that get to a position.
pub fn show(
    source: Source,
    (collection, indexer): (Collection, Option<Box<Indexer>>),
    reaching: Option<Position>,
    cx: &mut Context,
) {
    // A list that is open must close first, to pass its filter on.
    cx.request(Request::CloseDialogs);
    cx.request(Request::Run(Command::new(move |cx| {
        let earlier = take_closed(cx).map(|it| *it);
        let list = GameList::new(source, collection, indexer, earlier, cx);
        cx.services.file.closed_list = Some(Box::new(list));
        reopen(reaching, cx);
    })));
}

pub fn show_mine(reaching: Option<Position>, cx: &mut Context) {
    show(Mine::source(), (Collection::of_index(MY_GAMES, Index::default()), None), reaching, cx);
}

/// With no file listed, it lists My games. The board stays as it is until a game is chosen.
pub fn reopen(reaching: Option<Position>, cx: &mut Context) {
    if closed(cx).is_none() {
        return show_mine(reaching, cx);
    }
    if let Some(mut list) = take_closed(cx) {
        list.mine.iter_mut().for_each(|it| it.is_outdated = true);
        list.reaching = reaching.or(list.reaching);
        (cx.prompt, cx.hand.held) = (None, None);
        // The list may reopen this very game, from what is saved of it.
        cx.request(Request::Pause);
        cx.request(Request::Dialog(list));
    }
}

pub fn update_closed(cx: &mut Context) {
    let written = cx.services.file.written.take();
    let Some(mut list) = take_closed(cx) else { return };
    if let Some(place) = written {
        list.reread_if_changed(&place, cx);
    }
    if list.is_reading() {
        list.update(cx);
    }
    cx.services.file.closed_list = Some(list);
}

/// Lists the games that reach a position, of those that the tree is about.
pub fn list_reaching(position: Position, cx: &mut Context) {
    let games = cx.services.explorer.games();
    let both = games.as_ref().zip(cx.services.explorer.file.as_ref());
    match both.is_some_and(|(it, file)| it.database.is(&file.database)) {
        true => reopen(Some(position), cx),
        false => show_mine(Some(position), cx),
    }
}
