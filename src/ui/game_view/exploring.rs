//! The opening tree's keys, and its words for plain mode.

use arbiter::engine::Position;

use crate::{
    collections::collection::database::{Branch, Tree},
    counted::counted,
    ui::{
        activity::{Command, Context},
        dialogs::waiting::wait_for,
        job::Worker,
        notice::Notice,
        services::explorer::{Games, look_up},
    },
};

const MOST_SPOKEN: usize = 10;

/// The screen switches its panel, and plain mode says the tree once.
pub fn explore(position: Position, cx: &mut Context) {
    if !cx.is_spoken {
        return cx.services.explorer.switch();
    }
    if let Some((book, lichess)) = cx.services.explorer.book().cloned() {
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
    let games = cx.services.explorer.games().unwrap_or_else(|| cx.services.explorer.mine(&cx.user));
    let look = move |worker: &Worker<_>| Some(look_up(games, None, &position, worker, |_| None));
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
