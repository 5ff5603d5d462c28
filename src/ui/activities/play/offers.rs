//! Which actions work in a game now, and why any other does not.

use arbiter::game::NodeId;

use super::{keys::*, state::Play};
use crate::{
    play::{Permission, Seat, fair_play::Restraint},
    ui::{
        activity::{Context, Offer},
        input::keymap::Action,
    },
};

pub fn needs(action: Action) -> Option<Permission> {
    match action {
        Action::TakeBack | Action::Redo => Some(Permission::TakeBack),
        Action::Hint
        | THREATS
        | ANALYSIS
        | REVIEW
        | RETRY
        | WHY
        | SHOW
        | ADD_LINE
        | EXPLORE
        | REACHING => Some(Permission::Coach),
        PAUSE => Some(Permission::Pause),
        _ => None,
    }
}

pub fn offer(play: &Play, action: Action, cx: &Context) -> Offer {
    let (state, game) = (&play.state, play.game());
    let is_help = needs(action) == Some(Permission::Coach)
        || matches!(action, PREVIOUS_MISTAKE | NEXT_MISTAKE);
    let is_tree = matches!(action, EXPLORE | REACHING);
    match play.restraint(cx) {
        Some(restraint) if is_tree && restraint.allows_tree() => {}
        Some(restraint) if is_help || action == TAGS && Restraint::of(game).is_some() => {
            return Offer::Because(restraint.to_string().into());
        }
        _ => {}
    }
    if let Some(offer) = play.remote_offer(action, cx) {
        return offer;
    }
    let needs = needs(action)
        .filter(|_| !is_tree || Restraint::of(game).is_none())
        .filter(|_| action != PAUSE || !state.is_paused());
    if let Some(Err(denied)) = needs.map(|it| state.permissions.check(it)) {
        return Offer::Because(denied.to_string().into());
    }
    match action {
        CHAT => Offer::Because("That needs a game against someone online.".into()),
        BOARDS => Offer::only_if(
            play.watching.as_ref().is_some_and(|it| it.count() > 1),
            "That needs a broadcast of several games.",
        ),
        DRAW | RESIGN | Action::TakeBack | Action::Redo if play.watching.is_some() => {
            Offer::Because("You are only watching this game.".into())
        }
        DRAW | RESIGN | PAUSE if game.result().is_some() => {
            Offer::Because("That needs a game in progress.".into())
        }
        DRAW | RESIGN => {
            Offer::only_if(state.has_person(), "The computer plays both sides of this game.")
        }
        PAUSE => Offer::only_if(
            state.clock().is_some() || state.is_paused() || !state.has_person(),
            "There is no clock to pause.",
        ),
        ADD_LINE
            if game.at_main_end()
                && game.result().is_none()
                && (state.clock().is_some()
                    || play.watching.is_some()
                    || !state.seats().iter().all(Seat::is_person)) =>
        {
            Offer::Because("The game goes on from here. Step back to add a variation.".into())
        }
        ALL_LINES => Offer::only_if(
            game.main_end() != NodeId::START || play.outline.is_shown,
            "There is no move yet.",
        ),
        FOLD if !play.outline.is_shown => Offer::Because(
            format!("That needs the whole tree, which {} shows.", cx.key_for(ALL_LINES)).into(),
        ),
        REACHING if !cx.is_spoken && !cx.explorer.is_shown() && cx.explorer.file.is_none() => {
            Offer::Because(
                format!(
                    "That needs a file of games, or the tree that {} shows.",
                    cx.key_for(EXPLORE)
                )
                .into(),
            )
        }
        REVERT => {
            Offer::only_if(play.in_file.is_unsaved, "This game has no edits that its file lacks.")
        }
        Action::Hint => Offer::only_if(!game.is_over_on_board(), "The game is over here."),
        ADD_LINE => Offer::only_if(game.can_analyse(), "The game is over here."),
        REMATCH | NEXT_LEVEL if game.result().is_none() => {
            Offer::Because("That comes once the game is over.".into())
        }
        REMATCH => Offer::only_if(play.rematch(cx).is_some(), "This game was not played here."),
        NEXT_LEVEL => Offer::only_if(play.next_plan(cx).is_some(), "There is no next level."),
        WHY => Offer::only_if(
            game[game.current()].last_move().is_some(),
            "There is no move here to ask about.",
        ),
        SHOW if !play.remark().is_some_and(|it| it.has_line()) => Offer::Because(
            format!("There is no point to play out. {} asks for one.", cx.key_for(WHY)).into(),
        ),
        NEXT_VARIATION | PREVIOUS_VARIATION => {
            Offer::only_if(play.siblings().len() > 1, "No other move stands in this one's place.")
        }
        PREVIOUS_MISTAKE | NEXT_MISTAKE | RETRY if play.review.progress().is_some() => {
            Offer::Because("The review is not done yet.".into())
        }
        PREVIOUS_MISTAKE | NEXT_MISTAKE | RETRY if play.review.done().is_none() => Offer::Because(
            format!("That needs a review, which {} makes.", cx.key_for(REVIEW)).into(),
        ),
        Action::Own(_) if !KEYS.bindings.iter().any(|it| it.action == action) => Offer::No,
        _ => Offer::Yes,
    }
}
