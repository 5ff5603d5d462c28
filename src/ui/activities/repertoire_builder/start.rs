//! Opening the builder, and adding a game's move without it.

use std::{collections::HashSet, sync::Arc};

use arbiter::{
    bot::Situation,
    engine::{Color, Position},
};

use super::state::{File, REPERTOIRE, RepertoireBuilder, save, with_analyst};
use crate::{
    coach::{searcher::SearchError, sentence::numbered},
    collections::{repertoire::EditError, source::Source},
    counted::counted,
    profile::repertoires,
    training::repertoire::{Edit, Sides, building::Building},
    ui::{
        activity::{Command, Context},
        commands::Action,
        dialogs::waiting::{after_saving, or_tell, wait_for},
        game_view::GameView,
        job::Worker,
        notice::{Notice, Tone},
        services::saver::SaveFailure,
    },
};

#[derive(Debug, thiserror::Error)]
pub enum Unopened {
    #[error(transparent)]
    File(#[from] EditError),
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// What is to be built.
pub struct Target {
    file: File,
    /// The person's.
    side: Color,
    /// Without one, the likeliest position that has no answer.
    at: Option<Situation>,
}

impl Target {
    pub fn new(
        path: std::path::PathBuf,
        sides: Sides,
        side: Color,
        at: Option<Situation>,
    ) -> Target {
        Target { file: File { path, sides }, side, at }
    }

    fn own(side: Color, at: Option<Situation>, cx: &mut Context) -> Option<Target> {
        let Some(folders) = &cx.user.folders else {
            cx.notify(Notice::bad("Cannot build", SaveFailure::NoHome));
            return None;
        };
        Some(Target::new(repertoires::own_path(folders), Sides::Both, side, at))
    }

    pub fn show(self, cx: &mut Context) {
        open(self, cx, |opened, cx| match opened {
            Ok(builder) => cx.show(builder, None),
            Err(error) => cx.notify(Notice::bad("Cannot build", error)),
        });
    }
}

/// The person's own repertoire.
pub fn own(side: Color, cx: &mut Context) {
    Target::own(side, None, cx).into_iter().for_each(|it| it.show(cx));
}

pub fn open(
    Target { file, side, at }: Target,
    cx: &mut Context,
    then: impl FnOnce(Result<RepertoireBuilder, Unopened>, &mut Context) + 'static,
) {
    let Some(folders) = cx.user.folders.clone() else { return };
    let (encoding, mine, rating) =
        (cx.user.places.encoding, cx.user.my_games(), cx.user.rating_or_usual());
    let make = move |worker: &Worker<_>| -> Result<_, Unopened> {
        let repertoire = repertoires::open_to_edit(&folders, &file.path, file.sides, encoding)?;
        let own_games = Arc::new(repertoires::own_games(&mine()));
        let building = Building { repertoire, side, rating, own_games, skipped: HashSet::new() };
        let page = with_analyst(&worker.stop, |mut it| building.page(at, &mut it))?;
        let title = format!("{}, as {side}", repertoires::title(&Source::File(file.path.clone())));
        Ok(RepertoireBuilder::new(file, title, building, page))
    };
    let then = |opened| Command::new(|cx| then(opened, cx));
    after_saving(cx, None, Command::new(|cx| wait_for(cx, "Thinking", make, then)));
}

/// Adds the move on the board, with the moves before it, for the side that played it. The other
/// side's move in the person's own game gets an answer instead.
pub fn keep(view: &GameView, cx: &mut Context) {
    if let Some(offer) = view.against_repertoire.offer(view.game()) {
        return Target::new(offer.path.clone(), offer.sides, offer.side, Some(offer.line.clone()))
            .show(cx);
    }
    let line = Situation::of(view.game(), view.game().current());
    let Some((before, mv)) = line.last().filter(|_| *line.start() == Position::start()) else {
        return cx.notify(Notice::plain("That needs a move of a game from the usual start."));
    };
    let (mover, name) = (before.turn(), numbered(before, &[mv]));
    let side = view.own_side().unwrap_or(mover);
    let (Some(target), Some(folders)) =
        (Target::own(side, Some(line.clone()), cx), cx.user.folders.clone())
    else {
        return;
    };
    if side != mover {
        return target.show(cx);
    }
    let comment = view.game()[view.game().current()].notes().comment.clone();
    let (edits, file) = (vec![Edit::add_line(side, &line, comment)], target.file);
    let encoding = cx.user.places.encoding;
    let count = move |_: &Worker<_>| -> Result<_, EditError> {
        let before = repertoires::open_to_edit(&folders, &file.path, file.sides, encoding)?;
        let after = before.edited(&edits);
        let all = after.repertoire.questions_as(side);
        Ok((file, edits, !after.changed.is_empty(), all))
    };
    let tell = move |counted_moves| {
        or_tell(
            "Not added",
            counted_moves,
            move |(file, edits, is_new, all): (File, _, bool, usize), cx| {
                if !is_new {
                    return cx
                        .notify(Notice::plain(format!("{name} is in your repertoire already.")));
                }
                save(&file, edits, cx);
                let (moves, key) = (counted(all, "move"), cx.key_for(Action::Repertoire));
                let text = format!(
                    "The line to {name} is in your repertoire, which now has {moves} for {side}. {key} drills or changes it."
                );
                cx.notify(Notice::new(Tone::Good, "Added", text));
            },
        )
    };
    after_saving(
        cx,
        Some(REPERTOIRE),
        Command::new(|cx| wait_for(cx, "Reading the repertoire", count, tell)),
    );
}
