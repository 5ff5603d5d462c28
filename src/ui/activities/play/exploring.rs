//! The opening tree's keys, and its words for plain mode.

use arbiter::engine::Position;

use crate::{
    counted::counted,
    library::collection::{
        Collection, Kind,
        database::{Branch, Tree},
    },
    ui::{
        activity::{Command, Context, Request},
        dialogs::waiting::{after_saving, wait_for},
        explorer::{Games, look_up},
        job::Worker,
        notice::Notice,
    },
};

const MOST_SPOKEN: usize = 10;

/// The screen switches its panel, and plain mode says the tree once.
pub fn explore(position: Position, cx: &mut Context) {
    if !cx.is_spoken {
        return cx.explorer.switch();
    }
    if let Some((book, lichess)) = cx.explorer.book().cloned() {
        return wait_for(
            cx,
            "Asking Lichess",
            move |_| lichess.tree(book, &position),
            move |tree| {
                Command::new(move |cx| {
                    cx.notify(match tree {
                        Ok(tree) => Notice::plain(format!("{}: {}", book.title(), spoken(&tree))),
                        Err(error) => Notice::bad("Cannot explore", error),
                    })
                })
            },
        );
    }
    let (games, folders) = (cx.explorer.games(), cx.person.folders.clone());
    let look = move |worker: &Worker<_>| {
        let games = games.unwrap_or_else(|| Games::mine(folders.as_ref()));
        Some(look_up(games, None, &position, worker, |_| None))
    };
    wait_for(cx, "Looking through the games", look, |answer| {
        Command::new(|cx| {
            cx.notice = answer.map(|answer| match &answer.tree {
                Ok(tree) => {
                    let faults = answer.faults().map(|it| format!(" {it}")).unwrap_or_default();
                    let title = answer.games.as_ref().map(Games::title).unwrap_or_default();
                    Notice::plain(format!("{title}: {}{faults}", spoken(tree)))
                }
                Err(error) => Notice::bad("Cannot explore", error),
            })
        })
    });
}

fn spoken(tree: &Tree) -> String {
    let mut text = format!("{} reached this position.", counted(tree.all.games, "game"));
    for Branch { san, tally, .. } in tree.branches.iter().take(MOST_SPOKEN) {
        text += &format!(" {san}: {}", counted(tally.games, "game"));
        text.extend(tally.shares(100).map(|[white, draws, black]| {
            format!(", White won {white}%, {draws}% drawn, Black won {black}%")
        }));
        text.extend(tally.rating().map(|it| format!(", rated {it}")));
        text.extend(tally.last_played().map(|it| format!(", last in {it}")));
        text.push('.');
    }
    text.extend(
        tree.branches.len().checked_sub(MOST_SPOKEN + 1).map(|it| format!(" And {} more.", it + 1)),
    );
    text
}

/// Lists the games that reach a position, of those that the tree is about.
pub fn list_reaching(position: Position, cx: &mut Context) {
    let (reaching, games) = (Request::ListReaching(Box::new(position)), cx.explorer.games());
    if games
        .as_ref()
        .zip(cx.explorer.file.as_ref())
        .is_some_and(|(it, file)| it.database.is(&file.database))
    {
        return cx.request(reaching);
    }
    let folders = cx.person.folders.clone();
    let encoding = cx.person.places.encoding;
    let list = move |_: &_| {
        let source = games.unwrap_or_else(|| Games::mine(folders.as_ref())).database.source;
        source.input().map(|input| (Collection::open(input, encoding, None, Kind::Games), source))
    };
    let then = Command::new(|cx| {
        wait_for(cx, "Listing My games", list, |listed| {
            Command::new(|cx| match listed {
                Ok(((collection, indexer), source)) => {
                    cx.request(Request::List(source, collection, indexer));
                    cx.request(reaching);
                }
                Err(error) => cx.notify(Notice::bad("Cannot open", error)),
            })
        })
    });
    after_saving(cx, None, then);
}
