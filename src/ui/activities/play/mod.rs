//! A game: for two, against the computer, or from a file.

mod keys;

pub mod choices;

mod analysis;
mod clock;
mod engine;
mod engine_options;

mod remark;

mod coach;
mod in_file;
mod opponent;
mod outline;
mod pen;
mod rating;
mod review;

mod state;

mod editing;
mod exploring;
mod new_game;
mod offers;
mod questions;
mod remote;
mod speech;
mod tag_form;
mod view;
mod watching;

use std::time::{Duration, Instant};

use arbiter::{
    engine::Color,
    game::{Game, NodeId, Outcome},
};

use ratatui::layout::Rect;

use self::{
    clock::{is_short_of_time, time_to_next_digit},
    keys::{
        ADD_LINE, ALL_LINES, ANALYSIS, ANNOTATE, ARROW, BOARDS, CHAT, COMMENT, COPY_GAME, DRAW,
        FOLD, NEXT_LEVEL, NEXT_MISTAKE, NEXT_VARIATION, PAUSE, PREVIOUS_MISTAKE,
        PREVIOUS_VARIATION, REACHING, REMATCH, RESIGN, RETRY, REVIEW, SHOW, TAGS, THREATS, WHY,
    },
    opponent::is_others_turn,
    questions::{annotate, comment, draw_menu, resign_menu},
};
use crate::{
    files::save::Format,
    library::in_file::{GameInFile, Written},
    play::{Permission, Remote},
    profile::saved_games::{GameSnapshot, Snapshot},
    ui::{
        activity::{Activity, Command, Context, Intent, Offer, Request},
        board::marks::Marks,
        canvas::Canvas,
        dialogs::{copying::copy, waiting::wait_for},
        export::{Export, dated_pgn},
        input::{
            keymap::Action,
            mouse::{Gesture, Target},
        },
        layout::Layout,
        narration,
        notice::Notice,
        rules::{Legal, Rules},
        sound::Sound,
    },
};

pub use keys::{EXPLORE, KEYS, REVERT};
pub use new_game::{ask_for_new_game, begin};
pub use state::Play;
pub use watching::Watching;

const MOST_SPOKEN_MOVES: usize = 2000;

