//! Making a move by key, by mouse or by typing, in any activity.

use std::mem;

use arbiter::engine::{Refusal, Role, Square};

use crate::ui::{
    activity::{Activity, Context, Event, Intent},
    board::hand::Grip,
    commands::Action,
    dialogs::promotion::Promotion,
    input::mouse::Target,
    narration,
    notice::Notice,
    rules::{Allowed, Rules},
};

/// Enter on the cursor's square.
pub fn choose(activity: &mut dyn Activity, cx: &mut Context) {
    let to = cx.hand.cursor;
    match cx.hand.held.take() {
        None => pick_up(activity, cx),
        Some(from) if from == to => {}
        Some(from) if activity.follows_rules() && is_change_of_mind(activity.rules(), from, to) => {
            pick_up(activity, cx)
        }
        Some(from) => attempt(activity, from, to, cx),
    }
}

pub fn press(activity: &mut dyn Activity, square: Square, cx: &mut Context) {
    (cx.hand.cursor, cx.prompt, cx.notice) = (square, None, None);
    let rules = activity.rules();
    // With the mouse, a click on another piece of one's own always means that piece.
    let is_another = |from| {
        matches!(rules, Rules::Game(_))
            && activity.follows_rules()
            && rules.may_pick_up(square)
            && rules.attempt(from, square).is_err()
    };
    match cx.hand.held {
        Some(from) if from == square => return cx.hand.grip = Grip::Again,
        Some(from) if is_another(from) => pick_up(activity, cx),
        _ => choose(activity, cx),
    }
    cx.hand.grip = if cx.hand.held.is_some() { Grip::Fresh } else { Grip::None };
}

pub fn release(activity: &mut dyn Activity, target: Target, cx: &mut Context) {
    let grip = mem::replace(&mut cx.hand.grip, Grip::None);
    match (cx.hand.held, grip, target) {
        (None, ..) | (_, Grip::None, _) => {}
        (Some(from), Grip::Fresh, Target::Square(to)) if from == to => cx.hand.cursor = to,
        (Some(from), _, Target::Square(to)) if from != to => {
            (cx.hand.cursor, cx.hand.held) = (to, None);
            attempt(activity, from, to, cx);
        }
        (Some(from), ..) => (cx.hand.cursor, cx.hand.held) = (from, None),
    }
}

pub fn play_typed(activity: &mut dyn Activity, text: &str, cx: &mut Context) {
    if text.is_empty() || activity.handle(Event::Intent(Intent::Typed(text)), cx) {
        return;
    }
    // `Cxd4` may also be a pawn's move in capitals, which must not be played in its place.
    if let Some(refusal) = in_other_language(activity, text, cx) {
        return cx.notify(refusal);
    }
    match activity.rules().attempt_typed(text) {
        Ok(allowed) => play(activity, allowed, cx),
        Err(error) => cx.notify(Notice::move_error(&error, cx.labels)),
    }
}

pub fn in_other_language(activity: &dyn Activity, text: &str, cx: &Context) -> Option<Notice> {
    let Rules::Game(game) = activity.rules() else { return None };
    let cause = cx.look.letters.other_language(game.position(), text)?;
    let advice = match cx.is_spoken {
        true => "The setting \"letters\" chooses your language.".to_owned(),
        false => format!("To use your own letters, press {}.", cx.key_for(Action::Settings)),
    };
    Some(Notice::bad("Not played", format!("{cause} {advice}")))
}

fn pick_up(activity: &mut dyn Activity, cx: &mut Context) {
    let square = cx.hand.cursor;
    if activity.handle(Event::Intent(Intent::PickUp(square)), cx) {
        return;
    }
    if activity.rules().may_pick_up(square) {
        cx.hand.held = Some(square);
    } else {
        cx.notify(narration::destinations(activity.rules(), square, cx.labels));
    }
}

fn attempt(activity: &mut dyn Activity, from: Square, to: Square, cx: &mut Context) {
    if activity.handle(Event::Intent(Intent::Move(from, to)), cx) {
        return;
    }
    match activity.rules().attempt(from, to) {
        Ok(allowed) => play(activity, allowed, cx),
        Err(refusal) => cx.notify(Notice::refusal(&refusal, cx.labels)),
    }
}

fn play(activity: &mut dyn Activity, allowed: Allowed, cx: &mut Context) {
    (cx.hand.held, cx.hand.is_busy, cx.notice) = (None, false, None);
    match (allowed, activity.rules()) {
        (Allowed::Legal(legal), _) => _ = activity.handle(Event::Move(legal), cx),
        (Allowed::Promotion(moves), Rules::Game(game)) => {
            cx.open(Promotion::among(*game.position(), moves))
        }
        (Allowed::Promotion(_), Rules::Exercise(_)) => {}
    }
}

/// Choosing another piece of one's own picks that up, unless it looks like a move: the piece in
/// hand does go that way, or it is a king that wants to castle.
fn is_change_of_mind(rules: Rules, from: Square, to: Square) -> bool {
    let roles = [from, to].map(|square| rules.piece_at(square).map(|piece| piece.role()));
    matches!(rules, Rules::Game(_))
        && rules.may_pick_up(to)
        && matches!(rules.attempt(from, to), Err(Refusal::IllegalMove(_)))
        && roles != [Some(Role::King), Some(Role::Rook)]
}
