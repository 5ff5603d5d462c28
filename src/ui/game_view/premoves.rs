//! Moves that are chosen on the other side's turn.

use std::mem;

use arbiter::engine::{Color, Move, Position, Role, Square};

use super::state::{GameView, Premove, Premoves};
use crate::ui::{
    activity::{Context, Intent},
    dialogs::promotion::Promotion,
    notice::{Notice, Tone},
    rules::{Allowed, Legal, Rules},
};

impl GameView {
    /// A move that was clicked, or the premove that answers a reply that has just come.
    pub(super) fn take_due_move(&mut self, cx: &mut Context) -> Option<Move> {
        let game = self.state.game();
        let waiting = self.state.is_others_turn().then(|| game.main_end());
        let waited = mem::replace(&mut self.premoves.after, waiting);
        let has_reply =
            waited.is_some() && game.at_main_end() && game[game.current()].parent() == waited;
        let premove = has_reply.then(|| self.answer_reply(cx)).flatten();
        if waiting.is_none() && premove.is_none() {
            self.premoves.queue.clear();
        }
        premove.or(self.clicked.take())
    }

    fn answer_reply(&mut self, cx: &mut Context) -> Option<Move> {
        let state = &self.state;
        let rules = Rules::Game(state.game());
        // What was said about the position is out of date, and other news is not.
        cx.notice.take_if(|it| it.heading.is_empty() || !it.blame.is_empty());
        cx.hand.held = cx.hand.held.filter(|&square| rules.may_pick_up(square));
        let allowed = match self.premoves.queue.pop_front() {
            _ if state.game().result().is_some() => return None,
            Some(Premove::ByHand(from, to, None)) => rules.attempt(from, to).map_err(Into::into),
            Some(Premove::ByHand(from, to, role)) => {
                let found = state.game().find_move(from, to, role);
                found.map(|mv| Allowed::Legal(Legal::Game(mv))).map_err(Into::into)
            }
            Some(Premove::Typed(text)) => rules.attempt_typed(&text),
            None => return None,
        };
        cx.hand.held = None;
        match allowed {
            Ok(Allowed::Legal(Legal::Game(mv))) => Some(mv),
            Ok(Allowed::Promotion(moves)) => {
                cx.open(Promotion::among(*state.game().position(), moves));
                None
            }
            Ok(Allowed::Legal(Legal::Exercise { .. })) => None,
            Err(error) => {
                cx.notify(Notice {
                    heading: "Premove refused",
                    ..Notice::move_error(&error, cx.labels)
                });
                None
            }
        }
    }

    /// Takes what the person does on the other side's turn.
    pub(super) fn premove(&mut self, intent: Intent, cx: &mut Context) {
        let state = &self.state;
        let Some(side) = state.lone_person() else {
            return cx.notify(Notice::plain("The computer plays both sides of this game."));
        };
        let owner = |square| state.game().position().piece_at(square)?.color();
        match intent {
            Intent::PickUp(square) if owner(square) == Some(side) => cx.hand.held = Some(square),
            Intent::PickUp(_) => {
                let whose =
                    if state.remote().is_some() { "your opponent's" } else { "the computer's" };
                cx.notify(Notice::plain(format!(
                    "It is {whose} turn. You can choose your next move meanwhile."
                )))
            }
            Intent::Move(from, to) if may_promote(state.game().position(), side, from, to) => {
                let reply_to = state.game().main_end();
                cx.open(Promotion::new(side, move |role| {
                    // If the reply has come meanwhile, the pawn moves at once.
                    let queue = [Premove::ByHand(from, to, Some(role))].into();
                    GameView::command(move |view, _| {
                        view.premoves = Premoves { queue, after: Some(reply_to) }
                    })
                }));
            }
            Intent::Move(from, to) => {
                self.premoves.queue = [Premove::ByHand(from, to, None)].into()
            }
            Intent::Typed(text) => self.premoves.queue.push_back(Premove::Typed(text.to_owned())),
        }
        if let (Intent::Typed(text), true) = (intent, cx.is_spoken) {
            cx.notify(Notice::new(Tone::Plain, "Premove", format!("{text} follows the reply.")));
        }
    }

    pub(super) fn premove_status(&self, cx: &Context) -> Option<Notice> {
        if !self.state.is_others_turn() {
            return None;
        }
        let label = |square| cx.labels.label(square);
        let text = match (cx.hand.held, self.premoves.queue.front()) {
            (Some(from), _) => {
                format!("Choose where the piece on {} goes after the reply.", label(from))
            }
            (None, Some(Premove::ByHand(from, to, role))) => {
                let becoming = role.map(|it| format!(", as a {it},")).unwrap_or_default();
                format!("{} to {}{becoming} follows the reply.", label(*from), label(*to))
            }
            (None, Some(Premove::Typed(text))) => format!("{text} follows the reply."),
            (None, None) => return None,
        };
        Some(Notice::new(Tone::Plain, "Premove", text))
    }
}

/// Whether a pawn could promote by this move, after some reply.
fn may_promote(position: &Position, side: Color, from: Square, to: Square) -> bool {
    let ranks = if side == Color::White { (6, 7) } else { (1, 0) };
    position.pieces(side, Role::Pawn).contains(from)
        && (from.rank(), to.rank()) == ranks
        && from.file().abs_diff(to.file()) <= 1
}
