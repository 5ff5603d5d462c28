//! The dialogs of a game. Each holds the move that it is about, since the game may go on beneath it.

use arbiter::game::{Game, NodeId};

use super::state::GameView;
use crate::{
    play::{Edit, Match, MatchError},
    ui::{
        activity::{Command, Context},
        dialogs::{menu::Menu, text::TextDialog},
        narration::{self, Assessment},
    },
};

fn change(change: impl FnOnce(&mut Match) -> Result<(), MatchError> + 'static) -> Command {
    GameView::command(|view, cx| view.change(cx, change))
}

pub fn draw_menu(state: &Match) -> Menu {
    let mut menu = Menu::new("Draw", "Play on");
    for claim in state.claims() {
        menu.add(format!("Claim a draw by {claim}"), change(move |state| state.claim(claim)));
    }
    let label = match state.lone_person() {
        Some(_) if state.is_draw_offered() => "Accept the draw",
        Some(_) => "Offer a draw",
        None => "Both sides agree to a draw",
    };
    menu.add_named(label, state.is_draw_offered().then_some("accept"), change(Match::offer_draw));
    menu
}

pub fn resign_menu(state: &Match) -> Menu {
    let (mut menu, turn) = (Menu::new("Resign", "Play on"), state.game().position().turn());
    for side in [turn, !turn].into_iter().filter(|&side| state.seat(side).is_person()) {
        menu.add(format!("{side} resigns"), change(move |state| state.resign(side)));
    }
    menu
}

/// The start of the game is no move, and takes only a comment.
pub fn annotate(state: &Match, cx: &mut Context) {
    let id = state.game().current();
    let Some(name) = narration::numbered_move(state.game(), id) else {
        return cx.open(comment(state.game(), id, cx));
    };
    let edit = |edit| change(move |state| state.edit(id, edit));
    let mut menu = Menu::new(name, "Leave it");
    if !state.is_on_main_line(id) {
        menu.add("Promote this variation", edit(Edit::Promote));
    }
    menu.add(
        "Comment on it",
        GameView::command(move |view, cx| cx.open(comment(view.game(), id, cx))),
    );
    for (number, (sign, word)) in (1..).zip(narration::JUDGEMENTS) {
        menu.add(format!("{sign:<2} {word}"), edit(Edit::Judge(number)));
    }
    menu.add(
        "Assess the position",
        Command::new(move |cx| cx.open(assessments(id, cx.look.unicode))),
    );
    menu.add(
        "Replace it, keep the rest",
        GameView::command(move |view, _| view.begin_replacing(id)),
    );
    menu.add("Delete it and what follows", edit(Edit::Delete));
    cx.open(menu);
}

fn assessments(id: NodeId, has_unicode: bool) -> Menu {
    let mut menu = Menu::new("The position", "Leave it");
    for &Assessment { nag, sign, ascii, words } in &narration::ASSESSMENTS {
        let label = format!("{:<3} {words}", if has_unicode { sign } else { ascii });
        menu.add(label, change(move |state| state.edit(id, Edit::Assess(nag))));
    }
    menu
}

pub fn comment(game: &Game, id: NodeId, cx: &Context) -> TextDialog {
    let subject = narration::numbered_move(game, id).unwrap_or("the game".to_owned());
    let keep = move |text| change(move |state| state.edit(id, Edit::Comment(text)));
    TextDialog::new(
        format!("Comment on {subject}"),
        game[id].notes().comment.clone(),
        cx.look.letters,
        keep,
    )
}
