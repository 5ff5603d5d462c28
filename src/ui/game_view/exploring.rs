//! The opening tree's keys, and its words for plain mode.

use arbiter::bot::{Situation, book::Players};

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
pub fn explore(situation: Situation, cx: &mut Context) {
    let position = *situation.position();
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
    let (file, players) = (cx.services.explorer.games(), Players::Rated(cx.user.rating_or_usual()));
    let (has_file, games) =
        (file.is_some(), file.unwrap_or_else(|| cx.services.explorer.mine(&cx.user)));
    let look = move |worker: &Worker<_>| {
        let answer = look_up(games, None, &position, worker, |_| None);
        let (faults, title) =
            (answer.faults(), answer.games.as_ref().map(Games::title).unwrap_or_default());
        let tree = match answer.tree {
            Ok(tree) => tree,
            Err(error) => return Some(Notice::bad("Cannot explore", error)),
        };
        let mut parts = Vec::new();
        if !has_file {
            let [tree, masters] =
                [players, Players::Masters].map(|it| Tree::built_in(&situation, it));
            parts.push(format!("{players}: {}", spoken(&tree)));
            parts.extend((masters.all.games > 0).then(|| masters_in_words(&masters) + "."));
        }
        parts.extend(
            (has_file || tree.all.games > 0).then(|| format!("{title}: {}", spoken(&tree))),
        );
        parts.extend(faults);
        Some(Notice::plain(parts.join(" ")))
    };
    wait_for(cx, "Looking through the games", look, |said| Command::new(|cx| cx.notice = said));
}

/// "Masters, in 120 games: Nf3 62%, Nc3 11%".
pub fn masters_in_words(masters: &Tree) -> String {
    let (all, mut branches) = (masters.all.games, Vec::from_iter(&masters.branches));
    branches.retain(|it| it.tally.games > 0);
    let share = |it: &&Branch| format!("{} {}%", it.san, (100 * it.tally.games + all / 2) / all);
    let shares = Vec::from_iter(branches.iter().take(3).map(share)).join(", ");
    format!("Masters, in {}: {shares}", counted(all, "game"))
}

fn spoken(tree: &Tree) -> String {
    let mut text = format!("{} reached this position.", counted(tree.all.games, "game"));
    for Branch { san, tally, estimate, .. } in tree.branches.iter().take(MOST_SPOKEN) {
        text += &format!(" {san}: {}", counted(tally.games, "game"));
        text.extend(tally.shares(100).map(|[white, draws, black]| {
            format!(", White won {white}%, {draws}% drawn, Black won {black}%")
        }));
        text.extend(estimate.map(|it| format!(", by an estimate {it}% play it")));
        text.extend(tally.rating().map(|it| format!(", rated {it}")));
        text.extend(tally.last_played().map(|it| format!(", last in {it}")));
        text.push('.');
    }
    text.extend(
        tree.branches.len().checked_sub(MOST_SPOKEN + 1).map(|it| format!(" And {} more.", it + 1)),
    );
    text
}
