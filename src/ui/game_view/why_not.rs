//! Asking the coach about a move without playing it.

use arbiter::{
    bot::Situation,
    engine::{Move, Role},
    game::Game,
    notation::san,
};

use super::{offers::offer, remark::Remark, state::GameView};
use crate::{
    coach::{analyst::Analyst, searcher::Searcher, verdict::judge_for},
    play::Help,
    ui::{
        activity::{Context, Offer},
        commands::Action,
        dialogs::waiting::{or_tell, wait_for},
        job::Worker,
        notice::Notice,
    },
};

impl GameView {
    /// About the piece in hand, to where the cursor is.
    pub(super) fn ask_about_held(&mut self, cx: &mut Context) {
        let (position, Some(from)) = (self.game().position(), cx.hand.held) else { return };
        let promotion = position.promotes(from, cx.hand.cursor).then_some(Role::Queen);
        match position.find_move(from, cx.hand.cursor, promotion) {
            Ok(mv) => self.ask_about(mv, cx),
            Err(_) if from == cx.hand.cursor => cx.notify(Notice::plain(
                "Pick the piece up, and move the cursor to where it would go.",
            )),
            Err(refusal) => cx.notify(Notice::refusal(&refusal, cx.labels)),
        }
    }

    /// Takes `why Nf3` or `why not Nf3`, and says so.
    pub(super) fn hear_why(&mut self, line: &str, cx: &mut Context) -> bool {
        let mut words = line.split_whitespace().peekable();
        if words.next_if(|it| it.eq_ignore_ascii_case("why")).is_none() {
            return false;
        }
        words.next_if(|it| it.eq_ignore_ascii_case("not"));
        let text = Vec::from_iter(words).join(" ");
        match (offer(self, Action::Hint, None, cx), san::parse_in_game(self.game(), &text)) {
            (Offer::Because(why), _) => cx.notify(Notice::plain(why)),
            _ if text.is_empty() => {
                cx.notify(Notice::plain("Name a move too, like \"why not Nf3\"."))
            }
            (_, Ok(mv)) => self.ask_about(mv, cx),
            (_, Err(error)) => cx.notify(Notice::move_error(&error, cx.labels)),
        }
        true
    }

    fn ask_about(&mut self, mv: Move, cx: &mut Context) {
        self.state.note_help(Help::Coach);
        let (game, voice) = (self.game(), self.voice(cx));
        let rating = self.ratings(cx)[game.position().turn() as usize];
        let asked = game.clone();
        let (mut tried, tablebases) =
            (Game::for_exercise(*game.position()), cx.user.tablebases.clone());
        tried.play(mv).ok();
        let ask = move |worker: &Worker<_>| {
            let mut searcher = Searcher::for_the_coach_with(tablebases.as_ref());
            let mut analyst = Analyst::for_game(&asked, &mut searcher, &worker.stop);
            judge_for(&mut analyst, &Situation::of(&asked, asked.current()), mv, rating)
        };
        wait_for(cx, "Thinking", ask, move |verdict| {
            or_tell("Warning", verdict, move |verdict, cx| {
                let notice = Remark::of_verdict(tried.current(), &verdict).notice(&tried, voice);
                cx.notice = notice.map(|it| Notice { text: format!("If {}", it.text), ..it });
            })
        });
    }
}
