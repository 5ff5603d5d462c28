//! Which actions work in a game now, and why any other does not.

use arbiter::game::NodeId;

use super::state::GameView;
use crate::{
    play::{Permission, Seat, fair_play::FairPlayLimit},
    ui::{
        activity::{Context, Offer},
        commands::Action::{self, *},
    },
};

/// `own` is what its activity says.
pub fn offer(view: &GameView, action: Action, own: Option<Offer>, cx: &Context) -> Offer {
    let (state, game) = (&view.state, view.game());
    let allowed = match (action, action.spec().help) {
        (_, Some(help)) => state.check_help(help, cx.fair_play_limit()),
        // The tags are what marks an unfinished game.
        (Tags, _) => FairPlayLimit::of(game).map_or(Ok(()), |it| Err(it.into())),
        (TakeBack, _) if own.is_none() => {
            state.permissions.check(Permission::TakeBack).map_err(Into::into)
        }
        (Pause, _) if !state.is_paused() => {
            state.permissions.check(Permission::Pause).map_err(Into::into)
        }
        _ => Ok(()),
    };
    if let Some(offer) = allowed.err().map(|why| Offer::Because(why.to_string().into())).or(own) {
        return offer;
    }
    match action {
        Chat => Offer::Because("That needs a game against someone online.".into()),
        Boards => Offer::Because("That needs a broadcast of several games.".into()),
        Tags | Revert | Edit | Redo if state.live_remote().is_some() => {
            Offer::Because("That comes once the game is over.".into())
        }
        Draw | Resign | Pause if game.result().is_some() => {
            Offer::Because("That needs a game in progress.".into())
        }
        Draw | Resign => {
            Offer::only_if(state.has_person(), "The computer plays both sides of this game.")
        }
        Pause => Offer::only_if(
            state.clock().is_some() || state.is_paused() || !state.has_person(),
            "There is no clock to pause.",
        ),
        AddLine
            if game.at_main_end()
                && game.result().is_none()
                && (state.clock().is_some() || !state.seats().iter().all(Seat::is_person)) =>
        {
            Offer::Because("The game goes on from here. Step back to add a variation.".into())
        }
        AllLines => Offer::only_if(
            game.main_end() != NodeId::START || view.outline.is_shown,
            "There is no move yet.",
        ),
        Fold if !view.outline.is_shown => Offer::Because(
            format!("That needs the whole tree, which {} shows.", cx.key_for(AllLines)).into(),
        ),
        Reaching
            if !cx.is_spoken
                && !cx.services.explorer.is_shown()
                && cx.services.explorer.file.is_none() =>
        {
            Offer::Because(
                format!(
                    "That needs a file of games, or the tree that {} shows.",
                    cx.key_for(Explore)
                )
                .into(),
            )
        }
        Revert => {
            Offer::only_if(view.in_file.is_unsaved, "This game has no edits that its file lacks.")
        }
        Why if cx.hand.held.is_some() => Offer::Yes,
        Hint | Plan => Offer::only_if(!game.is_over_on_board(), "The game is over here."),
        AddLine => Offer::only_if(game.can_analyse(), "The game is over here."),
        Rematch | NextLevel if game.result().is_none() => {
            Offer::Because("That comes once the game is over.".into())
        }
        Rematch => Offer::Because("This game was not played here.".into()),
        NextLevel => Offer::Because("No other opponent fits this result.".into()),
        Why => Offer::only_if(
            game[game.current()].last_move().is_some(),
            "There is no move here to ask about.",
        ),
        Show if view.coach.analysis().flatten().is_some() => Offer::Yes,
        Show if !view.remark().is_some_and(|it| it.has_line()) => Offer::Because(
            format!("There is no point to play out. {} asks for one.", cx.key_for(Why)).into(),
        ),
        NextVariation | PreviousVariation => {
            Offer::only_if(view.siblings().len() > 1, "No other move stands in this one's place.")
        }
        PreviousMistake | NextMistake | Retry if view.review.progress().is_some() => {
            Offer::Because("The review is not done yet.".into())
        }
        PreviousMistake | NextMistake | Retry if view.review.done().is_none() => Offer::Because(
            format!("That needs a review, which {} makes.", cx.key_for(Review)).into(),
        ),
        _ => Offer::Yes,
    }
}