impl Activity for Play {
    fn rules(&self) -> Rules<'_> {
        Rules::Game(self.game())
    }

    fn title(&self) -> Option<&str> {
        self.state.title.as_deref()
    }

    fn offers(&self, action: Action, cx: &Context) -> Offer {
        offers::offer(self, action, cx)
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        if self.act_remote(action, cx) {
            cx.hand.held = None;
            return true;
        }
        let at = self.game().current();
        let state = &mut self.state;
        if offers::needs(action) == Some(Permission::Coach) && state.game().result().is_none() {
            state.is_rated = false;
        }
        match action {
            ARROW | Action::Choose if self.pen.is_down() => {
                self.lift_pen(Some(cx.hand.cursor), None, cx)
            }
            Action::Next if self.pen.is_down() => self.pen.next_color(),
            ARROW => self.pen.put_down(at, cx.hand.cursor),
            REMATCH | NEXT_LEVEL => {
                let plan = self.rematch(cx);
                if let Some(plan) = if action == REMATCH { plan } else { self.next_plan(cx) } {
                    begin(plan, cx);
                }
            }
            Action::Cancel => {
                if cx.hand.held.is_none() {
                    self.replacing = None;
                }
                self.wants_line = None;
                self.pen.lift(None);
                self.opponent.premoves.clear();
                self.opponent.cancel_start(state, cx);
                self.coach.cancel();
                self.review.cancel(state.game());
            }
            Action::TakeBack => self.take_back(cx),
            Action::Redo => self.redo(cx),
            Action::StepBack => match state.game()[at].parent() {
                Some(earlier) => state.go_to(earlier),
                None => cx.notify(Notice::plain("This is the start of the game.")),
            },
            Action::StepForward => match state.game()[at].children().first() {
                Some(&later) => state.go_to(later),
                None if state.game().outcome().is_some() => {}
                None => cx.notify(Notice::plain("There is no later move.")),
            },
            Action::ToStart => state.go_to(NodeId::START),
            Action::ToEnd => state.go_to(state.game().current_line().last().copied().unwrap_or(at)),
            NEXT_VARIATION | PREVIOUS_VARIATION => self.switch_variation(action == NEXT_VARIATION),
            ANNOTATE => annotate(state, cx),
            COMMENT => cx.open(comment(state.game(), at)),
            DRAW => cx.open(draw_menu(state)),
            RESIGN => cx.open(resign_menu(state)),
            PAUSE => self.change(cx, |state| state.set_paused(!state.is_paused())),
            Action::Hint => self.coach.next_hint(),
            WHY => self.coach.ask_why(self.review.remark(state.game(), true)),
            SHOW => {
                match self.remark().and_then(|it| it.demonstration(self.game(), self.voice(cx))) {
                    Some(shown) if cx.is_spoken => {
                        cx.notify(Notice::plain(shown.sentences(cx).join(" ")))
                    }
                    Some(shown) => {
                        self.pause(cx);
                        cx.request(Request::Cover(Box::new(shown)));
                    }
                    None => {}
                }
            }
            THREATS => self.coach.switch_threats(),
            ANALYSIS => self.coach.switch_analysis(),
            REVIEW if state.game().main_end() == NodeId::START => {
                cx.notify(Notice::plain("There is no move to review yet."))
            }
            REVIEW => {
                self.review.switch(state.game());
                self.pause(cx);
            }
            PREVIOUS_MISTAKE | NEXT_MISTAKE => {
                self.review.go_to_mistake(action == NEXT_MISTAKE, state, cx)
            }
            RETRY => self.review.retry_next(state, cx),
            TAGS if cx.is_spoken => cx.notify(tag_form::spoken(state.game())),
            TAGS => cx.open(tag_form::TagForm::new(self, cx)),
            ALL_LINES if cx.is_spoken => {
                cx.notify(Notice::plain(outline::spoken(state.game(), MOST_SPOKEN_MOVES)))
            }
            ALL_LINES => self.outline.is_shown ^= true,
            FOLD => self.outline.fold_all(),
            ADD_LINE => self.wants_line = Some(at),
            REVERT => in_file::revert(self, cx),
            EXPLORE => exploring::explore(*state.game().position(), cx),
            REACHING => exploring::list_reaching(*state.game().position(), cx),
            BOARDS => self.watching.iter().for_each(|it| cx.open(it.menu())),
            COPY_GAME => copy_game(state.game(), cx),
            _ => return false,
        }
        cx.hand.held = None;
        true
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        let game = self.game();
        let mut actions = if game.outcome().is_some() {
            vec![NEXT_MISTAKE, SHOW, RETRY, REVIEW, NewGame, TakeBack, StepBack, Save, Open]
        } else if self.state.live_remote().is_some() && game.at_main_end() {
            vec![Up, Choose, Type, CHAT, DRAW, RESIGN, TakeBack, Flip]
        } else if self.is_at_watched_end() {
            vec![BOARDS, ANALYSIS, WHY, StepBack, Flip, Online]
        } else if !game.claims().is_empty() || self.state.is_draw_offered() {
            vec![DRAW, Choose, Up, Type, TakeBack]
        } else if !game.at_main_end() {
            vec![
                NEXT_MISTAKE,
                SHOW,
                RETRY,
                StepForward,
                StepBack,
                WHY,
                NEXT_VARIATION,
                ANALYSIS,
                ANNOTATE,
                Choose,
                Open,
                Flip,
            ]
        } else {
            vec![SHOW, Up, Choose, Type, PAUSE, Open, TakeBack, NewGame, Flip]
        };
        actions.extend([EXPLORE, ALL_LINES, TAGS]);
        if self.in_file.is_unsaved {
            actions.retain(|&it| it != Save);
            actions.insert(0, Save);
        }
        actions
    }

    fn status(&self, cx: &Context) -> Option<Notice> {
        speech::status(self, cx)
    }

    fn status_beside(&self, _: Rect, cx: &Context) -> Option<Notice> {
        speech::status_beside(self, cx)
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        view::draw(canvas, layout, self, cx);
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        speech::lines(self, cx)
    }

    fn enter(&mut self, cx: &mut Context) {
        if let Some(side) = self.bottom {
            cx.hand.face(side == Color::Black);
        }
        self.enter_remote(cx);
        self.stakes.enter(&self.state, cx);
        self.changed(cx);
    }

    fn leave(&mut self, cx: &mut Context) {
        self.opponent.close(&mut cx.jobs);
        self.coach.close(&mut cx.jobs);
    }

    fn pause(&mut self, cx: &mut Context) {
        if self.state.running_clock().is_some() && self.state.set_paused(true).is_ok() {
            cx.request(Request::Autosave);
        }
    }

    fn pass_time(&mut self, time: Duration, cx: &mut Context) {
        let was_short = is_short_of_time(&self.state);
        // An engine loads off the clock.
        if self.opponent.starting().is_none() && self.state.pass_time(time) {
            (cx.hand.held, cx.notice) = (None, None);
            cx.request(Request::Autosave);
        }
        if !was_short && is_short_of_time(&self.state) {
            cx.request(Request::Sound(Sound::LowTime));
        }
    }

    fn update(&mut self, cx: &mut Context) {
        self.follow_jobs(cx);
    }

    fn next_tick(&self, now: Instant) -> Option<Instant> {
        let digit = time_to_next_digit(&self.state).map(|time| now + time);
        let answer = self.opponent.answer_due().filter(|&due| due > now);
        let remote = self.following.changes_at.filter(|&at| at > now);
        digit.into_iter().chain(answer).chain(remote).min()
    }

    fn is_working(&self) -> bool {
        self.coach.is_working()
            || self.stakes.is_loading()
            || self.wants_line.is_some()
            || self.opponent.is_thinking() && self.state.has_person()
    }

    fn remote(&self) -> Option<&Remote> {
        self.state.remote()
    }

    fn can_withhold_help(&self) -> bool {
        true
    }

    fn mouse(&mut self, gesture: Gesture, target: Target, cx: &mut Context) -> bool {
        let square = if let Target::Square(square) = target { Some(square) } else { None };
        // The right button cancels if there is anything to cancel, and else draws.
        let is_free =
            cx.hand.held.is_none() && cx.prompt.is_none() && self.opponent.premoves.is_empty();
        match (gesture, square) {
            (Gesture::RightPress, Some(square)) if is_free => {
                self.pen.put_down(self.state.game().current(), square);
                (cx.hand.cursor, cx.notice) = (square, None);
                return true;
            }
            (Gesture::RightDrag, Some(square)) if self.pen.is_down() => cx.hand.cursor = square,
            (Gesture::RightRelease(color), _) => self.lift_pen(square, color, cx),
            (Gesture::Press, _) => _ = self.pen.lift(None),
            _ => {}
        }
        let id = match (gesture, target) {
            (Gesture::Press, Target::Move(index)) => self.game().current_line().get(index).copied(),
            (Gesture::Press | Gesture::Drag, Target::MainMove(index)) => {
                self.game().main_line().nth(index)
            }
            (Gesture::Press, Target::Node(id)) => Some(id),
            (Gesture::Press, Target::Fold(id)) => {
                self.outline.fold(id, self.state.game()).or(Some(self.game().current()))
            }
            (Gesture::Press, Target::Branch(mv)) if self.follows_rules() => {
                cx.notice = None;
                self.play(Legal::Game(mv), cx);
                return true;
            }
            _ => None,
        };
        let Some(id) = id else { return false };
        self.state.go_to(id);
        (cx.hand.held, cx.notice) = (None, None);
        true
    }

    fn hear(&mut self, line: &str, cx: &mut Context) -> bool {
        let is_tag =
            line.split_whitespace().next().is_some_and(|it| it.eq_ignore_ascii_case("tag"));
        if is_tag && let Offer::Because(why) = self.offers(TAGS, cx) {
            cx.notify(Notice::plain(why));
            return true;
        }
        self.hear_remote(line, cx) || self.hear_edit(line, cx)
    }

    fn intercept(&mut self, intent: Intent, cx: &mut Context) -> bool {
        let is_premove = is_others_turn(&self.state);
        if is_premove {
            self.opponent.premove(&self.state, intent, cx);
        }
        is_premove
    }

    fn follows_rules(&self) -> bool {
        !is_others_turn(&self.state)
    }

    fn play(&mut self, legal: Legal, cx: &mut Context) {
        let Legal::Game(mv) = legal else { return };
        if self.state.live_remote().is_some() {
            self.play_remote(mv, cx);
        } else if self.is_at_watched_end() {
            cx.notify(Notice::plain("You are only watching. Step back to try a move of your own."));
        } else if let Some(old) = self.replacing.take() {
            self.replace(old, mv, cx);
        } else if !self.review.try_move(mv) {
            let was_over = self.game().outcome().is_some();
            self.change(cx, |state| state.play(mv));
            if was_over && !self.game().at_main_end() {
                cx.notify(Notice::plain(
                    "The game is over, so this is a variation. The result stays.",
                ));
            }
        }
    }

    fn take_result(&mut self, outcome: Outcome, cx: &mut Context) -> bool {
        self.record_result(outcome, cx);
        true
    }

    fn mark_under(&self, marks: &mut Marks) {
        view::mark(marks, self);
    }

    fn advice(&self, cx: &Context) -> Option<Notice> {
        speech::advice(self, cx)
    }

    fn is_advice(&self, action: Action) -> bool {
        matches!(action, Action::Hint | THREATS | ANALYSIS | REVIEW | WHY | ADD_LINE)
    }

    fn history(&self, cx: &Context) -> Vec<String> {
        narration::history(self.game(), cx.labels)
    }

    fn caption(&self) -> String {
        narration::turn(self.game())
    }

    fn snapshot(&self, flipped: bool) -> Option<Snapshot> {
        let state = &self.state;
        let (game, title, seats) =
            (state.game().clone(), state.title.clone(), state.seats().clone());
        Some(Snapshot::Game(Box::new(GameSnapshot {
            game,
            title,
            clock: state.clock(),
            flipped,
            seats,
            is_rated: state.is_rated,
            in_file: self.in_file.place.clone(),
        })))
    }

    fn changed(&mut self, cx: &mut Context) {
        self.in_file.compare(self.state.game(), &mut cx.jobs);
    }

    fn in_file(&self) -> Option<&GameInFile> {
        self.in_file.place.as_ref()
    }

    fn saved_to(&mut self, place: GameInFile, how: Written, cx: &mut Context) {
        let was_unsaved = self.in_file.is_unsaved;
        if how == Written::Added {
            // As it was written.
            self.state.add_date();
        }
        self.in_file = in_file::InFile::new(Some(place));
        self.changed(cx);
        // A game that was only looked at stays out of My games.
        if (was_unsaved || self.state.title.is_none()) && cx.saver.failure(None).is_none() {
            cx.request(Request::Autosave);
        }
    }

    fn export(&self, format: Format) -> Option<Export> {
        Export::of_game(self.game(), format)
    }
}

fn copy_game(game: &Game, cx: &mut Context) {
    let game = game.clone();
    wait_for(
        cx,
        "Copying",
        |_| dated_pgn(game),
        |text| Command::new(|cx| copy(text, "The game, as PGN.".to_owned(), cx)),
    );
}
